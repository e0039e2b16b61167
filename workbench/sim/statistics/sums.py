"""Sums of a fixed size that stand for any number of games, and the intervals that follow.

The sums are whole numbers, so they do not depend on how the games were shared out. Errors come
from the spread between games (the delta method), so several counts from one game may be related.
"""

import bisect
import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from scipy import special

from workbench.sim.statistics.intervals import ALPHA, Estimate, proportion, widened, z_score

Unit = Literal["share", "points", "mean"]  # points are a difference of two shares

LARGEST_COUNT = 2**30  # that one game may add to a column

# A metric's sums: its games, the totals of its four columns, their products, and two examples.
GAMES, TOTALS, PRODUCTS, GREATEST, LEAST, WIDTH = 0, slice(1, 5), slice(5, 21), 21, 22, 23
_NO_GAME = -(2**62)
_INDEX_BITS = 30
_FEWEST_STEPS = 3


def add_up(columns: NDArray[np.int64], games: range) -> NDArray[Any]:
    """The sums for each metric of `columns`, which is indexed by metric, column and game.

    The columns are a numerator and a denominator, followed by the baseline's if there is one.
    """
    metrics, width, _ = columns.shape
    # Python's integers are slow, so they are used only where 64 bits could overflow.
    largest = max(int(columns.max(initial=0)), -int(columns.min(initial=0)))
    exact = columns.astype(object) if largest**2 * len(games) >= 2**63 else columns
    sums, products = np.zeros((metrics, WIDTH), exact.dtype), np.zeros((metrics, 4, 4), exact.dtype)
    products[:, :width, :width] = np.einsum("fag,fbg->fab", exact, exact)
    sums[:, TOTALS][:, :width], sums[:, PRODUCTS] = columns.sum(axis=2), products.reshape(-1, 16)
    counts, scores = columns[:, 1] != 0, columns[:, 0]
    sums[:, GAMES] = np.count_nonzero(counts, axis=1)
    if width == 4:
        counts, scores = counts | (columns[:, 3] != 0), scores - columns[:, 2]
    # The highest key is the earliest game with the highest score, so keys merge by `max`.
    scores = scores << _INDEX_BITS
    earliness = 2**_INDEX_BITS - 1 - np.arange(games.start, games.stop)
    for place, keys in ((GREATEST, earliness + scores), (LEAST, earliness - scores)):
        sums[:, place] = keys.max(axis=1, where=counts, initial=_NO_GAME)
    return sums


def merged(earlier: NDArray[Any], later: NDArray[Any]) -> NDArray[Any]:
    """Two sets of sums as one, in Python's integers, which cannot overflow."""
    result: NDArray[Any] = earlier.astype(object) + later.astype(object)
    result[:, GREATEST:] = np.maximum(earlier[:, GREATEST:], later[:, GREATEST:])
    return result


@dataclass(frozen=True)
class Sums:
    """One metric of one variant, and of the baseline if it is compared with one."""

    numbers: tuple[int, ...]
    unit: Unit
    signed: bool = False  # whether a mean can be negative, even if no game shows that
    longest: int = 0  # how much one game might count, where too few games stand out to show it

    @property
    def games(self) -> int:
        """How many of the variant's games count toward the metric."""
        return self.numbers[GAMES]

    def total(self, column: int) -> int:
        return self.numbers[TOTALS][column]

    def example(self, greatest: bool = True) -> tuple[int, int] | None:
        """The first game with the greatest or least count (or difference), and that count."""
        key = self.numbers[GREATEST if greatest else LEAST]
        score, earliness = divmod(key, 2**_INDEX_BITS)
        game = 2**_INDEX_BITS - 1 - earliness
        return None if key == _NO_GAME else (game, score if greatest else -score)

    def value(self, side: int = 0) -> float:
        """The metric of the variant (0) or the baseline (1)."""
        return float(self._ratio(side)) if self.total(2 * side + 1) else math.nan

    def estimate(self, alpha: float = ALPHA) -> Estimate:
        if not self.total(1):
            return Estimate.unknown()
        value, variance, trials = self.value(), self._covariance(0, 0), self._trials(0)
        if self.unit == "share":
            effective = value * (1 - value) / variance if variance else trials
            if effective > trials:  # that rests on a measured spread (Korn and Graubard)
                effective = max(trials, effective * (z_score(alpha) / _student(trials, alpha)) ** 2)
            return proportion(value * effective, effective, alpha)._replace(value=value)
        is_mean = self.unit == "mean"
        usual = _around(value, variance + (0 if is_mean else 2 / trials**2), trials, alpha)
        down, up = self._steps(variance, 1 / trials)
        found = widened(usual, variance, down, max(up, self._unseen_step(trials)), alpha)
        return found if self.can_be_negative else found.within(0)

    @property
    def can_be_negative(self) -> bool:
        return self.unit == "points" or self.signed or self._least < 0

    def difference(self, alpha: float = ALPHA) -> Estimate:
        """The variant's metric less the baseline's.

        As in Bonett and Price's interval, two games that differ by a typical amount are added to
        the spread. So seeing no difference never claims that there can be none.
        """
        if not (self.total(1) and self.total(3)):
            return Estimate.unknown()
        variance = self._covariance(0, 0) + self._covariance(1, 1) - 2 * self._covariance(0, 1)
        variance, trials = max(0, variance), min(self._trials(0), self._trials(1))
        step = (max(self.spread(), 1) if self.unit == "mean" else 1) / trials
        value = float(self._ratio(0) - self._ratio(1))
        usual = _around(value, variance + 2 * step**2, trials, alpha)
        down, up = (max(each, self._unseen_step(trials)) for each in self._steps(variance, step))
        return widened(usual, variance, down, up, alpha)

    def spread(self) -> float:
        """The standard deviation of the metric from game to game, over variant and baseline."""
        sides = (self._covariance(side, side) * self._trials(side) for side in (0, 1))
        return math.sqrt(sum(sides) / 2)

    @property
    def is_scarce(self) -> bool:
        """Whether it is a mean that varied in too few games to show by how much it can."""
        if self.unit != "mean" or not self.total(1):
            return False
        variance = self._covariance(0, 0)
        if self.total(3):  # a difference, whose steps are those of the games that differ
            variance += self._covariance(1, 1)
            step = max(self._greatest, -self._least) / self._trials(0)
        else:
            step = max(self._steps(variance, 1))
        return not variance or variance < _FEWEST_STEPS * step**2

    @property
    def _least(self) -> int:
        return -(self.numbers[LEAST] >> _INDEX_BITS)

    @property
    def _greatest(self) -> int:
        return self.numbers[GREATEST] >> _INDEX_BITS

    def _steps(self, variance: float, unseen: float) -> tuple[float, float]:
        """How far one more game like the lowest, and like the highest, would move the metric.

        If the games are all alike, there is only the assumed step `unseen` to go by.
        """
        total = self.total(0) - self.total(2)
        squares = self._product(0, 0) - 2 * self._product(0, 2) + self._product(2, 2)
        scatter = squares - Fraction(total**2, self.games)
        if not variance or scatter <= 0:
            return unseen, unseen
        scale, mean = math.sqrt(variance / scatter), total / self.games
        return scale * max(0, mean - self._least), scale * max(0, self._greatest - mean)

    def _unseen_step(self, trials: float) -> float:
        return self.longest / trials if self.longest and self.is_scarce else 0

    def _product(self, one: int, other: int) -> int:
        return self.numbers[PRODUCTS][4 * one + other]

    def _ratio(self, side: int) -> Fraction:
        return Fraction(self.total(2 * side), self.total(2 * side + 1))

    def _trials(self, side: int) -> float:
        """The number of games, or fewer where some weigh more than others (Kish)."""
        column = 2 * side + 1
        return self.total(column) ** 2 / self._product(column, column)

    def _covariance(self, one: int, other: int) -> float:
        ours, theirs = (1, -self._ratio(one)), (1, -self._ratio(other))
        residuals = sum(
            ours[a] * theirs[b] * self._product(2 * one + a, 2 * other + b)
            for a in (0, 1)
            for b in (0, 1)
        )
        return float(residuals / (self.total(2 * one + 1) * self.total(2 * other + 1)))


def _around(value: float, variance: float, trials: float, alpha: float) -> Estimate:
    if trials < 2:
        return Estimate(value, -math.inf, math.inf)
    error = math.sqrt(variance * trials / (trials - 1))
    margin = _student(trials, alpha) * error
    return Estimate(value, value - margin, value + margin)


def _student(trials: float, alpha: float) -> float:
    return float(special.stdtrit(trials - 1, 1 - alpha / 2)) if trials > 1 else math.inf


def median(counts: NDArray[Any], alpha: float = ALPHA) -> Estimate:
    """The median of values that came up `counts[value]` times, between two order statistics."""
    reached = np.cumsum(counts.astype(np.int64))
    total = int(reached[-1])
    outside = bisect.bisect_left(
        range(total), alpha / 2, key=lambda heads: float(special.bdtr(heads, total, 0.5))
    )
    ranks = [(total + 1) // 2, total // 2 + 1, outside, total + 1 - outside]
    below, above, low, high = map(float, np.searchsorted(reached, ranks))
    return Estimate((below + above) / 2, low, high if outside else math.inf)
