"""Who wins, how likely a condition is, and where a fact ends up: each as a captioned table."""

import dataclasses
import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from workbench.engine.model.setup import Setup
from workbench.engine.model.state import UNLIMITED
from workbench.engine.ops.results import STALLED
from workbench.engine.query.conditions import Condition
from workbench.engine.query.facts import Instruction, facts_by_name
from workbench.errors import WorkbenchError
from workbench.odds import charts
from workbench.odds.answers import answer, basis, details, spread, unwon_sentence
from workbench.odds.horizons import Horizon
from workbench.odds.questions import Effort, Question, Tally
from workbench.render.results import Result
from workbench.text import quote


def share_columns(name: str, tally: Tally, weights: Sequence[int]) -> dict[str, list[Any]]:
    """The columns `name`, `low` and `high`, and for an exact answer `fraction`."""
    values, lows, highs = map(list, zip(*map(tally.estimate, weights), strict=True))
    fractions = {"fraction": [Fraction(weight) for weight in weights]} if tally.exact else {}
    return {name: values, "low": lows, "high": highs, **fractions}


def win_odds(question: Question, effort: Effort) -> Result:
    return win_table(question, effort, answer(question, effort))


def win_table(question: Question, effort: Effort, tally: Tally) -> Result:
    names = question.setup.names
    columns = share_columns("win", tally, [tally.wins(seat) for seat in range(len(names))])
    caption = f"{basis(question.lineup, question.knowing, tally)} {unwon_sentence(tally)}"
    if question.position.ending:
        del columns["fraction"]
        stalled = " It stalled, which counts as nobody's win." if tally.outcomes[STALLED] else ""
        caption = f"The game is over.{stalled}"
    return Result.of(
        {"player": list(names), **columns},
        caption.strip(),
        draw=charts.win_odds,
        shares=("win", "low", "high"),
        **details(question, effort, tally),
    )


def chance(question: Question, effort: Effort, text: str, within: str | None) -> Result:
    """The chance that a condition holds now, or after any move up to the horizon."""
    condition, horizon = Condition.parse(question.setup, text), Horizon.parse(within)
    question = dataclasses.replace(question, steps=condition.steps, watching=True, horizon=horizon)
    tally = answer(question, effort)
    stalls = _stalls(tally, "on the way, and are included")
    return Result.of(
        {"condition": [text], **share_columns("chance", tally, [tally.values[1]])},
        f"The chance that {_claim(question.setup, text)} at some point within {horizon}."
        f" {basis(question.lineup, question.knowing, tally)}{stalls}",
        draw=charts.chance,
        shares=("chance", "low", "high"),
        within=str(horizon),
        **details(question, effort, tally),
    )


def _claim(setup: Setup, text: str) -> str:
    """A fact alone is a condition too, and whoever asks may not know what it then means."""
    if text not in facts_by_name(setup):
        return "it holds"
    fact = facts_by_name(setup)[text]
    return f"{fact.name} is not {'0' if fact.type in ('number', 'zone') else 'null'}"


def distribution(question: Question, effort: Effort, text: str, after: str | None) -> Result:
    """The chance of each value of a fact or a sum at the horizon."""
    (name, steps, decode), horizon = _quantity(question.setup, text), Horizon.parse(after)
    question = dataclasses.replace(question, steps=steps, horizon=horizon)
    tally = answer(question, effort)
    weights: dict[Any, Any] = {}
    for number in sorted(tally.values):  # several numbers may stand for "unlimited"
        value = decode(number)
        weights[value] = weights.get(value, 0) + tally.values[number]
    when = f"after {horizon}" if horizon.unit else "at the end of the game"
    stalls = _stalls(tally, "and are included as they stood")
    return Result.of(
        {
            "value": list(weights),
            **share_columns("chance", tally, list(weights.values())),
        },
        f"{name} {when}. {basis(question.lineup, question.knowing, tally)}{stalls}",
        draw=charts.distribution,
        shares=("chance", "low", "high"),
        title=f"{name} {when}",
        labels=("value",),
        **details(question, effort, tally),
    )


def _quantity(setup: Setup, text: str) -> tuple[str, tuple[Instruction, ...], Callable[[int], Any]]:
    """The name of a fact or a sum, its probes, and what turns their result into its value."""
    if text in facts_by_name(setup):
        fact = facts_by_name(setup)[text]
        return fact.name, (fact.step,), fact.decode
    parsed = Condition.parse_or_sum(setup, text)
    if not parsed.is_sum:
        raise WorkbenchError(f"{quote(text)} is no fact or sum. For a condition, ask its chance.")
    return text, parsed.steps, _sum_value


def _sum_value(number: int) -> float:
    return math.copysign(math.inf, number) if abs(number) > UNLIMITED // 2 else number


def _stalls(tally: Tally, remark: str) -> str:
    share = tally.unwon()["stalled"]
    return f" {spread(share)} of games stall {remark}." if share.value else ""
