"""A small network from a seat's features to the logarithm of each slot's weight.

Every seat goes through the same layers, beside its two neighbours, the observing seat, the mean of
all seats, and the shared features.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]

_UNITS = 64
_LEAST_SPREAD = 0.5  # so that a feature which is nearly always 0 stays small


@dataclass(frozen=True)
class Inputs:
    """Which features vary in the bots' games, and how they are scaled.

    Each array has the entries of `own` for every seat in turn, and then those of the shared ones.
    """

    seats: int
    own: int
    columns: NDArray[np.intp]
    lows: Floats
    highs: Floats
    means: Floats
    spreads: Floats

    @classmethod
    def of(cls, features: Any, seats: int, per_seat: int) -> "Inputs":
        """For a sparse matrix of `FeatureLayout`."""

        def pooled(values: Any, reduce: Any) -> Any:
            own = reduce(values[: seats * per_seat].reshape(seats, per_seat), axis=0)
            return np.concatenate([np.tile(own, seats), values[seats * per_seat :]])

        roots = features.astype(np.float32).tocsc()
        roots.data = _root(roots.data)
        lows = pooled(roots.min(axis=0).toarray().ravel(), np.min)
        highs = pooled(roots.max(axis=0).toarray().ravel(), np.max)
        means, squares = (pooled(each.mean(axis=0), np.mean) for each in (roots, roots**2))
        spreads = np.sqrt(np.maximum(squares - means**2, _LEAST_SPREAD**2))
        marks_viewer = np.arange(seats) * per_seat  # `split` needs them even with a single seat
        columns = np.union1d(np.flatnonzero(lows < highs), marks_viewer)
        arrays = (each[columns].astype(np.float32) for each in (lows, highs, means, spreads))
        return cls(seats, int(np.sum(columns < per_seat)), columns, *arrays)

    def split(self, values: Floats) -> tuple[Floats, Floats]:
        """The inputs for each seat and for the table, from the `columns` of some positions."""
        count, seats = len(values), self.seats
        scaled = (np.clip(_root(values), self.lows, self.highs) - self.means) / self.spreads
        own = scaled[:, : seats * self.own].reshape(count, seats, self.own)
        viewers = own[:, :, 0].argmax(axis=1)
        flags = np.eye(seats, dtype=values.dtype)
        numbers = np.broadcast_to(flags, (count, seats, seats))
        distances = flags[(np.arange(seats) - viewers[:, None]) % seats]
        table = scaled[:, seats * self.own :], own[np.arange(count), viewers], own.mean(axis=1)
        by_seat = own, np.roll(own, 1, axis=1), np.roll(own, -1, axis=1), numbers, distances
        return np.concatenate(by_seat, axis=2), np.concatenate(table, axis=1)


def _root(values: Floats) -> Floats:
    """One more of something matters less where there are many."""
    return np.copysign(np.sqrt(np.abs(values)), values)


class BeliefNetwork(NamedTuple):
    """Its parameters. A gradient has the same form."""

    from_seat: Floats
    from_table: Floats
    to_seat: Floats
    to_shared: Floats

    @classmethod
    def untrained(
        cls, own: Floats, table: Floats, per_seat: int, shared: int, rng: np.random.Generator
    ) -> "BeliefNetwork":
        """One for inputs like these, which gives all slots the same weight."""
        sizes = own.shape[-1], table.shape[-1]
        first = [rng.normal(0, 0.5 / np.sqrt(size), (size, _UNITS)) for size in sizes]
        last = [np.zeros((_UNITS, size)) for size in (per_seat, shared)]
        return cls(*(each.astype(np.float32) for each in (*first, *last)))

    def forward(self, own: Floats, table: Floats) -> tuple[Floats, Floats]:
        """The outputs for each position, and the hidden units for each of its seats."""
        count, seats, size = own.shape
        sums = (own.reshape(-1, size) @ self.from_seat).reshape(count, seats, _UNITS)
        units = np.maximum(sums + (table @ self.from_table)[:, None], 0)
        by_seat = (units.reshape(-1, _UNITS) @ self.to_seat).reshape(count, -1)
        return np.concatenate([by_seat, units.mean(axis=1) @ self.to_shared], axis=1), units

    def gradient(
        self, own: Floats, table: Floats, units: Floats, slopes: Floats
    ) -> "BeliefNetwork":
        """The gradient of a loss, given its `slopes` by the outputs of `forward`."""
        count, seats, size = own.shape
        per_seat = self.to_seat.shape[1]
        by_seat = slopes[:, : seats * per_seat].reshape(count * seats, per_seat)
        shared = slopes[:, seats * per_seat :]
        by_unit = (by_seat @ self.to_seat.T).reshape(units.shape)
        by_unit = (by_unit + (shared @ self.to_shared.T)[:, None] / seats) * (units > 0)
        return BeliefNetwork(
            own.reshape(-1, size).T @ by_unit.reshape(-1, _UNITS),
            table.T @ by_unit.sum(axis=1),
            units.reshape(-1, _UNITS).T @ by_seat,
            units.mean(axis=1).T @ shared,
        )
