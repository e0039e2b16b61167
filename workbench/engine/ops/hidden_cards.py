"""Dealing anew what someone has not seen.

A seat knows the cards that it has seen where they lie. It also remembers which cards it saw go
into a shuffle, and so knows that they are in no hand that was dealt before that shuffle.
"""

from typing import Annotated, NamedTuple

from workbench.engine.backend.compiling import rule
from workbench.engine.backend.primitives import number_at, set_number_at
from workbench.engine.model.records import Record, Small
from workbench.engine.model.state import MAX_CARDS, NONE, BaseState, CardState, Pile, Secret
from workbench.engine.ops.chance import roll
from workbench.engine.ops.piles import pile_number
from workbench.engine.ops.sealing import blank_sealed

DESIGNER = NONE  # sees hands as they lie, but not the order of face-down piles
_ANY_TIME = 2**15 - 1
_ATTEMPTS = 200
_FIELD = 16  # bits of one number within a sort key
_MASK = 2**_FIELD - 1


class Weighting(Record):
    """A hook that turns an even deal into a weighted one, and the address of its weights."""

    hook: int  # 0 to leave deals even
    weights: int


class HiddenCards(Record):
    """The places whose cards `seat` does not know, and the cards that could lie there.

    Both lists are in an order that depends only on what the seat knows.
    """

    seat: int
    weighting: Weighting  # `list_hidden` switches it off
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
def _tidy(state: BaseState, pile: Pile, unseen: HiddenCards) -> None:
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
def last_shuffle_before(pile: Pile, card: CardState) -> int:
    """The last shuffle whose lost cards may lie where `card` does."""
    return card.arrived if pile.private else _ANY_TIME


@rule
def list_hidden(state: BaseState, seat: int, unseen: HiddenCards) -> None:
    """List what `seat` has not seen, ready for any number of calls to `determinize`."""
    unseen.seat, unseen.count, unseen.weighting.hook = seat, 0, 0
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
                since = last_shuffle_before(pile, card)
                unseen.places[unseen.count] = _key(choosiness, since, unseen.count, place)
                unseen.pool[unseen.count] = _key(0, card.face, card.kind, card.lost[seat])
                unseen.holds[place] = pile.holds
                unseen.count += 1
    _sort(unseen.places, unseen.count)
    _sort(unseen.pool, unseen.count)


class HiddenPlace(NamedTuple):
    card: int  # the id of the card that lies there
    holds: int  # the kinds that may lie there, as a bit mask
    since: int  # the last shuffle whose lost cards may lie there


class HiddenCard(NamedTuple):
    face: int
    kind: int
    lost: int  # the shuffle in which the seat lost sight of it


def hidden_places(listed: HiddenCards) -> list[HiddenPlace]:
    """The listed places, in the order in which they are dealt to. This is not for rules."""
    keys = ((key & _MASK, key >> 2 * _FIELD & _MASK) for key in listed.places[: listed.count])
    return [HiddenPlace(card, listed.holds[card], since) for card, since in keys]


def hidden_pool(listed: HiddenCards) -> list[HiddenCard]:
    """The cards that are dealt to the listed places. This is not for rules."""
    keys = listed.pool[: listed.count]
    return [HiddenCard(key >> 2 * _FIELD, key >> _FIELD & _MASK, key & _MASK) for key in keys]


@rule
def _fits(candidate: int, holds: int, since: int) -> bool:
    return (candidate >> _FIELD & holds) != 0 and (candidate & _MASK) <= since


@rule
def _choose(state: BaseState, unseen: HiddenCards, left: int, holds: int, since: int) -> int:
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
def _deal_unseen(state: BaseState, unseen: HiddenCards, remembering: bool) -> bool:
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
def _reorder_face_down(state: BaseState, pile: Pile, unseen: HiddenCards) -> None:
    free = 0
    for index in range(pile.size):
        if not state.cards[pile.cards[index]].pinned:
            unseen.left[free] = index
            free += 1
            other = unseen.left[roll(state, free)]
            pile.cards[index], pile.cards[other] = pile.cards[other], pile.cards[index]


@rule
def is_hidden(secret: Secret, holder: int, viewer: int) -> bool:
    """The designer sees what players hold, but not what nobody knows."""
    return not (secret.owner_sees and viewer in (holder, DESIGNER))


@rule
def _redraw(state: BaseState, secret: Secret, unseen: HiddenCards) -> None:
    for holder in range(secret.count):
        if is_hidden(secret, holder, unseen.seat):
            value = secret.low + roll(state, secret.high - secret.low + 1)
            set_number_at(state, secret.offsets[holder], value)


@rule
def _reshuffle(state: BaseState, secret: Secret, unseen: HiddenCards) -> None:
    values, count = unseen.left, 0
    for holder in range(secret.count):
        if is_hidden(secret, holder, unseen.seat):
            values[count] = number_at(state, secret.offsets[holder])
            count += 1
    _sort(values, count)
    for index in range(count):
        other = roll(state, index + 1)
        values[index], values[other] = values[other], values[index]
    for holder in range(secret.count - 1, -1, -1):
        if is_hidden(secret, holder, unseen.seat):
            count -= 1
            set_number_at(state, secret.offsets[holder], values[count])


@rule
def determinize(state: BaseState, unseen: HiddenCards, seed: int) -> None:
    """Turn the listed state into one that looks the same, with its future drawn from `seed`.

    Other seats' sealed moves are left blank. `calls.sample_world` lets their bots choose them.
    """
    state.seed, state.rolls = seed, 0
    for seat in range(state.seats):
        state.decided[seat] = 0
    for index in range(state.engine_tables.secret_count):
        secret = state.engine_tables.secrets[index]
        if secret.shuffled:
            _reshuffle(state, secret, unseen)
        else:
            _redraw(state, secret, unseen)
    if unseen.seat == DESIGNER:
        for number in range(state.pile_count):
            pile = pile_number(state, number)
            if pile.audience == 0:
                _reorder_face_down(state, pile, unseen)
        return
    blank_sealed(state, unseen.seat)
    for _ in range(_ATTEMPTS):
        if _deal_unseen(state, unseen, True):
            return
    # An edit can leave memories that no deal satisfies.
    _deal_unseen(state, unseen, False)
