"""`tournament`: bots against each other, taking every seat in turn over the same deals."""

import itertools
import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from workbench.bots import BotSpec, Lineup, listed_bots, make_bot
from workbench.bots.specs import bot_key
from workbench.engine.model.game import Game
from workbench.engine.model.setup import Setup
from workbench.engine.ops.results import STALLED
from workbench.errors import WorkbenchError
from workbench.formats.scenario.setups import setup_for
from workbench.lab.results.wording import EACH_INTERVAL
from workbench.names import number_between
from workbench.odds import charts
from workbench.odds.captions import share_text
from workbench.odds.queries import MAX_PLAYOUTS, OddsOptions
from workbench.render.results import Result
from workbench.sim.runner import Batch
from workbench.sim.simulation import Numbers, Origin, Simulation
from workbench.sim.statistics.clusters import ClusterSums
from workbench.sim.statistics.intervals import bonferroni
from workbench.text import plural

MOST_BOTS = 6
_DEALS_AT_ONCE = 4096
_STALLED_ROW, _SHARED_ROW = -2, -1  # of the sums, after a row for each bot
_USUAL_GAMES, _FEWEST_USUAL_GAMES = 20_000, 400


def tournament(
    game: str | Game[Any],
    bots: BotSpec | Sequence[BotSpec] = ("greedy", "random"),
    *,
    players: int | Sequence[str] | None = None,
    games: int | None = None,
    seed: int = 0,
    rules: Mapping[str, Any] | None = None,
    deck: Any = None,
    threads: int | None = None,
) -> Result:
    """How often each bot wins from one seat, strongest first.

    The bots fill the seats in turn, and each deal is played in every such seating, so `games` is
    rounded up to whole deals. Name a bot twice to give it more seats. Partners get the same bot, so
    a team counts as one seat.
    """
    setup = setup_for(game, players, rules, deck)
    entrants, entries = _entrants(bots)
    seatings = _seatings(entries, len(setup.teams))
    specs = list(entrants.values())
    lineups = [_lineup(setup, [specs[bot] for bot in seating]) for seating in seatings]
    options = [
        OddsOptions.checked(one, usual=_USUAL_GAMES, seed=seed, threads=threads) for one in lineups
    ]
    usual, seed = max(_FEWEST_USUAL_GAMES, min(each.playouts for each in options)), options[0].seed
    wanted = number_between("games", usual if games is None else games, 1, MAX_PLAYOUTS)
    simulations = [Simulation(Origin(setup), lineup, seed) for lineup in lineups]
    deals = range(-(-wanted // len(seatings)))
    # The games of one deal are not independent, so a deal is the unit.
    sums = ClusterSums([*np.bincount(np.ravel(seatings)).tolist(), *[len(seatings)] * 2])
    with Batch("Playing", len(deals) * len(seatings), unit="games", threads=threads) as batch:
        for first in deals[::_DEALS_AT_ONCE]:
            some = deals[first : first + _DEALS_AT_ONCE]
            hits = np.zeros((len(sums.sizes), len(some)), np.int64)
            for seating, simulation in zip(seatings, simulations, strict=True):
                outcomes = [played["outcome"] for played in batch.play(simulation, some)]
                _count_wins(hits, setup, seating, np.concatenate(outcomes))
            sums.add(hits)
    return _standings(setup, entrants, sums, seed)


def _entrants(bots: BotSpec | Sequence[BotSpec]) -> tuple[dict[str, BotSpec], list[int]]:
    """The different bots by name, and the number of each entry of `bots` among them."""
    entrants: dict[str, BotSpec] = {}
    entries = []
    for spec in listed_bots(bots):
        name, same = make_bot(spec).name, bot_key(spec)
        names = itertools.chain([name], (f"{name} {n}" for n in itertools.count(2)))
        name = next(name for name in names if entrants.setdefault(name, same) == same)
        entries.append(list(entrants).index(name))
    if not 2 <= len(entrants) <= MOST_BOTS or len(entries) > 8:
        raise WorkbenchError(
            f"A tournament needs 2 to {MOST_BOTS} different bots in at most 8 entries,"
            ' such as ["search", "greedy"].'
        )
    return entrants, entries


def _seatings(entries: list[int], seats: int) -> list[tuple[int, ...]]:
    """Every order of the entries, repeated or cut short to fit the table."""
    orders = itertools.permutations(entries)
    return sorted({tuple(itertools.islice(itertools.cycle(order), seats)) for order in orders})


def _lineup(setup: Setup, team_bots: Sequence[BotSpec]) -> Lineup:
    bots = {seat: bot for team, bot in zip(setup.teams, team_bots, strict=True) for seat in team}
    return Lineup(setup, [bots[seat] for seat in sorted(bots)])


def _count_wins(hits: Numbers, setup: Setup, seating: Sequence[int], outcomes: Numbers) -> None:
    """Add one game of each deal to `hits`, which has the rows of the sums."""
    wins = [outcomes >> team[0] & 1 for team in setup.teams]
    for bot, won in zip(seating, wins, strict=True):
        hits[bot] += won
    hits[_STALLED_ROW] += outcomes == STALLED
    hits[_SHARED_ROW] += sum(wins) > 1


def _standings(
    setup: Setup, entrants: Mapping[str, BotSpec], sums: ClusterSums, seed: int
) -> Result:
    names = list(entrants)
    order = sorted(range(len(names)), key=lambda bot: -sums.share(bot).value)
    alpha = bonferroni(math.comb(len(names), 2))
    findings = [
        f"{names[one]} {'beats' if sums.exceeds(one, other, alpha) else 'cannot be told from'}"
        f" {names[other]}"
        for one, other in itertools.pairwise(order)
    ]
    deals, seatings, fair = sums.clusters, sums.sizes[_STALLED_ROW], 1 / len(setup.teams)
    caption = (
        f"{'; '.join(findings)}. The figures come from {plural(deals * seatings, 'game')} of"
        f" {setup.game.title} for {plural(len(setup.names), 'player')}: {plural(deals, 'deal')},"
        f" each played in {seatings} seatings. An even share of the wins is {fair:.1%}."
        f" {EACH_INTERVAL}"
    )
    if len(setup.teams) < len(setup.names):
        caption += " Partners have the same bot, and count as one seat."
    if (shared := sums.share(_SHARED_ROW)).value:
        caption += f" {share_text(shared)} of games are won jointly, and count for each winner."
    if (stalled := sums.share(_STALLED_ROW)).value:
        caption += f" {share_text(stalled)} of games stall, and count as nobody's win."
    if setup.manual_notice:
        caption += f" {setup.manual_notice}"
    for name, spec in entrants.items():
        caption += "".join(f" {name} was {remark}." for remark in make_bot(spec).remarks(setup))
    rows = [(names[bot], *sums.share(bot), sums.sizes[bot] * deals) for bot in order]
    return Result.of(
        dict(zip(("bot", "win", "low", "high", "seats"), zip(*rows, strict=True), strict=True)),
        caption,
        draw=charts.strengths,
        shares=("win", "low", "high"),
        games=deals * seatings,
        deals=deals,
        seed=seed,
        stalled=stalled.value,
        fair_share=fair,
    )
