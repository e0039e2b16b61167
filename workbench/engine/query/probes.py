"""Facts and conditions as data that compiled code can evaluate, so that asking compiles nothing."""

from collections.abc import Callable
from enum import auto
from typing import Annotated, Any

from workbench.engine.backend import calls
from workbench.engine.backend.compiling import rule
from workbench.engine.backend.primitives import number_at
from workbench.engine.model.moves import Moves
from workbench.engine.model.records import Enum, Record
from workbench.engine.model.state import MAX_SEATS, BaseState
from workbench.engine.ops.events import any_fired
from workbench.engine.ops.piles import copies, pile_number, top_face

MAX_PROBES = 256


class Op(Enum):
    """What a probe does. Those from `ADD` on combine two earlier probes, named by index."""

    CONSTANT = auto()  # takes the value
    NUMBER = auto()  # a byte offset into the state
    SIZE = auto()  # a pile, and the cards in one of its groups
    TOP = auto()  # a pile
    COPIES = auto()  # a pile, and a face
    MEASURE = auto()  # one of `Game.measures`, and a seat
    MOVE_COUNT = auto()
    FIRED = auto()  # a bit mask of event kinds, and its index in `BaseState.fired`
    TOUCHED = auto()  # a face
    WINNER = auto()  # gives a seat, NONE, or for a shared win MAX_SEATS plus the set of seats
    ADD = auto()
    SUBTRACT = auto()
    EQUAL = auto()
    UNEQUAL = auto()
    LESS = auto()
    AT_MOST = auto()
    AND = auto()
    OR = auto()
    NOT = auto()
    INCLUDES = auto()  # whether a `WINNER` is, or includes, a seat


class Probe(Record):
    op: int
    left: int
    right: int
    value: int  # the result


class Probes(Record):
    """Probes in the order of evaluation. Each thread needs its own copy."""

    count: int
    items: Annotated[list[Probe], MAX_PROBES]


@rule
def _touched(state: BaseState, face: int) -> int:
    for card in range(state.card_count if any_fired(state) else 0):
        # In this order, so that exact counting need not decide the face of a card that lay still.
        if state.cards[card].touched == state.decisions and state.cards[card].face == face:
            return 1
    return 0


@rule
def read(state: BaseState, op: int, left: int, right: int) -> int:
    """The value of a probe that needs nothing but the state."""
    if op == Op.NUMBER:
        return number_at(state, left)
    if op == Op.SIZE:
        return pile_number(state, left).size // right
    if op == Op.TOP:
        return top_face(state, pile_number(state, left))
    if op == Op.COPIES:
        return copies(state, pile_number(state, left), right)
    if op == Op.FIRED:
        return int(state.fired[right] & left != 0)
    if op == Op.WINNER:
        return MAX_SEATS + state.joint_winners if state.joint_winners else state.winner
    return _touched(state, left) if op == Op.TOUCHED else left


@rule
def _combine(op: int, left: int, right: int) -> int:
    if op == Op.ADD:
        return left + right
    if op == Op.SUBTRACT:
        return left - right
    if op in (Op.EQUAL, Op.UNEQUAL):
        return int((left == right) == (op == Op.EQUAL))
    if op in (Op.LESS, Op.AT_MOST):
        return int(left < right or (op == Op.AT_MOST and left == right))
    if op == Op.INCLUDES:
        is_shared = left > MAX_SEATS and 0 <= right < MAX_SEATS
        return (left - MAX_SEATS) >> right & 1 if is_shared else int(left == right)
    if op == Op.AND:
        return int(left != 0 and right != 0)
    return int(left == 0) if op == Op.NOT else int(left != 0 or right != 0)


@rule
def evaluate_with(
    state: BaseState,
    moves: Any,
    probes: Probes,
    measure: Callable[[BaseState, int, int], int],
    count_moves: Callable[[BaseState, Any], int],
) -> int:
    """Work out every probe, and return the last. The two functions ask the game's rules."""
    value = 0
    for index in range(probes.count):
        probe = probes.items[index]
        if probe.op >= Op.ADD:
            left, right = probes.items[probe.left], probes.items[probe.right]
            value = _combine(probe.op, left.value, right.value)
        elif probe.op == Op.MEASURE:
            value = measure(state, probe.left, probe.right)
        elif probe.op == Op.MOVE_COUNT:
            value = count_moves(state, moves) if state.ending < 0 else 0
        else:
            value = read(state, probe.op, probe.left, probe.right)
        probe.value = value
    return value


@rule
def evaluate(state: BaseState, moves: Moves, probes: Probes) -> int:
    """Like `evaluate_with`, for an installed state. `moves` is scratch space."""
    return evaluate_with(state, moves, probes, calls.measure, calls.list_legal)
