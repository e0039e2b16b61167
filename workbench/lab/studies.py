"""Summing up figures over the same seeds under several arms, in memory that does not grow."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial, reduce
from typing import Any, NamedTuple, cast

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from workbench.lab.metrics.metrics import Figure
from workbench.lab.results.replays import Example
from workbench.sim.arms import Arm, Numbers, Played
from workbench.sim.interventions import Intervention
from workbench.sim.jobs import Job
from workbench.sim.runner import WorkerBuffers
from workbench.sim.running import Run
from workbench.sim.statistics import sums
from workbench.sim.statistics.sums import Sums
from workbench.sim.store import Store

_LONGEST = 10_001  # rounds; longer games are counted as this long


@dataclass(frozen=True, eq=False)
class Side:
    """An arm and its figures. Games with a seat that slips are played for one deal in `sparing`."""

    arm: Arm
    figures: tuple[Figure, ...]
    sparing: int = 1

    @classmethod
    def of(cls, arm: Arm, figures: Sequence[Figure], sparing: int = 1) -> "Side":
        terms = (term for figure in figures for term in figure.terms)
        watching = any(figure.watching for figure in figures)
        return cls(arm.reading(terms, watching), tuple(figures), sparing)

    @cached_property
    def slipping(self) -> dict[int, Arm]:
        rates = sorted({figure.slips for figure in self.figures} - {0})
        return {rate: self.arm.meddled(Intervention(slips=rate)) for rate in rates}

    def columns(self, buffers: WorkerBuffers, games: range) -> tuple[Numbers, Played]:
        """Each figure's numerator and denominator for each game."""
        played = self.arm.play(buffers, self.arm.seeds(games))
        columns = np.zeros((len(self.figures), 2, len(games)), np.int64)
        for figure, pair in zip(self.figures, columns, strict=True):
            pair[0], pair[1] = figure.count(played)
            if figure.slips:
                laps = np.arange(games.start, games.stop) // len(self.arm.setup.names)
                pair *= (again := laps % self.sparing == 0)
                slipped = self.slipping[figure.slips].play(buffers, played.seeds[again])
                pair[0, again] -= figure.count(slipped)[0]
        return columns, played


class Line(NamedTuple):
    """A figure of one side, alone or against the same figure of a baseline."""

    side: Side
    figure: Figure
    baseline: Side | None = None


class Part(NamedTuple):
    games: int
    sums: NDArray[Any]  # a row for each line
    lengths: NDArray[Any]  # how many of the first side's games lasted each number of rounds

    def plus(self, later: "Part") -> "Part":
        numbers = sums.merged(self.sums, later.sums)
        return Part(self.games + later.games, numbers, self.lengths + later.lengths)


@dataclass(frozen=True)
class Study(Job[Part]):
    lines: tuple[Line, ...]

    @cached_property
    def sides(self) -> list[Side]:
        both = (side for line in self.lines for side in (line.side, line.baseline))
        return [side for side in dict.fromkeys(both) if side]

    @property
    def arms(self) -> list[Arm]:
        return [arm for side in self.sides for arm in (side.arm, *side.slipping.values())]

    @cached_property
    def _rows(self) -> Numbers:
        """For each line, where its figure lies among those of all sides; then its baseline's."""
        places = [(side, figure.name) for side in self.sides for figure in side.figures]
        row_of = {place: row for row, place in enumerate(places)}
        rows = [
            [row_of[side, line.figure.name] for side in (line.side, line.baseline) if side]
            for line in self.lines
        ]
        return np.array(rows, np.int64)

    def join(self, parts: Iterable[Part]) -> Part:
        return reduce(Part.plus, parts)

    def play(self, buffers: WorkerBuffers, games: range) -> Part:
        columns, played = zip(*(side.columns(buffers, games) for side in self.sides), strict=True)
        lined = np.concatenate(columns)[self._rows]
        lined = lined.reshape(len(self.lines), 2 * self._rows.shape[1], len(games))
        lengths = np.bincount(np.minimum(played[0]["rounds"], _LONGEST), minlength=_LONGEST + 1)
        return Part(len(games), sums.add_up(lined, games), lengths)

    def asked(self) -> tuple[object, ...]:
        figures = [figure for side in self.sides for figure in side.figures]
        counting = tuple(
            (f.name, repr(f.terms), getattr(f.count, "func", f.count)) for f in figures
        )
        return "sums", self._rows, counting, tuple(side.sparing for side in self.sides)


class _Totals:
    """Collects parts into one. In a folder, it is a single file that is replaced as it grows."""

    def __init__(self, wanted: int, store: Store | None) -> None:
        self._store = store
        self.total: Part | None = None
        if self._store and (kept := self._store.read().get("sums")) is not None:
            games, numbers, lengths = (np.array([*map(int, row)], object) for row in kept.numbers)
            if games[0] > wanted:
                raise self._store.refusal(f"it sums up {games[0]:,} games, and cannot give fewer")
            self.total = Part(games[0], numbers.reshape(-1, sums.WIDTH), lengths.astype(np.int64))

    @property
    def games(self) -> int:
        return self.total.games if self.total else 0

    def add(self, part: Part) -> None:
        self.total = self.total.plus(part) if self.total else part
        if self._store and self._store.is_due:
            self.flush()

    def agrees_with(self, other: "_Totals") -> bool:
        ours, theirs = (cast(Any, each.total) for each in (self, other))
        return all(map(np.array_equal, ours, theirs))

    def flush(self) -> None:
        if self._store and self.total:
            # As text, because the sums may outgrow 64 bits.
            numbers = [list(map(str, np.ravel(field))) for field in self.total]
            self._store.write("sums", pd.DataFrame({"name": Part._fields, "numbers": numbers}))


@dataclass(frozen=True)
class Measured:
    """A line, with its sums."""

    line: Line
    sums: Sums

    @property
    def name(self) -> str:
        return self.line.figure.name

    def example(self) -> Example | None:
        """The game that shows the figure best, or that differs most in the way that most do."""
        side, figure, baseline = self.line
        found = self.sums.example(baseline is None or not self.sums.value() < self.sums.value(1))
        if found is None or (found[1] == 0 and (baseline or figure.unit == "share")):
            return None
        game = range(found[0], found[0] + 1)
        seed = int(side.arm.seeds(game)[0])
        if baseline:
            twin = Example(baseline.arm, int(baseline.arm.seeds(game)[0]))
            return Example(side.arm, seed, other=twin)
        if figure.slips:
            return Example(side.slipping[figure.slips], seed, other=Example(side.arm, seed))
        return Example(side.arm, seed, figure.moment)


def measure(label: str, lines: Sequence[Line], run: Run) -> tuple[list[Measured], Part]:
    """Play the games, and return each line's sums. Either all lines have a baseline, or none."""
    study = Study(tuple(lines))
    totals = run.collect(label, study, partial(_Totals, run.games))
    assert totals.total
    rows = zip(lines, totals.total.sums.tolist(), strict=True)
    found = [
        Measured(line, Sums(tuple(row), line.figure.unit, line.figure.signed)) for line, row in rows
    ]
    return found, totals.total
