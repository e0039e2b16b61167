"""Putting the questions of an instruction to the players, and noting their answers (H28)."""

from workbench.games.hoarders.chain.allowing import next_answer
from workbench.games.hoarders.chain.answers import Answer, answer_at, new_answer
from workbench.games.hoarders.chain.prompts import Prompt, open_cards, prompt_for
from workbench.games.hoarders.model import events
from workbench.games.hoarders.model.card_tables import Instruction
from workbench.games.hoarders.model.chain import Frame
from workbench.games.hoarders.model.enums import ALL_KINDS, COLOURS, Colour, Colours, Phase
from workbench.games.hoarders.model.instructions import Op, Question
from workbench.games.hoarders.model.moves import GIVING, TAKING, taken
from workbench.games.hoarders.model.queries import top_frame
from workbench.games.hoarders.model.scope import is_target, scope_of
from workbench.games.hoarders.model.state import State
from workbench.kit import NONE, Enum, Move, emit, rule


class Outcome(Enum):
    """What comes of an instruction's questions."""

    ANSWERED = 0
    ASKED = 1  # a player must choose
    NO_ANSWER = 2


@rule
def step_of(state: State, frame: Frame) -> int:
    """The index of the instruction at hand."""
    return state.tables.abilities[frame.ability].first + frame.step


@rule
def open_questions(frame: Frame, row: Instruction) -> int:
    return row.asks & ~frame.answered & ~(row.named if frame.named else 0)


@rule
def current_prompt(state: State) -> Prompt:
    frame = top_frame(state)
    step = step_of(state, frame)
    questions = open_questions(frame, state.tables.instructions[step])
    return prompt_for(state, scope_of(frame), step, questions & -questions, frame.left)


@rule
def answer_in(move: Move) -> Answer:
    yellow, blue, red = (
        taken(move, Colour.YELLOW),
        taken(move, Colour.BLUE),
        taken(move, Colour.RED),
    )
    return new_answer(move.seat, move.first, move.amount, yellow, blue, red)


@rule
def _set_tokens(move: Move, side: int, answer: Answer) -> None:
    move.numbers[side + Colour.YELLOW] = answer.yellow
    move.numbers[side + Colour.BLUE] = answer.blue
    move.numbers[side + Colour.RED] = answer.red


@rule
def write_answer(move: Move, answer: Answer) -> None:
    move.seat, move.first, move.amount = answer.seat, answer.face, answer.number
    _set_tokens(move, TAKING, answer)


@rule
def wait_for(state: State, seat: int, phase: int) -> None:
    """Interrupt the turn until `seat` has moved."""
    state.chain.phase, state.chain.mover = state.phase, state.to_move
    state.phase, state.to_move = phase, seat


@rule
def stop_waiting(state: State) -> None:
    state.phase, state.to_move = state.chain.phase, state.chain.mover
    state.chain.phase = state.chain.mover = 0


@rule
def note_answer(state: State, prompt: Prompt, answer: Answer) -> None:
    frame, question = top_frame(state), prompt.question
    row = state.tables.instructions[prompt.step]
    frame.answered |= question
    tokens = answer.yellow + answer.blue + answer.red
    if row.up_to and answer.face == NONE and answer.number == 0 and tokens == 0:
        emit(state, events.CHOSE_NONE, prompt.chooser)
    if question == Question.PLAYER:
        frame.target = answer.seat
        emit(state, events.CHOSE_PLAYER, prompt.chooser, other=answer.seat)
    elif question == Question.COLOUR:
        frame.colour = answer.number
        if row.op == Op.NAME_COLOUR and row.slot:
            frame.number = frame.cause.tokens[answer.number]
        emit(state, events.NAMED_COLOUR, prompt.chooser, word=answer.number)
    elif question == Question.NUMBER:
        frame.left = answer.number
    elif question & Question.OF_TOKENS:
        _set_tokens(frame.move, GIVING if question == Question.GIVING else TAKING, answer)
        for colour in range(COLOURS if COLOURS <= row.colour != Colours.MIX else 0):
            if (answer.yellow, answer.blue, answer.red)[colour]:
                frame.colour = colour
        if question == Question.GIVING and tokens:
            emit(state, events.WILL_GIVE, prompt.chooser, amount=tokens, word=frame.colour)
    else:
        frame.face, frame.option = answer.face, answer.number
        if answer.seat != NONE:
            frame.owner = answer.seat
            if is_target(row.subject) and (frame.target == NONE or row.test != NONE):
                frame.target = answer.seat


@rule
def _goes_without_saying(state: State, prompt: Prompt, first: int) -> bool:
    """Whether the answer `first` is as good as the only one, and everybody can see that."""
    frame, row = top_frame(state), state.tables.instructions[prompt.step]
    scope = scope_of(frame)
    if prompt.question == Question.HAND_CARD:
        takes_all = frame.left >= open_cards(state, scope, row, prompt.seats, NONE)
        return takes_all and row.kinds == ALL_KINDS and not row.up_to
    if prompt.question == Question.OPTION and row.kinds != ALL_KINDS:
        return False
    return next_answer(state, scope, prompt, first + 1) == NONE


@rule
def ask(state: State, frame: Frame, row: Instruction) -> int:
    """Settle each open question that has one answer, and put the first other one to its player."""
    while open_questions(frame, row):
        prompt = current_prompt(state)
        first = next_answer(state, scope_of(frame), prompt, 0)
        if first == NONE:
            return Outcome.NO_ANSWER
        if not _goes_without_saying(state, prompt, first):
            wait_for(state, prompt.chooser, Phase.CHOOSE)
            return Outcome.ASKED
        note_answer(state, prompt, answer_at(state, prompt, first))
    return Outcome.ANSWERED
