"""What the words of an ability refer to: its players, counts, conditions and amounts."""

from typing import NamedTuple

from workbench.games.hoarders.model.card_counters import on_card
from workbench.games.hoarders.model.card_tables import Condition, Instruction
from workbench.games.hoarders.model.chain import Frame, Happening
from workbench.games.hoarders.model.enums import (
    COLOURS,
    GOAL_COUNTS,
    Colour,
    Count,
    Modifier,
    Subject,
)
from workbench.games.hoarders.model.instructions import Payment, Test
from workbench.games.hoarders.model.queries import has_bit, index_in, printed, tokens_of, top_frame
from workbench.games.hoarders.model.standing import standing
from workbench.games.hoarders.model.state import State
from workbench.kit import NONE, UNLIMITED, left_of, rule

MAX_AMOUNT = 99_999
_MIDDLING_ROLL = 3  # for `greedy`, which asks before the die is rolled
_OUT_OF_REACH = 999  # the shortfall for a manual Goal, which is never met by itself (H26)


class Scope(NamedTuple):
    """What an ability remembers. Unlike a frame, it can be made for one that has not begun."""

    actor: int
    card: int
    target: int
    owner: int
    each: int
    causer: int
    affected: int
    colour: int
    number: int
    rolled: int
    done: int


@rule
def new_scope(
    actor: int,
    card: int = NONE,
    target: int = NONE,
    owner: int = NONE,
    each: int = NONE,
    causer: int = NONE,
    affected: int = NONE,
    colour: int = NONE,
    number: int = 0,
    rolled: int = 0,
    done: int = 1,
) -> Scope:
    """Compiled, this gives every scope the same type, whatever the widths of the numbers."""
    return Scope(actor, card, target, owner, each, causer, affected, colour, number, rolled, done)


@rule
def scope_of(frame: Frame) -> Scope:
    return new_scope(
        frame.actor,
        frame.card,
        frame.target,
        frame.owner,
        frame.each,
        frame.cause.by,
        frame.cause.on,
        frame.colour,
        frame.number,
        frame.rolled,
        1 if frame.done else 0,
    )


@rule
def colour_of(cause: Happening) -> int:
    """The first colour among the tokens of a happening, or NONE."""
    for colour in range(COLOURS):
        if cause.tokens[colour]:
            return colour
    return NONE


@rule
def scope_for(cause: Happening, colours: int, actor: int, card: int, target: int) -> Scope:
    """The scope with which an ability that waits for `colours` would begin in answer to `cause`."""
    first, amount = NONE, cause.amount
    for colour in range(COLOURS):
        if not has_bit(colours, colour):
            amount -= cause.tokens[colour]
        elif cause.tokens[colour] and first == NONE:
            first = colour
    return new_scope(actor, card, target, target, NONE, cause.by, cause.on, first, amount)


@rule
def supposing(scope: Scope, target: int, each: int, colour: int, number: int) -> Scope:
    return new_scope(
        scope.actor,
        scope.card,
        target,
        scope.owner,
        each,
        scope.causer,
        scope.affected,
        colour,
        number,
        scope.rolled,
        scope.done,
    )


@rule
def is_target(subject: int) -> bool:
    return subject == Subject.TARGET or subject == Subject.ANY_TARGET


@rule
def _other_seat(state: State, scope: Scope, subject: int, same: int) -> int:
    if subject == Subject.LEFT:
        return left_of(state, scope.actor)
    if subject == Subject.RIGHT:
        return (scope.actor + state.seats - 1) % state.seats
    if subject == Subject.TURN_PLAYER:
        return state.turn
    if subject == Subject.CAUSER:
        return scope.causer
    if subject == Subject.AFFECTED:
        return scope.affected
    if subject == Subject.OWNER:
        return scope.owner
    if subject == Subject.PLAYED_BY:
        seat = NONE if scope.card == NONE else state.on_cards[scope.card].played_by - 1
        return seat if seat < state.seats else NONE
    if subject == Subject.EACH:
        return scope.each
    return same if subject == Subject.SAME else NONE


@rule
def seat_of(state: State, scope: Scope, subject: int, same: int = NONE) -> int:
    """The one player that `subject` means. It is below 0 if there is none."""
    if subject == Subject.YOU:
        return scope.actor
    return scope.target if is_target(subject) else _other_seat(state, scope, subject, same)


@rule
def receiver_of(state: State, scope: Scope, row: Instruction, giver: int) -> int:
    if row.to == Subject.LEFT:
        return left_of(state, giver)
    if row.to == Subject.RIGHT:
        return (giver + state.seats - 1) % state.seats
    return seat_of(state, scope, row.to)


@rule
def _things_of(state: State, seat: int, what: int) -> int:
    player, total = state.players[seat], 0
    if what < GOAL_COUNTS:
        return tokens_of(player, what)
    if what == Count.OWN_HOARDERS:
        return player.hoarders.size
    if what == Count.CARDS_IN_HAND:
        return player.hand.size
    if what == Count.OTHER_PLAYERS:
        return state.seats - 1
    if what == Count.SMALLEST_PILE:
        tokens = player.tokens
        return min(tokens[Colour.YELLOW], tokens[Colour.BLUE], tokens[Colour.RED])
    if what == Count.RESTRICTIONS:
        return player.restriction.size
    if what == Count.GAINED:
        return player.gained
    for owner in range(state.seats):
        player = state.players[owner]
        total += player.hoarders.size if what == Count.ALL_HOARDERS else player.restriction.size
    return total


@rule
def _tokens_on(state: State, card: int) -> int:
    """H36: an ability whose card has left play still counts the tokens that were on it."""
    total, is_resolving = 0, state.chain.depth > 0 and top_frame(state).card == card
    for colour in range(COLOURS):
        total += on_card(state, card, colour)
        total += top_frame(state).kept[colour] if is_resolving else 0
    return total


@rule
def count_for(state: State, scope: Scope, seat: int, what: int) -> int:
    """A `Count` of `seat`'s, or their tokens of a `Colour`."""
    if what == Count.THAT_MANY:
        return scope.number
    if what == Count.ROLLED:
        return scope.rolled or _MIDDLING_ROLL
    if what == Count.DONE:
        return scope.done
    if seat < 0:
        return 0
    if what == Count.ON_THIS_CARD:
        return _tokens_on(state, scope.card)
    if what == Count.OTHER_HOARDERS or what == Count.HOARDERS_WITH_THIS:
        hoarders = state.players[seat].hoarders
        others = hoarders.size - (index_in(hoarders, scope.card) != NONE)
        return others + (what == Count.HOARDERS_WITH_THIS)
    if what == Count.NEIGHBOUR:
        return int(seat == left_of(state, scope.actor) or scope.actor == left_of(state, seat))
    if what == Count.THAT_COLOUR:
        return 0 if scope.colour == NONE else _things_of(state, seat, scope.colour)
    return _things_of(state, seat, what)


@rule
def _missing(state: State, scope: Scope, condition: Condition, seat: int, rivals: int) -> int:
    """How far `seat` is from meeting a condition. MOST and FEWEST compare it with `rivals`.

    "More than anyone else" compares it with everybody.
    """
    own = count_for(state, scope, seat, condition.count)
    if condition.test == Test.RANGE:
        excess = 0 if condition.most == NONE else own - condition.most
        return max(0, condition.least - own, excess)
    missing = 0
    for other in range(state.seats):
        is_rival = other != seat and (condition.alone or has_bit(rivals, other))
        if other == scope.actor if condition.than_you else is_rival:
            lead = count_for(state, scope, other, condition.count) - own
            lead = lead if condition.test == Test.MOST else -lead
            missing = max(missing, lead + (1 if condition.alone else 0))
    return missing


@rule
def distance(state: State, scope: Scope, test: int) -> int:
    """How far the conditions that begin at `test` are from holding, in the nearest group."""
    nearest, missing = UNLIMITED, 0
    while True:
        condition = state.tables.conditions[test]
        seat = seat_of(state, scope, condition.of)
        missing += 1 if seat < 0 else _missing(state, scope, condition, seat, -1)
        if condition.ends_group:
            nearest, missing = min(nearest, missing), 0
        if condition.is_last:
            return nearest
        test += 1


@rule
def holds(state: State, scope: Scope, test: int) -> bool:
    return test == NONE or distance(state, scope, test) == 0


@rule
def shortfall(state: State, seat: int, goal: int) -> int:
    """How far `seat` is from the Goal whose face is `goal`, in tokens or cards."""
    face, missing = printed(state, goal), 0
    if face.manual:
        return _OUT_OF_REACH
    if face.goal != NONE:
        return distance(state, new_scope(seat), face.goal)
    for what in range(GOAL_COUNTS):
        if face.needs[what]:
            missing += max(0, face.needs[what] - tokens_of(state.players[seat], what))
    return missing


@rule
def _meeting(state: State, scope: Scope, test: int, seats: int) -> int:
    meeting = 0
    for seat in range(state.seats):
        if has_bit(seats, seat):
            is_met = _missing(state, scope, state.tables.conditions[test], seat, seats) == 0
            meeting |= (1 if is_met else 0) << seat
    return meeting


@rule
def candidates(state: State, scope: Scope, row: Instruction) -> int:
    """The seats that could be the target of `row`, as a bit mask."""
    seats = (1 << state.seats) - 1
    if row.subject == Subject.TARGET or row.subject == Subject.OTHERS:
        seats &= ~(1 << scope.actor)
    return seats if row.test == NONE else _meeting(state, scope, row.test, seats)


@rule
def subjects(state: State, scope: Scope, row: Instruction) -> int:
    """The seats on which `row` acts, as a bit mask."""
    if row.subject == Subject.OTHERS or row.subject == Subject.EVERYBODY:
        return candidates(state, scope, row)
    seat = seat_of(state, scope, row.subject)
    if seat < 0:
        return 0
    return 1 << seat if row.test == NONE else 1 << seat & candidates(state, scope, row)


@rule
def _changed_cost(state: State, scope: Scope, row: Instruction) -> int:
    """H34: a discount comes off the earliest tokens of a cost, and a surcharge is any mix."""
    change = standing(state, scope.actor, Modifier.COST_CHANGE, row.kinds).total
    if row.payment == Payment.SURCHARGE:
        return max(0, change)
    return max(0, row.amount - max(0, -change - row.jump))


@rule
def _worked_out(state: State, scope: Scope, row: Instruction, seat: int, held: int) -> int:
    if row.formula == NONE:
        return _changed_cost(state, scope, row)
    formula = state.tables.formulas[row.formula]
    if formula.per == NONE:
        count = 1
    elif formula.per == Count.HELD:
        count = held
    else:
        count = count_for(state, scope, seat_of(state, scope, formula.of, seat), formula.per)
    count = (count + (formula.every - 1 if formula.round_up else 0)) // formula.every
    most = MAX_AMOUNT if formula.most == NONE else formula.most
    return max(0, min(row.amount * count + formula.plus, most))


@rule
def amount_of(state: State, scope: Scope, row: Instruction, seat: int, held: int) -> int:
    """The amount of `row` for its subject `seat`, of whose tokens or cards it could move `held`."""
    if row.formula == NONE and row.payment < Payment.CHANGEABLE:
        return row.amount
    return _worked_out(state, scope, row, seat, held)


@rule
def depends_on_subject(state: State, row: Instruction) -> bool:
    if row.formula == NONE:
        return False
    formula = state.tables.formulas[row.formula]
    return formula.per == Count.HELD or formula.of == Subject.SAME
