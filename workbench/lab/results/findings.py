"""The tables that experiments return. Each row leads to a game."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Callable, Hashable, Sequence
from typing import Any, Self, cast

import numpy as np
import pandas as pd

from workbench.engine.model.setup import Setup
from workbench.errors import WorkbenchError
from workbench.lab.results.replays import Example, Moment
from workbench.names import Names, number_between
from workbench.render.results import Result, percent
from workbench.sim.arms import Arm
from workbench.sim.origins import value_text
from workbench.table import Table
from workbench.text import plural, quote

Draw = Callable[[Any], Any]

_MOST_DECIMALS = 9
_MOMENTS = Names("moment", {name: Moment(name) for name in ("start", "halfway", "settled", "end")})


def method(arm: Arm, games: int, each: str = "") -> str:
    """How the figures were found, for a caption."""
    story = f"{plural(games, 'game')}{each} of {arm.origin.story}"
    notices = (*arm.origin.notices, arm.setup.game.deck_notice(arm.setup.deck))
    told = f"{story}, played by {arm.lineup.label} from seed {arm.seed}."
    return " ".join(filter(None, [told, *notices]))


def shown(value: float, unit: str, signed: bool = False, detail: float = 0) -> str:
    """A figure as people read it. A `signed` one is a difference.

    It has enough decimals to tell it from 0, and to show a change as small as `detail`.
    """
    if math.isnan(value):
        return ""
    if unit == "share" and not signed:
        return percent(value)
    sign = "+" if signed or unit == "points" else ""
    scale, suffix = (1, "") if unit == "mean" else (100, " pts")
    decimals = 2 if unit == "mean" and abs(value) < 100 else 1
    for size in (scale * abs(value), scale * detail):
        while 0 < size < 10**-decimals / 2 and decimals < _MOST_DECIMALS:
            decimals += 1
    return f"{scale * value:{sign}z,.{decimals}f}{suffix}"


def span(low: float, high: float, unit: str, signed: bool = False) -> str:
    """An interval as people read it."""
    if math.isnan(low):
        return "no such game"
    start, end = (shown(each, unit, signed, detail=(high - low) / 2) for each in (low, high))
    return f"{start.removesuffix(' pts')} to {end}"


class Games(Result):
    """One row for each game."""

    _metadata = [*Result._metadata, "_arm"]  # noqa: RUF012
    _arm: Arm

    @classmethod
    def played(cls, table: pd.DataFrame, caption: str, arm: Arm, draw: Draw) -> Self:
        facts: dict[str, Any] = {
            "games": len(table),
            "bots": list(arm.lineup.names),
            "seed": arm.seed,
        }
        games = cast(Self, cls.of(table, caption, draw=draw, **facts))
        games._arm = arm
        return games

    @property
    def setup(self) -> Setup:
        return self._arm.setup

    def open(self, row: int | pd.Series[Any], at: str = "end") -> Table:
        """The game of a row, or of its label, with its whole history.

        `at` is "start", "halfway", "settled" (the winner stays ahead), "end", or a condition.
        """
        if not isinstance(row, pd.Series):
            if not isinstance(row, Hashable) or row not in self.index:
                raise WorkbenchError(f"There is no game {quote(row)} among these {len(self):,}.")
            row = cast("pd.Series[Any]", self.loc[row])
        moment = _MOMENTS[at] if at in _MOMENTS else Moment.when(self._arm.setup, at)
        arm = self._arm.reading((), watching=True)
        return Example(arm, int(row["seed"]), moment).open(f"The game of seed {row['seed']}")

    def open_place(self, place: int) -> Table:
        return self.open(self.index[place])


class Findings(Result):
    """Figures with their intervals. It is shown in words, and holds plain numbers."""

    _metadata = [*Result._metadata, "_examples", "_word"]  # noqa: RUF012
    _examples: dict[Hashable, Example | None]
    _word: Callable[[Any], dict[str, str]]

    @classmethod
    def of_rows(
        cls,
        rows: Sequence[dict[str, Any]],
        index: Sequence[str],
        caption: str,
        *,
        draw: Draw,
        word: Callable[[Any], dict[str, str]],
        arm: Arm,
        **facts: Any,
    ) -> Self:
        """Each of `rows` also holds its `example`. `word` turns a row into the cells to show."""
        table = pd.DataFrame(rows).set_index(list(index))
        examples = table.pop("example")
        facts |= {"bots": list(arm.lineup.names), "seed": arm.seed}
        findings = cast(Self, cls.of(table, caption, draw=draw, **facts))
        findings._examples, findings._word = dict(examples.items()), word
        return findings

    def open(self, *row: Any, baseline: bool = False) -> Table:
        """The game behind a row, at the moment that matters. Give the row's labels or its place.

        With `baseline`, it is the game that this one is compared with.
        """
        if len(row) == 1 and isinstance(row[0], pd.Series):
            row = (row[0].name,)
        row = row[0] if len(row) == 1 and isinstance(row[0], tuple) else row
        if len(row) == 1 and isinstance(row[0], int | np.integer):
            place = number_between("The row", row[0], -len(self), len(self) - 1)
        else:
            place = Names("row", {self.label(n): n for n in range(len(self))})[value_text(row)]
        return self.open_baseline(place) if baseline else self.open_place(place)

    def label(self, place: int) -> str:
        return value_text(self.index[place])

    def open_place(self, place: int) -> Table:
        return self._example(place).open(self.label(place))

    def open_baseline(self, place: int) -> Table:
        example, label = self._example(place), self.label(place)
        if example.other is None:
            raise WorkbenchError(f"{quote(label)} is not compared with a baseline.")
        return example.other.against(example).open(f"The baseline of {label}")

    def has_game(self, place: int) -> bool:
        return self._examples.get(self.index[place]) is not None

    def has_baseline(self, place: int) -> bool:
        return self.has_game(place) and self._example(place).other is not None

    def _example(self, place: int) -> Example:
        example = self._examples.get(self.index[place])
        if example is None:
            raise WorkbenchError(f"None of these games shows {quote(self.label(place))}.")
        return example

    def worded(self) -> pd.DataFrame:
        """The table as it is shown."""
        try:
            cells = [self._word(row) for row in self.itertuples()]
        except AttributeError:  # a column has been dropped or renamed in place
            return pd.DataFrame(self)
        return pd.DataFrame(cells, self.index)

    def __repr__(self) -> str:
        lines = (textwrap.fill(line, 100) for line in self.caption.splitlines())
        return "\n".join([self.worded().to_string(), *lines])

    def table_html(self) -> str:
        return html_table(self.worded())


def html_table(cells: pd.DataFrame, index_names: bool = False) -> str:
    no_maths = "tex2jax_ignore mathjax_ignore"
    with pd.option_context("display.max_colwidth", None):
        table = cells.to_html(border=0, index_names=index_names, classes=no_maths)
    compact = "".join(line.strip() for line in table.splitlines())
    unbroken = compact.replace("<td>", '<td style="white-space:nowrap">')
    return f'<div style="overflow-x:auto">{unbroken}</div>'
