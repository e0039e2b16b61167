"""Intervals for games that were shared among bots, each of which was trained with its own luck."""

import math
import statistics
from dataclasses import dataclass

from scipy import special

from workbench.sim.statistics.intervals import ALPHA, Estimate
from workbench.sim.statistics.sums import Sums


def with_luck(estimate: Estimate, values: list[float], alpha: float) -> Estimate:
    """`estimate`, widened if need be to Student's interval over each bot's own one of `values`.

    Their spread holds both the luck of the games and that of training.
    """
    (value, low, high), known = estimate, [each for each in values if not math.isnan(each)]
    if math.isnan(value):
        return estimate
    margin = math.inf
    if len(known) > 1:
        error = statistics.stdev(known) / math.sqrt(len(known))
        margin = float(special.stdtrit(len(known) - 1, 1 - alpha / 2)) * error
    return Estimate(value, min(low, value - margin), max(high, value + margin))


@dataclass(frozen=True)
class SumsOverBots(Sums):
    """The sums of all games, and as `parts` those of each bot's."""

    parts: tuple[Sums, ...] = ()

    def estimate(self, alpha: float = ALPHA) -> Estimate:
        found = with_luck(super().estimate(alpha), [part.value() for part in self.parts], alpha)
        if self.unit == "share":
            return found.within(0, 1)
        return found if self.can_be_negative else found.within(0)

    def difference(self, alpha: float = ALPHA) -> Estimate:
        differences = [part.value() - part.value(1) for part in self.parts]
        found = with_luck(super().difference(alpha), differences, alpha)
        return found.within(-1, 1) if self.unit == "share" else found
