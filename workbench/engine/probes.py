"""Facts and conditions as data that compiled code can evaluate, so that asking compiles nothing."""

from typing import Annotated

from workbench.engine import machine
from workbench.engine.compiling import rule
from workbench.engine.moves import Moves
from workbench.engine.piles import copies, pile_number, top_face
from workbench.engine.primitives import number_at
from workbench.engine.records import Record
from workbench.engine.state import Common

MAX_PROBES = 256

# Probes that read the state, and what their two arguments are.
CONSTANT = 0  # the value
NUMBER = 1  # a byte offset into the state
SIZE = 2  # a pile, and the cards in one of its groups
TOP = 3  # a pile
COPIES = 4  # a pile, and a face
MEASURE = 5  # one of `Game.measures`, and a seat
MOVE_COUNT = 6
FIRED = 7  # a bit mask of event kinds
TOUCHED = 8  # a face
# Probes that combine two earlier probes, named by index.
ADD, SUBTRACT, EQUAL, UNEQUAL, LESS, AT_MOST, AND, OR, NOT = range(9, 18)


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
def _touched(state: Common, face: int) -> int:
    for card in range(state.card_count if state.fired else 0):
        if state.cards[card].face == face and state.cards[card].touched == state.decisions:
            return 1
    return 0


@rule
def read(state: Common, op: int, left: int, right: int) -> int:
    """The value of a probe that needs nothing but the state."""
    if op == NUMBER:
        return number_at(state, left)
    if op == SIZE:
        return pile_number(state, left).size // right
    if op == TOP:
        return top_face(state, pile_number(state, left))
    if op == COPIES:
        return copies(state, pile_number(state, left), right)
    if op == FIRED:
        return int(state.fired & left != 0)
    return _touched(state, left) if op == TOUCHED else left


@rule
def combine(op: int, left: int, right: int) -> int:
    if op == ADD:
        return left + right
    if op == SUBTRACT:
        return left - right
    if op in (EQUAL, UNEQUAL):
        return int((left == right) == (op == EQUAL))
    if op in (LESS, AT_MOST):
        return int(left < right or (op == AT_MOST and left == right))
    if op == AND:
        return int(left != 0 and right != 0)
    return int(left == 0) if op == NOT else int(left != 0 or right != 0)


@rule
def evaluate(state: Common, moves: Moves, probes: Probes) -> int:
    """Work out every probe of an installed state, and return the last. `moves` is scratch."""
    value = 0
    for index in range(probes.count):
        probe = probes.items[index]
        if probe.op >= ADD:
            value = combine(
                probe.op, probes.items[probe.left].value, probes.items[probe.right].value
            )
        elif probe.op == MEASURE:
            value = machine.measure(state, probe.left, probe.right)
        elif probe.op == MOVE_COUNT:
            value = machine.list_moves(state, moves) if state.ending < 0 else 0
        else:
            value = read(state, probe.op, probe.left, probe.right)
        probe.value = value
    return value
