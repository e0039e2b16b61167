"""Estimating a figure at settings that were not played, from those that were.

This is Gaussian process regression with known errors. It expects each setting to have a smooth
effect of its own, and allows for interplay and for jumps as far as the games show any.
"""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import linalg

from workbench.lab.tuning.settings import Point
from workbench.lab.tuning.space import SearchSpace

Floats = NDArray[np.float64]


class Smoothness(NamedTuple):
    reach: float  # the part of a range over which a figure stays much the same
    interplay: float  # the variance of effects that need several settings, against their own
    jumps: float  # the variance of what is peculiar to one combination


_SMOOTHNESSES = (Smoothness(1.5, 0.03, 1e-4), Smoothness(0.6, 0.3, 3e-3), Smoothness(0.2, 1, 0.1))
_SCALES = (0.3, 0.6, 1.2, 2.5, 5)  # of the figure's spread over the settings
_LEVEL = 4.0  # the variance of what all settings have in common


class FigureModel:
    """Of all smoothnesses and scales, it takes those under which the values are likeliest."""

    def __init__(
        self, space: SearchSpace, points: Sequence[Point], values: Floats, errors: Floats
    ) -> None:
        self._space, self._points = space, points
        self._centre = float(np.median(values))
        self._unit = max(float(values.std()), float(np.median(errors)))
        scaled, noise = (values - self._centre) / self._unit, np.diag((errors / self._unit) ** 2)
        priors = {each: self._prior(each, points, points) for each in _SMOOTHNESSES}
        fits = []
        for smoothness, scale in itertools.product(_SMOOTHNESSES, _SCALES):
            factor = np.linalg.cholesky(scale**2 * priors[smoothness] + noise)
            whitened = linalg.solve_triangular(factor, scaled, lower=True)
            misfit = whitened @ whitened / 2 + np.log(factor.diagonal()).sum()
            fits.append((misfit, smoothness, scale, factor, whitened))
        best = min(fits, key=lambda fit: fit[0])
        _, self._smoothness, self._scale, self._factor, self._whitened = best

    def predict(self, points: Sequence[Point]) -> tuple[Floats, Floats]:
        """The figure at each point, and its standard error."""
        loadings = self._loadings(points)
        variances = self._covariance(points[:1], points[:1])[0] - (loadings**2).sum(axis=0)
        means = self._centre + self._unit * (self._whitened @ loadings)
        return means, self._unit * np.sqrt(variances.clip(1e-12))

    def difference(self, one: Point, other: Point) -> tuple[float, float]:
        """The figure at `other` less that at `one`, and its standard error."""
        pair, signs = [one, other], np.array([-1.0, 1.0])
        loadings = self._loadings(pair) @ signs
        variance = signs @ self._covariance(pair, pair) @ signs - loadings @ loadings
        return self._unit * float(self._whitened @ loadings), self._unit * max(variance, 0) ** 0.5

    def _loadings(self, points: Sequence[Point]) -> Floats:
        covariance = self._covariance(self._points, points)
        return np.asarray(linalg.solve_triangular(self._factor, covariance, lower=True), float)

    def _covariance(self, ours: Sequence[Point], theirs: Sequence[Point]) -> Floats:
        return self._scale**2 * self._prior(self._smoothness, ours, theirs)

    def _prior(self, kind: Smoothness, ours: Sequence[Point], theirs: Sequence[Point]) -> Floats:
        steps = np.abs(np.array(ours)[:, None] - np.array(theirs))
        spans = np.maximum(np.array(self._space.sizes) - 1, 1) * kind.reach
        apart = 3**0.5 * steps / spans
        matern = (1 + apart) * np.exp(-apart)  # of order 3/2
        alike = np.where(self._space.ordered, matern, steps == 0)
        own, together, same = alike.mean(axis=2), alike.prod(axis=2), ~steps.any(axis=2)
        return np.asarray(_LEVEL + own + kind.interplay * together + kind.jumps * same, float)
