"""Carrying out one instruction of the ability on top of the stack."""

from workbench.games.hoarders.chain.asking import Outcome, ask, open_questions, step_of
from workbench.games.hoarders.chain.options import option_at
from workbench.games.hoarders.chain.prompts import (
    INSTALMENT,
    is_trade,
    open_cards,
    seats_to_choose_from,
)
from workbench.games.hoarders.effects.dispatch import (
    Aim,
    apply_effect,
    held_by,
    is_stopped,
    new_aim,
)
from workbench.games.hoarders.model import events
from workbench.games.hoarders.model.card_tables import Instruction
from workbench.games.hoarders.model.chain import NOBODY, Frame, Task
from workbench.games.hoarders.model.enums import COLOURS, CardKind, Colours, Count, Moment, Subject
from workbench.games.hoarders.model.instructions import Among, Op, Question, Test
from workbench.games.hoarders.model.memos import note_piles, note_references, recall_references
from workbench.games.hoarders.model.moves import colour_taken, taken
from workbench.games.hoarders.model.queries import first_of, has_bit, index_in, kind_of
from workbench.games.hoarders.model.scope import (
    Scope,
    amount_of,
    holds,
    is_target,
    scope_of,
    seat_of,
    subjects,
)
from workbench.games.hoarders.model.standing import can_restrict
from workbench.games.hoarders.model.state import MAX_LASTING, State
from workbench.games.hoarders.ops.frames import fizzle, pop
from workbench.games.hoarders.ops.happenings import count_moved, happened, newest, postponed
from workbench.games.hoarders.ops.permanents import enter_play
from workbench.kit import NONE, Move, emit, face_of, pick, put, rule, show_to, take_at


@rule
def _go(frame: Frame, steps: int) -> None:
    frame.step += steps
    if frame.begun or frame.answered:
        frame.begun = False
        frame.answered = frame.left = frame.face = frame.option = frame.used_again = 0


@rule
def colour_for(row: Instruction, move: Move, named: int, remembered: int) -> int:
    """The colour of an effect's `Aim`, once its questions are answered."""
    if is_trade(row) or named & (Question.TOKENS | Question.COLOUR):
        return colour_taken(move)
    if row.asks & Question.TOKENS and (row.up_to or row.colour == Colours.MIX):
        return Colours.MIX
    is_remembered = COLOURS <= row.colour != Colours.EACH and row.colour != Colours.SAME
    return remembered if is_remembered else row.colour


@rule
def named_face(row: Instruction, move: Move) -> int:
    return move.second if row.asks & Question.DISCARDED else move.first


@rule
def _aim(state: State, frame: Frame, scope: Scope, row: Instruction) -> Aim:
    named = row.named if frame.named else 0
    seats, colour = subjects(state, scope, row), colour_for(row, frame.move, named, frame.colour)
    if row.colour != NONE and colour == NONE:
        seats = 0
    if named:
        frame.owner = frame.target if named & Question.IN_PLAY else frame.owner
        frame.colour = frame.colour if colour == NONE else colour
        return new_aim(seats, colour, named_face(row, frame.move), 0, NONE)
    if row.asks & Question.OF_CARDS:
        seats = 1 << frame.owner if row.asks & Question.IN_PLAY else seats
        option = 1 if row.among == Among.LATER else frame.option
        return new_aim(seats, colour, frame.face, option, 1)
    return new_aim(seats, colour, NONE, 0, frame.left if row.asks & Question.NUMBER else NONE)


@rule
def _begin_choosing(state: State, frame: Frame, row: Instruction) -> bool:
    """Work out how much is to be chosen. False if the effect stops here."""
    scope = scope_of(frame)
    seat, seats = seat_of(state, scope, row.subject), seats_to_choose_from(state, scope, row)
    if (
        seat >= 0
        and not row.asks & Question.IN_PLAY
        and is_stopped(state, scope.actor, seat, row.guard)
    ):
        return False
    if row.asks & Question.OF_CARDS:
        held = open_cards(state, scope, row, seats, NONE) if row.formula != NONE else 0
    else:
        held = held_by(state, row, seat, NONE) if seat >= 0 else 1
    frame.begun, frame.left = True, amount_of(state, scope, row, seat, held)
    if frame.left == 0 or seats == 0:
        count_moved(state, 0)
        if not row.payment:
            fizzle(state, frame.actor)
        return False
    chooser = seat_of(state, scope, row.chooser, seat)
    if row.asks & Question.HAND_CARD and chooser >= 0:
        show_to(state, state.players[seat].hand, chooser)
    return True


@rule
def _tokens_taken(move: Move) -> int:
    total = 0
    for colour in range(COLOURS):
        total += taken(move, colour)
    return total


@rule
def _is_declined(frame: Frame, row: Instruction) -> bool:
    """Whether the answer to "up to" was none."""
    if row.asks & Question.OF_CARDS:
        return frame.face == NONE
    return _tokens_taken(frame.move) == 0 if row.asks & Question.TOKENS else frame.left == 0


@rule
def _asks_again(frame: Frame, row: Instruction) -> bool:
    """Count off what was chosen. Cards are chosen one at a time, and a large mix in parts."""
    if row.asks & Question.OF_CARDS:
        frame.left -= 1
    elif row.colour == Colours.MIX and _tokens_taken(frame.move) == INSTALMENT:
        frame.left -= INSTALMENT
    else:
        return False
    frame.answered = frame.face = frame.option = 0
    return frame.left > 0


@rule
def _choose(state: State, frame: Frame, row: Instruction) -> int:
    """The `Outcome` of an effect's questions. With NO_ANSWER, the effect is over."""
    is_first = not frame.begun
    if is_first and row.test != NONE and is_target(row.subject):
        frame.target = NOBODY  # until a card is chosen of somebody who meets the condition
    if is_first and not _begin_choosing(state, frame, row):
        return Outcome.NO_ANSWER
    outcome = ask(state, frame, row)
    if outcome == Outcome.NO_ANSWER and is_first and not row.up_to:
        fizzle(state, frame.actor)
    elif outcome == Outcome.ANSWERED and _is_declined(frame, row):
        outcome = Outcome.NO_ANSWER
    if outcome == Outcome.NO_ANSWER:
        count_moved(state, 0)
    return outcome


@rule
def _run_effect(state: State, frame: Frame, row: Instruction) -> bool:
    if frame.waived and frame.step < state.tables.abilities[frame.ability].costs:
        frame.number = row.amount
        _go(frame, 1)
        return False
    if not (frame.begun or row.joined):
        frame.counted, frame.done = False, True
    if frame.begun or open_questions(frame, row):
        outcome = _choose(state, frame, row)
        if outcome != Outcome.ANSWERED:
            if outcome == Outcome.NO_ANSWER:
                _go(frame, 1)
            return outcome == Outcome.ASKED
    if row.among == Among.EARLIER and row.subject != Subject.EACH:
        note_piles(state, frame)
    scope = scope_of(frame)
    if not apply_effect(state, scope, row, frame.move, _aim(state, frame, scope, row)):
        count_moved(state, 0)
        if not row.payment:
            fizzle(state, frame.actor)
    if not (frame.begun and _asks_again(frame, row)):
        _go(frame, 1)
    return False


@rule
def _run_question(state: State, frame: Frame, row: Instruction) -> bool:
    """Choose a target, a colour or an option."""
    outcome = ask(state, frame, row)
    if outcome == Outcome.ASKED:
        return True
    if outcome == Outcome.NO_ANSWER and row.op != Op.NAME_COLOUR and row.op != Op.CHOICE:
        frame.target = NOBODY
    if row.op != Op.CHOICE:
        _go(frame, 1)
    elif outcome == Outcome.NO_ANSWER:
        fizzle(state, frame.actor)
        _go(frame, row.jump)
    else:
        step, chooser = step_of(state, frame), seat_of(state, scope_of(frame), row.chooser)
        if row.slot:
            emit(state, events.ANSWERED, chooser, frame.card, word=frame.option)
        else:
            emit(state, events.CHOSE_OPTION, chooser, frame.card, amount=frame.option + 1)
        frame.done = not (row.slot and frame.option)
        _go(frame, option_at(state, step, frame.option) + 1 - step)
    return False


@rule
def _run_if(state: State, frame: Frame, row: Instruction) -> None:
    if holds(state, scope_of(frame), row.test):
        frame.step += 1
        return
    condition = state.tables.conditions[row.test]
    is_least = condition.test == Test.RANGE and condition.most == NONE and condition.is_last
    if row.slot and is_least and condition.of == Subject.YOU and condition.count < Count.HELD:
        emit(state, events.UNMET, frame.actor, amount=condition.least)
    elif row.slot:
        emit(state, events.SKIPPED_IF, frame.actor, frame.card)
    frame.step += row.jump


@rule
def _begin_lasting(state: State, frame: Frame, row: Instruction) -> None:
    """H35: `amount` is the number of turns, `to` says whose, and `slot` that their start counts."""
    scope, effect = scope_of(frame), state.tables.standing[row.jump]
    seats = subjects(state, scope, row)
    for seat in range(state.seats):
        whose = seat_of(state, scope, row.to, seat) if row.amount else state.turn
        if not has_bit(seats, seat) or whose < 0:
            continue
        if state.lasting_count == MAX_LASTING:
            state.chain.overflowed = True
            return
        lasting = state.lasting[state.lasting_count]
        state.lasting_count += 1
        lasting.standing, lasting.seat, lasting.card = row.jump, seat, frame.card
        is_named = row.colour == Colours.THAT
        lasting.mask = (
            (0 if frame.colour == NONE else 1 << frame.colour) if is_named else effect.mask
        )
        lasting.whose, lasting.until_start = whose, row.slot != 0
        lasting.turns = row.amount + (whose == state.turn and not row.slot)
        emit(state, events.LASTING_BEGAN, seat, frame.card)


@rule
def _announce(state: State, frame: Frame) -> None:
    """H31: a card is played or used once its cost is paid."""
    is_play = frame.task == Task.PLAY
    moment, on = Moment.PLAY if is_play else Moment.USE, max(frame.target, NONE)
    stays = is_play and kind_of(state, face_of(state, frame.card)) < CardKind.ACTION
    ability = NONE if stays else frame.ability
    if postponed(state, moment, frame.actor, on, frame.card):
        newest(state).ability = ability
    else:
        happened(state, moment, frame.actor, on, frame.card, NONE, 0, ability)


@rule
def _place(state: State, frame: Frame) -> None:
    card, is_hoarder = frame.card, kind_of(state, face_of(state, frame.card)) == CardKind.HOARDER
    seat = frame.actor if is_hoarder else frame.target
    if not (is_hoarder or can_restrict(state, frame.actor, seat)):
        emit(state, events.NO_ROOM, seat, card)
        return
    take_at(state, state.resolving, index_in(state.resolving, card))
    enter_play(state, frame.actor, seat, card)
    event = events.PLAYED_HOARDER if is_hoarder else events.RESTRICTED
    emit(state, event, frame.actor, card, NONE if is_hoarder else seat)


@rule
def _run_control(state: State, frame: Frame, row: Instruction) -> None:
    """Carry out an instruction that asks nothing and is no effect."""
    steps = 1
    if row.op == Op.JUMP:
        steps = row.jump
    elif row.op == Op.ROLL:
        frame.number = frame.rolled = pick(state, row.amount) + 1
        roller = seat_of(state, scope_of(frame), row.subject)
        emit(state, events.ROLLED, frame.actor if roller < 0 else roller, amount=frame.rolled)
    elif row.op == Op.LOOP:
        frame.waiting = subjects(state, scope_of(frame), row)
        note_references(frame)
        if row.among == Among.EARLIER:
            note_piles(state, frame)
    elif row.op == Op.NEXT:
        frame.each = first_of(state, frame.waiting, frame.actor)
        if frame.each == NONE:
            steps = row.jump
        else:
            frame.waiting &= ~(1 << frame.each)
            recall_references(frame)
    elif row.op == Op.NOTE_HANDS:
        for seat in range(state.seats):
            frame.hand_sizes[seat] = state.players[seat].hand.size
    elif row.op == Op.LASTING:
        _begin_lasting(state, frame, row)
    elif row.op == Op.ANNOUNCE and frame.task != Task.RUN:
        _announce(state, frame)
    elif row.op == Op.PLACE:
        _place(state, frame)
    frame.step += steps


@rule
def end_ability(state: State, frame: Frame) -> None:
    """H11: a card that was played goes to the discard pile, unless it has found another place."""
    index = index_in(state.resolving, frame.card) if frame.task == Task.PLAY else NONE
    if index != NONE:
        put(state, state.discard, take_at(state, state.resolving, index))
        emit(state, events.RESOLVED, frame.actor, frame.card)
    pop(state)


@rule
def _has_target(frame: Frame, row: Instruction) -> bool:
    """A player who chose their own card has yet to choose "an opponent"."""
    if row.slot and frame.target == frame.actor:
        return not open_questions(frame, row)
    return frame.target != NONE


@rule
def step_ability(state: State, frame: Frame) -> bool:
    """Go one step further. True if a player must now choose."""
    ability = state.tables.abilities[frame.ability]
    if frame.cancelled or frame.step >= ability.count:
        end_ability(state, frame)
        return False
    row = state.tables.instructions[ability.first + frame.step]
    if row.op == Op.EFFECT:
        number, is_asked = frame.number, _run_effect(state, frame, row)
        if row.payment and not row.up_to:  # only a cost that varies is "that many"
            frame.number = number
        return is_asked
    if row.op == Op.TARGET and _has_target(frame, row):
        _go(frame, 1)
    elif row.asks:
        return _run_question(state, frame, row)
    elif row.op == Op.IF:
        _run_if(state, frame, row)
    else:
        _run_control(state, frame, row)
    return False
