"""Moving cards, and keeping track of who knows them (H5, H12, H17)."""

from workbench.games.hoarders.model import events
from workbench.games.hoarders.model.enums import Ban, Moment
from workbench.games.hoarders.model.standing import banning_card, bans_on
from workbench.games.hoarders.model.state import State
from workbench.games.hoarders.ops.happenings import count_moved, happened
from workbench.kit import (
    EVERYONE,
    NONE,
    Pile,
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
    ban = Ban.EXTRA_DRAWING if extra else Ban.DRAWING
    if bans_on(state, seat) & ban:
        emit(state, events.DRAW_BLOCKED, seat, banning_card(state, seat, ban))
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
        happened(state, Moment.DRAW, seat, NONE, NONE, NONE, 1)


@rule
def _lose_track(state: State, hand: Pile, unaware: int) -> None:
    """Keep the seats in `unaware` from telling which card leaves `hand` next."""
    forget(state, hand, unaware)
    # How long a card has been held would tell it from the others.
    for index in range(hand.size):
        state.cards[hand.cards[index]].arrived = state.shuffles


@rule
def play_goal(state: State, seat: int, face: int) -> int:
    """Replace a player's Goal with one from their hand, and return the new one."""
    player = state.players[seat]
    emit(state, events.GOAL_DISCARDED, seat, discard_at(state, player.goal, 0))
    _lose_track(state, player.hand, EVERYONE)
    card = take_at(state, player.hand, find(state, player.hand, face))
    put(state, player.goal, card)
    emit(state, events.PLAYED_GOAL, seat, card)
    return card


@rule
def discard_from_hand(state: State, seat: int, index: int, event: int) -> None:
    card = discard_at(state, state.players[seat].hand, index)
    emit(state, event, seat, card)
    happened(state, Moment.DISCARD, seat, NONE, card, NONE, 1)


@rule
def pass_card(state: State, seat: int, index: int, taker: int) -> int:
    """Move a card from one hand to another, so that only those two see it, and return it."""
    hand, both = state.players[seat].hand, 1 << seat | 1 << taker
    _lose_track(state, hand, EVERYONE & ~both)
    card = show_and_take_at(state, hand, index)
    state.cards[card].seen = both
    put(state, state.players[taker].hand, card)
    return card


@rule
def lose_at_random(state: State, seat: int, amount: int, taker: int) -> None:
    """Move random cards from a hand to the hand of `taker`, or with NONE to the discard pile."""
    hand = state.players[seat].hand
    count_moved(state, min(amount, hand.size))
    for _ in range(amount):
        if hand.size == 0:
            emit(state, events.HAND_EMPTY, seat)
            return
        index = pick(state, hand.size)
        if taker == NONE:
            discard_from_hand(state, seat, index, events.LOST_CARD)
        else:
            emit(state, events.TOOK_CARD, taker, pass_card(state, seat, index, taker), seat)
