"""Whether two estimates of one figure, made with different bots, tell the same story.

The intervals decide what is known, and the two values decide only whether a known gap is large.
So as long as both intervals hold the truth, no mark says anything false.
"""

import math
from collections.abc import Iterable
from typing import Literal

from workbench.sim.statistics.intervals import Estimate
from workbench.sim.statistics.sums import Unit

Mark = Literal["confirmed", "contradicted", "unsettled"]

MARKS: tuple[Mark, ...] = ("confirmed", "contradicted", "unsettled")
NEGLIGIBLE_SHARE = 0.02
_NEGLIGIBLE_PART = 0.05  # of a mean
_EFFECT_FACTOR = 2  # two effects are alike up to this ratio
_LEVEL_PART = 0.2  # two levels are alike up to this part of the larger


def negligible(unit: Unit, level: float) -> float:
    """The largest difference that does not matter, in a figure that is about `level`."""
    return _NEGLIGIBLE_PART * max(1, abs(level)) if unit == "mean" else NEGLIGIBLE_SHARE


def effect_mark(first: Estimate, second: Estimate, slack: float = NEGLIGIBLE_SHARE) -> Mark:
    """For a difference, of which it is asked whether there is one, which way, and how large.

    That there is none is confirmed if neither interval reaches further from 0 than `slack`.
    """
    if _is_unknown(first, second):
        return "unsettled"
    if not first.excludes_zero and max(first.reach, second.reach) <= slack:
        return "confirmed"
    smaller, larger = sorted([abs(first.value), abs(second.value)])
    alike = first.value * second.value > 0 and larger <= _EFFECT_FACTOR * smaller
    if not alike and _are_apart(first, second):
        return "contradicted"
    return "confirmed" if alike and first.excludes_zero and second.excludes_zero else "unsettled"


def level_mark(first: Estimate, second: Estimate, unit: Unit) -> Mark:
    """For a mean or a share, of which it is asked only how large it is."""
    if _is_unknown(first, second):
        return "unsettled"
    if _are_apart(first, second) and not _are_alike(first.value, second.value, unit):
        return "contradicted"
    furthest = (first.low, second.high), (first.high, second.low)
    return "confirmed" if all(_are_alike(*ends, unit) for ends in furthest) else "unsettled"


def figure_mark(first: Estimate, second: Estimate, unit: Unit) -> Mark:
    """For a figure of one game, which is a difference if it is counted in points."""
    return effect_mark(first, second) if unit == "points" else level_mark(first, second, unit)


def range_mark(estimate: Estimate, above: float = -math.inf, below: float = math.inf) -> Mark:
    """For the claim that a figure lies between two bounds."""
    if estimate.high < above or estimate.low > below:
        return "contradicted"
    return "confirmed" if above < estimate.low and estimate.high < below else "unsettled"


def joint_mark(marks: Iterable[Mark]) -> Mark:
    """For a claim that is made of several, and needs them all."""
    found = set(marks)
    if "contradicted" in found:
        return "contradicted"
    return "confirmed" if found == {"confirmed"} else "unsettled"


def _is_unknown(*estimates: Estimate) -> bool:
    return not all(math.isfinite(number) for estimate in estimates for number in estimate)


def _are_apart(one: Estimate, other: Estimate) -> bool:
    return one.high < other.low or other.high < one.low


def _are_alike(one: float, other: float, unit: Unit) -> bool:
    size = max(abs(one), abs(other))
    if unit == "share":  # 99% and 85% are as far apart as 1% and 15%
        size = min(size, 1 - min(one, other))
    return abs(one - other) <= max(_LEVEL_PART * size, negligible(unit, size))
