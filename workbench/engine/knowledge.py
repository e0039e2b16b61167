"""Dealing anew what someone has not seen.

A seat knows the cards that it has seen where they lie. It also remembers which cards it saw go
into a shuffle, and so knows that they are in no hand that was dealt before that shuffle.
"""

from typing import Annotated

from workbench.engine.chance import roll
from workbench.engine.compiling import rule
from workbench.engine.piles import pile_number
from workbench.engine.primitives import number_at, set_number_at
from workbench.engine.records import Record, Small
from workbench.engine.state import MAX_CARDS, NONE, Common, Pile

DESIGNER = NONE  # sees hands as they lie, but not the order of face-down piles
_ANY_TIME = 2**15 - 1
_ATTEMPTS = 200
_FIELD = 16  # bits of one number within a sort key
_MASK = 2**_FIELD - 1


class Unseen(Record):
    """The places whose cards `seat` does not know, and the cards that could lie there.

    Both lists are in an order that depends only on what the seat knows.
    """

    seat: int
    count: int
    places: Annotated[list[int], MAX_CARDS]  # sort keys that end in the id of the card there
    pool: Annotated[list[int], MAX_CARDS]  # face, kind and the shuffle in which it was lost
    holds: Annotated[list[Small], MAX_CARDS]  # by card id: the kinds that its place takes
    left: Annotated[list[int], MAX_CARDS]  # scratch


@rule
def _sort(keys: list[int], count: int) -> None:
    for index in range(1, count):
        key, gap = keys[index], index
        while gap > 0 and keys[gap - 1] > key:
            keys[gap] = keys[gap - 1]
            gap -= 1
        keys[gap] = key


@rule
def _key(first: int, second: int, third: int, fourth: int) -> int:
    return ((first << _FIELD | second) << _FIELD | third) << _FIELD | fourth


@rule
def _kinds_in(mask: int) -> int:
    count = 0
    while mask:
        count, mask = count + (mask & 1), mask >> 1
    return count


@rule
def _tidy(state: Common, pile: Pile, unseen: Unseen) -> None:
    """Sort another player's hand by what the seat knows, because its order may tell more."""
    seated = (1 << state.seats) - 1
    for index in range(pile.size):
        card = state.cards[pile.cards[index]]
        face = card.face if card.seen >> unseen.seat & 1 else MAX_CARDS
        unseen.left[index] = _key(face, card.arrived, card.seen & seated, pile.cards[index])
    _sort(unseen.left, pile.size)
    for index in range(pile.size):
        pile.cards[index] = unseen.left[index] & _MASK


@rule
def survey(state: Common, seat: int, unseen: Unseen) -> None:
    """List what `seat` has not seen, ready for any number of calls to `imagine`."""
    unseen.seat, unseen.count = seat, 0
    if seat == DESIGNER:
        return
    for number in range(state.pile_count):
        pile = pile_number(state, number)
        if pile.audience >> seat & 1:
            continue
        if pile.private:
            _tidy(state, pile, unseen)
        choosiness = _kinds_in(pile.holds)
        for index in range(pile.size):
            place = pile.cards[index]
            card = state.cards[place]
            if not card.seen >> seat & 1:
                since = card.arrived if pile.private else _ANY_TIME
                unseen.places[unseen.count] = _key(choosiness, since, unseen.count, place)
                unseen.pool[unseen.count] = _key(0, card.face, card.kind, card.lost[seat])
                unseen.holds[place] = pile.holds
                unseen.count += 1
    _sort(unseen.places, unseen.count)
    _sort(unseen.pool, unseen.count)


@rule
def _fits(candidate: int, holds: int, since: int) -> bool:
    return (candidate >> _FIELD & holds) != 0 and (candidate & _MASK) <= since


@rule
def _choose(state: Common, unseen: Unseen, left: int, holds: int, since: int) -> int:
    """The index of a card that fits, uniformly among the first `left`, or NONE."""
    guess = roll(state, left)
    if _fits(unseen.left[guess], holds, since):
        return guess
    fitting = 0
    for index in range(left):
        fitting += _fits(unseen.left[index], holds, since)
    skip = roll(state, fitting)
    for index in range(left):
        if _fits(unseen.left[index], holds, since):
            if skip == 0:
                return index
            skip -= 1
    return NONE


@rule
def _deal_unseen(state: Common, unseen: Unseen, remembering: bool) -> bool:
    """Fill the choosiest places first. Cards keep their ids and places, and change their faces."""
    for index in range(unseen.count):
        unseen.left[index] = unseen.pool[index]
    for index in range(unseen.count):
        place, left = unseen.places[index] & _MASK, unseen.count - index
        since = unseen.places[index] >> 2 * _FIELD & _MASK if remembering else _ANY_TIME
        chosen = _choose(state, unseen, left, unseen.holds[place], since)
        if chosen == NONE:
            return False
        key, unseen.left[chosen] = unseen.left[chosen], unseen.left[left - 1]
        card = state.cards[place]
        card.face, card.kind, card.pinned = key >> 2 * _FIELD, key >> _FIELD & _MASK, False
        for seat in range(state.seats):
            card.lost[seat] = key & _MASK if seat == unseen.seat else 0
    return True


@rule
def _reorder_face_down(state: Common, pile: Pile, unseen: Unseen) -> None:
    free = 0
    for index in range(pile.size):
        if not state.cards[pile.cards[index]].pinned:
            unseen.left[free] = index
            free += 1
            other = unseen.left[roll(state, free)]
            pile.cards[index], pile.cards[other] = pile.cards[other], pile.cards[index]


@rule
def _draw_lots_again(state: Common) -> None:
    for seat in range(state.seats if state.lot_offsets[0] else 0):
        other = state.lot_offsets[roll(state, seat + 1)]
        set_number_at(state, state.lot_offsets[seat], number_at(state, other))
        set_number_at(state, other, seat)


@rule
def imagine(state: Common, unseen: Unseen, seed: int) -> None:
    """Turn a surveyed state into one that looks the same, with its future drawn from `seed`."""
    state.seed, state.rolls = seed, 0
    for seat in range(state.seats):
        state.decided[seat] = 0
    _draw_lots_again(state)
    if unseen.seat == DESIGNER:
        for number in range(state.pile_count):
            pile = pile_number(state, number)
            if pile.audience == 0:
                _reorder_face_down(state, pile, unseen)
        return
    for _ in range(_ATTEMPTS):
        if _deal_unseen(state, unseen, True):
            return
    # An edit can leave memories that no deal satisfies.
    _deal_unseen(state, unseen, False)
