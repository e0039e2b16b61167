"""Which zones and numbers a learned bot reads in a set-up, and their keys.

Keys come from names, so that what was learned about a card holds in another deck, and what was
learned about a rival holds for any seat and any number of players.
"""

import hashlib
from typing import Annotated

from workbench.bots.learning.weights import KEYS
from workbench.bots.observation import MAX_FACTS, ObservationPlan, observation_plan, observed_facts
from workbench.engine.model.records import Medium, Record, blank
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import MAX_CARDS, MAX_PILES, MAX_SEATS
from workbench.engine.model.zones import Zone
from workbench.engine.query.facts import Fact
from workbench.engine.query.probes import Op

FACE_KEYS = 2 * MAX_CARDS  # later faces share the keys of earlier ones

_OPEN_STACK_DEPTH, _HIDDEN_STACK_DEPTH = 1, 4


class PlannedZone(Record):
    pile: int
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


class FeaturePlan(Record):
    """Zones and numbers are sorted by owner: each seat, and then the table as a further one."""

    zone_starts: Annotated[list[int], MAX_SEATS + 2]
    number_starts: Annotated[list[int], MAX_SEATS + 2]
    zones: Annotated[list[PlannedZone], MAX_PILES]
    numbers: Annotated[list[PlannedNumber], MAX_FACTS]
    face_keys: Annotated[list[Medium], FACE_KEYS]  # by face plus 1, so that NONE has one
    observation: ObservationPlan


def key_of(name: str) -> int:
    return int.from_bytes(hashlib.sha256(name.encode()).digest()[:4], "little") % KEYS


def feature_plan(setup: Setup) -> FeaturePlan:
    plan, seats = blank(FeaturePlan), len(setup.names)
    plan.observation = observation_plan(setup)
    for index, card in enumerate(setup.cards[: FACE_KEYS - 1], start=1):
        plan.face_keys[index] = key_of(f"card {card.name}")
    facts = list(zip(observed_facts(setup), plan.observation.facts, strict=False))
    zones, numbers = 0, 0
    for owner, seat in enumerate([*range(seats), None]):
        for place in (place for place in setup.places if place.seat == seat):
            _plan_zone(plan.zones[zones], place.number, place.zone)
            zones += 1
        for fact, observed in facts:
            if _is_read(fact) and _owner(fact) == seat:
                number = plan.numbers[numbers]
                number.op, number.left, number.right = fact.step
                name = fact.name.removeprefix("" if seat is None else setup.names[seat])
                number.key, number.audience = key_of(f"number {name}"), observed.audience
                number.is_amount = fact.type == "number"
                numbers += 1
        plan.zone_starts[owner + 1], plan.number_starts[owner + 1] = zones, numbers
    return plan


def _plan_zone(planned: PlannedZone, pile: int, zone: Zone) -> None:
    """Of a stack only the top is read, and of cards that lie in sets only their number."""
    planned.pile, planned.key = pile, key_of(f"zone {zone.name}")
    planned.is_stack, planned.has_size = zone.stack, not zone.single
    if zone.stack:
        planned.depth = _OPEN_STACK_DEPTH if zone.seen_by == "everyone" else _HIDDEN_STACK_DEPTH
    else:
        planned.depth = MAX_CARDS if zone.group == 1 else 0


def _is_read(fact: Fact) -> bool:
    return fact.type in ("number", "word") and fact.name != "ending"


def _owner(fact: Fact) -> int | None:
    if fact.counter:
        return fact.counter[1]
    return fact.step.right if fact.step.op == Op.MEASURE else None
