"""The answers that are worth trying, numbered from 0. `allowing` tells which are legal."""

from typing import NamedTuple

from workbench.games.hoarders.chain.prompts import (
    MOST_NAMED,
    Prompt,
    asks_for_mix,
    may_name_fewer,
    pile_asked_for,
)
from workbench.games.hoarders.model.card_tables import ABILITIES_A_CARD, Instruction
from workbench.games.hoarders.model.enums import (
    COLOURS,
    Colour,
)
from workbench.games.hoarders.model.instructions import Question
from workbench.games.hoarders.model.queries import (
    has_bit,
)
from workbench.games.hoarders.model.state import State
from workbench.kit import NONE, Pile, face_at, find, rule


class Answer(NamedTuple):
    seat: int
    face: int
    number: int  # a colour, an option, an ability or a number of cards
    yellow: int
    blue: int
    red: int


@rule
def new_answer(
    seat: int = NONE,
    face: int = NONE,
    number: int = 0,
    yellow: int = 0,
    blue: int = 0,
    red: int = 0,
) -> Answer:
    """Compiled, this gives every answer the same type, whatever the widths of the numbers."""
    return Answer(seat, face, number, yellow, blue, red)


@rule
def slots_for(question: int) -> int:
    return ABILITIES_A_CARD if question == Question.ABILITY else 1


@rule
def answer_count(state: State, prompt: Prompt) -> int:
    row, question = state.tables.instructions[prompt.step], prompt.question
    if prompt.chooser < 0:
        return 0
    if question & Question.OF_TOKENS:
        ways, fewer = prompt.wanted + 1, may_name_fewer(row, question)
        if asks_for_mix(row, question):
            return ways * ways * (ways if fewer else 1)
        return COLOURS * prompt.wanted + 1 if fewer else COLOURS
    if question == Question.GOAL:
        return state.engine_tables.face_count
    if question & Question.OF_CARDS:
        count = 1  # the last is "none"
        for seat in range(state.seats):
            if has_bit(prompt.seats, seat):
                count += pile_asked_for(state, question, seat).size * slots_for(question)
        return count
    if question == Question.PLAYER:
        return state.seats
    if question == Question.NUMBER:
        return min(prompt.wanted, MOST_NAMED) + 1
    return COLOURS if question == Question.COLOUR else row.amount


@rule
def _tokens_at(prompt: Prompt, row: Instruction, index: int) -> Answer:
    ways, fewer = prompt.wanted + 1, may_name_fewer(row, prompt.question)
    if asks_for_mix(row, prompt.question):
        yellow, blue = index % ways, index // ways % ways
        red = index // (ways * ways) if fewer else prompt.wanted - yellow - blue
        return new_answer(NONE, NONE, 0, yellow, blue, red)
    colour, amount = index % COLOURS, index // COLOURS + 1
    if not fewer:
        amount = (prompt.yellow, prompt.blue, prompt.red)[colour]
    elif index == COLOURS * prompt.wanted:
        amount = 0
    yellow, blue = amount * (colour == Colour.YELLOW), amount * (colour == Colour.BLUE)
    return new_answer(NONE, NONE, 0, yellow, blue, amount - yellow - blue)


@rule
def _card_in_deck_order(state: State, hand: Pile, rank: int) -> Answer:
    """Another player's cards are offered in the order of the deck, since theirs is not seen."""
    for index in range(hand.size):
        face, lower = face_at(state, hand, index), 0
        for other in range(hand.size):
            lower += face_at(state, hand, other) < face
        if lower == rank:
            return new_answer(NONE, face, 0)
    return new_answer(NONE, face_at(state, hand, 0), NONE)  # this rank is that of a later copy


@rule
def _card_at(state: State, prompt: Prompt, index: int) -> Answer:
    """Copies make one answer, so all but the first get a number that is never legal."""
    question, slots = prompt.question, slots_for(prompt.question)
    for seat in range(state.seats):
        pile = pile_asked_for(state, question, seat)
        size = pile.size * slots if has_bit(prompt.seats, seat) else 0
        if index < size:
            if question == Question.HAND_CARD and seat != prompt.chooser:
                return _card_in_deck_order(state, pile, index)
            face = face_at(state, pile, index // slots)
            number = index % slots if find(state, pile, face) == index // slots else NONE
            return new_answer(seat if question & Question.IN_PLAY else NONE, face, number)
        index -= size
    return new_answer()


@rule
def answer_at(state: State, prompt: Prompt, index: int) -> Answer:
    question = prompt.question
    if question & Question.OF_TOKENS:
        return _tokens_at(prompt, state.tables.instructions[prompt.step], index)
    if question == Question.GOAL:
        return new_answer(NONE, index)
    if question & Question.OF_CARDS:
        return _card_at(state, prompt, index)
    return new_answer(index) if question == Question.PLAYER else new_answer(NONE, NONE, index)
