"""Which zones and numbers a learned bot reads in a set-up, and their keys.

Keys come from names, so that what was learned about a card holds in another deck, and what was
learned about a rival holds for any seat and any number of players.
"""

import hashlib
import itertools
from collections.abc import Iterator, Sequence
from typing import Annotated

from workbench.bots.learning.weights import KEYS
from workbench.bots.observation import MAX_FACTS, ObservationPlan, observation_plan, observed_facts
from workbench.engine.model.cards import Card
from workbench.engine.model.records import Medium, Record, Small, blank
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import MAX_CARDS, MAX_PILES, MAX_SEATS
from workbench.engine.model.zones import Zone
from workbench.engine.query.facts import Fact
from workbench.engine.query.probes import Op

FACE_KEYS = 2 * MAX_CARDS  # later faces share the keys of earlier ones
MAX_TRAITS, TRAIT_STRIDE = 3, 4  # the stride is a power of 2
MAX_VALUES = 32  # of all traits together

_OPEN_STACK_DEPTH, _HIDDEN_STACK_DEPTH = 1, 4


class PlannedZone(Record):
    offset: int  # of its pile, within the state
    key: int
    depth: int  # how many cards, from the top, are read
    is_stack: bool
    has_size: bool  # its size tells more than its cards do


class PlannedNumber(Record):
    op: int
    left: int
    right: int
    audience: int
    key: int
    is_amount: bool  # or else it stands for a word


class PlannedTraits(Record):
    """Ways in which cards are alike, such as rank and suit. Each value of each has a number."""

    values: Annotated[list[Small], FACE_KEYS * TRAIT_STRIDE]  # by face plus 1, and then by trait
    count: int
    keys: Annotated[list[int], MAX_TRAITS]
    value_keys: Annotated[list[int], MAX_VALUES]


class FeaturePlan(Record):
    """Zones and numbers are sorted by owner: each seat, and then the table as a further one."""

    zone_starts: Annotated[list[int], MAX_SEATS + 2]
    number_starts: Annotated[list[int], MAX_SEATS + 2]
    zones: Annotated[list[PlannedZone], MAX_PILES]
    numbers: Annotated[list[PlannedNumber], MAX_FACTS]
    face_keys: Annotated[list[Medium], FACE_KEYS]  # by face plus 1, so that NONE has one
    traits: PlannedTraits
    observation: ObservationPlan


def key_of(name: str) -> int:
    return int.from_bytes(hashlib.sha256(name.encode()).digest()[:4], "little") % KEYS


def feature_plan(setup: Setup) -> FeaturePlan:
    plan, cards = blank(FeaturePlan), setup.cards[: FACE_KEYS - 1]
    plan.observation = observation_plan(setup)
    plan.face_keys[1 : len(cards) + 1] = [key_of(f"card {card.name}") for card in cards]
    _plan_traits(plan.traits, cards)
    zones = numbers = 0
    offsets = setup.empty_state().pile_offsets
    for owner, seat in enumerate([*range(len(setup.names)), None]):
        for place in (place for place in setup.places if place.seat == seat):
            _plan_zone(plan.zones[zones], offsets[place.number], place.zone)
            zones += 1
        for number in itertools.islice(
            _numbers(setup, plan.observation, seat), MAX_FACTS - numbers
        ):
            plan.numbers[numbers] = number
            numbers += 1
        plan.zone_starts[owner + 1], plan.number_starts[owner + 1] = zones, numbers
    return plan


def _traits(cards: Sequence[Card]) -> dict[str, list[object]]:
    """Each card's rank, suits and column values, but none that merely repeats another."""
    columns = dict.fromkeys(name for card in cards for name in card.values)
    found: dict[str, list[object]] = {
        "rank": [card.rank for card in cards],
        "suits": [card.suits for card in cards],
        **{f"column {name}": [card.values.get(name) for card in cards] for name in columns},
    }
    by_kinds: dict[tuple[int, ...], str] = {}
    for name, values in found.items():
        if len(set(values)) > 1:
            by_kinds.setdefault(tuple(map(values.index, values)), name)
    return {name: found[name] for name in by_kinds.values()}


def _plan_traits(planned: PlannedTraits, cards: Sequence[Card]) -> None:
    """Plan as many as there is room for."""
    first = 0
    for name, values in _traits(cards).items():
        numbers = {value: number for number, value in enumerate(dict.fromkeys(values), start=first)}
        if first + len(numbers) > MAX_VALUES or planned.count == MAX_TRAITS:
            continue
        for value, number in numbers.items():
            planned.value_keys[number] = key_of(f"{name} {value}")
        for index, value in enumerate(values, start=1):
            planned.values[index * TRAIT_STRIDE + planned.count] = numbers[value]
        planned.keys[planned.count] = key_of(f"trait {name}")
        planned.count, first = planned.count + 1, first + len(numbers)


def _plan_zone(planned: PlannedZone, offset: int, zone: Zone) -> None:
    """Of a stack only the top is read, and of cards that lie in sets only their number."""
    planned.offset, planned.key = offset, key_of(f"zone {zone.name}")
    planned.is_stack, planned.has_size = zone.stack, not zone.single
    if zone.stack:
        planned.depth = _OPEN_STACK_DEPTH if zone.seen_by == "everyone" else _HIDDEN_STACK_DEPTH
    else:
        planned.depth = MAX_CARDS if zone.group == 1 else 0


def _numbers(setup: Setup, seen: ObservationPlan, seat: int | None) -> Iterator[PlannedNumber]:
    """A seat's or the table's facts, and then its internal counters, which only the critic sees."""
    for fact, observed in zip(observed_facts(setup), seen.facts, strict=False):
        if fact.type in ("number", "word") and fact.name != "ending" and _owner(fact) == seat:
            number = blank(PlannedNumber)
            name = fact.name.removeprefix("" if seat is None else setup.names[seat])
            number.op, number.left, number.right = fact.step
            number.key, number.audience = key_of(f"number {name}"), observed.audience
            number.is_amount = fact.type == "number"
            yield number
    for counter, holder in setup.counters:
        if counter.role == "internal" and holder == seat:
            number = blank(PlannedNumber)
            number.op, number.left = Op.NUMBER, counter.offset(setup.empty_state(), holder)
            number.key = key_of(f"internal {counter.name}")
            yield number


def _owner(fact: Fact) -> int | None:
    if fact.counter:
        return fact.counter[1]
    return fact.step.right if fact.step.op == Op.MEASURE else None
