"""Beginning what a move plays or uses. The chain then resolves it."""

from workbench.games.hoarders.chain.direct import resolve_directly
from workbench.games.hoarders.chain.reacting import take_cause
from workbench.games.hoarders.model import events
from workbench.games.hoarders.model.card_tables import Ability
from workbench.games.hoarders.model.chain import Task
from workbench.games.hoarders.model.enums import (
    COLOURS,
    CardKind,
    Mark,
    Modifier,
    Moment,
    Phase,
    Timing,
)
from workbench.games.hoarders.model.moves import TAKING
from workbench.games.hoarders.model.queries import (
    copy_to_use,
    has_bit,
    in_play,
    kind_of,
    mover,
    printed,
)
from workbench.games.hoarders.model.state import State
from workbench.games.hoarders.ops.cards import discard_at, play_goal
from workbench.games.hoarders.ops.frames import push
from workbench.games.hoarders.ops.happenings import happened
from workbench.games.hoarders.ops.permanents import enter_play, remove_now
from workbench.games.hoarders.ops.tokens import return_to_pool
from workbench.kit import NONE, Move, card_at, contains, emit, find, put, rule, take


@rule
def _pay(state: State, ability: Ability, move: Move, card: int) -> None:
    """H7: pay the part of a cost that the move names, or that leaves nothing to choose."""
    player, seat = mover(state), state.to_move
    if ability.removes_itself:
        remove_now(state, seat, seat, card, events.PAID_ITSELF, False)
    for colour in range(COLOURS):
        if ability.pay[colour]:
            return_to_pool(state, seat, colour, ability.pay[colour], events.PAID)
    for slot in range(ability.discards):
        face = move.cards[slot] - 1
        in_hand = find(state, player.hand, face) != NONE
        pile = player.hand if in_hand else player.holding
        paid = discard_at(state, pile, find(state, pile, face))
        emit(state, events.PAID_CARD if in_hand else events.PAID_HELD, seat, paid)
        happened(state, Moment.DISCARD, seat, NONE, paid, NONE, 1)


@rule
def _begin(state: State, move: Move, task: int, card: int, index: int) -> None:
    ability, frame = state.tables.abilities[index], push(state, task, state.to_move, card, index)
    frame.move.first, frame.move.second = move.first, move.second
    for place in range(TAKING + COLOURS if ability.trade != NONE else 0):
        frame.move.numbers[place] = move.numbers[place]
    frame.named, frame.waived, frame.step = True, state.waived, ability.prepaid
    frame.target = move.seat
    if state.phase == Phase.RESPOND:
        take_cause(state, frame, state.chain.frames[state.chain.depth - 2].cause)
        state.chain.length += 1
    if ability.prepaid and not state.waived:
        _pay(state, ability, move, card)
    if ability.direct and not state.tables.can_wait:
        resolve_directly(state, frame, ability, move)


@rule
def use_card(state: State, move: Move) -> None:
    """H6, H14: use an ability of a card in play."""
    seat, option, face = state.to_move, move.option, printed(state, move.card)
    hoards = state.tables.abilities[face.first + option].timing == Timing.HOARDING
    index = copy_to_use(state, move.card, option, not hoards)
    card = card_at(in_play(state, seat, face.kind), index)
    if not state.triggered:
        state.cards[card].marks |= Mark.USED if hoards else Mark.ANYTIME_USED << option
        state.hoarded |= hoards
        state.uses += hoards and has_bit(state.tables.modifiers, Modifier.USE_LIMIT)
    is_usual = hoards or state.tables.abilities[face.first + option].timing == Timing.AUTOMATIC
    event = events.HOARDED if is_usual else events.USED_ANYTIME
    emit(
        state,
        events.RESPONDED if state.phase == Phase.RESPOND else event,
        seat,
        card,
        amount=option + 1,
    )
    _begin(state, move, Task.USE, card, face.first + option)


@rule
def _play_event(state: State, kind: int) -> int:
    if state.phase == Phase.RESPOND:
        return events.RESPONDED
    if kind < CardKind.ACTION:
        return events.ANNOUNCED
    return events.REACTED if kind == CardKind.REACTION else events.PLAYED


@rule
def play_card(state: State, move: Move) -> None:
    """H8 to H12, H27: play a card from the hand or the holding area."""
    player, seat, kind = mover(state), state.to_move, kind_of(state, move.card)
    ability = printed(state, move.card).play
    if not state.triggered:
        state.hoarders_played += kind == CardKind.HOARDER
        state.plays += seat == state.turn and has_bit(state.tables.modifiers, Modifier.PLAY_LIMIT)
    if kind == CardKind.GOAL:
        card = play_goal(state, seat, move.card)
        happened(state, Moment.PLAY, seat, NONE, card)
    else:
        held = contains(state, player.holding, move.card)
        card = take(state, player.holding if held else player.hand, move.card)
        if ability != NONE:
            put(state, state.resolving, card)
            emit(state, _play_event(state, kind), seat, card)
        elif kind == CardKind.RESTRICTION:
            enter_play(state, seat, move.seat, card)
            emit(state, events.RESTRICTED, seat, card, move.seat)
        else:
            enter_play(state, seat, seat, card)
            emit(state, events.PLAYED_HELD if held else events.PLAYED_HOARDER, seat, card)
    if ability != NONE:
        _begin(state, move, Task.RUN if kind == CardKind.GOAL else Task.PLAY, card, ability)
