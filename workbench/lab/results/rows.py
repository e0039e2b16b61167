"""Rows of estimates and of differences, which several experiments share."""

import math
from dataclasses import replace
from typing import Any

from workbench.lab.metrics.standard import MEDIAN_ROUNDS
from workbench.lab.results.wording import format_interval, format_value
from workbench.lab.studies import MetricResult, Totals
from workbench.sim.simulation import WorkerBuffers
from workbench.sim.statistics.intervals import ALPHA, Estimate, bonferroni
from workbench.sim.statistics.sums import Sums, median
from workbench.text import listing, quote

_TIMED_GAMES = 8


def estimate_of(result: MetricResult, alpha: float = ALPHA) -> Estimate:
    return _cautious_sums(result).estimate(alpha)


def estimate_row(result: MetricResult, alpha: float = ALPHA) -> dict[str, Any]:
    return {
        "figure": result.metric.name,
        **estimate_of(result, alpha)._asdict(),
        "unit": result.sums.unit,
        "games": result.sums.games,
        "example": result.example(),
    }


def median_row(totals: Totals, alpha: float = ALPHA) -> dict[str, Any]:
    """Like `estimate_row`, for the median length of the games."""
    middle = median(totals.lengths, alpha)._asdict()
    return {
        "figure": MEDIAN_ROUNDS,
        **middle,
        "unit": "mean",
        "games": totals.games,
        "example": None,
    }


def scarcity_warning(results: list[MetricResult]) -> str:
    """A sentence for the caption for each kind of mean that too few games have moved."""
    scarce = {r.metric.name: r.metric.counts_a_state for r in results if r.sums.is_scarce}
    consequences = {
        False: "a rare, extreme game could put the true value outside the interval",
        True: "the interval is widened in case it can last for a whole game",
    }
    return "".join(
        f" Too few games were unusual in {listing(names)} to show how much it can vary, so"
        f" {consequence}."
        for lasts, consequence in consequences.items()
        if (names := [quote(name) for name in scarce if scarce[name] == lasts])
    )


def estimate_cells(row: Any) -> dict[str, str]:
    return {
        "value": format_value(row.value, row.unit),
        "interval": format_interval(row.low, row.high, row.unit),
        "games": f"{row.games:,}",
    }


def difference_row(result: MetricResult, among: int) -> dict[str, Any]:
    """A row for a difference that is one of `among`, whose intervals hold all at once."""
    sums = _cautious_sums(result)
    difference = sums.difference(bonferroni(among))
    return {
        "figure": result.metric.name,
        "baseline": sums.value(1),
        "value": sums.value(),
        "difference": difference.value,
        "low": difference.low,
        "high": difference.high,
        "found": difference.excludes_zero,
        "unit": sums.unit,
        "games": sums.games,
        "example": result.example(),
    }


def verdict(row: Any, unit: str, up: str = "higher", down: str = "lower") -> str:
    """The direction of a difference, or the largest one that the data allows if none is found."""
    if row.found:
        return up if row.low > 0 else down
    largest = max(-row.low, row.high)
    if not math.isfinite(largest):
        return "too few games to tell"
    return f"no difference found; the data allows up to {format_value(largest, unit, True)[1:]}"


def _cautious_sums(result: MetricResult) -> Sums:
    """Where a state is too rare to show how long it can last, it may last as long as a game."""
    if not (result.metric.counts_a_state and result.sums.is_scarce):
        return result.sums
    simulation = replace(result.variant.simulation, provenance=None)
    seeds = simulation.seeds(range(_TIMED_GAMES if simulation.is_quick else 1))
    played = simulation.play(WorkerBuffers.of(simulation.setup), seeds)
    return replace(result.sums, longest=1 + int(played["moves"].max()))
