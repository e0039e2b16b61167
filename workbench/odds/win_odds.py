"""Each player's chance of winning, and expected score."""

from typing import Any

from workbench.odds import captions, charts
from workbench.odds.answers import answer, result_attrs, score_columns, share_columns
from workbench.odds.queries import OddsOptions, OddsQuery
from workbench.odds.tally import Tally
from workbench.render.results import Result
from workbench.render.wording import has_partners, names_of, team_of


def win_odds(query: OddsQuery, options: OddsOptions) -> Result:
    return win_table(query, options, answer(query, options))


def win_table(query: OddsQuery, options: OddsOptions, tally: Tally) -> Result:
    """A row for each seat. Only a game with partners, or with scores, has columns for those."""
    setup, seats = query.setup, range(len(query.setup.names))
    teams = [team_of(setup, seat) for seat in seats]
    columns: dict[str, list[Any]] = {"player": list(setup.names)}
    if has_partners(setup):
        columns["team"] = [names_of(setup, team) for team in teams]
    columns |= share_columns("win", tally, [tally.wins(seat) for seat in seats])
    if query.position.ending:
        del columns["fraction"]
    if setup.game.scored:
        columns |= score_columns("score", (tally.expected_score((seat,)) for seat in seats))
    if setup.game.scored and has_partners(setup):
        columns |= score_columns("team_score", map(tally.expected_score, teams))
    return Result.of(
        columns,
        _caption(query, tally),
        draw=charts.win_odds,
        shares=("win", "low", "high"),
        **result_attrs(query, options, tally),
    )


def _caption(query: OddsQuery, tally: Tally) -> str:
    setup, has_stalls = query.setup, tally.stalled.value > 0
    if query.position.ending:
        return captions.joined(
            "The game is over.",
            "It stalled, which counts as nobody's win." if has_stalls else "",
            "The win is shared." if tally.shared(setup.teams).value else "",
        )
    stalls = ", and stalled games count as they stood" if has_stalls else ""
    scores = f"Scores are means at the end of the game{stalls}." if setup.game.scored else ""
    return captions.joined(captions.method(query, tally), captions.wins(setup, tally), scores)
