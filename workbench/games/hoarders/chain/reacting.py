"""What a happening sets off, and who may respond to it (H24, H30, H31)."""

from workbench.games.hoarders.chain.asking import wait_for
from workbench.games.hoarders.model import events
from workbench.games.hoarders.model.card_tables import Ability, Cue
from workbench.games.hoarders.model.chain import MAX_CHAIN, Frame, Happening, Sequel, Task
from workbench.games.hoarders.model.costs import can_begin, count_of_kinds
from workbench.games.hoarders.model.enums import (
    AGAINST_THEFT,
    COLOURS,
    CardKind,
    Mark,
    Moment,
    Phase,
    Protection,
    Timing,
    Which,
)
from workbench.games.hoarders.model.memos import has_heard
from workbench.games.hoarders.model.queries import ability_of, first_of, has_bit, holder_of, printed
from workbench.games.hoarders.model.scope import colour_of, scope_for
from workbench.games.hoarders.model.standing import includes, protector, restriction_holds
from workbench.games.hoarders.model.state import State
from workbench.games.hoarders.ops.frames import has_room, pop, push
from workbench.games.hoarders.ops.happenings import happened
from workbench.games.hoarders.ops.permanents import remove_now
from workbench.games.hoarders.ops.tokens import gain_now, lose_now, steal_now
from workbench.kit import NONE, card_at, emit, face_of, left_of, rule

# Where a TRIGGERS frame looks before the Hoarders of a seat.
_DEPARTED, _RESTRICTION = -2, -1


@rule
def is_cued(cue: Cue, cause: Happening, seat: int, card: int) -> bool:
    """Whether `seat`'s `card` waits for `cause` with this cue. NONE is a card in the hand."""
    is_a_loss = cue.moment == Moment.LOSS and cause.moment == Moment.THEFT
    if (cue.moment != cause.moment and not is_a_loss) or cue.would != cause.before:
        return False
    if not (includes(cue.by, seat, cause.by) and includes(cue.on, seat, cause.on)):
        return False
    if cause.kind != NONE and not has_bit(cue.kinds, cause.kind):
        return False
    if cause.card != NONE and cause.card == card:
        return cue.card == Which.THIS or (cue.card == Which.ANY and cause.moment != Moment.PLAY)
    for colour in range(COLOURS):
        if cause.tokens[colour] and has_bit(cue.colours, colour):
            return True
    return cue.card != Which.THIS and colour_of(cause) == NONE


@rule
def take_cause(state: State, frame: Frame, cause: Happening) -> None:
    """Let an ability remember what it answers: of the tokens, those that it waits for."""
    colours = state.tables.cues[state.tables.abilities[frame.ability].cue].colours
    frame.cause = cause
    for colour in range(COLOURS):
        if not has_bit(colours, colour):
            frame.cause.amount -= frame.cause.tokens[colour]
            frame.cause.tokens[colour] = 0
    frame.colour, frame.number = colour_of(frame.cause), frame.cause.amount


@rule
def _tell(state: State, frame: Frame) -> None:
    """Say what is about to happen, once a card may interrupt it."""
    cause = frame.cause
    if frame.begun or not cause.before:
        return
    frame.begun = True
    if cause.moment == Moment.PLAY or cause.moment == Moment.USE:
        if cause.on != NONE:
            emit(state, events.ANNOUNCED_ON, cause.by, cause.card, cause.on)
        return
    if cause.moment == Moment.GAIN:
        event = events.WOULD_GAIN
    elif cause.moment == Moment.LOSS:
        event = events.WOULD_LOSE
    else:
        event = events.WOULD_TAKE if cause.moment == Moment.THEFT else events.WOULD_REMOVE
    if cause.moment != Moment.WIN:
        emit(state, event, cause.by, cause.card, cause.on, amount=cause.amount)


@rule
def _is_resolving(state: State, card: int, ability: int) -> bool:
    for depth in range(state.chain.depth):
        frame = state.chain.frames[depth]
        if frame.task < Task.TRIGGERS and frame.card == card and frame.ability == ability:
            return True
    return False


@rule
def _waits_for(
    state: State, ability: Ability, timing: int, cause: Happening, seat: int, card: int
) -> bool:
    return ability.timing == timing and is_cued(state.tables.cues[ability.cue], cause, seat, card)


@rule
def _set_off(state: State, frame: Frame, card: int, option: int) -> bool:
    """Begin an ability of `card`, if the frame's happening sets it off."""
    cause, seat, index = (
        frame.cause,
        frame.each,
        printed(state, face_of(state, card)).first + option,
    )
    ability, used = state.tables.abilities[index], Mark.ANYTIME_USED << option
    if not _waits_for(state, ability, Timing.AUTOMATIC, cause, seat, card):
        return False
    if has_heard(frame, card):
        return False
    if frame.step == _DEPARTED and state.tables.cues[ability.cue].card != Which.THIS:
        return False
    if state.cards[card].marks & used or _is_resolving(state, card, index):
        return False
    colours = state.tables.cues[ability.cue].colours
    if not can_begin(state, scope_for(cause, colours, seat, card, NONE), ability):
        return False
    state.chain.length += cause.moment != Moment.TURN_START and cause.moment != Moment.TURN_END
    state.chain.overflowed |= not has_room(state)
    if state.chain.length > MAX_CHAIN or not has_room(state):
        return False
    if ability.once_a_turn and frame.step != _DEPARTED:
        state.cards[card].marks |= used
    _tell(state, frame)
    emit(state, events.SET_OFF, seat, card, amount=option + 1)
    take_cause(state, push(state, Task.RUN, seat, card, index), cause)
    return True


@rule
def _listener(state: State, frame: Frame) -> int:
    """The card at which a TRIGGERS frame has arrived, or NONE if there is none in that place."""
    player, cause = state.players[frame.each], frame.cause
    if frame.step == _DEPARTED:
        has_left = cause.moment == Moment.REMOVAL and not cause.before and cause.on == frame.each
        return cause.card if has_left else NONE
    if frame.step == _RESTRICTION:
        return card_at(player.restriction, 0) if restriction_holds(state, frame.each) else NONE
    return card_at(player.hoarders, frame.step)


@rule
def step_triggers(state: State, frame: Frame) -> None:
    """Begin the next automatic ability that waits for the happening, or go on to responses."""
    while not frame.cancelled:
        if frame.each == NONE or frame.step >= state.players[frame.each].hoarders.size:
            frame.each = first_of(state, frame.waiting, state.turn)
            if frame.each == NONE:
                break
            frame.waiting &= ~(1 << frame.each)
            frame.step, frame.option = _DEPARTED, 0
        card, option = _listener(state, frame), frame.option
        face = printed(state, face_of(state, max(card, 0)))
        if card == NONE or not face.automatic or option >= face.count:
            frame.step, frame.option = frame.step + 1, 0
            continue
        frame.option += 1
        if _set_off(state, frame, card, option):
            return
    frame.task, frame.each, frame.step, frame.option = Task.RESPONSES, NONE, 0, 0
    frame.waiting = (1 << state.seats) - 1 if frame.cause.before else 0


@rule
def holds_reaction(state: State, seat: int) -> bool:
    return count_of_kinds(state, state.players[seat].hand, 1 << CardKind.REACTION) > 0


@rule
def _is_asked(state: State, cause: Happening, seat: int) -> bool:
    """H31: all that this tells about a hand is whether there is a Reaction in it."""
    for index in range(state.tables.cue_count):
        cue = state.tables.cues[index]
        if cue.from_hand and is_cued(cue, cause, seat, NONE) and holds_reaction(state, seat):
            return True
    hoarders = state.players[seat].hoarders
    for index in range(hoarders.size):
        card = card_at(hoarders, index)
        face, marks = face_of(state, card), state.cards[card].marks
        for option in range(printed(state, face).count if printed(state, face).anytime else 0):
            ability, is_used = ability_of(state, face, option), marks & Mark.ANYTIME_USED << option
            if not is_used and _waits_for(state, ability, Timing.RESPONSE, cause, seat, card):
                return True
    return False


@rule
def _move_tokens(state: State, cause: Happening) -> None:
    guard = Protection.LOSS if cause.moment == Moment.LOSS else AGAINST_THEFT
    card = NONE if cause.moment == Moment.GAIN else protector(state, cause.by, cause.on, guard)
    if card != NONE and cause.redirected:
        emit(state, events.PROTECTED, cause.on, card)
        return
    for colour in range(COLOURS):
        amount = cause.tokens[colour]
        if amount and cause.moment == Moment.GAIN:
            gain_now(state, cause.by, colour, amount)
        elif amount and cause.moment == Moment.LOSS:
            lose_now(state, cause.by, cause.on, colour, amount)
        elif amount and cause.by != cause.on:
            steal_now(state, cause.by, cause.on, colour, amount)


@rule
def _conclude(state: State, frame: Frame) -> None:
    """Carry out what was about to happen, as the responses have left it."""
    cause, causing = frame.cause, state.chain.frames[max(state.chain.depth - 2, 0)]
    if cause.moment == Moment.WIN:
        state.chain.sequel = Sequel.NO_WIN if frame.cancelled else Sequel.CLAIM_WIN
    elif cause.moment == Moment.PLAY or cause.moment == Moment.USE:
        causing.cancelled = frame.cancelled
        if cause.redirected and cause.on != causing.target:
            # H32: what the move named may not suit the new target, so it is asked for.
            causing.target, causing.named = cause.on, False
        if not frame.cancelled:
            happened(state, cause.moment, cause.by, cause.on, cause.card, NONE, 0, cause.ability)
    elif cause.moment == Moment.REMOVAL:
        holder = holder_of(state, cause.card)
        if frame.cancelled or holder == NONE:
            causing.done = False
        else:
            remove_now(state, cause.by, holder, cause.card, cause.event, cause.to_hand)
    elif not frame.cancelled:
        _move_tokens(state, cause)


@rule
def step_responses(state: State, frame: Frame) -> bool:
    """Ask the next who may respond, from the left of the one who acts. True if there is one."""
    cause, tables = frame.cause, state.tables
    is_awaited = has_bit(
        tables.responses_before if cause.before else tables.responses_after, cause.moment
    )
    while is_awaited and frame.waiting and not frame.cancelled:
        seat = first_of(state, frame.waiting, left_of(state, cause.by))
        if _is_asked(state, cause, seat):
            if state.chain.length < MAX_CHAIN and has_room(state):
                _tell(state, frame)
                wait_for(state, seat, Phase.RESPOND)
                return True
            state.chain.overflowed = True
        frame.waiting &= ~(1 << seat)
    if cause.before:
        _conclude(state, frame)
    pop(state)
    return False
