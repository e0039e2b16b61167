"""A million games of each game over random switches, and a million over generated Hoarders decks.

The invariants are checked after every move.

python -m benchmarks.soak [GAMES] [pairs|hoarders|generated]
"""

import random
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from benchmarks.measure import show
from tests.games.hoarders.decks import combined_text, random_deck
from tests.games.hoarders.text.fuzzing import derived_text
from workbench.bots import Lineup
from workbench.conformance.suite import random_setup
from workbench.engine.backend import calls
from workbench.engine.backend.compiling import Kernel, rule
from workbench.engine.backend.primitives import number_at
from workbench.engine.model.game import Game
from workbench.engine.model.moves import Moves
from workbench.engine.model.records import blank
from workbench.engine.model.registry import all_games, find_game
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import MAX_CARDS, NONE, BaseState
from workbench.engine.ops.piles import pile_number
from workbench.engine.play.position import Position
from workbench.engine.query.facts import counter_name, facts_by_name
from workbench.errors import RuleFault
from workbench.sim.runner import Batch
from workbench.sim.simulation import Origin, Simulation, WorkerBuffers

GAMES_A_SETUP = 1000
# Nobody can win with many a generated deck, and its stalled games would take most of the time.
_GENERATED_RULES = {"round_limit": 20}
_WHOLE, _SMALL = -1, 0xFFFF  # a count on a card takes up only two of the bytes that are read
Ints = NDArray[np.int64]


@rule
def _cards_are_sound(state: BaseState, stamps: Ints, stamp: int) -> bool:
    """Each card lies in exactly one pile, of a kind that holds it, seen by that pile's audience."""
    count = 0
    for number in range(state.pile_count):
        pile = pile_number(state, number)
        for index in range(pile.size):
            card = state.cards[pile.cards[index]]
            hidden = pile.audience & ~card.seen
            if stamps[pile.cards[index]] == stamp or not card.kind & pile.holds or hidden:
                return False
            stamps[pile.cards[index]] = stamp
        count += pile.size
    return count == state.card_count


@rule
def _tokens_are_sound(start: BaseState, state: BaseState, tokens: Ints) -> bool:
    for colour in range(tokens.shape[0]):
        change = 0
        for holder in range(tokens.shape[1]):
            offset, mask = tokens[colour, holder, 0], tokens[colour, holder, 1]
            held = number_at(state, offset) & mask
            if held < 0:
                return False
            change += held - (number_at(start, offset) & mask)
        if change:
            return False
    return True


@Kernel
def _soak(
    start: BaseState, state: BaseState, moves: Moves, tokens: Ints, first: int, count: int
) -> tuple[int, int]:
    """The moves made, and the games that broke an invariant. `step` raises if no move is legal."""
    stamps, made, broken = np.zeros(MAX_CARDS, np.int64), 0, 0
    for seed in range(first, first + count):
        calls.copy_state(state, start)
        calls.deal(state, seed)
        while state.ending == NONE:
            calls.step(state, moves)
            made += 1
            seated = 0 <= state.to_move < state.seats or state.ending != NONE
            sound = _cards_are_sound(state, stamps, made) and _tokens_are_sound(
                start, state, tokens
            )
            if not (seated and sound):
                broken += 1
                break
    return made, broken


def _token_offsets(setup: Setup) -> Ints:
    """A row for each colour: where each holder's count lies in the state, and its bit mask."""
    rows: dict[str, list[tuple[int, int]]] = {}
    for counter, seat in setup.counters:
        if counter.role == "tokens":
            fact = facts_by_name(setup)[counter_name(setup, counter, seat)]
            rows.setdefault(counter.name, []).append((fact.step.left, _WHOLE))
    state = blank(setup.game.layout)
    for kept in setup.card_counters:
        if kept.role == "tokens":
            rows[kept.name] += ((kept.offset(state, c), _SMALL) for c in range(len(setup.deck)))
    return np.array(list(rows.values()) or np.empty((0, 0, 2)), np.int64)


def _one_setup(batch: Batch, setup: Setup, chance: random.Random, first: int) -> Ints:
    """The moves made, the games that broke an invariant, and those that raised an error."""
    lineup = Lineup(setup, [chance.choice(("random", "greedy")) for _ in setup.names])
    simulation, tokens, failed = Simulation(Origin(setup), lineup), _token_offsets(setup), []

    def work(buffers: WorkerBuffers, chunk: range) -> Ints:
        start, totals = simulation.install(), np.zeros(2, np.int64)
        for seed in chunk:
            try:
                totals += _soak(start, buffers.state, buffers.moves, tokens, seed, 1)
            except RuleFault:
                failed.append(seed)
        return totals

    seeds = range(first, first + GAMES_A_SETUP)
    made, broken = np.sum(list(batch.run([simulation], work, seeds)), axis=0)
    if broken:
        print(f"{broken} of the games from seed {first} broke an invariant.")
    if failed:
        cause = lineup.diagnose(Position.dealt(setup, min(failed)))
        print(f"{len(failed)} of the games from seed {first} stopped. {str(cause).splitlines()[0]}")
    return np.array([made, broken, len(failed)])


def _generated_deck(number: int) -> Any:
    """Half of the decks combine the usual phrases, and half come from the grammar's patterns."""
    return random_deck(number, derived_text if number % 2 else combined_text)


def soak(label: str, game: Game[Any], games: int, deck_of: Callable[[int], Any]) -> None:
    chance, began, totals = random.Random(0), time.perf_counter(), np.zeros(3, np.int64)
    with Batch(label, games, unit="games") as batch:
        for number, first in enumerate(range(0, games, GAMES_A_SETUP)):
            deck = deck_of(number)
            setup = random_setup(game, chance, _GENERATED_RULES if deck else None, deck)
            totals += _one_setup(batch, setup, chance, first)
    show(f"{label}: moves checked in {games:,} games", totals[0])
    show(f"{label}: games that broke an invariant", totals[1], at_most=0)
    show(f"{label}: games that stopped with an error", totals[2], at_most=0)
    show(f"{label}: time", time.perf_counter() - began, "s")


def main(games: int, only: str | None = None) -> None:
    if only != "generated":
        for game in [find_game(only)] if only else all_games():
            soak(game.name, game, games, lambda number: None)
    if only in (None, "generated"):
        soak("generated decks", find_game("hoarders"), games, _generated_deck)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000, *sys.argv[2:3])
