"""Numbering all that can be hidden: a slot for each card in each zone, and each counter's value."""

from dataclasses import dataclass
from typing import Annotated

from workbench.engine.model.records import Record, blank
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import MAX_CARDS, MAX_PILES, MAX_SEATS, MAX_SECRETS
from workbench.engine.query.facts import counter_name

MAX_VALUES = 32  # a counter with more values has several in each slot
MAX_COUNTERS = MAX_SECRETS * MAX_SEATS
MAX_SLOTS = MAX_PILES * MAX_CARDS + MAX_COUNTERS * MAX_VALUES


class FirstSlots(Record):
    """Where the slots of each hidden zone and secret counter begin."""

    piles: Annotated[list[int], MAX_PILES]
    counters: Annotated[list[int], MAX_COUNTERS]
    counter_offsets: Annotated[list[int], MAX_COUNTERS]  # within the state, which tells them apart


@dataclass(frozen=True)
class Slots:
    """Each seat's `per_seat` slots in turn, and then the shared ones."""

    first: FirstSlots
    names: tuple[tuple[str, str | int], ...]  # a zone and a card, or a counter and a number
    per_seat: int

    @classmethod
    def of(cls, setup: Setup) -> "Slots":
        first, names, ends = blank(FirstSlots), list[tuple[str, str | int]](), []
        secrets = [each for each in setup.counters if each[0].seen_by != "everyone"]
        state = setup.empty_state()
        for seat in (*range(len(setup.names)), None):
            for place in setup.places:
                if place.seat == seat and place.zone.seen_by != "everyone":
                    first.piles[place.number] = len(names)
                    names += ((place.name, card.name) for card in setup.cards)
            for number, (counter, holder) in enumerate(secrets):
                if holder == seat:
                    first.counters[number] = len(names)
                    first.counter_offsets[number] = counter.offset(state, seat)
                    name = counter_name(setup, counter, seat)
                    names += ((name, n) for n in range(min(len(counter.values), MAX_VALUES)))
            ends.append(len(names))
        return cls(first, tuple(names), ends[0])
