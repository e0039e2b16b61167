"""The figures of one version and number of players: the people's, and the bots' beside them."""

import dataclasses
import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from workbench.bots import Bots
from workbench.engine.model.records import dtype_of
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import NONE
from workbench.engine.ops.results import outcome_of
from workbench.engine.play.position import Position
from workbench.engine.query.facts import as_probes
from workbench.engine.query.probes import evaluate_with
from workbench.errors import WorkbenchError
from workbench.formats.playtest import RATINGS
from workbench.lab.metrics.metric import Counts, Metric
from workbench.lab.metrics.standard import report_metrics
from workbench.lab.playtesting.games import PAPER, PlaytestGame
from workbench.lab.studies import Variant, run_study
from workbench.sim.collecting import RunOptions
from workbench.sim.limits import decision_limit
from workbench.sim.loop import GameSummary
from workbench.sim.simulation import Origin, PlayedGames, Simulation
from workbench.sim.statistics.intervals import ALPHA, Estimate, proportion, z_score
from workbench.sim.statistics.sums import Sums, Unit, add_up
from workbench.sim.terms import Term

# The lab's other sections need hidden cards or every pass, which a game on paper does not have.
_SECTIONS = ("length", "endings", "seats", "scores", "ties", "rules")
_MOST_DECISIONS, _MOST_SECONDS, _GROWTH = 20_000, 120, 6
_CUT_SHORT = Metric("cut short", "", "share", lambda played: (played["ending"] == NONE, 1))


@dataclass(frozen=True)
class PlaytestFigure:
    """What the people's games add up to, and the bots' if they have such a figure."""

    section: str
    name: str
    people: Sums
    bots: Sums | None = None
    bounds: tuple[float, float] | None = None  # of one game's value

    def estimates(self, alpha: float = ALPHA) -> tuple[Estimate, Estimate]:
        """The people's and the bots'."""
        people = self.people.estimate(alpha)
        if self.people.unit == "mean" and self.people.games:
            people = self._allowing_for_extremes(people, alpha)
        return people, self.bots.estimate(alpha) if self.bots else Estimate.unknown()

    def _allowing_for_extremes(self, usual: Estimate, alpha: float) -> Estimate:
        """A few games often miss a long tail, and their own spread cannot tell that they have.

        So the interval leaves room for as large a share of extreme games as could go unseen.
        """
        value, unseen = usual.value, proportion(0, self.people.games, alpha).high
        stray = max(abs(value), 2 * _deviation(self.bots)) if self.bots else 2 * abs(value)
        least, most = self.bounds or (value - stray * self.people.signed, value + stray)
        low, high = value - unseen * (value - least), value + unseen * (most - value)
        wider = Estimate(value, min(usual.low, low), max(usual.high, high))
        return wider.within(*self.bounds) if self.bounds else wider


def _deviation(sums: Sums) -> float:
    """About the standard deviation from game to game."""
    return sums.estimate().margin * math.sqrt(sums.games) / z_score() if sums.games > 1 else 0


def seated_alike(game: PlaytestGame) -> Setup:
    """Its set-up with names for the seats, since the people differ from game to game."""
    setup = game.end.setup
    return setup.replace(names=[f"seat {seat + 1}" for seat in range(len(setup.names))])


def own_figures(games: Sequence[PlaytestGame]) -> Iterator[PlaytestFigure]:
    """Those that only people have. Ratings at one table are related, so a game is the unit."""

    def figure(name: str, unit: Unit, counts: list[tuple[int, int]]) -> PlaytestFigure:
        numerators, denominators = zip(*counts, strict=True)
        return PlaytestFigure("playtests", name, _sums(numerators, denominators, unit))

    ratings = [(sum(game.ratings.values()), len(game.ratings)) for game in games]
    yield dataclasses.replace(figure("rating", "mean", ratings), bounds=(RATINGS[0], RATINGS[-1]))
    timed = ((game.record.minutes or 0) * _counts_whole(game) for game in games)
    yield figure("minutes", "mean", [(round(100 * each), 100 * (each > 0)) for each in timed])
    yield figure("not finished", "share", [(game.end.ending is None, 1) for game in games])
    if on_paper := [game for game in games if game.record.where == PAPER]:
        yield figure("misplays on paper", "mean", [(len(game.misplays), 1) for game in on_paper])
        broken = [{rule for each in game.misplays for rule in each.rules} for game in on_paper]
        for rule in games[0].end.setup.game.rules:
            if any(counts := [rule.id in rules for rules in broken]):
                yield figure(f"{rule.id} broken on paper", "share", [(each, 1) for each in counts])


def lab_figures(games: Sequence[PlaytestGame]) -> list[tuple[Metric, Sums]]:
    """The lab's own metrics, over the games that were played from the deal to the end."""
    setup, whole = seated_alike(games[0]), list(filter(_counts_whole, games))
    metrics = [m for m in report_metrics(setup) if m.section in _SECTIONS and m.name != "decisions"]
    metrics = [metric for metric in metrics if metric.unit != "points"]  # the wins say the same
    if games[0].version != games[0].version_now:  # today's rules cannot tell the events of then
        metrics = [metric for metric in metrics if not metric.detailed]
    if any(_seats_against_bots(game) for game in whole):
        metrics.insert(0, _people_win(whole))
    played = _as_played(setup, whole, {term for metric in metrics for term in metric.terms})
    return [(m, _sums(*m.count(played), m.unit, m.signed)) for m in metrics]


def _counts_whole(game: PlaytestGame) -> bool:
    return game.is_whole and game.end.ending is not None


def _sums(numerators: Any, denominators: Any, unit: Unit, signed: bool = False) -> Sums:
    columns = np.array([np.broadcast_arrays(numerators, denominators)], np.int64)
    (numbers,) = add_up(columns, range(columns.shape[2])).tolist()
    return Sums(tuple(numbers), unit, signed)


def _seats_against_bots(game: PlaytestGame) -> int:
    """The people's seats as a bit mask, or 0 unless some team had only bots."""
    has_bot_team = any(not set(team) & set(game.people) for team in game.end.setup.teams)
    return sum(1 << seat for seat in game.people) * has_bot_team


def _people_win(games: Sequence[PlaytestGame]) -> Metric:
    """The bots' games take the people's seats in turn, so theirs is what equal play would give."""
    masks = np.array(list(map(_seats_against_bots, games)))

    def count(played: PlayedGames) -> Counts:
        seats = masks[played.seeds % len(masks)]
        return played["outcome"] & seats != 0, seats != 0

    return Metric("a person beats the bots", "playtests", "share", count)


def _as_played(setup: Setup, games: Sequence[PlaytestGame], terms: set[Term]) -> PlayedGames:
    """`games` as the play loop would have reported them."""
    states = [game.end.state for game in games]
    summaries = np.zeros(len(games), dtype_of(GameSummary))
    summaries["outcome"] = [outcome_of(state) for state in states]
    for column, field in (("ending", "ending"), ("turns", "turns"), ("rounds", "round")):
        summaries[column] = [getattr(state, field) for state in states]
    unasked: Any = None  # a score needs no measure and no count of moves
    values = {
        term: np.array(
            [evaluate_with(s, None, as_probes(term.steps), unasked, unasked) for s in states],
            np.int64,
        )
        for term in terms
    }
    kinds = setup.game.events
    events = np.array([game.events[kind.name] for game in games for kind in kinds], np.int64)
    of_deal = Position.dealt(setup, 0).state.tally[: len(kinds)]  # a history has no such events
    events = events.reshape(len(games), len(kinds)) + of_deal
    seeds, uncounted = np.arange(len(games)), events[:, :0]
    return PlayedGames(seeds, summaries, values, uncounted, uncounted, events, summaries[:0])


def bots_sums(
    setup: Setup, metrics: Sequence[Metric], bots: Bots, seed: int, run: RunOptions
) -> list[Sums]:
    """The bots' sums for each metric. Raises `WorkbenchError` if their games are too long.

    A stranger chose these rules, so the games come in growing batches, which stop in good time.
    """
    simulation = Simulation.replayable(Origin(setup), bots, seed)
    simulation = dataclasses.replace(simulation, limit=decision_limit(_MOST_DECISIONS))
    measurements = Variant.of(simulation, [*metrics, _CUT_SHORT]).measurements()
    games, totals = 1, None
    while True:
        began, batch = time.monotonic(), dataclasses.replace(run, games=games, all_or_nothing=True)
        (*results, cut_short), totals = run_study("Playing", measurements, batch, totals)
        if cut_short.sums.total(0):
            raise WorkbenchError(f"A game of theirs went on for over {_MOST_DECISIONS:,} moves.")
        is_slow = games > 1 and (time.monotonic() - began) * _GROWTH > _MOST_SECONDS  # 1 compiles
        if games == run.games or is_slow:
            return [result.sums for result in results]
        games = min(run.games, games * _GROWTH)
