"""Judging estimates against the targets, with their errors in mind."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import special

from workbench.lab.tuning.model import Floats
from workbench.sim.statistics.intervals import Estimate, z_score

_SMALLEST_ERROR = 1e-6
_GOOD_ENOUGH = 0.75  # of the chance that an estimate in the very middle of its target would have
_FAR_OUT = 3.0  # standard errors


@dataclass(frozen=True)
class Evidence:
    """What `games` games at one point say of each target's figure."""

    games: int
    estimates: Sequence[Estimate]

    @property
    def values(self) -> Floats:
        return np.array([each.value for each in self.estimates])

    @property
    def errors(self) -> Floats:
        widths = np.array([each.high - each.low for each in self.estimates])
        return np.asarray(widths / (2 * z_score()), float).clip(_SMALLEST_ERROR)

    @property
    def known(self) -> NDArray[np.bool_]:
        """For each figure, whether enough games count toward it to say anything."""
        return np.asarray(np.isfinite(self.values + self.errors), bool)


@dataclass(frozen=True)
class TargetBounds:
    """The bounds of each target. One that a figure cannot cross anyway is infinite."""

    lows: Floats
    highs: Floats

    def misses(self, values: Floats) -> Floats:
        """How far each value lies outside its target."""
        return np.maximum(self.lows - values, values - self.highs).clip(0)

    def log_chance(self, values: Floats, errors: Floats) -> Floats:
        """That the true figures all meet their targets. The last axis is that of the targets."""
        below, above = (self.lows - values) / errors, (self.highs - values) / errors
        # The normal's lower tail is the one that keeps its precision far out.
        far, near = np.where(below > 0, (-above, -below), (below, above))
        within, beyond = special.log_ndtr(near), special.log_ndtr(far)
        rest = -np.expm1(beyond - within)
        return np.asarray((within + np.log(rest.clip(1e-12))).sum(axis=-1), float)

    def is_surely_met(self, evidence: Evidence) -> bool:
        _, lows, highs = np.array(evidence.estimates).T
        return bool(((self.lows <= lows) & (highs <= self.highs)).all())

    def is_probably_met(self, evidence: Evidence) -> bool:
        """Whether the estimates are inside, and about as safely as so many games can show."""
        if not evidence.known.all() or self.misses(evidence.values).any():
            return False
        half = (self.highs - self.lows) / 2 / evidence.errors
        most = (2 * special.ndtr(half) - 1).prod()
        chance = np.exp(self.log_chance(evidence.values, evidence.errors))
        return bool(chance >= _GOOD_ENOUGH * most)

    def is_surely_missed(self, evidence: Evidence) -> bool:
        return bool((self.misses(evidence.values) > _FAR_OUT * evidence.errors).any())
