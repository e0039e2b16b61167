"""Which cards and abilities the bots could use, and do not."""

from dataclasses import replace
from functools import partial
from typing import Any

from workbench.engine.model.state import MAX_SEATS
from workbench.lab.metrics.metric import Counts, Metric
from workbench.lab.results import charts
from workbench.lab.results.findings import Findings
from workbench.lab.results.replays import Moment
from workbench.lab.results.rows import estimate_row
from workbench.lab.results.wording import (
    ALL_INTERVALS,
    describe_method,
    format_interval,
    format_value,
)
from workbench.lab.studies import MetricResult, Variant, run_study
from workbench.sim.card_uses import COULD, DID, CardUse, card_uses
from workbench.sim.collecting import RunOptions
from workbench.sim.simulation import Numbers, PlayedGames, Simulation
from workbench.sim.statistics.intervals import bonferroni

MOSTLY = 0.5
NEVER_PLAYED, MOSTLY_WASTED, NO_CHANCE = "never played", "mostly wasted", "no chance to play it"

_ONE_DEAL_IN, _FEWEST_QUICK_GAMES, _MOST_GAMES = 16, 200, 500
_ENOUGH_GAMES = 50  # in fewer, it says little that something never happened


def wasted_cards(simulation: Simulation, run: RunOptions, unused: set[str]) -> Findings | None:
    """A row for each card and ability, from the first few of the games of `run`.

    `unused` names those that were used in none of all its games. A game in which nobody plays
    cards gives None.
    """
    setup = simulation.setup
    uses = {n: use for n, use in enumerate(card_uses(setup)) if setup.cards[use.face].simulated}
    if not uses:
        return None
    fewest = _FEWEST_QUICK_GAMES if simulation.is_quick else 1
    games = min(run.games, max(fewest, run.games // _ONE_DEAL_IN), _MOST_GAMES)
    metrics = [_metric(number, use) for number, use in uses.items()]
    variant = Variant.of(replace(simulation, notes_chances=True), metrics)
    sample = RunOptions(games, run.threads, run.client, all_or_nothing=True)
    results, total = run_study("Looking for wasted cards", variant.measurements(), sample)
    rows = [_row(result, len(results)) for result in results]
    for row in rows:
        verdict = _verdict(row, row["card"] in unused, run.games, total.games)
        row.update(found=bool(verdict), verdict=verdict)
    rows.sort(key=lambda row: (not row["verdict"], -row["low"] if row["games"] else 0))
    caption = (
        "A player wastes a card or an ability if they could use it at some point of a game, and"
        " never do. Each figure is the share who wasted it, among the players who had the chance."
        f" {ALL_INTERVALS}\nThe figures come from {describe_method(simulation, total.games)}"
    )
    return Findings.of_rows(
        rows,
        ["card"],
        caption,
        draw=partial(charts.ranking, "Which cards do the bots waste?", "wasted", "share"),
        cells=_cells,
        simulation=simulation,
        games=total.games,
    )


def _metric(number: int, use: CardUse) -> Metric:
    moment = Moment(moves=use.moves, passed_up=True)
    return Metric(use.name, "waste", "share", partial(_wasted, number), moment)


def _wasted(use: int, played: PlayedGames) -> Counts:
    could, did = played.chances[:, use, COULD], played.chances[:, use, DID]
    return _seats_in(could & ~did), _seats_in(could)


def _seats_in(masks: Numbers) -> Any:
    return sum(masks >> seat & 1 for seat in range(MAX_SEATS))


def _row(result: MetricResult, among: int) -> dict[str, Any]:
    row = estimate_row(result, bonferroni(among))
    card, wasted = row.pop("figure"), row.pop("value")
    return {"card": card, "wasted": wasted, **row}


def _verdict(row: dict[str, Any], is_unused: bool, all_games: int, watched_games: int) -> str:
    """`row` rests on the watched games, and `is_unused` on all."""
    is_wasted = row["low"] > MOSTLY
    if not is_unused:
        return MOSTLY_WASTED if is_wasted else ""
    if row["games"]:
        return NEVER_PLAYED if is_wasted or all_games >= _ENOUGH_GAMES else ""
    return NO_CHANCE if watched_games >= _ENOUGH_GAMES else ""


def _cells(row: Any) -> dict[str, str]:
    return {
        "wasted": format_value(row.wasted, "share"),
        "interval": format_interval(row.low, row.high, "share"),
        "games": f"{row.games:,}",
        "verdict": row.verdict,
    }
