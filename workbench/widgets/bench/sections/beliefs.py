"""The lines under the odds that say what a seat should believe about each secret."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from workbench.engine.play.position import Position
from workbench.engine.query.facts import Fact
from workbench.inference.secrets import holder_of, single_secrets
from workbench.markup import Content, h
from workbench.odds.captions import share_text
from workbench.render.numbers import value_label
from workbench.render.results import Result
from workbench.render.wording import spaced
from workbench.sim.statistics.intervals import Estimate

_MOST_VALUES = 3

Row = Mapping[Hashable, Any]


def shown_secrets(position: Position, seat: int | None) -> list[Fact]:
    """The others' secrets of one card or value. Whole hands would take too much room."""
    if seat is None or position.ending:
        return []
    return [fact for fact in single_secrets(position.setup) if holder_of(fact) != seat]


def belief_lines(secrets: Sequence[Fact], beliefs: Result | None, is_fresh: bool) -> Content:
    """A line for each of `secrets`, which is blank until there are `beliefs` about it."""
    rows = [] if beliefs is None else beliefs.to_dict("records")
    lines = [_line(fact, [row for row in rows if row["secret"] == fact.name]) for fact in secrets]
    return h(f"div.beliefs{'' if is_fresh else '.stale'}", lines) if lines else None


def _line(fact: Fact, rows: list[Row]) -> Content:
    holder, dot, secret = fact.name.rpartition(".")
    name = f"{holder}'s {spaced(secret)}" if dot else spaced(secret)
    values = [
        h("span" if rank else "b", f"{value_label(row['value'])} {_rounded(row)}".strip())
        for rank, row in enumerate(rows[:_MOST_VALUES])
    ]
    details = "\n".join(map(_in_full, rows))
    return h("span.clip", name, title=name), h("span.clip", values or "–", title=details or None)


def _in_full(row: Row) -> str:
    chance = Estimate(row["chance"], row["low"], row["high"])
    return f"{value_label(row['value'])}: {share_text(chance)}"


def _rounded(row: Row) -> str:
    """What has been seen needs no figure, and nothing else reads as certain."""
    if row["low"] == row["high"]:
        return ""
    percent = round(100 * row["chance"])
    return "<1%" if percent < 1 else ">99%" if percent > 99 else f"{percent}%"
