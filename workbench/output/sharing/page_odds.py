"""The odds that a page charts, worked out for a bounded number of its steps."""

from typing import Any

import numpy as np

from workbench.bots import Lineup
from workbench.engine.play.position import Position
from workbench.odds.answers import answer, method_sentence, open_batch
from workbench.odds.playouts import sample
from workbench.odds.queries import OddsOptions, OddsQuery, Tally
from workbench.output.sharing.page_history import PageHistory
from workbench.render.charts import COLOURS

USUAL_PLAYOUTS = 1_000  # for each step
MOST_STEPS = 60  # of the main line, and as many again of all the branches


def page_odds(history: PageHistory, lineup: Lineup, options: OddsOptions) -> dict[str, Any] | None:
    """For some steps, by index: each player's chance, then that of a stall, with intervals."""
    names = lineup.setup.names
    wanted = [*_spread(range(history.main)), *_spread(range(history.main, len(history.nodes)))]
    positions = {index: history.nodes[index].position for index in wanted}
    positions = {i: p for i, p in positions.items() if p.setup.names == names and _has_odds(p)}
    if not positions:
        return None
    shares = {}
    with open_batch("Working out odds", options.playouts * len(positions), options) as batch:
        for index, position in positions.items():
            bots = Lineup(position.setup, lineup.specs)
            query = OddsQuery(position, history.seat, bots, paired=True)
            if position.ending:
                tally = answer(query, options)
            else:
                tally = sample(batch, query, options.seed, range(options.playouts))
            wins = [tally.estimate(tally.wins(seat)) for seat in range(len(names))]
            estimates = [*wins, tally.unwon()["stalled"]]
            shares[index] = [[round(share, 4) for share in estimate] for estimate in estimates]
    some = f"{len(shares):,} of the {len(history.nodes):,} steps"
    each = " from each step" if len(shares) == len(history.nodes) else f" from each of {some},"
    caption = method_sentence(lineup, history.seat, Tally(playouts=options.playouts), each)
    return {
        "players": names,
        "colours": COLOURS,
        "shares": shares,
        "caption": f"{caption} Stalled games count as nobody's win.",
    }


def _spread(steps: range) -> list[int]:
    """Up to `MOST_STEPS` of `steps`, evenly spaced from the first to the last."""
    places = np.linspace(0, len(steps) - 1, min(len(steps), MOST_STEPS))
    return [steps[round(place)] for place in places]


def _has_odds(position: Position) -> bool:
    return bool(position.ending) or not position.problems()
