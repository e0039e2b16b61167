"""Shares of trials that come in clusters, such as the games of one deal."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from workbench.sim.statistics.intervals import Estimate, mean, proportion, z_score


def clustered_proportion(hits: int, squares: int, clusters: int, size: int) -> Estimate:
    """A share of trials that come in `clusters` of `size`.

    `squares` sums the square of each cluster's hits. The spread between clusters gives an
    effective number of independent trials (Korn and Graubard).
    """
    share = hits / (clusters * size)
    margin = mean(hits, squares, clusters).margin / size
    trials = float(clusters)
    if 0 < margin < math.inf:
        trials = max(trials, share * (1 - share) * (z_score() / margin) ** 2)
    return proportion(share * trials, trials)._replace(value=share)


class ClusterSums:
    """Sums for several shares on the same clusters. `sizes` has each one's trials in a cluster."""

    def __init__(self, sizes: Sequence[int]) -> None:
        self.sizes, self.clusters = sizes, 0
        self._sums = np.zeros(len(sizes), np.int64)
        self._products = np.outer(self._sums, self._sums)

    def add(self, hits: NDArray[np.int64]) -> None:
        """`hits` has a row for each share, and a column for each further cluster."""
        self.clusters += hits.shape[1]
        self._sums += hits.sum(axis=1)
        self._products += hits @ hits.T

    def share(self, row: int) -> Estimate:
        hits, squares = int(self._sums[row]), int(self._products[row, row])
        return clustered_proportion(hits, squares, self.clusters, self.sizes[row])

    def exceeds(self, one: int, other: int, alpha: float) -> bool:
        """Whether the first share is higher than the second, by a paired test."""
        weights = np.zeros(len(self._sums))
        weights[one], weights[other] = 1 / self.sizes[one], -1 / self.sizes[other]
        total, squares = float(weights @ self._sums), float(weights @ self._products @ weights)
        # Two more clusters, which go one each way, keep a few like ones from looking certain.
        return mean(total, squares + 2 * weights[one] ** 2, self.clusters + 2, alpha).low > 0
