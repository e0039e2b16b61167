"""Randomness. The game's chance and each bot's come from separate streams of one seed."""

from workbench.engine.backend.compiling import interpreted_only, rule
from workbench.engine.backend.primitives import mix
from workbench.engine.model.state import BaseState, Pile
from workbench.engine.ops.observer import observer_of

MAX_SEED = 2**63 - 1
LAST_SHUFFLE = 2**15 - 1  # shuffle numbers are kept as `Small`


@rule
def below(random_bits: int, bound: int) -> int:
    """Scale 63 random bits to a number from 0 to `bound - 1`."""
    return ((random_bits >> 32) * bound) >> 31


@rule
def roll(state: BaseState, bound: int) -> int:
    """The next number below `bound`. Rules use `pick` and `shuffle`, whose results are saved."""
    state.rolls += 1
    return below(mix(state.seed, state.rolls), bound)


@rule
def bot_bits(state: BaseState) -> int:
    """Random bits for the decision at hand. They depend on nothing that other seats did."""
    return mix(mix(state.seed, -1 - state.to_move), state.decided[state.to_move])


@rule
def game_seed(seed: int, index: int) -> int:
    """The seed of game `index` in a batch. It has at most 15 digits, so spreadsheets keep it."""
    return (mix(seed, -100) >> 16) + index


@interpreted_only
def _report_pick(state: BaseState, bound: int) -> None:
    if observer := observer_of(state):
        state.picked = observer.picked(state, state.picked, bound)


@interpreted_only
def _report_shuffle(state: BaseState, pile: Pile) -> None:
    if observer := observer_of(state):
        observer.shuffled(state, pile)


@rule
def pick(state: BaseState, bound: int) -> int:
    """A random number from 0 to `bound - 1`."""
    state.picked = roll(state, bound)
    _report_pick(state, bound)
    return state.picked


@rule
def shuffle(state: BaseState, pile: Pile) -> None:
    """Shuffle `pile` face down. Seats lose sight of its cards, but remember that they went in."""
    number = min(state.shuffles + 1, LAST_SHUFFLE)
    for index in range(pile.size):
        card = state.cards[pile.cards[index]]
        if card.seen:
            state.shuffles = number  # only a shuffle that someone can remember is counted
            for seat in range(state.seats):
                if card.seen >> seat & 1:
                    card.lost[seat] = number
        card.seen, card.pinned = pile.audience, False
        other = roll(state, index + 1)
        pile.cards[index], pile.cards[other] = pile.cards[other], pile.cards[index]
    _report_shuffle(state, pile)
