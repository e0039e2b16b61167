"""Facts: one vocabulary for expectations, breakpoints, watch lists, charts and columns."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from workbench.engine import probes
from workbench.engine.game import Counter
from workbench.engine.position import Position
from workbench.engine.probes import MAX_PROBES, Probes
from workbench.engine.records import blank
from workbench.engine.setup import Place, Setup, offset_of
from workbench.engine.state import NONE, UNLIMITED, Common
from workbench.errors import WorkbenchError
from workbench.spelling import Names

UNSEEN = "?"


class Step(NamedTuple):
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
    step: Step
    words: tuple[str, ...] = ()
    place: Place | None = None
    signed: bool = False

    def decode(self, number: int) -> Any:
        """The value that a user sees for the number that compiled code read."""
        if number == NONE and not self.signed:
            return None
        if self.type in ("number", "zone"):
            return math.inf if number > UNLIMITED // 2 else int(number)
        return self.words[number]


def read_step(position: Position, step: Step) -> int:
    """Evaluate a probe that reads the state, without compiling anything."""
    if step.op == probes.MEASURE:
        return int(position.setup.game.measures[step.left].function(position.state, step.right))
    if step.op == probes.MOVE_COUNT:
        return len(position.codes())
    return probes.read(position.state, *step)


def as_probes(steps: Sequence[Step]) -> Probes:
    """A fresh record of `steps` for `probes.evaluate`."""
    if len(steps) > MAX_PROBES:
        raise WorkbenchError(f"At most {MAX_PROBES} facts and operations can be followed at once.")
    record = blank(Probes)
    record.count = len(steps)
    for probe, step in zip(record.items, steps, strict=False):
        probe.op, probe.left, probe.right = step
    return record


@lru_cache(maxsize=64)
def catalogue(setup: Setup) -> Names[Fact]:
    """Every fact of `setup`, by name."""
    return Names("fact", {fact.name: fact for fact in _facts(setup)})


def select(setup: Setup, names: str | Iterable[str]) -> list[Fact]:
    """The named facts. `*.pairs` stands for that fact of each player."""
    chosen = []
    several = isinstance(names, Iterable) and not isinstance(names, str)
    for name in map(str, names if several else [names]):
        each = [player + name[1:] for player in setup.names] if name.startswith("*.") else [name]
        chosen += [catalogue(setup)[one] for one in each]
    return chosen


def _field(state: Common, field: str, seat: int | None = None, index: int | None = None) -> Step:
    return Step(probes.NUMBER, offset_of(state, field, seat) + 8 * (index or 0))


def counter_name(setup: Setup, counter: Counter, seat: int | None) -> str:
    prefix = counter.within if seat is None else setup.names[seat]
    return f"{prefix}.{counter.name}" if prefix else counter.name


def _facts(setup: Setup) -> Iterator[Fact]:
    game, state = setup.game, setup.empty_state()
    for name in ("turn", "to_move", "winner"):
        yield Fact(name, "player", _field(state, name), setup.names)
    yield Fact("phase", "word", _field(state, "phase"), tuple(p.name for p in game.phases))
    yield Fact("ending", "word", _field(state, "ending"), tuple(e.name for e in game.endings))
    yield Fact("round", "number", _field(state, "round"))
    yield Fact("moves", "number", Step(probes.MOVE_COUNT))
    faces = tuple(card.name for card in setup.cards)
    for place in setup.places:
        zone, top = place.zone, Step(probes.TOP, place.number)
        if zone.single:
            yield Fact(place.name, "card", top, faces, place)
        else:
            yield Fact(
                place.name, "zone", Step(probes.SIZE, place.number, zone.group), faces, place
            )
        if zone.stack and zone.seen_by == "everyone":
            yield Fact(f"{place.name}_top", "card", top, faces, place)
    for counter, seat in setup.counters:
        if counter.role != "internal":
            step = _field(state, counter.field, seat, counter.index)
            name = counter_name(setup, counter, seat)
            signed = counter.default is not None and not counter.words
            yield Fact(
                name, "word" if counter.words else "number", step, counter.words, None, signed
            )
    for which, measure in enumerate(game.measures):
        for seat, player in enumerate(setup.names):
            step = Step(probes.MEASURE, which, seat)
            yield Fact(f"{player}.{measure.name}", "number", step, signed=True)


class ZoneCards(list[Any]):
    """A zone's card names, or its groups as tuples. It compares with a number by its size."""

    def _against(self, other: Any) -> Any:
        return len(self) if isinstance(other, int | float) else list(self)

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
    """The facts of a position, as the designer or as one seat sees them. Unseen cards are "?"."""

    def __init__(self, position: Position, seat: int | None = None, mid_move: bool = False) -> None:
        self._position, self._seat, self._mid_move = position, seat, mid_move
        self._catalogue = catalogue(position.setup)

    def __getitem__(self, name: str) -> Any:
        try:
            fact = self._catalogue[name]
        except WorkbenchError as error:
            raise UnknownFact(str(error)) from None
        if fact.place:
            return self._cards(fact, fact.place)
        if fact.step.op == probes.MOVE_COUNT and self._seat not in (None, self._position.to_move):
            return None
        if fact.step.op == probes.MOVE_COUNT and self._mid_move:
            return 0
        return fact.decode(read_step(self._position, fact.step))

    def _cards(self, fact: Fact, place: Place) -> Any:
        held = self._position.cards(place, self._seat)
        names = [card.card.name if card.card else UNSEEN for card in held]
        if fact.type == "card":
            return names[0] if names else None
        size = place.zone.group
        groups = (tuple(names[start : start + size]) for start in range(0, len(names), size))
        return ZoneCards(names if size == 1 else groups)

    def __iter__(self) -> Iterator[str]:
        return iter(self._catalogue.names)

    def __len__(self) -> int:
        return len(self._catalogue.names)

    def __repr__(self) -> str:
        return "\n".join(f"{name}: {value}" for name, value in self.items())
