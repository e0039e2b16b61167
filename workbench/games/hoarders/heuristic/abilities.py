"""What using an ability is worth to the mover. Open choices are taken at their best."""

from workbench.games.hoarders.chain.direct import direct_worth
from workbench.games.hoarders.chain.options import option_at
from workbench.games.hoarders.chain.prompts import fits_colour, pile_asked_for, seats_to_choose_from
from workbench.games.hoarders.chain.readiness import opening_scope
from workbench.games.hoarders.chain.steps import colour_for, named_face
from workbench.games.hoarders.effects.dispatch import effect_worth, new_aim
from workbench.games.hoarders.effects.worth import CARD, brings_needed, card_worth, own_tokens_worth
from workbench.games.hoarders.heuristic.standing import standing_worth
from workbench.games.hoarders.model.card_tables import Ability, Instruction
from workbench.games.hoarders.model.costs import can_pay
from workbench.games.hoarders.model.enums import COLOURS, Colours, Verb
from workbench.games.hoarders.model.instructions import Op, Question
from workbench.games.hoarders.model.queries import (
    first_of,
    goal_of,
    has_bit,
    kind_of,
    mover,
    printed,
)
from workbench.games.hoarders.model.scope import (
    Scope,
    candidates,
    holds,
    is_target,
    seat_of,
    shortfall,
    subjects,
    supposing,
)
from workbench.games.hoarders.model.state import State
from workbench.kit import NONE, UNLIMITED, Move, card_at, face_of, rule

_SOME = 3  # stands for a number that is not known yet


@rule
def _best_card_worth(state: State, scope: Scope, row: Instruction, move: Move, seat: int) -> int:
    """The worth of the best choice among the cards that lie face up."""
    pile, best = pile_asked_for(state, row.asks, seat), -UNLIMITED
    for index in range(pile.size):
        card = card_at(pile, index)
        face = face_of(state, card)
        if card != scope.card and has_bit(row.kinds, kind_of(state, face)):
            for option in range(printed(state, face).count if row.asks & Question.ABILITY else 1):
                aim = new_aim(
                    1 << seat, NONE, face, option, 1 if row.formula == NONE else pile.size
                )
                best = max(best, effect_worth(state, scope, row, move, aim))
    return best


@rule
def _open_colour_worth(state: State, scope: Scope, row: Instruction, move: Move, seats: int) -> int:
    """The worth of an effect on `seats`, in the colour that suits whoever chooses it."""
    seat = first_of(state, seats, 0)
    sign = 1 if seat_of(state, scope, row.chooser, seat) == state.to_move else -1
    is_fixed = row.colour < COLOURS or row.colour == Colours.EACH or row.colour == Colours.SAME
    is_unknown = row.colour == Colours.THAT and scope.colour == NONE
    best = -UNLIMITED
    for colour in range(1 if is_fixed else COLOURS):
        if is_fixed or is_unknown or fits_colour(state, scope, row, seat, colour):
            aim = new_aim(seats, row.colour if is_fixed else colour, NONE, 0, NONE)
            best = max(best, sign * effect_worth(state, scope, row, move, aim))
    return sign * best


@rule
def _open_effect_worth(state: State, scope: Scope, row: Instruction, move: Move) -> int:
    """The worth of an effect whose choices are yet to be made."""
    is_face_up = row.asks & (Question.IN_PLAY | Question.DISCARDED) != 0
    if not is_face_up and not (is_target(row.subject) and scope.target == NONE):
        seats = subjects(state, scope, row)
        return _open_colour_worth(state, scope, row, move, seats) if seats else 0
    seats = seats_to_choose_from(state, scope, row) if is_face_up else candidates(state, scope, row)
    best = -UNLIMITED
    for seat in range(state.seats):
        if has_bit(seats, seat) and is_face_up:
            best = max(best, _best_card_worth(state, scope, row, move, seat))
        elif has_bit(seats, seat):
            best = max(best, _open_colour_worth(state, scope, row, move, 1 << seat))
    return 0 if best == -UNLIMITED else best


@rule
def _lasting_worth(state: State, scope: Scope, row: Instruction) -> int:
    effect, seats, total = state.tables.standing[row.jump], subjects(state, scope, row), 0
    is_named = row.colour == Colours.THAT and scope.colour != NONE
    mask = 1 << scope.colour if is_named else effect.mask
    for seat in range(state.seats):
        total += standing_worth(state, effect, mask, seat) if has_bit(seats, seat) else 0
    return total


@rule
def _row_worth(state: State, scope: Scope, row: Instruction, move: Move) -> int:
    """`move` holds the choices that the row lets a move name, unless it is an answer."""
    named = 0 if move.verb == Verb.CHOOSE else row.named
    if row.op == Op.LASTING:
        worth = _lasting_worth(state, scope, row)
    elif row.op != Op.EFFECT or (row.payment and row.up_to):
        return 0
    elif named or not (row.asks or row.colour >= COLOURS or is_target(row.subject)):
        colour = colour_for(row, move, named, scope.colour)
        aim = new_aim(subjects(state, scope, row), colour, named_face(row, move), 0, NONE)
        worth = effect_worth(state, scope, row, move, aim)
    else:
        worth = _open_effect_worth(state, scope, row, move)
    return worth if scope.rolled or row.odds == 100 else worth * row.odds // 100


@rule
def _steps_on(state: State, scope: Scope, row: Instruction) -> int:
    """How far to go from `row`. Before a die is rolled, that is through all its outcomes."""
    if (row.op != Op.IF and row.op != Op.JUMP) or (row.by_chance and not scope.rolled):
        return 1
    if row.op == Op.IF and holds(state, scope, row.test):
        return 1
    return max(row.jump, 1)


@rule
def _simple_worth(state: State, scope: Scope, move: Move, first: int, end: int) -> int:
    """The worth of a run of instructions, if each choice in it takes the first option."""
    total = 0
    while first < end:
        row = state.tables.instructions[first]
        total += _row_worth(state, scope, row, move)
        first += _steps_on(state, scope, row)
    return total


@rule
def option_worth(state: State, scope: Scope, move: Move, choice: int, option: int) -> int:
    start = option_at(state, choice, option)
    return _simple_worth(state, scope, move, start, start + state.tables.instructions[start].jump)


@rule
def _choice_worth(state: State, scope: Scope, move: Move, choice: int) -> int:
    row, best = state.tables.instructions[choice], -UNLIMITED
    is_own = seat_of(state, scope, row.chooser) == state.to_move
    sign = 1 if is_own else -1
    for option in range(row.amount):
        start = option_at(state, choice, option)
        # What a rival can pay may depend on a hidden hand.
        if not is_own or can_pay(state, scope, start + 1, state.tables.instructions[start].amount):
            best = max(best, sign * option_worth(state, scope, move, choice, option))
    return 0 if best == -UNLIMITED else sign * best


@rule
def _loop_worth(state: State, scope: Scope, move: Move, loop: int) -> int:
    seats, total = subjects(state, scope, state.tables.instructions[loop]), 0
    end = loop + 1 + state.tables.instructions[loop + 1].jump
    for seat in range(state.seats):
        if has_bit(seats, seat):
            each = supposing(scope, scope.target, seat, scope.colour, scope.number)
            total += _simple_worth(state, each, move, loop + 2, end)
    return total


@rule
def steps_worth(state: State, scope: Scope, move: Move, first: int, end: int) -> int:
    """The worth of the instructions from `first` up to `end`."""
    total = 0
    while first < end:
        row = state.tables.instructions[first]
        if row.op == Op.CHOICE:
            total += _choice_worth(state, scope, move, first)
            first += row.jump
        elif row.op == Op.LOOP:
            total += _loop_worth(state, scope, move, first)
            first += 1 + state.tables.instructions[first + 1].jump
        else:
            total += _row_worth(state, scope, row, move)
            first += _steps_on(state, scope, row)
    return total


@rule
def _prepaid_worth(state: State, ability: Ability, move: Move) -> int:
    """The part of `cost_worth` that the move itself pays."""
    cost = 0
    for colour in range(COLOURS):
        if ability.pay[colour]:
            cost -= own_tokens_worth(state, colour, 0 - ability.pay[colour])
    for slot in range(ability.discards):
        cost += card_worth(state, move.cards[slot] - 1)
    if ability.removes_itself:
        # A Hoarder that brings needed tokens is given up only near the end.
        missing = shortfall(state, state.to_move, goal_of(state, state.to_move))
        cost += CARD * missing if brings_needed(state, move.card) else CARD
    return cost


@rule
def cost_worth(state: State, scope: Scope, ability: Ability, move: Move) -> int:
    """What the mover gives up for an ability, as a number that is 0 or more."""
    first, end = ability.first + ability.prepaid, ability.first + ability.costs
    return _prepaid_worth(state, ability, move) - _simple_worth(state, scope, move, first, end)


@rule
def _net_worth(state: State, ability: Ability, move: Move) -> int:
    scope = opening_scope(state, ability, move.card, move.seat)
    if scope.number == 0:
        scope = supposing(scope, scope.target, NONE, scope.colour, _SOME)
    total = steps_worth(
        state, scope, move, ability.first + ability.costs, ability.first + ability.count
    )
    return total - cost_worth(state, scope, ability, move) if total > 0 else total


@rule
def ability_worth(state: State, ability: Ability, move: Move) -> int:
    """The worth of the effects, less the cost if they are worth anything."""
    if ability.direct:
        total = direct_worth(state, ability, move)
        total -= _prepaid_worth(state, ability, move) if total > 0 and ability.costs else 0
    else:
        total = _net_worth(state, ability, move)
    spends_card = move.verb == Verb.PLAY and mover(state).hand.size <= state.rules.hand_limit
    return total - CARD * 3 // 4 if spends_card else total
