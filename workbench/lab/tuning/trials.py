"""Playing the games of each combination of settings that a search asks for."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from workbench.bots import Bots, Lineup
from workbench.engine.ops.chance import MAX_SEED
from workbench.engine.plugins.fingerprint import fingerprint
from workbench.errors import WorkbenchError
from workbench.lab.cards.trials import worth_measurement
from workbench.lab.metrics.choosing import chosen_metrics
from workbench.lab.metrics.standard import MEDIAN_ROUNDS
from workbench.lab.results.rows import estimate_row, median_row
from workbench.lab.studies import MetricResult, Study, Totals, Variant, run_study
from workbench.lab.tuning.evidence import Evidence, TargetBounds
from workbench.lab.tuning.kept_totals import KeptTotals
from workbench.lab.tuning.settings import Point, Settings
from workbench.lab.tuning.skipped import Skipped
from workbench.lab.tuning.targets import Target
from workbench.lab.variants import simulation_with
from workbench.sim.collecting import RunOptions
from workbench.sim.simulation import Simulation
from workbench.sim.statistics.intervals import ALPHA, Estimate
from workbench.text import plural

Row = dict[str, Any]  # as `estimate_row` gives it

PLAYING = "Playing"  # the label of each step's own progress bar
MOST_CONFIRMATIONS = 3

# Confirming until one setting passes favours a lucky sample. A first confirmation that is likely
# to fail can mislead only on one side, which takes half of alpha. The later ones share the rest.
_LATER_ALPHA = ALPHA / 2 / (MOST_CONFIRMATIONS - 1)
_MEDIAN_SLACK = 0.45  # a median is a whole number, and meets its target if it equals a bound


@dataclass
class GrowingStudy:
    """The games of one study so far."""

    study: Study
    totals: Totals | None = None
    results: list[MetricResult] = field(default_factory=list)

    @cached_property
    def _digest(self) -> str:
        return fingerprint(sorted(self.study.identity().items()))

    def extend(self, run: RunOptions, kept: KeptTotals) -> None:
        """Go on to `run.games` games."""
        key = f"{self._digest} {run.games}"
        earlier = kept.get(key) or self.totals
        self.results, self.totals = run_study(PLAYING, self.study.measurements, run, earlier)
        kept.put(key, self.totals)


@dataclass
class Trial:
    """One combination's games: a study of its figures, and one for each card's worth."""

    simulation: Simulation
    figures: GrowingStudy | None
    worths: dict[str, GrowingStudy]
    games: int = 0
    rows: dict[str, Row] = field(default_factory=dict)

    @property
    def studies(self) -> list[GrowingStudy]:
        return [*([self.figures] if self.figures else []), *self.worths.values()]

    @property
    def games_played(self) -> int:
        """A deal may be played more than once, as with and without a card."""
        variants = (variant for each in self.studies for variant in each.study.variants)
        return self.games * sum(1 + len(variant.with_random_play) for variant in variants)

    def extend(self, run: RunOptions, kept: KeptTotals, alpha: float = ALPHA) -> None:
        for each in self.studies:
            each.extend(run, kept)
        rows = {name: _worth_row(name, s.results[0], alpha) for name, s in self.worths.items()}
        if self.figures and (totals := self.figures.totals):
            rows[MEDIAN_ROUNDS] = median_row(totals, alpha)
            rows |= {each.metric.name: estimate_row(each, alpha) for each in self.figures.results}
        self.games, self.rows = run.games, rows

    def meets(self, targets: Sequence[Target]) -> bool:
        return all(target.holds(self.rows[target.name]["value"]) for target in targets)

    def evidence(self, targets: Sequence[Target]) -> Evidence:
        rows = (self.rows[target.name] for target in targets)
        return Evidence(self.games, [Estimate(r["value"], r["low"], r["high"]) for r in rows])


@dataclass
class TrialRunner:
    """Plays for the search. `shown` are further measures, by label, for the confirmation."""

    settings: Settings
    targets: Sequence[Target]
    shown: Mapping[str, str]
    bots: Bots
    seed: int
    run: RunOptions
    kept: KeptTotals
    report: Callable[[str], None]
    trials: dict[Point, Trial] = field(default_factory=dict)
    confirmations: dict[Point, Trial] = field(default_factory=dict)
    skipped: Skipped = field(default_factory=Skipped)

    @property
    def games_played(self) -> int:
        return sum(t.games_played for t in (*self.trials.values(), *self.confirmations.values()))

    @cached_property
    def bounds(self) -> TargetBounds:
        trial = next(iter(self.trials.values()))
        return TargetBounds(*np.array([_open_bounds(target, trial) for target in self.targets]).T)

    @cached_property
    def bots_as_they_start(self) -> Bots:
        """With any learned bot trained on the game as it is. To adapt at each point takes long."""
        lineup = Lineup(self.settings.origin.setup, self.bots)
        if lineup.specs == lineup.given:
            return self.bots
        return lineup.specs[0] if len(set(lineup.names)) == 1 else lineup.specs

    def measure(self, point: Point, games: int) -> Evidence | None:
        self.report(f"Tuning ({plural(len(self.trials), 'setting')}, {self.games_played:,} games)")
        if point not in self.trials:
            with self.skipped.catching(self.settings.labelled(point)):
                self.trials[point] = self._trial(self._simulation_to_search(point), {})
        if (trial := self.trials.get(point)) is None:
            return None
        trial.extend(replace(self.run, games=games), self.kept)
        for target in self.targets:
            target.check(trial.rows[target.name]["unit"])
        return trial.evidence(self.targets)

    def confirm(self, point: Point, games: int) -> Trial:
        """Play `point` on seeds that neither the search nor an earlier confirmation has seen."""
        if point not in self.confirmations:
            self.report("Confirming on fresh games")
            seed = (self.seed + 1 + len(self.confirmations)) % (MAX_SEED + 1)
            changes = self.settings.changes(point)
            simulation = simulation_with(self.settings.origin, self.bots, seed, changes)
            shown = {name: text for name, text in self.shown.items() if _has(simulation, text)}
            trial = self._trial(simulation, shown)
            alpha = _LATER_ALPHA if self.confirmations else ALPHA
            trial.extend(replace(self.run, games=games), self.kept, alpha)
            self.confirmations[point] = trial
        return self.confirmations[point]

    def _simulation_to_search(self, point: Point) -> Simulation:
        """Each point has seeds of its own. Luck that all shared would pass for the truth."""
        own = np.random.SeedSequence([self.seed, len(point), *point]).generate_state(1, np.uint64)
        changes = {**self.settings.changes(point), "bots": self.bots_as_they_start}
        return simulation_with(self.settings.origin, self.bots, int(own[0]) & MAX_SEED, changes)

    def _trial(self, simulation: Simulation, shown: Mapping[str, str]) -> Trial:
        measures = {**shown, **{each.name: each.measure for each in self.targets if each.measure}}
        counted = {name: text for name, text in measures.items() if name != MEDIAN_ROUNDS}
        figures = None
        if measures:
            variant = Variant.measuring(simulation, counted or "rounds", ())
            figures = GrowingStudy(Study(tuple(variant.measurements())))
        worths = {
            target.name: GrowingStudy(
                Study((worth_measurement(simulation, target.card, self.run),))
            )
            for target in self.targets
            if target.card
        }
        return Trial(simulation, figures, worths)


def _has(simulation: Simulation, measure: str) -> bool:
    """A figure about a card, for one, is gone once the card is."""
    try:
        return bool(chosen_metrics(simulation.setup, measure))
    except WorkbenchError:
        return False


def _worth_row(name: str, result: MetricResult, alpha: float) -> Row:
    difference = result.sums.difference(alpha)._asdict()
    return estimate_row(result) | {"figure": name, **difference, "unit": "points"}


def _open_bounds(target: Target, trial: Trial) -> tuple[float, float]:
    """A target's bounds, without those that its figure cannot cross."""
    if target.name == MEDIAN_ROUNDS:
        return target.low - _MEDIAN_SLACK, target.high + _MEDIAN_SLACK
    measured = trial.figures.study.measurements if trial.figures else ()
    metric = next((each.metric for each in measured if each.metric.name == target.name), None)
    has_floor = metric is not None and metric.unit != "points" and not metric.signed
    has_ceiling = metric is not None and metric.unit == "share"
    return (
        -math.inf if has_floor and target.low <= 0 else target.low,
        math.inf if has_ceiling and target.high >= 1 else target.high,
    )
