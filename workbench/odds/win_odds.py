"""Each player's chance of winning."""

from workbench.engine.ops.results import STALLED
from workbench.odds import charts
from workbench.odds.answers import (
    answer,
    method_sentence,
    no_winner_sentence,
    result_attrs,
    share_columns,
)
from workbench.odds.queries import OddsOptions, OddsQuery, Tally
from workbench.render.results import Result


def win_odds(query: OddsQuery, options: OddsOptions) -> Result:
    return win_table(query, options, answer(query, options))


def win_table(query: OddsQuery, options: OddsOptions, tally: Tally) -> Result:
    names = query.setup.names
    columns = share_columns("win", tally, [tally.wins(seat) for seat in range(len(names))])
    caption = f"{method_sentence(query.lineup, query.knowing, tally)} {no_winner_sentence(tally)}"
    if query.position.ending:
        del columns["fraction"]
        stalled = " It stalled, which counts as nobody's win." if tally.outcomes[STALLED] else ""
        caption = f"The game is over.{stalled}"
    return Result.of(
        {"player": list(names), **columns},
        caption.strip(),
        draw=charts.win_odds,
        shares=("win", "low", "high"),
        **result_attrs(query, options, tally),
    )
