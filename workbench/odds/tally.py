"""The raw answer to a query: how often each outcome, value and score came up."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from workbench.engine.ops.results import DRAWN, STALLED, seats_in
from workbench.sim.statistics.intervals import Estimate, mean_of_counts, proportion

Seats = tuple[int, ...]  # one seat, or a team


@dataclass
class Tally:
    """Its weights are numbers of playouts, or for an `exact` answer fractions that add up to 1."""

    exact: bool = False
    playouts: int = 0
    outcomes: Counter[int] = field(default_factory=Counter)
    values: Counter[int] = field(default_factory=Counter)
    scores: dict[Seats, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))

    def add(self, outcome: int, value: int, weight: Any) -> None:
        self.outcomes[outcome] += weight
        self.values[value] += weight
        self.playouts += 0 if self.exact else weight

    def add_scores(self, scorers: Iterable[Seats], scores: Sequence[int], weight: Any) -> None:
        """Note the total of each of `scorers`. `scores` has each seat's own."""
        for seats in scorers:
            self.scores[seats][sum(scores[seat] for seat in seats)] += weight

    def wins(self, seat: int) -> int:
        """The weight of the games that `seat` won, alone or with others."""
        return sum(weight for outcome, weight in self.outcomes.items() if outcome >> seat & 1)

    def estimate(self, weight: int | Fraction) -> Estimate:
        """One of its own weights as a share, with its interval."""
        if self.exact:
            return Estimate(float(weight), float(weight), float(weight))
        return proportion(int(weight), self.playouts)

    @property
    def stalled(self) -> Estimate:
        return self.estimate(self.outcomes[STALLED])

    @property
    def drawn(self) -> Estimate:
        """The share of games that ended with no winner."""
        return self.estimate(self.outcomes[DRAWN])

    def shared(self, teams: Sequence[Seats]) -> Estimate:
        """The share of games that more than one of `teams` won."""
        won = ((seats_in(outcome), weight) for outcome, weight in self.outcomes.items())
        return self.estimate(sum(weight for seats, weight in won if seats and seats not in teams))

    def expected_score(self, seats: Seats) -> Estimate:
        """The mean total of `seats`, with its interval."""
        weights = self.scores[seats]
        if self.exact:
            total = float(sum(score * weight for score, weight in weights.items()))
            return Estimate(total, total, total)
        return mean_of_counts(weights)
