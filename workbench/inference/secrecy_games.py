"""Games in which one player's secret is shown to their rivals: the truth, or what they believe.

A rival's bot is shown a deal that its seat cannot tell from the real one, with the secret face up,
and makes its move there. So it acts on a belief as it would on a card that it had looked at.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import auto
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from workbench.bots.observation import ObservationPlan, observe
from workbench.engine.backend import calls
from workbench.engine.backend.compiling import Kernel, rule
from workbench.engine.backend.primitives import mix, number_at
from workbench.engine.model.moves import Moves
from workbench.engine.model.records import Enum, Record, address_of, blank, clone
from workbench.engine.model.state import MAX_SEATS, NONE, BaseState
from workbench.engine.ops.hidden_cards import HiddenCards, Weighting, list_hidden
from workbench.engine.ops.piles import copies, face_at, find, pile_number, show_to
from workbench.engine.ops.results import outcome_of
from workbench.engine.ops.turns import is_eliminated, is_opponent
from workbench.engine.query.facts import Fact
from workbench.errors import RuleFault
from workbench.inference.model import BeliefModel
from workbench.inference.slots import Slots
from workbench.inference.swapping import WeightTable, weighting_at
from workbench.sim.simulation import GameFailed, Numbers, Simulation

LAST_ROUND = 20  # at whose start the rivals' beliefs are checked
INFERRED, EVEN, ASKED = range(3)  # how much of a secret they got right either way, and out of what

_GAMES_AT_ONCE = 64
_STREAM = -302  # of chance; neither games nor bots use it


class Shown(Enum):
    """What the rivals are shown."""

    NOTHING = auto()
    TRUTH = auto()
    INFERENCE = auto()
    GUESS = auto()


class SecrecySettings(Record):
    """The last three fields are scratch space."""

    shown: int
    piles: Annotated[list[int], MAX_SEATS]  # of each seat's secret, or NONE for a counter
    offsets: Annotated[list[int], MAX_SEATS]  # of each seat's secret counter
    weighting: Weighting  # by `table`
    table: WeightTable
    hidden: HiddenCards
    moves: Moves


@rule
def _holder(state: BaseState) -> int:
    """The seat whose secret it is. A batch's seeds are consecutive, so seats take turns."""
    return state.seed % state.seats


@rule
def _is_rival(state: BaseState, seat: int) -> bool:
    subject = _holder(state)
    return is_opponent(state, subject, seat) and not is_eliminated(state, subject)


@rule
def _sample_world(
    world: BaseState,
    state: BaseState,
    seat: int,
    infers: bool,
    settings: SecrecySettings,
    weights: Any,
) -> None:
    """Make `world` a deal that `seat` cannot tell from `state`."""
    calls.reset_state(world, state)
    list_hidden(world, seat, settings.hidden)
    if infers:
        settings.hidden.weighting = settings.weighting
        for slot in range(weights.shape[1]):
            settings.table.values[slot] = weights[seat, slot]
    seed = mix(mix(state.seed, _STREAM), state.decisions * MAX_SEATS + seat)
    calls.sample_world(world, settings.hidden, settings.moves, seed)


@rule
def _overlap(world: BaseState, state: BaseState, settings: SecrecySettings) -> int:
    """How many of the secret's cards are the same in both, or 1 if its value is."""
    number, offset = settings.piles[_holder(state)], settings.offsets[_holder(state)]
    if number == NONE:
        return int(number_at(world, offset) == number_at(state, offset))
    real, drawn, same = pile_number(state, number), pile_number(world, number), 0
    for index in range(real.size):
        face = face_at(state, real, index)
        if find(state, real, face) == index:
            same += min(copies(state, real, face), copies(world, drawn, face))
    return same


@rule
def _check_beliefs(
    world: BaseState, state: BaseState, settings: SecrecySettings, weights: Any, counts: Any
) -> None:
    for seat in range(state.seats):
        if _is_rival(state, seat):
            for way in range(ASKED):
                _sample_world(world, state, seat, way == INFERRED, settings, weights)
                counts[way] += _overlap(world, state, settings)
            counts[ASKED] += _overlap(state, state, settings)


@rule
def _choose(
    world: BaseState, state: BaseState, moves: Moves, settings: SecrecySettings, weights: Any
) -> int:
    mover = state.to_move
    if settings.shown == Shown.NOTHING or moves.count == 1 or not _is_rival(state, mover):
        return calls.choose(state, moves)
    if settings.shown == Shown.TRUTH:
        calls.reset_state(world, state)
    else:
        _sample_world(world, state, mover, settings.shown == Shown.INFERENCE, settings, weights)
    show_to(world, pile_number(world, settings.piles[_holder(state)]), mover)
    world.seed, world.decided[mover] = state.seed, state.decided[mover]  # for the same luck
    return calls.choose(world, moves)


@Kernel
def _advance(
    state: BaseState,
    world: BaseState,
    moves: Moves,
    settings: SecrecySettings,
    plan: ObservationPlan,
    seed: int,
    weights: Any,
    counts: Any,
    observations: Any,
) -> None:
    """Deal the game of `seed`, or with NONE play on, until the next round that needs new weights.

    Then write what each seat sees. `weights` are those for what each saw the last time.
    """
    if seed != NONE:
        calls.deal(state, seed)
    elif settings.shown == Shown.NOTHING and 1 <= state.round <= LAST_ROUND:
        _check_beliefs(world, state, settings, weights, counts[state.round - 1])
    began = NONE if seed != NONE else state.round
    while state.ending == NONE:
        is_checked = settings.shown == Shown.NOTHING and state.round <= LAST_ROUND
        if state.round > began and (is_checked or settings.shown == Shown.INFERENCE):
            for seat in range(state.seats):
                observe(state, seat, plan, observations[seat])
            return
        calls.list_moves(state, moves)
        calls.make_move(state, moves.items[_choose(world, state, moves, settings, weights)])


@dataclass(frozen=True)
class SecrecyGames:
    """The games of `simulation`, with each seat's entry of `secrets` as the secret in turn."""

    simulation: Simulation
    model: BeliefModel
    secrets: Sequence[Fact]

    def play(self, shown: Shown, seeds: Numbers, moves: Moves) -> tuple[Numbers, Numbers]:
        """Each game's outcome, and if nothing is shown, its counts for each round."""
        settings, start = self._settings(shown), self.simulation.install()
        outcomes = np.zeros(len(seeds), np.int64)
        counts = np.zeros((len(seeds), LAST_ROUND, ASKED + 1), np.int64)
        for first in range(0, len(seeds), _GAMES_AT_ONCE):
            some = slice(first, first + _GAMES_AT_ONCE)
            states = [clone(start) for _ in seeds[some]]
            self._play_together(states, moves, settings, seeds[some], counts[some])
            outcomes[some] = list(map(outcome_of, states))
        return outcomes, counts

    def _play_together(
        self,
        states: list[BaseState],
        moves: Moves,
        settings: SecrecySettings,
        seeds: Numbers,
        counts: Numbers,
    ) -> None:
        """A round of each at a time, since the network is far quicker with many positions."""
        world, plan, seats = clone(states[0]), self.model.features.plan, states[0].seats
        observations = np.zeros((len(states), seats, plan.size), np.int16)
        weights: NDArray[np.float64] = np.zeros((len(states), seats, 0))
        games, deals = list(range(len(states))), seeds.tolist()
        while games:
            for game, own in zip(games, weights, strict=True):
                state, arrays = states[game], (own, counts[game], observations[game])
                try:
                    _advance(state, world, moves, settings, plan, deals[game], *arrays)
                except RuleFault:
                    raise self._failure(state, world, settings.shown) from None
                deals[game] = NONE
            if games := [game for game in games if states[game].ending == NONE]:
                logs = self.model.log_weights(observations[games].reshape(-1, plan.size))
                weights = np.exp(logs).reshape(len(games), seats, -1)

    def _settings(self, shown: Shown) -> SecrecySettings:
        settings = blank(SecrecySettings)
        settings.shown, settings.table.first = shown, Slots.of(self.simulation.setup).first
        settings.weighting = weighting_at(address_of(settings.table))
        for seat, fact in enumerate(self.secrets):
            settings.piles[seat] = fact.place.number if fact.place else NONE
            settings.offsets[seat] = fact.step.left
        return settings

    def _failure(self, state: BaseState, world: BaseState, shown: int) -> Exception:
        lineup = self.simulation.lineup
        caught = lineup.caught(state) or lineup.caught(world)
        if caught or (shown == Shown.NOTHING and not world.fault):
            return GameFailed(self.simulation, state.seed, NONE, caught)
        return RuleFault(
            f"A rule raised an error in the game of seed {state.seed}, after the rivals had been"
            " shown a secret. kit.check_game may find it."
        )
