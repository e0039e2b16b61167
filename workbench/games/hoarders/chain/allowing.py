"""Which answers to a question are legal (H28)."""

from workbench.games.hoarders.chain.answers import Answer, answer_at, answer_count, slots_for
from workbench.games.hoarders.chain.options import is_option_allowed
from workbench.games.hoarders.chain.prompts import Prompt, asks_for_mix, may_name_fewer, open_cards
from workbench.games.hoarders.model import reasons
from workbench.games.hoarders.model.card_tables import Instruction
from workbench.games.hoarders.model.costs import can_begin
from workbench.games.hoarders.model.enums import (
    CardKind,
    Timing,
)
from workbench.games.hoarders.model.instructions import Among, Question
from workbench.games.hoarders.model.queries import (
    ability_of,
    copy_to_use_again,
    has_bit,
    kind_of,
    printed,
    top_frame,
)
from workbench.games.hoarders.model.scope import (
    Scope,
    new_scope,
)
from workbench.games.hoarders.model.state import State
from workbench.kit import NONE, card_at, refuse_unless, rule


@rule
def _are_tokens_allowed(prompt: Prompt, row: Instruction, answer: Answer) -> bool:
    yellow, blue, red = answer.yellow, answer.blue, answer.red
    if (
        min(yellow, blue, red) < 0
        or yellow > prompt.yellow
        or blue > prompt.blue
        or red > prompt.red
    ):
        return False
    total, fewer = yellow + blue + red, may_name_fewer(row, prompt.question)
    if asks_for_mix(row, prompt.question):
        return total <= prompt.wanted if fewer else 0 < total == prompt.wanted
    if total != max(yellow, blue, red):
        return False
    most = prompt.yellow if yellow else prompt.blue if blue else prompt.red
    return fewer or 0 < total == most


@rule
def _can_borrow(state: State, scope: Scope, row: Instruction, answer: Answer) -> bool:
    if answer.number >= printed(state, answer.face).count:
        return False
    ability, user = (
        ability_of(state, answer.face, answer.number),
        new_scope(scope.actor, scope.card),
    )
    if row.among == Among.UNUSED:
        used = top_frame(state).used_again if state.chain.depth else 0
        index = copy_to_use_again(state, answer.seat, answer.face, used)
        if index == NONE:
            return False
        user = new_scope(answer.seat, card_at(state.players[answer.seat].hoarders, index))
    is_usable = ability.timing == Timing.HOARDING and not ability.borrows
    return is_usable and can_begin(state, user, ability)


@rule
def _is_card_allowed(state: State, scope: Scope, prompt: Prompt, answer: Answer) -> bool:
    row, question = state.tables.instructions[prompt.step], prompt.question
    if answer.face == NONE:
        return row.up_to and answer.seat == NONE and answer.number == 0
    if not 0 <= answer.number < slots_for(question):
        return False
    if (answer.seat != NONE) != (question & Question.IN_PLAY != 0):
        return False
    if question == Question.GOAL:
        return kind_of(state, answer.face) == CardKind.GOAL
    seats = prompt.seats if answer.seat == NONE else prompt.seats & 1 << answer.seat
    if not open_cards(state, scope, row, seats, answer.face):
        return False
    return question != Question.ABILITY or _can_borrow(state, scope, row, answer)


@rule
def answer_refusals(state: State, scope: Scope, prompt: Prompt, answer: Answer) -> int:
    row, question = state.tables.instructions[prompt.step], prompt.question
    names_no_thing = answer.seat == NONE and answer.face == NONE
    if question & Question.OF_TOKENS and names_no_thing and answer.number == 0:
        return refuse_unless(_are_tokens_allowed(prompt, row, answer), reasons.WRONG_TOKENS)
    if question & Question.OF_TOKENS or answer.yellow or answer.blue or answer.red:
        return reasons.WRONG_ANSWER
    if question & Question.OF_CARDS:
        allowed = _is_card_allowed(state, scope, prompt, answer)
    elif question == Question.PLAYER:
        is_seat = answer.seat != NONE and answer.face == NONE and answer.number == 0
        allowed = is_seat and has_bit(prompt.seats, answer.seat)
    elif question == Question.OPTION:
        allowed = names_no_thing and is_option_allowed(state, scope, prompt.step, answer.number)
    else:
        allowed = names_no_thing and 0 <= answer.number < answer_count(state, prompt)
        if allowed and row.among == Among.ANSWERED:
            allowed = top_frame(state).cause.tokens[answer.number] > 0
    return refuse_unless(allowed, reasons.WRONG_ANSWER)


@rule
def next_answer(state: State, scope: Scope, prompt: Prompt, start: int) -> int:
    """The number of the first legal answer from `start` on, or NONE."""
    for index in range(start, answer_count(state, prompt)):
        if not answer_refusals(state, scope, prompt, answer_at(state, prompt, index)):
            return index
    return NONE
