"""Moving cards, and keeping track of who knows them (H5, H12, H17)."""

from workbench.games.hoarders.model import events
from workbench.games.hoarders.model.enums import Ban, Mark
from workbench.games.hoarders.model.queries import bans_on
from workbench.games.hoarders.model.state import State
from workbench.kit import (
    EVERYONE,
    NONE,
    Pile,
    card_at,
    emit,
    find,
    forget,
    move_all,
    pick,
    put,
    rule,
    show_and_take_at,
    shuffle,
    take_at,
    take_top,
)


@rule
def discard_at(state: State, pile: Pile, index: int) -> int:
    """Move a card to the discard pile, face up, and return it."""
    card = show_and_take_at(state, pile, index)
    put(state, state.discard, card)
    return card


@rule
def draw(state: State, seat: int, amount: int, extra: bool) -> None:
    """Draw the turn's card, or `extra` cards for an effect."""
    player = state.players[seat]
    if bans_on(state, seat) & (Ban.EXTRA_DRAWING if extra else Ban.DRAWING):
        emit(state, events.DRAW_BLOCKED, seat, card_at(player.restriction, 0))
        return
    for _ in range(amount):
        if state.draw.size + state.discard.size == 0:
            emit(state, events.NOTHING_TO_DRAW, seat)
            return
        if state.draw.size == 0:
            move_all(state, state.discard, state.draw)
            shuffle(state, state.draw)
            emit(state, events.RESHUFFLED, seat, amount=state.draw.size)
        card = take_top(state, state.draw)
        put(state, player.hand, card)
        emit(state, events.DREW_EXTRA if extra else events.DREW, seat, card)


@rule
def _lose_track(state: State, hand: Pile, unaware: int) -> None:
    """Keep the seats in `unaware` from telling which card leaves `hand` next."""
    forget(state, hand, unaware)
    # How long a card has been held would tell it from the others.
    for index in range(hand.size):
        state.cards[hand.cards[index]].arrived = state.shuffles


@rule
def play_goal(state: State, seat: int, face: int) -> None:
    player = state.players[seat]
    emit(state, events.GOAL_DISCARDED, seat, discard_at(state, player.goal, 0))
    _lose_track(state, player.hand, EVERYONE)
    card = take_at(state, player.hand, find(state, player.hand, face))
    put(state, player.goal, card)
    emit(state, events.PLAYED_GOAL, seat, card)


@rule
def lose_at_random(state: State, seat: int, amount: int, taker: int) -> None:
    """Move random cards from a hand to the hand of `taker`, or with NONE to the discard pile."""
    hand = state.players[seat].hand
    for _ in range(amount):
        if hand.size == 0:
            emit(state, events.HAND_EMPTY, seat)
            return
        index = pick(state, hand.size)
        if taker == NONE:
            emit(state, events.LOST_CARD, seat, discard_at(state, hand, index))
            continue
        both = 1 << seat | 1 << taker
        _lose_track(state, hand, EVERYONE & ~both)
        card = show_and_take_at(state, hand, index)
        state.cards[card].seen = both
        put(state, state.players[taker].hand, card)
        emit(state, events.TOOK_CARD, taker, card, seat)


@rule
def bring_into_play(state: State, seat: int, card: int) -> None:
    """H8: add a Hoarder to those of `seat`. It cannot hoard in this turn."""
    put(state, state.players[seat].hoarders, card)
    state.cards[card].marks = Mark.NEW
