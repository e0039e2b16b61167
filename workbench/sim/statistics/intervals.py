"""Confidence intervals. All are 95% unless a wider family of comparisons asks for more."""

import math
from collections.abc import Iterable, Mapping, Sequence
from statistics import NormalDist
from typing import Any, NamedTuple

from numpy.typing import NDArray
from scipy import special

ALPHA = 0.05
_PILOT_ALPHA = 0.001
_FEW = 20  # with fewer hits or misses, Wilson's interval can cover too seldom
_FEW_STEPS = 30  # a symmetric interval covers too seldom if fewer trials make up the spread


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @classmethod
    def unknown(cls) -> "Estimate":
        return cls(math.nan, math.nan, math.nan)

    @property
    def excludes_zero(self) -> bool:
        return self.low > 0 or self.high < 0

    @property
    def reach(self) -> float:
        """The furthest from 0 that the figure may be."""
        return max(-self.low, self.high)

    @property
    def margin(self) -> float:
        """The larger of its distances to the two bounds."""
        return max(self.value - self.low, self.high - self.value)

    def within(self, least: float, most: float = math.inf) -> "Estimate":
        """Without the part of the interval that is impossible."""
        return Estimate(self.value, max(self.low, float(least)), min(self.high, float(most)))


def bonferroni(comparisons: int) -> float:
    """The alpha at which the intervals of that many comparisons hold all at once."""
    return ALPHA / max(1, comparisons)


def z_score(alpha: float = ALPHA) -> float:
    return NormalDist().inv_cdf(1 - alpha / 2)


def proportion(hits: float, trials: float, alpha: float = ALPHA) -> Estimate:
    """A share: Wilson's interval, and near 0 or 1 that of Clopper and Pearson."""
    if trials == 0:
        return Estimate(math.nan, 0.0, 1.0)
    share, misses = hits / trials, trials - hits
    if min(hits, misses) < _FEW:
        low = special.betaincinv(hits, misses + 1, alpha / 2) if hits > 0 else 0
        high = special.betaincinv(hits + 1, misses, 1 - alpha / 2) if misses > 0 else 1
        return Estimate(float(share), float(low), float(high))
    z = z_score(alpha)
    centre = (hits + z * z / 2) / (trials + z * z)
    margin = z * math.sqrt(share * misses + z * z / 4) / (trials + z * z)
    return Estimate(float(share), float(centre - margin), float(centre + margin))


def widened(estimate: Estimate, variance: float, down: float, up: float, alpha: float) -> Estimate:
    """`estimate`, with room for rare events that the sample happens to be short of.

    One such event moves the value by the step `down` or `up`. If the truth lies that way, the
    variance is larger than the sample shows, by one step times the distance. So this is the score
    interval of a Poisson count of steps. It applies only where few steps make up `variance`.
    """
    z = z_score(alpha)

    def reach(step: float) -> float:
        if variance >= _FEW_STEPS * step**2:
            return 0
        shift = z * z * step / 2
        return shift + math.sqrt(shift**2 + z * z * variance)

    value, low, high = estimate
    return Estimate(value, min(low, value - reach(down)), max(high, value + reach(up)))


def paired_difference(gained: int, lost: int, trials: int, alpha: float = ALPHA) -> Estimate:
    """The difference of two shares on the same trials, by Bonett and Price's interval.

    `gained` counts the trials that only the first won, and `lost` those that only the second won.
    """
    up, down = (gained + 1) / (trials + 2), (lost + 1) / (trials + 2)
    margin = z_score(alpha) * math.sqrt((up + down - (up - down) ** 2) / (trials + 2))
    value = (gained - lost) / trials
    usual = Estimate(value, min(value, up - down - margin), max(value, up - down + margin))
    variance = ((gained + lost) / trials - value**2) / trials
    steps = (lost >= gained) / trials, (gained >= lost) / trials
    return widened(usual, variance, *steps, alpha).within(-1, 1)


def differences_from_best(together: NDArray[Any], trials: int) -> list[Estimate]:
    """Each share less the highest one, where all were measured on the same trials.

    `together` counts, for each two of them, the trials that both won.
    """
    wins = together.diagonal().astype(int).tolist()
    best = wins.index(max(wins))
    # Any of them might have come out on top, so the intervals must hold for every pair at once.
    alpha = bonferroni(math.comb(len(wins), 2))
    differences = [
        paired_difference(own - both, wins[best] - both, trials, alpha)
        for own, both in zip(wins, together[best].astype(int).tolist(), strict=True)
    ]
    differences[best] = Estimate(0.0, 0.0, 0.0)
    return differences


def change_margin(before: Estimate, after: Estimate, trials: int, alpha: float) -> float:
    """How far apart sampling could put two shares. One without an interval is exact."""
    sampled = (share for share in (before, after) if share.low < share.high)
    return math.hypot(*(proportion(s.value * trials, trials, alpha).margin for s in sampled))


def mean(total: float, squares: float, count: int, alpha: float = ALPHA) -> Estimate:
    """A mean with Student's interval, from the sum of `count` values and of their squares."""
    if count < 2:
        return Estimate(total / count if count else math.nan, -math.inf, math.inf)
    value = total / count
    variance = max(0.0, squares - total * value) / (count - 1)
    margin = float(special.stdtrit(count - 1, 1 - alpha / 2)) * math.sqrt(variance / count)
    return Estimate(value, value - margin, value + margin)


def mean_of_counts(counts: Mapping[int, int]) -> Estimate:
    """The mean of values that came up `counts[value]` times, with room for rare extremes."""
    size = sum(counts.values())
    total = sum(value * count for value, count in counts.items())
    squares = sum(value**2 * count for value, count in counts.items())
    variance = (squares * size - total**2) / size**3  # of the mean
    step = max(1, max(counts) - min(counts)) / size
    return widened(mean(total, squares, size), variance, step, step, ALPHA)


def shares_of_total(counts: Sequence[float]) -> list[Estimate]:
    """Each count as a share of their sum. The intervals hold all at once."""
    return [proportion(count, sum(counts), bonferroni(len(counts))) for count in counts]


def trials_for(margin: float, share: float = 0.5) -> int:
    """Enough trials for the interval of a share near `share` to reach no further than `margin`."""
    trials = max(1, math.ceil(share * (1 - share) * (z_score() / margin) ** 2))
    while proportion(share * trials, trials).margin > margin:
        trials += 1 + trials // 200
    return trials


def trials_after_pilot(margin: float, counts: Iterable[int], pilot_size: int) -> int:
    """Like `trials_for`, for all the shares of which a pilot sample gave these `counts`."""
    bounds = (proportion(hits, pilot_size, _PILOT_ALPHA) for hits in counts)
    return trials_for(margin, max((min(0.5, b.high, 1 - b.low) for b in bounds), default=0.5))
