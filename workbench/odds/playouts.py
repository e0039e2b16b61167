"""Answering a query by playing it out many times."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from workbench.engine.model.records import blank
from workbench.engine.ops.results import OUTCOME_COUNT
from workbench.odds.queries import OddsQuery
from workbench.odds.tally import Seats, Tally
from workbench.sim.limits import Limit
from workbench.sim.runner import Batch
from workbench.sim.simulation import Numbers, Simulation
from workbench.sim.terms import Mode, Term, score_terms


class Playouts(NamedTuple):
    """Arrays with an entry for each playout."""

    outcomes: Numbers
    values: Numbers  # of the query's steps
    scores: Numbers  # a column for each seat, if the query has `scorers`

    def won(self, seat: int) -> Numbers:
        """1 for each playout that `seat` won, alone or with others, and else 0."""
        return self.outcomes >> seat & 1


def play_out(
    batch: Batch, query: OddsQuery, seed: int, indices: range, first_moves: Sequence[bytes] = ()
) -> Iterator[list[Playouts]]:
    """Playouts `indices`, in chunks. A chunk has an entry for each of `first_moves`, on the same
    deals and random numbers, or else one entry.
    """
    limit = blank(Limit)
    query.write_limit(limit)
    term = Term(Mode.AT_END, query.steps)
    scores = score_terms(query.setup) if query.scorers else ()
    simulation = Simulation(
        query.origin,
        query.lineup,
        seed,
        terms=(term, *scores),
        until=query.steps if query.stop_when_true else (),
        limit=limit,
        first_moves=(query.first_move.code,) if query.first_move else tuple(first_moves),
        paired=query.paired,
    )
    rows = len(first_moves) or 1
    for played in batch.play(simulation, indices):
        found = played["reached"] if query.stop_when_true else played.values[term]
        outcomes, values = played["outcome"].reshape(rows, -1), found.reshape(rows, -1)
        by_seat = np.array([played.values[each] for each in scores], np.int64)
        by_move = by_seat.T.reshape(*outcomes.shape, len(scores))
        yield list(map(Playouts, outcomes, values, by_move))


def count_into(tally: Tally, playouts: Playouts, scorers: Sequence[Seats]) -> None:
    """Add `playouts` to `tally`."""
    results = playouts.values * OUTCOME_COUNT + playouts.outcomes
    for result, count in zip(*np.unique(results, return_counts=True), strict=True):
        value, outcome = divmod(int(result), OUTCOME_COUNT)
        tally.add(outcome, value, int(count))
    for seats in scorers:
        totals, counts = np.unique(playouts.scores[:, seats].sum(axis=1), return_counts=True)
        tally.scores[seats].update(dict(zip(totals.tolist(), counts.tolist(), strict=True)))


def sample(
    batch: Batch, query: OddsQuery, seed: int, indices: range, tally: Tally | None = None
) -> Tally:
    """Add playouts `indices` to `tally`, or to a new one."""
    tally = tally or Tally()
    for (playouts,) in play_out(batch, query, seed, indices):
        count_into(tally, playouts, query.scorers)
    return tally
