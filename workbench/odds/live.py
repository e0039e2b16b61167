"""Odds of winning, reported several times as the playouts add up."""

from collections.abc import Callable, Iterator

from workbench.bots import Bots, Lineup
from workbench.engine.play.position import Position
from workbench.inference.weights import Inference
from workbench.odds.answers import open_batch
from workbench.odds.playouts import sample
from workbench.odds.queries import OddsOptions, OddsQuery
from workbench.odds.tally import Tally
from workbench.odds.win_odds import win_odds, win_table
from workbench.render.results import Result
from workbench.tasks.cancelling import Cancelled

_REPORTS = (0.02, 0.1, 0.3, 0.6, 1)  # shares of the playouts


def stream_odds(
    position: Position,
    *,
    knowing: int | None = None,
    bots: Bots = "greedy",
    inference: Inference | None = None,
    playouts: int | None = None,
    seed: int = 0,
    cancelled: Callable[[], bool] | None = None,
) -> Iterator[Result]:
    """Odds from growing samples. The last equals `Table.odds(exact=False)`, unless cancelled.

    It uses one thread, and nothing interpreted, so that clicks stay quick.
    """
    query = OddsQuery(position, knowing, Lineup(position.setup, bots), inference=inference)
    options = OddsOptions.checked(
        query.lineup, playouts=playouts, seed=seed, threads=1, cancelled=cancelled
    )
    try:
        if position.ending:
            yield win_odds(query, options)
            return
        with open_batch("Playing out", options.playouts, options) as batch:
            tally = Tally()
            for size in sorted({max(1, round(share * options.playouts)) for share in _REPORTS}):
                sample(batch, query, options.seed, range(tally.playouts, size), tally)
                yield win_table(query, options, tally)
    except Cancelled:
        return
