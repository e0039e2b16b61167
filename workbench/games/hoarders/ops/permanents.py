"""Bringing Hoarders and Restrictions into play, and taking them out of it (H8, H9, H36)."""

from workbench.games.hoarders.model import events
from workbench.games.hoarders.model.card_counters import on_card
from workbench.games.hoarders.model.chain import MAX_USED_AGAIN, Task
from workbench.games.hoarders.model.enums import COLOURS, CardKind, Mark, Moment
from workbench.games.hoarders.model.queries import in_play, index_in, kind_of, printed
from workbench.games.hoarders.model.state import State
from workbench.games.hoarders.ops.happenings import happened, newest, postponed
from workbench.kit import NONE, emit, face_of, put, rule, show_and_take_at, wipe


@rule
def put_in_front(state: State, seat: int, card: int) -> None:
    """Add a card to those that `seat` has in play. A Hoarder cannot hoard in this turn (H8)."""
    kind = kind_of(state, face_of(state, card))
    put(state, in_play(state, seat, kind), card)
    if kind == CardKind.HOARDER:
        state.cards[card].marks = Mark.NEW


@rule
def enter_play(state: State, actor: int, seat: int, card: int) -> None:
    """`actor` plays a Hoarder or a Restriction in front of `seat`."""
    put_in_front(state, seat, card)
    face = printed(state, face_of(state, card))
    if face.turns:
        state.on_cards[card].turns = face.turns + (seat == state.turn)
    if face.kind == CardKind.RESTRICTION and face.count:
        state.on_cards[card].played_by = actor + 1
    happened(state, Moment.ENTER, seat, NONE, card)


@rule
def take_from_front(state: State, seat: int, card: int) -> None:
    """Pick up a card that `seat` has in play. What is on it stays there."""
    kind = kind_of(state, face_of(state, card))
    pile = in_play(state, seat, kind)
    index = index_in(pile, card)
    show_and_take_at(state, pile, index)
    for depth in range(state.chain.depth if kind == CardKind.HOARDER else 0):
        # A frame that is going through these Hoarders must follow those that move up.
        frame = state.chain.frames[depth]
        if frame.owner == seat and index < MAX_USED_AGAIN:
            below = frame.used_again & (1 << index) - 1
            frame.used_again = below | frame.used_again >> index + 1 << index
        if frame.task == Task.TRIGGERS and frame.each == seat:
            frame.option = 0 if frame.step == index else frame.option
            frame.step -= frame.step > index


@rule
def _clear_counters(state: State, card: int) -> None:
    for colour in range(COLOURS):
        tokens = on_card(state, card, colour)
        if tokens:
            state.pool[colour] += tokens
            emit(state, events.RELEASED, NONE, card, amount=tokens, word=colour)
            for depth in range(state.chain.depth):
                frame = state.chain.frames[depth]
                frame.kept[colour] += tokens if frame.card == card else 0
    wipe(state.on_cards[card])


@rule
def remove_now(state: State, actor: int, seat: int, card: int, event: int, to_hand: bool) -> None:
    """Move a card that `seat` has in play to the discard pile, or to their hand."""
    take_from_front(state, seat, card)
    put(state, state.players[seat].hand if to_hand else state.discard, card)
    emit(state, event, actor, card, seat)
    _clear_counters(state, card)
    happened(state, Moment.REMOVAL, actor, seat, card)


@rule
def remove(state: State, actor: int, seat: int, card: int, event: int, to_hand: bool) -> None:
    """Like `remove_now`, but it waits for any card that might interrupt it."""
    if postponed(state, Moment.REMOVAL, actor, seat, card):
        newest(state).event, newest(state).to_hand = event, to_hand
    else:
        remove_now(state, actor, seat, card, event, to_hand)
