"""Rows of estimates and of differences, which several experiments share."""

import math
from typing import Any

from workbench.lab.results.wording import format_interval, format_value
from workbench.lab.studies import MetricResult
from workbench.sim.statistics.intervals import bonferroni
from workbench.text import listing, quote


def estimate_row(result: MetricResult) -> dict[str, Any]:
    return {
        "figure": result.metric.name,
        **result.sums.estimate()._asdict(),
        "unit": result.sums.unit,
        "games": result.sums.games,
        "example": result.example(),
    }


def scarcity_warning(results: list[MetricResult]) -> str:
    """A sentence for the caption, if any mean is too rare for its interval to be sure."""
    names = list(dict.fromkeys(quote(each.metric.name) for each in results if each.sums.is_scarce))
    if not names:
        return ""
    return (
        f" Too few games stand out in {listing(names)} to show how far one can, so a rare and"
        " extreme game could put the truth outside the interval."
    )


def estimate_cells(row: Any) -> dict[str, str]:
    return {
        "value": format_value(row.value, row.unit),
        "interval": format_interval(row.low, row.high, row.unit),
        "games": f"{row.games:,}",
    }


def difference_row(result: MetricResult, among: int) -> dict[str, Any]:
    """A row for a difference that is one of `among`, whose intervals hold all at once."""
    sums = result.sums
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
    if row.found:
        return up if row.low > 0 else down
    missed = max(-row.low, row.high)
    if not math.isfinite(missed):
        return "too few games to tell"
    return f"no difference found; up to {format_value(missed, unit, True)[1:]} could be missed"
