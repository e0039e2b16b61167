"""Effects on cards, and on who knows them (H5, H12, H17)."""

from workbench.games.hoarders import card_tables as b
from workbench.games.hoarders import events
from workbench.games.hoarders import state as s
from workbench.games.hoarders.state import State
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
    show,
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
    if s.bans_on(state, seat) & (b.NO_EXTRA_DRAWING if extra else b.NO_DRAWING):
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
    """A card is to leave `hand` face down, and the seats in `unaware` will not know which."""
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
def take_discard(state: State, seat: int, face: int) -> None:
    """Take the topmost copy of `face` from the discard pile, or with NONE its top card."""
    index = state.discard.size - 1
    while index >= 0 and face != NONE and state.cards[state.discard.cards[index]].face != face:
        index -= 1
    if index < 0:
        emit(state, events.FIZZLED, seat)
        return
    card = take_at(state, state.discard, index)
    put(state, state.players[seat].hand, card)
    emit(state, events.TOOK_DISCARD, seat, card)


@rule
def _targeted_copy(state: State, hoarders: Pile, face: int, source: int) -> int:
    """The index of a copy other than the card `source`: a used one before an unused one."""
    found = NONE
    for index in range(hoarders.size):
        card = state.cards[hoarders.cards[index]]
        if card.face == face and hoarders.cards[index] != source:
            if card.marks & s.SPENT:
                return index
            if found == NONE or card.marks:
                found = index
    return found


@rule
def remove_hoarder(state: State, seat: int, owner: int, face: int, source: int) -> None:
    hoarders = state.players[owner].hoarders
    card = discard_at(state, hoarders, _targeted_copy(state, hoarders, face, source))
    emit(state, events.REMOVED, seat, card, owner)


@rule
def bring_into_play(state: State, seat: int, card: int) -> None:
    put(state, state.players[seat].hoarders, card)
    state.cards[card].marks = s.NEW


@rule
def take_over(state: State, seat: int, owner: int, face: int) -> None:
    hoarders = state.players[owner].hoarders
    card = take_at(state, hoarders, _targeted_copy(state, hoarders, face, NONE))
    bring_into_play(state, seat, card)
    emit(state, events.TOOK_OVER, seat, card, owner)


@rule
def remove_restriction(state: State, seat: int, owner: int) -> None:
    emit(state, events.FREED, seat, discard_at(state, state.players[owner].restriction, 0), owner)


@rule
def see_goal(state: State, seat: int, owner: int) -> None:
    show(state, state.players[owner].goal, 1 << seat)
    emit(state, events.SAW_GOAL, seat, card_at(state.players[owner].goal, 0), owner)


@rule
def see_hand(state: State, seat: int, owner: int) -> None:
    show(state, state.players[owner].hand, 1 << seat)
    emit(state, events.SAW_HAND, seat, other=owner, amount=state.players[owner].hand.size)


@rule
def swap_goals(state: State, seat: int, other: int) -> None:
    mine, theirs = state.players[seat].goal, state.players[other].goal
    given, taken = take_at(state, mine, 0), take_at(state, theirs, 0)
    put(state, theirs, given)
    put(state, mine, taken)
    emit(state, events.SWAPPED, seat, given, other, taken)
