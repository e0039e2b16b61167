"""The odds that a page charts, worked out for a bounded number of its steps."""

from typing import Any

import numpy as np

from workbench.bots import Lineup
from workbench.engine.play.position import Position
from workbench.inference.weights import Inference
from workbench.odds.answers import open_batch, sample_wins
from workbench.odds.captions import method_over_steps
from workbench.odds.queries import OddsOptions, OddsQuery
from workbench.output.sharing.page_history import PageHistory
from workbench.render.charts import COLOURS

PageOdds = tuple[Lineup, OddsOptions, Inference | None]

USUAL_PLAYOUTS = 1_000  # for each step
MOST_STEPS = 60  # of the main line, and as many again of all the branches


def page_odds(
    history: PageHistory, lineup: Lineup, options: OddsOptions, inference: Inference | None
) -> dict[str, Any] | None:
    """For some steps, by index: each player's chance, then that of a stall, with intervals."""
    names = lineup.setup.names
    main, branches = range(history.main_length), range(history.main_length, len(history.nodes))
    wanted = [*_evenly_spaced(main), *_evenly_spaced(branches)]
    positions = {index: history.nodes[index].position for index in wanted}
    positions = {i: p for i, p in positions.items() if p.setup.names == names and _has_odds(p)}
    if not positions:
        return None
    shares, queries = {}, []
    with open_batch("Working out odds", options.playouts * len(positions), options) as batch:
        for index, position in positions.items():
            bots = Lineup(position.setup, lineup.specs)
            query = OddsQuery(position, history.seat, bots, paired=True, inference=inference)
            tally = sample_wins(batch, query, options)
            queries += [] if tally.exact else [query]
            wins = [tally.estimate(tally.wins(seat)) for seat in range(len(names))]
            estimates = [*wins, tally.stalled]
            shares[index] = [list(map(_shortened, estimate)) for estimate in estimates]
    some = f"{len(shares):,} of the {len(history.nodes):,} steps"
    each = " from each step" if len(shares) == len(history.nodes) else f" from each of {some},"
    return {
        "players": names,
        "colours": COLOURS,
        "shares": shares,
        "caption": method_over_steps(lineup, history.seat, options.playouts, each, queries),
    }


def _shortened(share: float) -> float:
    """To four places, but only what is impossible or certain may become 0 or 1."""
    return share if share in (0, 1) else min(max(round(share, 4), 0.0001), 0.9999)


def _evenly_spaced(steps: range) -> list[int]:
    """Up to `MOST_STEPS` of `steps`, evenly spaced from the first to the last."""
    places = np.linspace(0, len(steps) - 1, min(len(steps), MOST_STEPS))
    return [steps[round(place)] for place in places]


def _has_odds(position: Position) -> bool:
    return bool(position.ending) or not position.problems()
