"""The chance of a condition, and the distribution of a fact."""

import dataclasses
import math
from collections.abc import Callable
from typing import Any

from workbench.engine.model.setup import Setup
from workbench.engine.model.state import UNLIMITED
from workbench.engine.query.conditions import Condition
from workbench.engine.query.facts import Instruction, facts_by_name
from workbench.engine.query.probes import Op
from workbench.errors import WorkbenchError
from workbench.odds import captions, charts
from workbench.odds.answers import answer, result_attrs, share_columns
from workbench.odds.horizons import Horizon
from workbench.odds.queries import OddsOptions, OddsQuery
from workbench.odds.tally import Tally
from workbench.render.results import Result
from workbench.sim.terms import null_test
from workbench.text import quote

_HOLDS_ALREADY = (
    " It holds already, so this says nothing about what is to come. For the chance that something"
    " never happens, ask how often it does, and take that from 100%."
)


def chance(query: OddsQuery, options: OddsOptions, text: str, within: str | None) -> Result:
    """The chance that a condition holds now, or after any move up to the horizon."""
    condition, horizon = Condition.parse(query.setup, text), Horizon.parse(within)
    query = dataclasses.replace(query, steps=condition.steps, stop_when_true=True, horizon=horizon)
    tally = answer(query, options)
    stalls = _stalls(tally, "on the way, and are included")
    shared = " A shared win counts for each winner." if _has_shared_winners(query, tally) else ""
    already = _HOLDS_ALREADY if _holds_already(query, options, tally) else ""
    return Result.of(
        {"condition": [text], **share_columns("chance", tally, [tally.values[1]])},
        f"The chance that {_claim(query.setup, text)} at some point within {horizon}."
        f" {captions.method(query, tally)}{stalls}{shared}{already}",
        draw=charts.chance,
        shares=("chance", "low", "high"),
        within=str(horizon),
        **result_attrs(query, options, tally),
    )


def _holds_already(query: OddsQuery, options: OddsOptions, tally: Tally) -> bool:
    """Whether the condition is sure to be true now, as `winner != Ann` is until Ann has won.

    It is asked like any question, since the true position would give a secret away.
    """
    if tally.values[0] or query.position.ending:
        return False
    return not answer(dataclasses.replace(query, horizon=Horizon(0, "move")), options).values[0]


def _claim(setup: Setup, text: str) -> str:
    """What the caption says of the condition. It spells out what a fact alone means."""
    if text not in facts_by_name(setup):
        return "it holds"
    fact = facts_by_name(setup)[text]
    if fact.is_yes_or_no:
        return f"{fact.name} is yes"
    if fact.is_optional_number:
        return f"{fact.name} is not 0 or null"
    return f"{fact.name} is not {'0' if fact.type in ('number', 'zone') else 'null'}"


def distribution(query: OddsQuery, options: OddsOptions, text: str, after: str | None) -> Result:
    """The chance of each value of a fact or a sum at the horizon."""
    (name, steps, decode), horizon = _quantity(query.setup, text), Horizon.parse(after, "after")
    query = dataclasses.replace(query, steps=steps, horizon=horizon)
    lacks_value = null_test(query.setup, steps) if len(steps) > 1 else ()
    if lacks_value and answer(dataclasses.replace(query, steps=lacks_value), options).values[1]:
        raise WorkbenchError(
            f"In some games a number in {quote(text)} has no value, so it cannot be added."
            " Ask for each of its facts alone."
        )
    tally = answer(query, options)
    weights: dict[Any, Any] = {}
    for number in sorted(tally.values):  # several numbers may stand for "unlimited"
        value = decode(number)
        weights[value] = weights.get(value, 0) + tally.values[number]
    when = f"after {horizon}" if horizon.unit else "at the end of the game"
    stalls = _stalls(tally, "and are included as they stood")
    shared = " A shared win has a row of its own." if _has_shared_winners(query, tally) else ""
    return Result.of(
        {
            "value": list(weights),
            **share_columns("chance", tally, list(weights.values())),
        },
        f"{name} {when}. {captions.method(query, tally)}{stalls}{shared}",
        draw=charts.distribution,
        shares=("chance", "low", "high"),
        title=f"{name} {when}",
        labels=("value",),
        **result_attrs(query, options, tally),
    )


def _quantity(setup: Setup, text: str) -> tuple[str, tuple[Instruction, ...], Callable[[int], Any]]:
    """The name of a fact or a sum, its probes, and what turns their result into its value."""
    if text in facts_by_name(setup):
        fact = facts_by_name(setup)[text]
        return fact.name, (fact.step,), fact.decode
    parsed = Condition.parse_or_sum(setup, text)
    if not parsed.is_sum:
        raise WorkbenchError(
            f"{quote(text)} is a condition, and not a fact or a sum. Use chance() for it."
        )
    return text, parsed.steps, _sum_value


def _sum_value(number: int) -> float:
    return math.copysign(math.inf, number) if abs(number) > UNLIMITED // 2 else number


def _stalls(tally: Tally, remark: str) -> str:
    share = tally.stalled
    return f" {captions.share_text(share)} of games stall {remark}." if share.value else ""


def _has_shared_winners(query: OddsQuery, tally: Tally) -> bool:
    """Whether the query reads `winner`, and some games had several teams as winners."""
    reads_winner = any(step.op == Op.WINNER for step in query.steps)
    return reads_winner and tally.shared(query.setup.teams).value > 0
