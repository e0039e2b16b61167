"""Positions from the bots' own games, each with what a seat saw and what lay hidden from it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from workbench.bots.observation import ObservationPlan, observe
from workbench.engine.backend import calls
from workbench.engine.backend.compiling import Kernel, rule
from workbench.engine.backend.primitives import mix
from workbench.engine.model.moves import Moves
from workbench.engine.model.records import Record, blank
from workbench.engine.model.state import NONE, BaseState
from workbench.engine.ops.chance import below
from workbench.errors import RuleFault
from workbench.inference.budget import most_moves_a_game
from workbench.inference.features import FeatureLayout
from workbench.inference.slots import FirstSlots, Slots
from workbench.inference.swapping import SWAPS_A_GROUP, Spots, list_spots, list_swaps
from workbench.sim.jobs import Job
from workbench.sim.simulation import GameFailed, Simulation, WorkerBuffers

MOST_A_GAME = 96  # positions
_ROOM = 4 * MOST_A_GAME  # positions that are held in full at once
_EARLY_ROUNDS = 8  # later ones are thinned out, or the longest games would crowd out the rest
_STREAM = -301  # of chance; neither games nor bots use it


class Examples(NamedTuple):
    """The first four have a row for each position."""

    features: "sparse.csr_array[np.int16]"
    swaps: NDArray[np.int32]  # see `list_swaps`
    rounds: NDArray[np.int64]
    seeds: NDArray[np.int64]  # of their games
    moves: int  # in all of the games
    shares: int  # the sum of `_share` over all of their positions


class Keeping(Record):
    """Which positions of the games are kept, and how many have been."""

    rate: float
    most_moves: int  # of one game
    first: FirstSlots
    spots: Spots
    kept: int
    moves: int
    shares: int


@rule
def _share(state: BaseState) -> int:
    """In proportion to the chance that the position is kept. It depends only on what all can see.

    With a fixed number from each game, deals that end a game early would seem too likely.
    """
    return 2**16 // (_EARLY_ROUNDS + state.round)


@rule
def _keep(
    state: BaseState,
    key: int,
    plan: ObservationPlan,
    keeping: Keeping,
    observations: Any,
    swaps: Any,
    labels: Any,
) -> None:
    seat, row = below(mix(key, 0), state.seats), keeping.kept
    observe(state, seat, plan, observations[row])
    list_spots(state, seat, keeping.first, keeping.spots)
    list_swaps(keeping.spots, mix(key, 1), swaps[row])
    labels[row, 0], labels[row, 1] = state.round, state.seed
    keeping.kept += 1


@Kernel
def _play_and_keep(
    start: BaseState,
    state: BaseState,
    moves: Moves,
    plan: ObservationPlan,
    keeping: Keeping,
    seeds: Any,
    observations: Any,
    swaps: Any,
    labels: Any,
) -> int:
    """Play games while the arrays have room for another's positions, and return their number."""
    calls.copy_state(state, start)
    for game in range(len(seeds)):
        most = keeping.kept + MOST_A_GAME
        if most > len(labels):
            return game
        calls.reset_state(state, start)
        calls.deal(state, int(seeds[game]))
        stream = mix(state.seed, _STREAM)
        while True:
            key, share = mix(stream, state.decisions), _share(state)
            keeping.shares += share
            if key / 2.0**63 < keeping.rate * share and keeping.kept < most:
                _keep(state, key, plan, keeping, observations, swaps, labels)
            if state.ending != NONE or state.decisions >= keeping.most_moves:
                break
            calls.step(state, moves)
            keeping.moves += 1
    return len(seeds)


@dataclass(frozen=True)
class SelfPlay(Job[Examples]):
    """The games of `simulation`. A position is kept with the chance `rate * _share(state)`."""

    simulation: Simulation
    rate: float = 0

    @property
    def simulations(self) -> list[Simulation]:
        return [self.simulation]

    def readings(self) -> tuple[object, ...]:
        return "examples", self.rate

    def keeping(self, positions_a_game: float, pilot: Examples, games: int) -> "SelfPlay":
        """The same games at the rate that would have kept so many of the `pilot`'s positions."""
        return replace(self, rate=positions_a_game * games / pilot.shares)

    def play(self, buffers: WorkerBuffers, games: range) -> Examples:
        seeds, parts = self.simulation.seeds(games), list[Examples]()
        observations = np.empty((_ROOM, self.features.plan.size), np.int16)
        calls.copy_state(buffers.start, self.simulation.install())
        while len(seeds) or not parts:
            part, played = self._play_some(buffers, seeds, observations)
            parts.append(part)
            seeds = seeds[played:]
        return self.join(parts)

    def join(self, parts: Iterable[Examples]) -> Examples:
        features, swaps, rounds, seeds, moves, shares = zip(*parts, strict=True)
        arrays = np.concatenate(swaps), np.concatenate(rounds), np.concatenate(seeds)
        return Examples(sparse.vstack(features, "csr"), *arrays, sum(moves), sum(shares))

    def _play_some(
        self, buffers: WorkerBuffers, seeds: NDArray[np.int64], observations: NDArray[np.int16]
    ) -> tuple[Examples, int]:
        keeping = blank(Keeping)
        keeping.rate, keeping.first = self.rate, self._slots.first
        keeping.most_moves = most_moves_a_game(self.simulation.lineup)
        hidden = len({name for name, _ in self._slots.names})
        swaps = np.zeros((_ROOM, SWAPS_A_GROUP * hidden, 4), np.int32)
        labels = np.zeros((_ROOM, 2), np.int64)
        records = buffers.start, buffers.state, buffers.moves, self.features.plan, keeping
        try:
            played = _play_and_keep(*records, seeds, observations, swaps, labels)
        except RuleFault:
            caught = self.simulation.lineup.caught(buffers.state)
            raise GameFailed(self.simulation, buffers.state.seed, NONE, caught) from None
        kept = keeping.kept
        arrays = swaps[:kept], labels[:kept, 0], labels[:kept, 1]
        features = self.features.encode(observations[:kept])
        return Examples(features, *arrays, keeping.moves, keeping.shares), played

    @cached_property
    def features(self) -> FeatureLayout:
        return FeatureLayout(self.simulation.setup)

    @cached_property
    def _slots(self) -> Slots:
        return Slots.of(self.simulation.setup)
