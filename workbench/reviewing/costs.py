"""Finding the costliest decisions, and then measuring them on playouts that did not pick them.

The worst of many noisy figures looks worse than it is. So the search's own figures are thrown away.
"""

import itertools
import math
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from workbench.engine.model.move_text import LegalMove
from workbench.odds.answers import open_batch
from workbench.odds.playouts import play_out
from workbench.odds.queries import OddsOptions, OddsQuery
from workbench.reviewing.decisions import Decision
from workbench.sim.runner import Batch
from workbench.sim.simulation import Numbers
from workbench.sim.statistics.intervals import Estimate, bonferroni, paired_difference

T = TypeVar("T")
QueryMaker = Callable[[Decision], OddsQuery]

_SEARCH_START = 2**40  # far beyond the playouts that count
_FEWEST_SHARE = 250  # no move is dropped on fewer than this share of a measurement's playouts


class Cost(NamedTuple):
    """How much more often `better` wins than the move that was played."""

    decision: Decision
    better: LegalMove
    points: Estimate


class _Round(NamedTuple):
    """Of sequential halving: each candidate gets `playouts`, and the best `kept` go on."""

    candidates: int
    playouts: int
    kept: int


def costliest(
    ask: QueryMaker, decisions: Sequence[Decision], count: int, options: OddsOptions
) -> list[Cost]:
    """Up to `count` decisions, the costliest first. Their intervals hold all at once.

    `ask` gives the position of a decision with the knowledge and the bots to judge it by.
    """
    size, count = options.playouts, min(count, len(decisions))
    among_moves = [_rounds(len(each.others), 1, size // 3, size) for each in decisions]
    among_decisions = _rounds(len(decisions), count, len(decisions) * size // 6, size)
    total = sum(map(_playouts_in, among_moves)) + 2 * (_playouts_in(among_decisions) + count * size)
    with open_batch("Reviewing", total, options) as batch:
        judge = _Judge(batch, ask, options.seed)
        pairs = list(zip(decisions, map(judge.best_other, decisions, among_moves), strict=True))
        picked = judge.halve(pairs, among_decisions, judge.leads)
        costs = [judge.measure(*pair, size, bonferroni(count)) for pair in picked]
    return sorted(costs, key=lambda cost: (-cost.points.value, cost.decision.node.step))


def _rounds(candidates: int, wanted: int, budget: int, size: int) -> list[_Round]:
    """Rounds that share `budget` evenly, and leave `wanted` of the candidates."""
    counts = [candidates]
    while counts[-1] > wanted:
        counts.append(max(wanted, math.ceil(counts[-1] / 2)))
    each, fewest = budget // max(1, len(counts) - 1), max(1, size // _FEWEST_SHARE)
    return [
        _Round(count, max(fewest, each // count), kept)
        for count, kept in itertools.pairwise(counts)
    ]


def _playouts_in(rounds: Sequence[_Round]) -> int:
    return sum(each.candidates * each.playouts for each in rounds)


class _Judge:
    """Plays moves out on the same deals, as the player who made the decision saw the table."""

    def __init__(self, batch: Batch, ask: QueryMaker, seed: int) -> None:
        self._batch, self._ask, self._seed = batch, ask, seed
        self._unused = _SEARCH_START

    def _wins(self, decision: Decision, moves: Sequence[LegalMove], indices: range) -> Numbers:
        """A row for each move, with 1 for each playout that the player won."""
        position, codes = decision.node.position, [move.code for move in moves]
        chunks = play_out(self._batch, self._ask(decision), self._seed, indices, codes)
        return np.hstack([[row.won(position.state.to_move) for row in rows] for rows in chunks])

    def halve(
        self,
        candidates: Sequence[T],
        rounds: Sequence[_Round],
        score: Callable[[list[T], range], Sequence[int]],
    ) -> list[T]:
        """The candidates that are left after `rounds`. Their scores add up over the rounds."""
        totals = dict.fromkeys(candidates, 0)
        for each in rounds:
            indices = range(self._unused, self._unused + each.playouts)
            self._unused = indices.stop
            for candidate, gained in zip(list(totals), score(list(totals), indices), strict=True):
                totals[candidate] += gained
            totals = dict(sorted(totals.items(), key=lambda item: -item[1])[: each.kept])
        return list(totals)

    def best_other(self, decision: Decision, rounds: Sequence[_Round]) -> LegalMove:
        def wins(moves: list[LegalMove], indices: range) -> list[int]:
            return [int(row.sum()) for row in self._wins(decision, moves, indices)]

        return self.halve(decision.others, rounds, wins)[0]

    def leads(self, pairs: list[tuple[Decision, LegalMove]], indices: range) -> list[int]:
        """How many more playouts each other move wins than the one that was played."""
        rows = (self._wins(each, (each.played, other), indices) for each, other in pairs)
        return [int(other.sum() - played.sum()) for played, other in rows]

    def measure(self, decision: Decision, better: LegalMove, size: int, alpha: float) -> Cost:
        played, other = self._wins(decision, (decision.played, better), range(size))
        gained, lost = int((other > played).sum()), int((other < played).sum())
        points = paired_difference(gained, lost, size, alpha)
        return Cost(decision, better, points)
