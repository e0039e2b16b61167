"""Facts: one vocabulary for expectations, breakpoints, watch lists, charts and columns."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from numbers import Real
from typing import Any, Literal, NamedTuple

from workbench.engine.model.counters import YES_OR_NO, Counter
from workbench.engine.model.records import blank, field_offset
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import MAX_SEATS, NONE, UNLIMITED, BaseState
from workbench.engine.model.zones import Place
from workbench.engine.ops.results import seats_in
from workbench.engine.play.position import Position
from workbench.engine.query.probes import MAX_PROBES, Op, Probes, evaluate_with
from workbench.errors import WorkbenchError
from workbench.names import Names
from workbench.text import listing

UNSEEN = "?"


class Instruction(NamedTuple):
    """One probe: see `probes` for what `left` and `right` mean."""

    op: int
    left: int = 0
    right: int = 0


@dataclass(frozen=True)
class Fact:
    """A named quantity. Compiled code reads it as a number: a zone's size, a face, a seat, or an
    index into `words`. Unless it is `signed`, NONE stands for no value.
    """

    name: str
    type: Literal["number", "zone", "card", "player", "word"]
    step: Instruction
    words: tuple[str, ...] = ()
    place: Place | None = None
    signed: bool = False
    counter: tuple[Counter, int | None] | None = None  # with the seat that has it

    @property
    def is_yes_or_no(self) -> bool:
        return self.type == "word" and self.words == YES_OR_NO

    @property
    def is_optional_number(self) -> bool:
        """Whether it is a number that may have no value, such as an age."""
        return self.type == "number" and bool(self.counter) and not self.signed

    def decode(self, number: int) -> Any:
        """The value that a user sees for the number that compiled code read."""
        if number == NONE and not self.signed:
            return None
        if self.type in ("number", "zone"):
            return math.inf if number > UNLIMITED // 2 else int(number)
        if self.step.op == Op.WINNER and number > MAX_SEATS:
            return listing(self.words[seat] for seat in seats_in(number - MAX_SEATS))
        return self.words[number]


def value_in(position: Position, steps: Sequence[Instruction]) -> int:
    """The value of the last of `steps`, without compiling anything."""
    measures = position.setup.game.measures
    return evaluate_with(
        position.state,
        None,
        as_probes(steps),
        lambda state, which, seat: int(measures[which].function(state, seat)),
        lambda *_: len(position.codes()),
    )


def as_probes(steps: Sequence[Instruction]) -> Probes:
    """A fresh record of `steps` for `probes.evaluate`."""
    if len(steps) > MAX_PROBES:
        raise WorkbenchError(
            f"That asks for too much at once. Use at most {MAX_PROBES} facts and comparisons."
        )
    record = blank(Probes)
    record.count = len(steps)
    for probe, step in zip(record.items, steps, strict=False):
        probe.op, probe.left, probe.right = step
    return record


@lru_cache(maxsize=64)
def facts_by_name(setup: Setup) -> Names[Fact]:
    """Every fact of `setup`, by name."""
    return Names("fact", {fact.name: fact for fact in _facts(setup)})


def select(setup: Setup, names: str | Iterable[str]) -> list[Fact]:
    """The named facts. `*.pairs` stands for that fact of each player."""
    chosen = []
    several = isinstance(names, Iterable) and not isinstance(names, str)
    for name in map(str, names if several else [names]):
        each = [player + name[1:] for player in setup.names] if name.startswith("*.") else [name]
        chosen += [facts_by_name(setup)[one] for one in each]
    return chosen


def _field(state: BaseState, field: str) -> Instruction:
    return Instruction(Op.NUMBER, field_offset(state, state, field))


def counter_name(setup: Setup, counter: Counter, seat: int | None) -> str:
    prefix = counter.within if seat is None else setup.names[seat]
    return f"{prefix}.{counter.name}" if prefix else counter.name


def _facts(setup: Setup) -> Iterator[Fact]:
    game, state = setup.game, setup.empty_state()
    for name in ("turn", "to_move"):
        yield Fact(name, "player", _field(state, name), setup.names)
    yield Fact("winner", "player", Instruction(Op.WINNER), setup.names)
    yield Fact("phase", "word", _field(state, "phase"), tuple(p.name for p in game.phases))
    yield Fact("ending", "word", _field(state, "ending"), tuple(e.name for e in game.endings))
    yield Fact("round", "number", _field(state, "round"))
    yield Fact("moves", "number", Instruction(Op.MOVE_COUNT))
    faces = tuple(card.name for card in setup.cards)
    for place in setup.places:
        zone, top = place.zone, Instruction(Op.TOP, place.number)
        if zone.single:
            yield Fact(place.name, "card", top, faces, place)
        else:
            yield Fact(
                place.name, "zone", Instruction(Op.SIZE, place.number, zone.group), faces, place
            )
        if zone.stack and zone.seen_by == "everyone":
            yield Fact(f"{place.name}_top", "card", top, faces, place)
    for counter, seat in setup.counters:
        if counter.role != "internal":
            step = Instruction(Op.NUMBER, counter.offset(state, seat))
            name = counter_name(setup, counter, seat)
            signed = counter.default is not None and not counter.words
            kind: Literal["word", "number"] = "word" if counter.words else "number"
            yield Fact(name, kind, step, counter.words, None, signed, (counter, seat))
    for which, measure in enumerate(game.measures):
        for seat, player in enumerate(setup.names):
            step = Instruction(Op.MEASURE, which, seat)
            yield Fact(f"{player}.{measure.name}", "number", step, signed=True)


class ZoneCards(list[Any]):
    """A zone's card names, or its groups as tuples. It compares with a number by its size."""

    def _against(self, other: Any) -> Any:
        return len(self) if isinstance(other, Real) else list(self)

    def __eq__(self, other: object) -> bool:
        return bool(self._against(other) == other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __lt__(self, other: Any) -> bool:
        return bool(self._against(other) < other)

    def __le__(self, other: Any) -> bool:
        return bool(self._against(other) <= other)

    def __gt__(self, other: Any) -> bool:
        return bool(self._against(other) > other)

    def __ge__(self, other: Any) -> bool:
        return bool(self._against(other) >= other)


class UnknownFact(WorkbenchError, KeyError):
    __str__ = WorkbenchError.__str__


class Facts(Mapping[str, Any]):
    """The facts of a position, as the designer or as one seat sees them. Secrets are "?"."""

    def __init__(self, position: Position, seat: int | None = None, mid_move: bool = False) -> None:
        self._position, self._seat, self._mid_move = position, seat, mid_move
        self._by_name = facts_by_name(position.setup)

    def __getitem__(self, name: str) -> Any:
        try:
            fact = self._by_name[name]
        except WorkbenchError as error:
            raise UnknownFact(str(error)) from None
        if fact.place:
            return self._cards(fact, fact.place)
        if fact.counter and not self._position.shows(*fact.counter, self._seat):
            return UNSEEN
        if fact.step.op == Op.MOVE_COUNT and self._position.unknown:
            return 0 if self._position.ending else UNSEEN
        if fact.step.op == Op.MOVE_COUNT and self._seat not in (None, self._position.to_move):
            return None
        if fact.step.op == Op.MOVE_COUNT and self._mid_move:
            return 0
        return fact.decode(value_in(self._position, [fact.step]))

    def _cards(self, fact: Fact, place: Place) -> Any:
        names = [name or UNSEEN for name in self._position.card_names(place, self._seat)]
        if fact.type == "card":
            return names[0] if names else None
        size = place.zone.group
        groups = (tuple(names[start : start + size]) for start in range(0, len(names), size))
        return ZoneCards(names if size == 1 else groups)

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_name.names)

    def __len__(self) -> int:
        return len(self._by_name.names)

    def __repr__(self) -> str:
        return "\n".join(f"{name}: {value}" for name, value in self.items())
