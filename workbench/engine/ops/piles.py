"""Moving cards between piles. Who sees a card follows from where it goes."""

from workbench.engine.backend.compiling import interpreted_only, rule
from workbench.engine.backend.primitives import pile_at
from workbench.engine.model.state import (
    EVERYONE,
    MAX_CARDS,
    MAX_SEATS,
    NONE,
    BaseState,
    CardState,
    Pile,
)
from workbench.engine.ops.observer import observer_of


@rule
def card_at(pile: Pile, index: int) -> int:
    return pile.cards[index]


@rule
def face_of(state: BaseState, card: int) -> int:
    return state.cards[card].face


@rule
def face_at(state: BaseState, pile: Pile, index: int) -> int:
    # The mask changes no id, and spares compiled code a bounds check in its busiest line.
    return state.cards[pile.cards[index] & MAX_CARDS - 1].face


@rule
def top_face(state: BaseState, pile: Pile) -> int:
    """The face of the top card, or NONE."""
    return face_at(state, pile, pile.size - 1) if pile.size else NONE


@rule
def pile_number(state: BaseState, number: int) -> Pile:
    """The pile at `Setup.places[number]`, for code that knows no game."""
    return pile_at(state, state.pile_offsets[number])


@rule
def find(state: BaseState, pile: Pile, face: int) -> int:
    """The index of the first copy of `face` in `pile`, or NONE."""
    for index in range(pile.size):
        if face_at(state, pile, index) == face:
            return index
    return NONE


@rule
def contains(state: BaseState, pile: Pile, face: int) -> bool:
    return find(state, pile, face) != NONE


@rule
def copies(state: BaseState, pile: Pile, face: int) -> int:
    count = 0
    for index in range(pile.size):
        count += face_at(state, pile, index) == face
    return count


@rule
def put(state: BaseState, pile: Pile, card: int) -> None:
    """Lay `card` on top of `pile`. Whoever knew it still does."""
    pile.cards[pile.size] = card
    pile.size += 1
    state.cards[card].seen |= pile.audience


@rule
def take_at(state: BaseState, pile: Pile, index: int) -> int:
    """Remove the card at `index`, keeping the order of the rest. It loses its pin and marks."""
    card = card_at(pile, index)
    pile.size -= 1
    for later in range(index, pile.size):
        pile.cards[later] = pile.cards[later + 1]
    taken = state.cards[card]
    taken.pinned, taken.marks = False, 0
    if not pile.private:
        taken.arrived = state.shuffles
    return card


@interpreted_only
def _report_draw(state: BaseState, pile: Pile) -> None:
    if observer := observer_of(state):
        observer.drawing(state, pile)


@rule
def take_top(state: BaseState, pile: Pile) -> int:
    if pile.size == 0:
        raise IndexError("a card was taken from an empty pile")
    _report_draw(state, pile)
    return take_at(state, pile, pile.size - 1)


@rule
def _lose_sight(card: CardState, audience: int) -> None:
    """The seats in `audience` no longer know where `card` lies, only that it has arrived."""
    for seat in range(MAX_SEATS):
        if (card.seen & audience) >> seat & 1:
            card.lost[seat] = card.arrived
    card.seen &= ~audience


@rule
def show_and_take_at(state: BaseState, pile: Pile, index: int) -> int:
    """Remove the card at `index` in full view of the table.

    A seat that knew of one copy in a hand cannot tell whether another copy is the one that left.
    """
    card = take_at(state, pile, index)
    if pile.private and state.engine_tables.has_copies:
        unsure = EVERYONE & ~(state.cards[card].seen | pile.audience)
        for other in range(pile.size):
            twin = state.cards[pile.cards[other]]
            if twin.face == state.cards[card].face:
                misled = unsure & twin.seen
                _lose_sight(twin, misled)
                unsure &= ~misled
    state.cards[card].seen = EVERYONE
    return card


@rule
def _index_of(state: BaseState, pile: Pile, face: int) -> int:
    index = find(state, pile, face)
    if index == NONE:
        raise IndexError("a card was taken from a pile that does not hold it")
    return index


@rule
def take(state: BaseState, pile: Pile, face: int) -> int:
    """Remove a copy of `face` in full view of the table."""
    return show_and_take_at(state, pile, _index_of(state, pile, face))


@rule
def take_secretly(state: BaseState, pile: Pile, face: int) -> int:
    """Remove a copy of `face` from a hand, face down. Others cannot tell which card left."""
    forget(state, pile, EVERYONE)
    return take_at(state, pile, _index_of(state, pile, face))


@rule
def move_all(state: BaseState, source: Pile, target: Pile) -> None:
    while source.size:
        put(state, target, take_at(state, source, source.size - 1))


@rule
def show(state: BaseState, pile: Pile, audience: int) -> None:
    """Let the seats in the bit mask `audience` see every card in `pile`."""
    for index in range(pile.size):
        state.cards[pile.cards[index]].seen |= audience


@rule
def show_to(state: BaseState, pile: Pile, seat: int) -> None:
    """Let one seat see every card in `pile`."""
    show(state, pile, 1 << seat)


@rule
def has_seen(state: BaseState, seat: int, card: int) -> bool:
    """Whether `seat` knows the card with this id where it lies now."""
    return state.cards[card].seen >> seat & 1 == 1


@rule
def forget(state: BaseState, pile: Pile, audience: int) -> None:
    """The seats in `audience` no longer know the cards in `pile`, unless it is theirs to see."""
    for index in range(pile.size):
        _lose_sight(state.cards[pile.cards[index]], audience & ~pile.audience)


def insert_at(pile: Pile, index: int, card: int) -> None:
    """Lay a card back where it was, with no change to who has seen it. This is not for rules."""
    order = pile.cards[: pile.size]
    order.insert(index, card)
    pile.size = len(order)
    pile.cards[: pile.size] = order
