"""A question that an ability asks, and the bounds on its answers (H28)."""

from typing import NamedTuple

from workbench.games.hoarders.model.card_tables import Instruction
from workbench.games.hoarders.model.enums import (
    COLOURS,
    Colour,
    Colours,
    Count,
    Flow,
    Subject,
)
from workbench.games.hoarders.model.instructions import Among, Op, Question
from workbench.games.hoarders.model.memos import most_to_pass
from workbench.games.hoarders.model.moves import given
from workbench.games.hoarders.model.queries import (
    copy_to_use_again,
    has_bit,
    kind_of,
    top_frame,
)
from workbench.games.hoarders.model.scope import (
    Scope,
    amount_of,
    candidates,
    count_for,
    is_target,
    receiver_of,
    seat_of,
    subjects,
)
from workbench.games.hoarders.model.standing import may_receive
from workbench.games.hoarders.model.state import State
from workbench.kit import NONE, Pile, card_at, face_at, rule

INSTALMENT = 20  # a larger mix of tokens is chosen in parts, so that the answers stay few
MOST_NAMED = 999  # tokens of one colour in an answer


class Prompt(NamedTuple):
    """A question, and the bounds on its answers."""

    step: int  # an index into `CardTables.instructions`
    question: int
    chooser: int
    seats: int  # that may be named, or whose cards may be
    wanted: int  # the tokens in a mix, or the largest number
    yellow: int  # the most of each colour
    blue: int
    red: int


@rule
def _new_prompt(
    step: int,
    question: int,
    chooser: int,
    seats: int,
    wanted: int,
    yellow: int,
    blue: int,
    red: int,
) -> Prompt:
    return Prompt(step, question, chooser, seats, wanted, yellow, blue, red)


@rule
def is_trade(row: Instruction) -> bool:
    return row.flow == Flow.CONVERSION or row.flow == Flow.EXCHANGE


@rule
def asks_for_mix(row: Instruction, question: int) -> bool:
    return row.colour == Colours.MIX or (row.flow == Flow.EXCHANGE and question == Question.TOKENS)


@rule
def may_name_fewer(row: Instruction, question: int) -> bool:
    return row.up_to and not (is_trade(row) and question == Question.TOKENS)


@rule
def fits_colour(state: State, scope: Scope, row: Instruction, seat: int, colour: int) -> bool:
    """Whether the card's words allow `colour` for the tokens of `seat`."""
    if row.colour < COLOURS or row.colour == Colours.THAT:
        return colour == (scope.colour if row.colour == Colours.THAT else row.colour)
    if row.colour == Colours.FEWEST or row.colour == Colours.MOST:
        pile = Count.SMALLEST_PILE if row.colour == Colours.FEWEST else Count.LARGEST_PILE
        return count_for(state, scope, seat, colour) == count_for(state, scope, seat, pile)
    return row.colour != Colours.OTHER or colour != scope.colour


@rule
def _given(state: State) -> int:
    move = top_frame(state).move
    return given(move, Colour.YELLOW) + given(move, Colour.BLUE) + given(move, Colour.RED)


@rule
def _most_in_return(state: State, scope: Scope, row: Instruction, seat: int, colour: int) -> int:
    """The most of `colour` that may be taken for what was given in a trade."""
    if row.flow == Flow.EXCHANGE:
        supply = (
            state.players[seat].tokens[colour] if may_receive(state, scope.actor, colour) else 0
        )
        return min(_given(state), supply)
    is_other = not given(top_frame(state).move, colour) and may_receive(state, seat, colour)
    return min(_given(state), state.pool[colour]) if is_other else 0


@rule
def to_part_with(state: State, row: Instruction, seat: int, colour: int) -> int:
    """H36: the tokens of `seat`, less any that they have just been passed."""
    held = state.players[seat].tokens[colour]
    if row.among == Among.EARLIER and row.subject == Subject.EACH:
        return min(held, most_to_pass(top_frame(state), seat, colour))
    return held


@rule
def _most_of(
    state: State, scope: Scope, row: Instruction, question: int, seat: int, colour: int, left: int
) -> int:
    """The most tokens of `colour` that an answer may name."""
    if is_trade(row) and question == Question.TOKENS:
        return _most_in_return(state, scope, row, seat, colour)
    holder = scope.actor if row.flow == Flow.EXCHANGE else seat
    held = to_part_with(state, row, holder, colour)
    amount = left if row.colour == Colours.MIX else amount_of(state, scope, row, seat, held)
    if row.flow == Flow.THEFT or row.flow == Flow.GIFT or row.flow == Flow.EXCHANGE:
        taker = seat if row.flow == Flow.EXCHANGE else receiver_of(state, scope, row, seat)
        amount = amount if taker >= 0 and may_receive(state, taker, colour) else 0
    elif row.among == Among.TRADED and not may_receive(state, seat, colour):
        return 0
    in_full = row.flow == Flow.EXCHANGE or (row.payment and row.colour != Colours.MIX)
    if not fits_colour(state, scope, row, holder, colour):
        return 0
    if in_full and not row.up_to and held < amount:
        return 0
    most = amount if row.flow == Flow.GAIN else min(amount, held)
    return min(most, MOST_NAMED)


@rule
def seats_to_choose_from(state: State, scope: Scope, row: Instruction) -> int:
    """The players among whom a target, or whose card in play, is chosen."""
    # A card that a move could name is its target's, also after a redirect or in a copy (H23).
    is_anyones = row.subject == Subject.ANY_TARGET and not row.named
    is_open = scope.target == NONE or is_anyones or row.test != NONE
    if row.op != Op.EFFECT or (row.asks & Question.IN_PLAY and is_target(row.subject) and is_open):
        return candidates(state, scope, row)
    return subjects(state, scope, row)


@rule
def prompt_for(state: State, scope: Scope, step: int, question: int, left: int) -> Prompt:
    """The question of the instruction `step`, when `left` tokens or cards are yet to be chosen."""
    row = state.tables.instructions[step]
    seat = seat_of(state, scope, row.subject)
    chooser = seat_of(state, scope, row.chooser, seat)
    if not question & Question.OF_TOKENS or seat < 0:
        seats = seats_to_choose_from(state, scope, row)
        return _new_prompt(step, question, chooser, seats, left, 0, 0, 0)
    left = min(left, INSTALMENT)
    yellow = _most_of(state, scope, row, question, seat, Colour.YELLOW, left)
    blue = _most_of(state, scope, row, question, seat, Colour.BLUE, left)
    red = _most_of(state, scope, row, question, seat, Colour.RED, left)
    if not asks_for_mix(row, question):
        wanted = max(yellow, blue, red)
    else:
        wanted = _given(state) if is_trade(row) else min(left, yellow + blue + red)
    return _new_prompt(step, question, chooser, 1 << seat, wanted, yellow, blue, red)


@rule
def pile_asked_for(state: State, question: int, seat: int) -> Pile:
    player = state.players[seat]
    if question == Question.DISCARDED:
        return state.discard
    if question == Question.HAND_CARD:
        return player.hand
    return player.restriction if question == Question.RESTRICTION else player.hoarders


@rule
def _is_open(
    state: State, scope: Scope, row: Instruction, seat: int, pile: Pile, index: int
) -> bool:
    """Whether the card at `index` is among those that `row` may choose."""
    face = face_at(state, pile, index)
    if not has_bit(row.kinds, kind_of(state, face)):
        return False
    if row.among == Among.ALL or not state.chain.depth:
        return card_at(pile, index) != scope.card or not row.asks & Question.IN_PLAY
    frame = top_frame(state)
    if row.among == Among.UNUSED:
        return copy_to_use_again(state, seat, face, frame.used_again) != NONE
    return (index < frame.hand_sizes[seat]) == (row.among == Among.EARLIER)


@rule
def open_cards(state: State, scope: Scope, row: Instruction, seats: int, face: int) -> int:
    """How many cards of `seats` `row` may choose: the copies of `face`, or with NONE all."""
    count = 0
    for seat in range(state.seats):
        pile = pile_asked_for(state, row.asks & Question.OF_CARDS, seat)
        for index in range(pile.size if has_bit(seats, seat) else 0):
            if face == NONE or face_at(state, pile, index) == face:
                count += _is_open(state, scope, row, seat, pile, index)
    return count
