"""Observations as a network's inputs, laid out so that what is learned of one seat serves all."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from workbench.bots.observation import feature_names, observation_plan
from workbench.engine.model.setup import Setup
from workbench.engine.query.facts import facts_by_name


class FeatureLayout:
    """Turns observations into rows of `per_seat` features for each seat, and then shared ones.

    A number stays a number. A word or a card becomes a flag for each that it can be, and a player
    becomes a flag among that seat's features. The first such flag marks the observing seat.
    """

    def __init__(self, setup: Setup) -> None:
        self.seats, self.plan = len(setup.names), observation_plan(setup)
        # Under these names, no feature's name can be taken for that of another seat's.
        unnamed = setup.replace(names=self.seats)
        facts = {name: facts_by_name(unnamed)[name] for name in facts_by_name(unnamed).names}
        own, shared = _Columns(), _Columns()
        found: list[tuple[int, int, int, bool]] = []  # a seat, a column, words, and if of players
        for name in feature_names(unnamed):
            fact, (seat, rest) = facts.get(name), _split(name, unnamed.names)
            words = len(fact.words) if fact else 0
            if name == "seat" or (fact and fact.type == "player"):
                found.append((0, own.add(name, 1), self.seats, True))
            else:
                columns = shared if seat == self.seats else own
                found.append((seat, columns.add(rest, words or 1), words, False))
        seats, starts, self._words, is_player = map(np.array, zip(*found, strict=True))
        self.per_seat, self.width = own.count, self.seats * own.count + shared.count
        self.starts: NDArray[np.intp] = seats * self.per_seat + starts  # of each observed number
        self.is_number: NDArray[np.bool_] = self._words == 0
        self._steps = np.where(is_player, self.per_seat, ~self.is_number)

    def encode(self, observations: NDArray[np.int16]) -> "sparse.csr_array[np.int16]":
        """A row of features for each row of `observations`."""
        is_present = observations != np.where(self.is_number, 0, -1).astype(np.int16)
        rows, columns = np.divmod(np.flatnonzero(is_present), observations.shape[1])
        values, is_number = observations[rows, columns], self.is_number[columns]
        kept = is_number | ((values >= 0) & (values < self._words[columns]))
        targets = self.starts[columns] + self._steps[columns] * values
        places: Any = rows[kept].astype(np.int32), targets[kept].astype(np.int32)
        data = np.where(is_number, values, 1)[kept]
        return sparse.csr_array((data, places), shape=(len(observations), self.width))


class _Columns:
    """Gives each name its own run of columns."""

    def __init__(self) -> None:
        self.count = 0
        self._starts: dict[str, int] = {}

    def add(self, name: str, width: int) -> int:
        """The first column of `name`, which may have been added before."""
        if name not in self._starts:
            self._starts[name], self.count = self.count, self.count + width
        return self._starts[name]


def _split(name: str, players: tuple[str, ...]) -> tuple[int, str]:
    """The seat that a feature is about, and the rest of its name. Shared ones follow the seats."""
    for seat, player in enumerate(players):
        if name.startswith((f"{player}.", f"{player} ")):
            return seat, name.removeprefix(player)
    return len(players), name
