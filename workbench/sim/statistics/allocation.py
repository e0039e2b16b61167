"""Sharing a budget of games among several paired differences, to settle as many as possible.

A row may stop only at one of a few numbers of deals, which are fixed in advance. Its intervals are
made to hold at all of those at once, so they hold at whichever one the results lead it to.
"""

import math
from collections.abc import Collection, Hashable, Iterable, Sequence
from typing import NamedTuple

from workbench.sim.statistics.agreement import NEGLIGIBLE_SHARE
from workbench.sim.statistics.intervals import Estimate, bonferroni, z_score
from workbench.sim.statistics.sums import Sums

_STOPS = (0.4, 0.7, 1, 1.5, 2, 3, 4)  # in multiples of an even share of the deals
_OPTIMISM = 0.5  # standard errors by which a row is hoped to be further from 0 than it looks


class AllocationStep(NamedTuple):
    """These rows are to play these deals."""

    rows: tuple[int, ...]
    deals: range


class Allocation:
    """`variants` holds, for each row, the variants that it plays. Rows may have some in common.

    The budget is that of `deals` for each variant. A row is open while its interval holds both 0
    and a difference that is not negligible. Games go to the open row that looks nearest to being
    settled, and once there is none, to the rows that have had less than an even share.
    """

    def __init__(self, variants: Sequence[Collection[Hashable]], deals: int) -> None:
        self._variants, self._even = [set(each) for each in variants], deals
        self._stops = sorted({math.ceil(share * deals) for share in _STOPS})
        self._estimates = [Estimate.unknown()] * len(variants)
        self.deals = [0] * len(variants)  # that each row has played
        self.games, self.budget = 0, self._width(range(len(variants))) * deals

    @property
    def intervals(self) -> int:
        """How many intervals must hold at once."""
        return len(self.deals) * len(self._stops)

    def next_step(self) -> AllocationStep | None:
        """What to play next, or None once the budget is spent."""
        rows = range(len(self.deals))
        if not self.games:
            return AllocationStep(tuple(rows), range(self._stops[0]))
        still_open = [row for row in rows if self._is_open(row)]
        short = [row for row in rows if self.deals[row] < self._even]
        for group, key in ((still_open, self._deals_to_settle), (short, self.deals.__getitem__)):
            for row in sorted(group, key=key):
                step = AllocationStep(self._companions(row, group), self._next_deals(row))
                if self.games + self._cost(step) <= self.budget:
                    return step
        return None

    def record(self, step: AllocationStep, totals: Sequence[Sums]) -> None:
        """Take in the rows' sums over all their deals, up to the end of `step`."""
        self.games += self._cost(step)
        for row, sums in zip(step.rows, totals, strict=True):
            self.deals[row] = step.deals.stop
            self._estimates[row] = sums.difference(bonferroni(self.intervals))

    def _is_open(self, row: int) -> bool:
        estimate = self._estimates[row]
        may_go_on = self.deals[row] < self._stops[-1]
        return may_go_on and not estimate.excludes_zero and estimate.reach > NEGLIGIBLE_SHARE

    def _deals_to_settle(self, row: int) -> float:
        """A guess. The margin must shrink until it leaves out 0, or all that is not negligible."""
        size, margin = abs(self._estimates[row].value), self._estimates[row].margin
        if math.isinf(margin):
            return math.inf
        hoped = size + _OPTIMISM * margin / z_score(bonferroni(self.intervals))
        more = self.deals[row] * ((margin / max(hoped, NEGLIGIBLE_SHARE - size)) ** 2 - 1)
        return max(more, len(self._next_deals(row)))

    def _next_deals(self, row: int) -> range:
        return range(self.deals[row], next(stop for stop in self._stops if stop > self.deals[row]))

    def _companions(self, row: int, group: list[int]) -> tuple[int, ...]:
        """`row`, and the rows of `group` that can use the same games."""
        level = (other for other in group if self.deals[other] == self.deals[row])
        return tuple(other for other in level if self._variants[other] & self._variants[row])

    def _cost(self, step: AllocationStep) -> int:
        return self._width(step.rows) * len(step.deals)

    def _width(self, rows: Iterable[int]) -> int:
        return len({variant for row in rows for variant in self._variants[row]})
