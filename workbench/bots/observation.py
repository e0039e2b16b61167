"""What a seat can see, as a fixed number of whole numbers, in any game.

The numbers are the seat, each fact that is one number, and then each zone's cards. A zone has a
count for each face, one more for each face and mark, and one for the cards that the seat has not
seen. Then comes each counter on cards, summed for each zone and face. A game with sealed moves
ends with who has sealed, and the seat's own sealed move.
"""

import itertools
from collections.abc import Callable
from typing import Annotated, Any

from workbench.engine.backend import calls
from workbench.engine.backend.compiling import rule
from workbench.engine.backend.primitives import number_at
from workbench.engine.model.moves import Move
from workbench.engine.model.records import Record, blank
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import MAX_CARD_COUNTERS, NONE, BaseState
from workbench.engine.ops.piles import has_seen, pile_number
from workbench.engine.ops.sealing import has_sealed
from workbench.engine.query.facts import Fact, facts_by_name
from workbench.engine.query.probes import Op, read
from workbench.errors import WorkbenchError

LARGEST = 2**15 - 1  # numbers are cut to this size, so an unlimited supply reads as this
MAX_FACTS = 1024

_MOVE_FIELDS = ("verb", "card", "option", "seat", "first", "second", "amount")


class ObservedFact(Record):
    """A fact's probe, and who may see its value. For other seats it is NONE."""

    op: int
    left: int
    right: int
    audience: int


class ObservationPlan(Record):
    """What `observe` needs to know of a set-up. It writes `size` numbers."""

    size: int
    mark_count: int
    counter_count: int
    counter_stride: int  # the bytes from one card's counters to the next one's
    counter_offsets: Annotated[list[int], MAX_CARD_COUNTERS]  # of the first card's
    fact_count: int
    facts: Annotated[list[ObservedFact], MAX_FACTS]


def observed_facts(setup: Setup) -> list[Fact]:
    """The facts of an observation, in its order."""

    def is_observed(fact: Fact) -> bool:
        if fact.place is None:
            return fact.step.op != Op.MOVE_COUNT
        zone = fact.place.zone
        return fact.type == "card" and zone.stack and zone.seen_by == "everyone"

    by_name = facts_by_name(setup)
    return [by_name[name] for name in by_name.names if is_observed(by_name[name])]


def feature_names(setup: Setup) -> tuple[str, ...]:
    """The name of each number of an observation."""
    faces, marks = [card.name for card in setup.cards], setup.game.marks
    columns = [*faces, *(f"{face} ({mark})" for mark in marks for face in faces), "?"]
    names = ["seat", *(fact.name for fact in observed_facts(setup))]
    names += (f"{place.name}: {column}" for place in setup.places for column in columns)
    counted = itertools.product(setup.card_counters, setup.places, faces)
    names += (f"{place.name}: {face} ({counter.name})" for counter, place, face in counted)
    if any(phase.sealed for phase in setup.game.phases):
        move = blank(Move)
        names += (f"{player} has sealed" for player in setup.names)
        names += (f"sealed: {field}" for field in _MOVE_FIELDS)
        names += (f"sealed: numbers[{index}]" for index in range(len(move.numbers)))
        names += (f"sealed: cards[{index}]" for index in range(len(move.cards)))
    return tuple(names)


def observation_plan(setup: Setup) -> ObservationPlan:
    """The plan that `observe` follows in any position of `setup`."""
    facts, plan = observed_facts(setup), blank(ObservationPlan)
    if len(facts) > MAX_FACTS:
        raise WorkbenchError(f"A seat can observe {MAX_FACTS:,} facts, not {len(facts):,}.")
    plan.size, plan.mark_count = len(feature_names(setup)), len(setup.game.marks)
    plan.fact_count, plan.counter_count = len(facts), len(setup.card_counters)
    for index, counter in enumerate(setup.card_counters):
        first, second = (counter.offset(blank(setup.game.layout), card) for card in (0, 1))
        plan.counter_offsets[index], plan.counter_stride = first, second - first
    for observed, fact in zip(plan.facts, facts, strict=False):
        observed.op, observed.left, observed.right = fact.step
        for seat in range(len(setup.names)):
            if fact.counter is None or fact.counter[0].is_seen(fact.counter[1], seat):
                observed.audience |= 1 << seat
    return plan


@rule
def _count_cards(state: BaseState, seat: int, marks: int, out: Any, start: int) -> int:
    """Count each zone's cards from `start` on, and return the index after the last zone."""
    faces = state.engine_tables.face_count
    width = faces * (1 + marks) + 1
    for number in range(state.pile_count):
        pile, row = pile_number(state, number), start + number * width
        for index in range(pile.size):
            if not has_seen(state, seat, pile.cards[index]):
                out[row + width - 1] += 1
                continue
            card = state.cards[pile.cards[index]]
            out[row + card.face] += 1
            for mark in range(marks if card.marks else 0):
                out[row + (1 + mark) * faces + card.face] += card.marks >> mark & 1
    return start + state.pile_count * width


@rule
def counter_on(state: BaseState, plan: ObservationPlan, which: int, card: int) -> int:
    """The value of one of `Setup.card_counters` on a card."""
    offset = plan.counter_offsets[which] + card * plan.counter_stride
    # A `Small` is the top quarter of the little-endian `int` that ends where it does.
    return number_at(state, offset - 6) >> 48


@rule
def _sum_counters(state: BaseState, plan: ObservationPlan, out: Any, row: int) -> int:
    """Add up the counters on cards from `row` on, and return the index after the last."""
    for which in range(plan.counter_count):
        for number in range(state.pile_count):
            pile = pile_number(state, number)
            for index in range(pile.size):
                card = pile.cards[index]
                at = row + state.cards[card].face
                out[at] = min(out[at] + counter_on(state, plan, which, card), LARGEST)
            row += state.engine_tables.face_count
    return row


@rule
def _write_move(move: Move, out: Any, at: int) -> None:
    fields = move.verb, move.card, move.option, move.seat, move.first, move.second, move.amount
    for index in range(len(fields)):
        out[at + index] = fields[index]
    at += len(fields)
    for index in range(len(move.numbers)):
        out[at + index] = move.numbers[index]
    at += len(move.numbers)
    for index in range(len(move.cards)):
        out[at + index] = move.cards[index]


@rule
def observe_with(
    state: BaseState,
    seat: int,
    plan: ObservationPlan,
    out: Any,
    measure: Callable[[BaseState, int, int], int],
) -> None:
    """Like `observe`, for an `out` that holds zeros. `measure` asks the game's rules."""
    out[0] = seat
    for index in range(plan.fact_count):
        fact = plan.facts[index]
        if not fact.audience >> seat & 1:
            value = NONE
        elif fact.op == Op.MEASURE:
            value = measure(state, fact.left, fact.right)
        else:
            value = read(state, fact.op, fact.left, fact.right)
        out[1 + index] = max(-LARGEST, min(value, LARGEST))
    at = _count_cards(state, seat, plan.mark_count, out, 1 + plan.fact_count)
    at = _sum_counters(state, plan, out, at)
    if state.engine_tables.sealed_phases:
        for other in range(state.seats):
            out[at + other] = int(has_sealed(state, other))
        if has_sealed(state, seat):
            _write_move(state.sealed_moves[seat], out, at + state.seats)


@rule
def observe(state: BaseState, seat: int, plan: ObservationPlan, out: Any) -> None:
    """Write what `seat` sees of an installed state into the first `plan.size` items of `out`."""
    for index in range(plan.size):
        out[index] = 0
    observe_with(state, seat, plan, out, calls.measure)
