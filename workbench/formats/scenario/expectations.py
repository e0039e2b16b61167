"""Facts that must hold: reading them, checking them and writing them."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from workbench.engine.model.setup import Setup
from workbench.engine.play.position import Position
from workbench.engine.query.facts import UNSEEN, Fact, Facts, facts_by_name, select
from workbench.errors import Problem
from workbench.formats.scenario.position_reader import read_winners
from workbench.formats.scenario.position_writer import written_winners
from workbench.formats.scenario.reader import Value
from workbench.formats.scenario.zone_reader import entries_of
from workbench.names import Names, whole_number
from workbench.text import fold, quote

_NO_LIMIT = "unlimited"
_LARGEST = 10**12


@dataclass(frozen=True)
class Expectation:
    """`value` is as a file writes it, with names in their proper spelling."""

    fact: str
    value: Any
    line: int | None = field(default=None, compare=False)


def read_expectations(setup: Setup, expect: Value) -> tuple[Expectation, ...]:
    found: dict[str, Expectation] = {}
    for name, value in expect.entries().items():
        with value.checking():
            fact = facts_by_name(setup)[name]
            if fact.name in found:
                value.report(f"The fact {fact.name} is given twice.")
            found[fact.name] = Expectation(fact.name, _read_value(setup, fact, value), value.line)
    return tuple(found.values())


def _read_value(setup: Setup, fact: Fact, value: Value) -> Any:
    if fact.type == "zone":
        if whole_number(value.raw) is not None:
            return value.number(0, _LARGEST)
        return [_read_cards(setup, entry) for entry in entries_of(setup, value)]
    if fact.name == "winner":
        return written_winners(setup, read_winners(setup, value))
    if value.is_null or value.raw == UNSEEN:
        return None if value.is_null else UNSEEN
    if fact.type == "number":
        endless = fold(str(value.raw)) in (_NO_LIMIT, "inf", ".inf")
        return _NO_LIMIT if endless else value.number(-_LARGEST, _LARGEST)
    if fact.type == "card":
        return _read_single(setup, value)
    words = Names("player" if fact.type == "player" else fact.name, {w: w for w in fact.words})
    return None if value.says_none(words) else words[value.raw]


def _read_single(setup: Setup, value: Value) -> str | int | None:
    """A zone of at most one card may also be compared with its size, or with a list."""
    if value.says_none(setup.face_of):
        return None
    if whole_number(value.raw) is not None and value.raw not in setup.face_of:
        return value.number(0, 1)
    if value.is_list and len(value.raw) <= 1:
        return setup.cards[setup.face_of[value.raw[0]]].name if value.raw else None
    return setup.cards[setup.face_of[value.raw]].name


def _read_cards(setup: Setup, entry: Value) -> Any:
    if entry.is_list:
        return [_read_cards(setup, card) for card in entry.items()]
    return UNSEEN if entry.raw == UNSEEN else setup.cards[entry.among(setup.face_of) or 0].name


def current_value(position: Position, name: str) -> Any:
    """A fact as a file writes it."""
    if name == "winner":
        return written_winners(position.setup, position.winners)
    value = Facts(position)[name]
    if isinstance(value, list):
        return [list(entry) if isinstance(entry, tuple) else entry for entry in value]
    return _NO_LIMIT if value == math.inf else value


def expectations_of(position: Position, names: Iterable[str]) -> tuple[Expectation, ...]:
    """The named facts, expected to be what they are now."""
    facts = select(position.setup, names)
    return tuple(Expectation(fact.name, current_value(position, fact.name)) for fact in facts)


def failures(position: Position, expectations: Iterable[Expectation]) -> Iterator[Problem]:
    for expected in expectations:
        fact = facts_by_name(position.setup)[expected.fact]
        found = current_value(position, fact.name)
        if fact.place and isinstance(expected.value, int):
            found = len(found) if fact.type == "zone" else int(found is not None)
        in_order = fact.place is None or fact.place.zone.stack
        if (found != expected.value) if in_order else (_sorted(found) != _sorted(expected.value)):
            message = f"{fact.name} should be {_shown(expected.value)}, but is {_shown(found)}."
            yield Problem(message, expected.line)


def _sorted(value: Any) -> Any:
    return sorted(map(_sorted, value), key=str) if isinstance(value, list) else value


def _shown(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_shown, value))}]"
    return "null" if value is None else quote(value) if value == "null" else str(value)


def as_mapping(expectations: Iterable[Expectation]) -> Mapping[str, Any]:
    return {expected.fact: expected.value for expected in expectations}
