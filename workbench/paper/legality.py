"""Whether a move could have been legal, for any unknown cards at all, and which ones it needs."""

import contextlib
import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from workbench.engine.model.records import to_bytes
from workbench.engine.model.setup import Setup
from workbench.engine.model.zones import Place
from workbench.engine.play.position import Position, Reason, ambiguity, reasons_against, spelled
from workbench.errors import MoveError, UnreadableMove, WorkbenchError
from workbench.paper.guessing import Guesser, GuessSweep
from workbench.paper.trials import PossibleMove
from workbench.paper.world import Impossible, Placement, World
from workbench.text import fold, quote

_MOST_PLACINGS = 64
_BLIND_TRIES, _AIMED_TRIES = 4, 32


@dataclass(frozen=True)
class MoveReading:
    """A move that a text could mean, the unknown cards that it takes, and what stands against it.

    It is `certain` if the reasons hold whatever the other unknown things are.
    """

    code: bytes
    placements: tuple[Placement, ...]
    reasons: tuple[Reason, ...]
    certain: bool


def faces_in(setup: Setup, text: str) -> list[int]:
    """The face of each card's name in `text`."""
    names = "|".join(map(re.escape, setup.face_of.spellings()))
    return [setup.face_of[name] for name in re.findall(rf"(?<!\w)(?:{names})(?!\w)", fold(text))]


class MoveChecker:
    """Judges one text in one position."""

    def __init__(self, world: World, text: str) -> None:
        self.world, self._text = world, text
        self._spoken = Counter(faces_in(world.setup, text))
        self._unreadable: WorkbenchError | None = None

    @property
    def spoken(self) -> frozenset[int]:
        return frozenset(self._spoken)

    def readings(self) -> list[MoveReading]:
        """The one legal reading, or else the illegal ones, from the nearest to being legal."""
        distinct: dict[tuple[Reason, ...], MoveReading] = {}
        for reading in self._placings():
            if not reading.reasons:
                return [self._in_written_order(reading)]
            distinct.setdefault(reading.reasons, reading)
        if not distinct:
            cause = self._unreadable or "The cards that it names are elsewhere."
            raise UnreadableMove(f"Cannot read {quote(self._text)}. {cause}")
        settled = [set(reading.reasons) for reading in distinct.values() if reading.certain]
        found = []
        for reading in reversed(distinct.values()):
            is_hopeless = any(reasons <= set(reading.reasons) for reasons in settled)
            found.append(reading if is_hopeless else self._at_its_best(reading))
            if not found[-1].reasons:
                return found[-1:]
        return sorted(found, key=lambda reading: len(reading.reasons))

    def candidate(self, reading: MoveReading) -> PossibleMove:
        """The reading with its move spelt out. The world is left with its cards in place."""
        world = self.world
        world.reset(Guesser(), self._spoken)
        world.place(reading.placements)
        return PossibleMove(spelled(world.setup, world.state, reading.code), reading.placements)

    def _in_written_order(self, reading: MoveReading) -> MoveReading:
        """Where a game takes two cards in either order, the text's order says which lay where."""
        if len({place for place, _ in reading.placements}) < 2:
            return reading
        setup = self.world.setup
        places, faces = zip(*reading.placements, strict=True)
        for order in itertools.islice(itertools.permutations(faces), _MOST_PLACINGS):
            other = self._check(tuple(zip(places, order, strict=True)), Guesser())
            if other is None or other.reasons:
                continue
            if faces_in(setup, self.candidate(other).move) == faces_in(setup, self._text):
                return other
        return reading

    def _placings(self) -> Iterator[MoveReading]:
        """Try the named cards in the zones where the rules look for them, as few as will do."""
        waiting: list[tuple[Placement, ...]] = [()]
        for placements in itertools.islice(waiting, _MOST_PLACINGS):
            if reading := self._check(placements, Guesser()):
                yield reading
            spare = self._spoken - Counter(face for _, face in placements)
            for placement in itertools.product(self.world.cards_read, spare):
                more = tuple(sorted((*placements, placement), key=_in_order))
                waiting += [] if more in waiting else [more]

    def _at_its_best(self, reading: MoveReading) -> MoveReading:
        """The reading under those other unknown cards and counters that hinder it least."""
        for guesser in self._guessers(reading.placements):
            other = self._check(reading.placements, guesser)
            if other and len(other.reasons) < len(reading.reasons):
                reading = other
            if not reading.reasons:
                break
        return reading

    def _guessers(self, placements: Sequence[Placement]) -> Iterator[Guesser]:
        yield from itertools.islice(GuessSweep(_BLIND_TRIES), _BLIND_TRIES)
        # Chance seldom deals a whole hand that cannot follow suit, so find the faces that would.
        faces = {self.world.cards[card].face for card in self.world.unknown} - self.spoken
        readings = {face: self._check(placements, Guesser(), face) for face in sorted(faces)}
        counts = {face: len(reading.reasons) for face, reading in readings.items() if reading}
        harmless = {face for face, count in counts.items() if count == min(counts.values())}
        yield from itertools.islice(GuessSweep(_BLIND_TRIES, preferred=harmless), _AIMED_TRIES)

    def _check(
        self, placements: Sequence[Placement], guesser: Guesser, *pretend: int
    ) -> MoveReading | None:
        world = self.world
        world.reset(guesser, self._spoken, checking=True, pretend=pretend)
        with contextlib.suppress(Impossible):
            world.place(placements)
            try:
                moves = world.setup.game.read_move(world.setup, world.state, fold(self._text))
            except WorkbenchError as error:
                self._unreadable = error
                return None
            judged = [(to_bytes(m), reasons_against(world.setup, world.state, m)) for m in moves]
            legal = [code for code, reasons in judged if not reasons]
            if len(legal) > 1:
                raise ambiguity(self._text, (spelled(world.setup, world.state, c) for c in legal))
            code, reasons = (legal[0], []) if legal else judged[0]
            certain = not (world.guesses or world.cards_read)
            return MoveReading(code, tuple(placements), tuple(reasons), certain)
        return None


def legal_candidate(position: Position, text: str) -> PossibleMove | None:
    """The move that `text` means, if it could be legal."""
    checker = MoveChecker(World(position), text)
    with contextlib.suppress(MoveError):
        if not (reading := checker.readings()[0]).reasons:
            return checker.candidate(reading)
    return None


def _in_order(placement: tuple[Place, int]) -> tuple[int, int]:
    return placement[0].number, placement[1]
