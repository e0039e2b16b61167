"""What a question may be answered with (H28).

The answers that are worth trying are numbered from 0. `answer_refusals` tells which are legal.
"""

from typing import NamedTuple

from workbench.games.hoarders.effects.kinds.hands import DiscardAtRandom
from workbench.games.hoarders.effects.kinds.responses import Cancel
from workbench.games.hoarders.model import reasons
from workbench.games.hoarders.model.card_tables import ABILITIES_A_CARD, Instruction
from workbench.games.hoarders.model.costs import can_begin, can_pay, may_trade
from workbench.games.hoarders.model.enums import (
    ALL_KINDS,
    COLOURS,
    CardKind,
    Colour,
    Colours,
    Count,
    Flow,
    Subject,
    Timing,
)
from workbench.games.hoarders.model.instructions import Among, Op, Question
from workbench.games.hoarders.model.memos import most_to_pass
from workbench.games.hoarders.model.moves import given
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
    amount_of,
    candidates,
    count_for,
    is_target,
    new_scope,
    receiver_of,
    seat_of,
    subjects,
)
from workbench.games.hoarders.model.standing import may_receive
from workbench.games.hoarders.model.state import State
from workbench.kit import NONE, Pile, card_at, face_at, find, refuse_unless, rule

INSTALMENT = 20  # a larger mix of tokens is chosen in parts, so that the answers stay few
_MOST_NAMED = 999  # tokens of one colour in an answer
_CANCEL, _DISCARD_AT_RANDOM = Cancel.number, DiscardAtRandom.number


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
def _is_mix(row: Instruction, question: int) -> bool:
    return row.colour == Colours.MIX or (row.flow == Flow.EXCHANGE and question == Question.TOKENS)


@rule
def _may_name_fewer(row: Instruction, question: int) -> bool:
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
def _to_part_with(state: State, row: Instruction, seat: int, colour: int) -> int:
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
    held = _to_part_with(state, row, holder, colour)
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
    return min(most, _MOST_NAMED)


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
    if not _is_mix(row, question):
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


@rule
def _slots(question: int) -> int:
    return ABILITIES_A_CARD if question == Question.ABILITY else 1


@rule
def answer_count(state: State, prompt: Prompt) -> int:
    row, question = state.tables.instructions[prompt.step], prompt.question
    if prompt.chooser < 0:
        return 0
    if question & Question.OF_TOKENS:
        ways, fewer = prompt.wanted + 1, _may_name_fewer(row, question)
        if _is_mix(row, question):
            return ways * ways * (ways if fewer else 1)
        return COLOURS * prompt.wanted + 1 if fewer else COLOURS
    if question == Question.GOAL:
        return state.engine_tables.face_count
    if question & Question.OF_CARDS:
        count = 1  # the last is "none"
        for seat in range(state.seats):
            if has_bit(prompt.seats, seat):
                count += pile_asked_for(state, question, seat).size * _slots(question)
        return count
    if question == Question.PLAYER:
        return state.seats
    if question == Question.NUMBER:
        return min(prompt.wanted, _MOST_NAMED) + 1
    return COLOURS if question == Question.COLOUR else row.amount


@rule
def _tokens_at(prompt: Prompt, row: Instruction, index: int) -> Answer:
    ways, fewer = prompt.wanted + 1, _may_name_fewer(row, prompt.question)
    if _is_mix(row, prompt.question):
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
    question, slots = prompt.question, _slots(prompt.question)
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
    total, fewer = yellow + blue + red, _may_name_fewer(row, prompt.question)
    if _is_mix(row, prompt.question):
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
    if not 0 <= answer.number < _slots(question):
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
def option_at(state: State, choice: int, option: int) -> int:
    """The index of an OPTION of the CHOICE at `choice`."""
    index = choice + 1
    for _ in range(option):
        index += state.tables.instructions[index].jump
    return index


@rule
def _tokens_at_stake(state: State, scope: Scope, row: Instruction, seat: int) -> int:
    """The most tokens that `row` could take from `seat`."""
    total = most = 0
    for colour in range(COLOURS):
        if fits_colour(state, scope, row, seat, colour):
            held = _to_part_with(state, row, seat, colour)
            total, most = total + held, max(most, held)
    is_mix = row.colour == Colours.MIX or row.colour == Colours.EACH or row.colour == Colours.SAME
    return total if is_mix else most


@rule
def _cards_at_stake(state: State, scope: Scope, row: Instruction, seat: int, chooser: int) -> int:
    """The cards that `row` could take from the hand of `seat`, as far as `chooser` can tell."""
    if row.kinds != ALL_KINDS and seat == chooser and row.chooser == Subject.SAME:
        return open_cards(state, scope, row, 1 << seat, NONE)
    is_passing = row.among == Among.EARLIER
    return top_frame(state).hand_sizes[seat] if is_passing else state.players[seat].hand.size


@rule
def _is_there(state: State, scope: Scope, row: Instruction, chooser: int, in_full: bool) -> bool:
    """Whether there is something for an effect to take. With `in_full`, `chooser` must have all."""
    if row.asks & (Question.HOARDER | Question.RESTRICTION):
        return open_cards(state, scope, row, seats_to_choose_from(state, scope, row), NONE) > 0
    seat = seat_of(state, scope, row.subject)
    if seat < 0:
        return True
    if row.flow == Flow.LOSS or row.flow == Flow.THEFT or row.flow == Flow.GIFT:
        held = _tokens_at_stake(state, scope, row, seat)
    elif row.asks & Question.HAND_CARD or row.kind == _DISCARD_AT_RANDOM:
        held = _cards_at_stake(state, scope, row, seat, chooser)
    else:
        return True
    is_due = in_full and seat == chooser and not row.up_to
    return held >= max(1, amount_of(state, scope, row, seat, held) if is_due else 1)


@rule
def _is_real(state: State, scope: Scope, choice: Instruction, option: int) -> bool:
    """Whether an option can be paid for, and does not begin by giving up what is not there."""
    rows, step = state.tables.instructions, option + 1
    if not may_trade(state, scope, step, rows[option].jump - 1):
        return False
    if rows[option].amount:
        return can_pay(state, scope, step, rows[option].amount)
    chooser, is_offer = seat_of(state, scope, choice.chooser), choice.slot != 0
    if rows[step].kind == _CANCEL and seat_of(state, scope, rows[step + 1].subject) == chooser:
        step += 1  # to what they do "instead"
    if rows[step].op != Op.EFFECT:
        return True
    is_there = _is_there(state, scope, rows[step], chooser, is_offer)
    needs_all = is_offer and seat_of(state, scope, rows[step].subject) == chooser
    while rows[step + 1].joined:
        step += 1
        is_too = _is_there(state, scope, rows[step], chooser, is_offer)
        is_there = is_there and is_too if needs_all else is_there or is_too
    return is_there


@rule
def _is_option_allowed(state: State, scope: Scope, choice: int, option: int) -> bool:
    row = state.tables.instructions[choice]
    is_no = row.slot and option == 1
    return 0 <= option < row.amount and (
        is_no or _is_real(state, scope, row, option_at(state, choice, option))
    )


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
        allowed = names_no_thing and _is_option_allowed(state, scope, prompt.step, answer.number)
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
