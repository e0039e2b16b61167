"""Summing up metrics over the same seeds for several variants, in memory that does not grow."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial, reduce
from typing import Any, NamedTuple, Self, cast

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from workbench.bots.adapting import ADAPTATIONS
from workbench.errors import WorkbenchError
from workbench.lab.metrics.choosing import Measures, chosen_metrics
from workbench.lab.metrics.metric import Metric
from workbench.lab.metrics.standard import MEAN_SCORE
from workbench.lab.results.replays import ExampleGame
from workbench.sim.collecting import RunOptions
from workbench.sim.interventions import Intervention
from workbench.sim.jobs import Job
from workbench.sim.simulation import Numbers, Simulation, WorkerBuffers
from workbench.sim.statistics import sums
from workbench.sim.statistics.sums import Sums
from workbench.sim.statistics.training_luck import SumsOverBots
from workbench.sim.store import Store

_MOST_ROUNDS = 10_001  # longer games are counted as this long


@dataclass(frozen=True, eq=False)
class Variant:
    """A simulation and its metrics. A second game is played for one deal in `repeat_one_in`.

    If its bots adapt to it, its games are dealt out in turn to the `adaptations`.
    """

    simulation: Simulation
    metrics: tuple[Metric, ...]
    repeat_one_in: int = 1
    adaptations: tuple["Variant", ...] = ()

    @classmethod
    def of(cls, simulation: Simulation, metrics: Sequence[Metric], repeat_one_in: int = 1) -> Self:
        terms = (term for metric in metrics for term in metric.terms)
        detailed = any(metric.detailed for metric in metrics)
        reading = simulation.reading(terms, detailed)
        adaptations = tuple(cls(each, tuple(metrics), repeat_one_in) for each in adapted(reading))
        return cls(reading, tuple(metrics), repeat_one_in, adaptations)

    @classmethod
    def measuring(cls, simulation: Simulation, measures: Measures, usual: Sequence[str]) -> Self:
        """With what a user asked for, or for None with the `usual` metrics and any mean score."""
        if measures is None:
            measures = [*usual, MEAN_SCORE] if simulation.setup.game.scored else usual
        metrics = chosen_metrics(simulation.setup, measures)
        if not metrics:
            raise WorkbenchError("Name at least one measure.")
        return cls.of(simulation, metrics)

    def measurements(self, baseline: "Variant | None" = None) -> "list[Measurement]":
        return [Measurement(self, metric, baseline) for metric in self.metrics]

    @cached_property
    def with_random_play(self) -> dict[int, Simulation]:
        """The simulation of the second games, for each `Metric.random_one_in`."""
        rates = sorted({metric.random_one_in for metric in self.metrics} - {0})
        return {n: self.simulation.with_intervention(Intervention(random_one_in=n)) for n in rates}

    @property
    def simulations(self) -> list[Simulation]:
        """All that are played."""
        played = self.adaptations or (self,)
        return [s for each in played for s in (each.simulation, *each.with_random_play.values())]

    def playing(self, game: int) -> "Variant":
        """The adaptation that plays the game with this number, or else the variant itself."""
        return self.adaptations[game % ADAPTATIONS] if self.adaptations else self

    def columns(self, buffers: WorkerBuffers, games: range) -> tuple[Numbers, Numbers]:
        """Each metric's numerator and denominator for each game, and each game's rounds."""
        columns = np.zeros((len(self.metrics), 2, len(games)), np.int64)
        if self.adaptations:
            rounds = np.zeros(len(games), np.int64)
            for offset in range(ADAPTATIONS):
                own = slice(offset, None, ADAPTATIONS)
                adaptation = self.playing(games.start + offset)
                columns[..., own], rounds[own] = adaptation.columns(buffers, games[own])
            return columns, rounds
        played = self.simulation.play(buffers, self.simulation.seeds(games))
        for metric, pair in zip(self.metrics, columns, strict=True):
            pair[0], pair[1] = metric.count(played)
            if metric.random_one_in:
                # Deals are picked in runs of one for each seat, so that every seat has its turn.
                runs = _numbers(games) // len(self.simulation.setup.names)
                pair *= (repeated := runs % self.repeat_one_in == 0)
                second = self.with_random_play[metric.random_one_in]
                pair[0, repeated] -= metric.count(second.play(buffers, played.seeds[repeated]))[0]
        return columns, played["rounds"]


def adapted(simulation: Simulation) -> list[Simulation]:
    """The same games with each adaptation of its bots, if they adapt."""
    lineup = simulation.lineup
    numbers = range(ADAPTATIONS if lineup.is_adapting else 0)
    return [simulation.with_lineup(lineup.adaptation(number)) for number in numbers]


def _numbers(games: range) -> Numbers:
    return np.arange(games.start, games.stop, games.step)


class Measurement(NamedTuple):
    """A metric of one variant, alone or against the same metric of a baseline."""

    variant: Variant
    metric: Metric
    baseline: Variant | None = None

    @property
    def variants(self) -> list[Variant]:
        return [self.variant, self.baseline] if self.baseline else [self.variant]


class Totals(NamedTuple):
    games: int
    sums: NDArray[Any]  # a row for each measurement; all those for each adaptation, if any
    lengths: NDArray[Any]  # how many of the first variant's games lasted each number of rounds

    def plus(self, later: "Totals") -> "Totals":
        numbers = sums.merged(self.sums, later.sums)
        return Totals(self.games + later.games, numbers, self.lengths + later.lengths)

    def as_text(self) -> list[list[str]]:
        """Each field's numbers, for a file. They are text, because the sums may outgrow 64 bits."""
        return [list(map(str, np.ravel(field))) for field in self]

    @classmethod
    def from_text(cls, fields: Iterable[Iterable[str]]) -> "Totals":
        games, numbers, lengths = (np.array([*map(int, row)], object) for row in fields)
        return cls(games[0], numbers.reshape(-1, sums.WIDTH), lengths.astype(np.int64))


@dataclass(frozen=True)
class Study(Job[Totals]):
    """Either all of its measurements have a baseline, or none."""

    measurements: tuple[Measurement, ...]

    @cached_property
    def variants(self) -> list[Variant]:
        return list(dict.fromkeys(v for each in self.measurements for v in each.variants))

    @property
    def simulations(self) -> list[Simulation]:
        return [simulation for variant in self.variants for simulation in variant.simulations]

    @cached_property
    def _rows(self) -> Numbers:
        """For each measurement, its index among all variants' metrics, and then its baseline's."""
        places = [(variant, metric.name) for variant in self.variants for metric in variant.metrics]
        row_of = {place: row for row, place in enumerate(places)}
        rows = [[row_of[v, each.metric.name] for v in each.variants] for each in self.measurements]
        return np.array(rows, np.int64)

    def join(self, parts: Iterable[Totals]) -> Totals:
        return reduce(Totals.plus, parts)

    def play(self, buffers: WorkerBuffers, games: range) -> Totals:
        columns, rounds = zip(*(v.columns(buffers, games) for v in self.variants), strict=True)
        shape = len(self.measurements), 2 * self._rows.shape[1], len(games)
        by_measurement = np.concatenate(columns)[self._rows].reshape(shape)
        lengths = np.bincount(rounds[0].clip(0, _MOST_ROUNDS), minlength=_MOST_ROUNDS + 1)
        parts = [by_measurement]
        if any(variant.adaptations for variant in self.variants):
            turns = _numbers(games) % ADAPTATIONS
            parts = [by_measurement * (turns == number) for number in range(ADAPTATIONS)]
        return Totals(len(games), np.concatenate([sums.add_up(p, games) for p in parts]), lengths)

    def readings(self) -> tuple[object, ...]:
        metrics = tuple(
            (m.name, m.standard_name, repr((m.terms, m.moment)))
            for variant in self.variants
            for m in variant.metrics
        )
        return "sums", self._rows, metrics, tuple(v.repeat_one_in for v in self.variants)


class _TotalsCollector:
    """Adds parts up. In a folder, the total is a single file that is replaced as it grows."""

    def __init__(self, wanted: int, earlier: Totals | None, store: Store | None) -> None:
        self._store = store
        self.total = earlier
        if self._store and (kept := self._store.read().get("sums")) is not None:
            self.total = Totals.from_text(kept.numbers)
            if self.games > wanted:
                raise self._store.refusal(
                    f"it holds the totals of {self.games:,} games, and cannot give fewer"
                )

    @property
    def games(self) -> int:
        return self.total.games if self.total else 0

    def add(self, part: Totals) -> None:
        self.total = self.total.plus(part) if self.total else part
        if self._store and self._store.is_due:
            self.flush()

    def agrees_with(self, other: Self) -> bool:
        ours, theirs = (cast(Any, each.total) for each in (self, other))
        return all(map(np.array_equal, ours, theirs))

    def flush(self) -> None:
        if self._store and self.total:
            numbers = self.total.as_text()
            self._store.write("sums", pd.DataFrame({"name": Totals._fields, "numbers": numbers}))


@dataclass(frozen=True)
class MetricResult:
    """A measurement, with its sums."""

    variant: Variant
    metric: Metric
    baseline: Variant | None
    sums: Sums

    def example(self) -> ExampleGame | None:
        """The game that shows the metric best, or that differs most in the way that most do."""
        metric, baseline = self.metric, self.baseline
        found = self.sums.example(baseline is None or not self.sums.value() < self.sums.value(1))
        if found is None or (found[1] == 0 and (baseline or metric.unit == "share")):
            return None
        game, variant = range(found[0], found[0] + 1), self.variant.playing(found[0])
        simulation = variant.simulation
        seed = int(simulation.seeds(game)[0])
        if baseline:
            other = baseline.playing(found[0]).simulation
            twin = ExampleGame(other, int(other.seeds(game)[0]))
            return ExampleGame(simulation, seed, other=twin)
        if metric.random_one_in:
            second = variant.with_random_play[metric.random_one_in]
            return ExampleGame(second, seed, other=ExampleGame(simulation, seed))
        return ExampleGame(simulation, seed, metric.moment)


def collect_totals(
    label: str, job: Job[Totals], run: RunOptions, earlier: Totals | None = None
) -> Totals:
    totals = run.collect(label, job, partial(_TotalsCollector, run.games, earlier)).total
    assert totals
    return totals


def run_study(
    label: str, measurements: Iterable[Measurement], run: RunOptions, earlier: Totals | None = None
) -> tuple[list[MetricResult], Totals]:
    """Play the games that `earlier` lacks, and return a result for each measurement."""
    study = Study(tuple(measurements))
    totals = collect_totals(label, study, run, earlier)
    parts = totals.sums.reshape(-1, len(study.measurements), sums.WIDTH)
    results = [
        MetricResult(*each, _sums_of(each, parts[:, row]))
        for row, each in enumerate(study.measurements)
    ]
    return results, totals


def _sums_of(measurement: Measurement, rows: NDArray[Any]) -> Sums:
    """From one row of sums, or from one for each adaptation."""
    kind = measurement.metric.unit, measurement.metric.signed
    whole = tuple(reduce(sums.merged, rows[:, np.newaxis])[0].tolist())
    if not any(variant.adaptations for variant in measurement.variants):
        return Sums(whole, *kind)
    return SumsOverBots(whole, *kind, parts=tuple(Sums(tuple(row), *kind) for row in rows.tolist()))
