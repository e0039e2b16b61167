"""The search: which settings to play next, how many games to give them, and when to stop.

A new point gets few games, and each return to it doubles them. Optuna proposes new points. In
between, games go where a model of all games so far sees the best chance of meeting the targets.
Once a point meets them, only smaller changes are tried.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from workbench.lab.tuning.evidence import Evidence, TargetBounds
from workbench.lab.tuning.model import FigureModel, Floats
from workbench.lab.tuning.proposals import propose
from workbench.lab.tuning.settings import Point
from workbench.lab.tuning.space import SearchSpace

_FIRST_STEPS = (32, 64, 128, 256)  # games; the largest is taken that is small against the most
_STEPS_TO_MOST = 16
_BUDGET = 25  # times the most games for one point
_LONG_SHOTS, _LONG_SHOTS_A_POINT = 3, 0.02  # the same, for smaller changes with a poor chance
_OPTUNAS_SHARE = 0.2  # of the games, while no point meets the targets
_SHARE_FOR_A_MISS = 0.25  # of the most games, which the nearest miss gets at least
# The log chances of meeting the targets above which a point gets more games:
_HOPELESS = math.log(0.01)  # by the model
_SLIM = math.log(0.05)  # by its own games, once the model has no hope
_WORTH_TRYING = math.log(0.25)  # by the model, for a smaller change, after the long shots
_COST_OF_CHANGE = 1.0  # in log chance, for each setting changed
_COST_OF_GAMES = 0.25  # the same, for each doubling of a point's games
_SKIPS_A_TRIAL, _SKIPS_AT_FIRST = 5, 50
_BEAM, _BEAM_ROUNDS = 6, 3


class Measurer(Protocol):
    def measure(self, point: Point, games: int) -> Evidence | None:
        """The evidence of a point's first `games` games, or None if it cannot be played."""

    @property
    def bounds(self) -> TargetBounds:
        """Known once a point has been measured."""


class Tuner:
    """A point gets at most `most_games` games, and at most `most_trials` points get any."""

    def __init__(
        self, space: SearchSpace, measurer: Measurer, most_games: int, most_trials: int, seed: int
    ) -> None:
        self.space, self._measurer, self._seed = space, measurer, seed
        self._most_games, self._most_trials = most_games, most_trials
        fitting = (n for n in _FIRST_STEPS if n * _STEPS_TO_MOST <= most_games)
        self._first_step = min(most_games, max(fitting, default=_FIRST_STEPS[0]))
        self.evidence: dict[Point, Evidence] = {}
        self._skipped: list[Point] = []
        self._rejected: set[Point] = set()
        self._proposed = self._proposed_games = self._spent_when_met = 0

    def run(self) -> None:
        """Search until no further game seems worth playing."""
        while self._spent < _BUDGET * self._most_games and (point := self._next()):
            earlier = self.evidence.get(point)
            games = 2 * earlier.games if earlier else self._games_for_a_new_point()
            games = self._most_games if 1.5 * games > self._most_games else games
            if evidence := self._measurer.measure(point, games):
                self.evidence[point] = evidence
            else:
                self._skipped.append(point)

    def reject(self, point: Point, evidence: Evidence) -> None:
        """Fresh games have shown that `point` misses a target."""
        self._rejected.add(point)
        self.evidence[point] = evidence

    def best(self) -> Point | None:
        """The smallest change that meets the targets."""
        return min(filter(self._passes, self.evidence), key=self.space.change, default=None)

    def nearest(self) -> Point:
        """The point that can be expected to miss the targets by least."""
        points = list(self.evidence)
        values, errors = _predictions(self.models(), points)
        unknown = ~self._columns()[2].all(axis=1)
        misses = np.hypot(self._losses(values - errors), self._losses(values + errors)).round(9)
        chances = self._bounds.log_chance(values, errors) - self._changes(points) * _COST_OF_CHANGE
        return points[int(np.lexsort((-chances.round(6), misses, unknown))[0])]

    def models(self) -> list[FigureModel | None]:
        """One for each target, unless no game has counted toward its figure."""
        points = list(self.evidence)
        values, errors, known = self._columns()
        return [
            FigureModel(self.space, [points[n] for n in np.flatnonzero(ok)], value[ok], error[ok])
            if ok.any()
            else None
            for value, error, ok in zip(values.T, errors.T, known.T, strict=True)
        ]

    @property
    def _bounds(self) -> TargetBounds:
        return self._measurer.bounds

    @property
    def _spent(self) -> int:
        return sum(each.games for each in self.evidence.values())

    @property
    def _has_room(self) -> bool:
        """Whether another point may be tried."""
        most_skips = _SKIPS_A_TRIAL * self._most_trials if self.evidence else _SKIPS_AT_FIRST
        return (
            len(self.evidence) < self._most_trials
            and len(self._skipped) < most_skips
            and len(self.evidence) + len(self._skipped) < self.space.size
        )

    def _games_for_a_new_point(self) -> int:
        """A search that goes on for long is after small effects, which few games cannot show."""
        games = self._first_step
        while _STEPS_TO_MOST * games <= min(self._spent / 2, self._most_games):
            games *= 2
        return games

    def _is_new(self, point: Point) -> bool:
        return point not in self.evidence and point not in self._skipped

    def _passes(self, point: Point) -> bool:
        evidence = self.evidence[point]
        is_full = evidence.games >= self._most_games
        met = self._bounds.is_surely_met(evidence) or (
            is_full and self._bounds.is_probably_met(evidence)
        )
        return met and point not in self._rejected

    def _is_open(self, point: Point) -> bool:
        """Whether more games could show that it meets the targets."""
        if not (evidence := self.evidence.get(point)):
            return self._has_room and point not in self._skipped
        is_blank = not evidence.known.all() and evidence.games > 2 * self._first_step
        is_settled = point in self._rejected or self._bounds.is_surely_missed(evidence)
        return evidence.games < self._most_games and not (is_blank or is_settled)

    def _next(self) -> Point | None:
        if self._is_new(self.space.start):
            return self.space.start
        # Even if nothing need change, these show which settings matter.
        if self._has_room and len(self.evidence) < 4 + 2 * len(self.space.sizes):
            return self._proposal(at_random=True)
        if not self.evidence:
            return None
        return self._next_smaller(best) if (best := self.best()) else self._next_of_any()

    def _next_of_any(self) -> Point | None:
        is_optunas_turn = self._proposed_games < _OPTUNAS_SHARE * self._spent
        if is_optunas_turn and self._has_room and 2 * len(self.evidence) < self._most_trials:
            return self._proposal()
        guess, chance = self._most_promising(self._is_open)
        if guess and (chance > _HOPELESS or (self._is_new(guess) and not is_optunas_turn)):
            return guess
        if self._has_room:
            return self._proposal()
        # The model can be wrong, so no point is given up while its own games give it a chance.
        chances = {point: self._own_chance(point) for point in filter(self._is_open, self.evidence)}
        hopeful = (point for point, chance in chances.items() if chance > _SLIM)
        return max(hopeful, key=chances.__getitem__, default=None) or self._unsure_nearest()

    def _unsure_nearest(self) -> Point | None:
        """The nearest miss, while it has so few games that it may owe its place to luck."""
        point = self.nearest()
        is_unsure = self.evidence[point].games < _SHARE_FOR_A_MISS * self._most_games
        return point if is_unsure and point not in self._rejected else None

    def _next_smaller(self, best: Point) -> Point | None:
        for point in self.space.simpler(best):
            if self._is_new(point) and self._has_room:
                return point
        limit = self.space.change(best)

        def is_allowed(point: Point) -> bool:
            return self.space.change(point) < limit and self._is_open(point)

        # Under narrow targets a point with few games has a poor chance, however good it is.
        self._spent_when_met = self._spent_when_met or self._spent
        allowance = min(_LONG_SHOTS, self.space.size * _LONG_SHOTS_A_POINT) * self._most_games
        is_early = self._spent < self._spent_when_met + allowance
        return self._most_promising(is_allowed, _HOPELESS if is_early else _WORTH_TRYING)[0]

    def _own_chance(self, point: Point) -> float:
        evidence = self.evidence[point]
        return float(self._bounds.log_chance(evidence.values, evidence.errors))

    def _most_promising(
        self, is_allowed: Callable[[Point], bool], least: float = -math.inf
    ) -> tuple[Point | None, float]:
        """The allowed point most worth its games, and its log chance, which is above `least`."""
        models, chances, scores = self.models(), dict[Point, float](), dict[Point, float]()

        def consider(candidates: Iterable[Point]) -> None:
            points = [point for point in dict.fromkeys(candidates) if point not in chances]
            if points:
                found = self._bounds.log_chance(*_predictions(models, points))
                chances.update(zip(points, found, strict=True))
                # Rounded, so that the last bit of a sum does not decide between equals.
                scores.update(zip(points, (found - self._costs(points)).round(6), strict=True))

        def ranked(points: Iterable[Point]) -> list[Point]:
            return sorted(points, key=lambda point: -scores[point])

        consider(self.evidence)
        for _ in range(_BEAM_ROUNDS):
            beam = [*ranked(scores)[: _BEAM // 2], *ranked(filter(is_allowed, scores))[:_BEAM]]
            consider(each for point in beam for each in self.space.variations(point))
        hopeful = (point for point in ranked(scores) if chances[point] > least)
        guess = next(filter(is_allowed, hopeful), None)
        return guess, chances[guess] if guess else -math.inf

    def _changes(self, points: Sequence[Point]) -> Floats:
        return np.array([self.space.change(point) for point in points])

    def _costs(self, points: Sequence[Point]) -> Floats:
        games = [self.evidence[p].games if p in self.evidence else 0 for p in points]
        doublings = np.log2(np.maximum(np.array(games) / self._games_for_a_new_point(), 1))
        return np.asarray(_COST_OF_CHANGE * self._changes(points) + _COST_OF_GAMES * doublings)

    def _proposal(self, at_random: bool = False) -> Point:
        losses = dict.fromkeys(self._skipped, math.inf)
        if points := list(self.evidence):
            # A changed setting weighs as much as a miss of half a first step's standard error.
            changes = self._changes(points) / 2 / math.sqrt(self._first_step)
            found = np.nan_to_num(self._losses(self._columns()[0]) + changes, nan=math.inf)
            losses |= zip(points, found.round(9).tolist(), strict=True)
        self._proposed += 1
        self._proposed_games += self._games_for_a_new_point()
        seed = int(np.random.SeedSequence([self._seed, self._proposed]).generate_state(1)[0])
        return propose(self.space, losses, seed, at_random=at_random)

    def _losses(self, values: Floats) -> Floats:
        """How far each row of values misses, in standard deviations between games."""
        _, errors, known = self._columns()
        spreads = errors * np.sqrt([[each.games] for each in self.evidence.values()])
        columns = zip(spreads.T, known.T, strict=True)
        typical = [spread[ok].mean() if ok.any() else 1 for spread, ok in columns]
        return np.asarray(np.linalg.norm(self._bounds.misses(values) / typical, axis=1), float)

    def _columns(self) -> tuple[Floats, Floats, NDArray[np.bool_]]:
        """The values, their errors and whether they are known, by point and target."""
        rows = self.evidence.values()
        values, errors = np.array([e.values for e in rows]), np.array([e.errors for e in rows])
        return values, errors, np.array([each.known for each in rows])


def _predictions(models: Sequence[FigureModel | None], points: Sequence[Point]) -> Floats:
    """The values and their errors, each by point and target."""
    unknown = np.zeros(len(points)), np.full(len(points), 1e9)
    return np.stack([model.predict(points) if model else unknown for model in models], axis=-1)
