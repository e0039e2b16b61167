"""The learned bot: its training time, its strength and speed beside `greedy`, and its search.

`python -m benchmarks.learning CASE...` runs some of `CASES`, and `search CASE...` tries the search.
Times are CPU seconds. Nothing comes from the cache but machine code.
"""

import runpy
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import workbench as wb
from benchmarks.measure import show
from workbench.bots import LearnedBot, Lineup
from workbench.bots.learning.on_demand import DEFAULT_DECISIONS
from workbench.bots.learning.training import Training
from workbench.bots.search.learned import LearnedSearch
from workbench.engine.model.setup import Setup
from workbench.formats.scenario.setups import setup_for
from workbench.sim.simulation import Origin, Simulation, WorkerBuffers
from workbench.sim.statistics.intervals import Estimate, proportion

CORES, MOST_SECONDS, REPEATS, SEED = 2, 60, 3, 12_345
QUICK_GAMES = 4  # of `learned+search` are timed for each one of `search`


class Case(NamedTuple):
    game: str
    players: int
    games: int  # in the test
    rules: dict[str, Any] | None = None
    deck: str | None = None
    target: float | None = None  # the share of wins, in points


class SearchCase(NamedTuple):
    """How many games are timed, and how many are played against each rival."""

    timed: int
    against_search: int
    against_learned: int


CASES = {
    "hoarders": Case("hoarders", 4, 4_000, target=50),
    "hoarders-2": Case("hoarders", 2, 8_000, target=70),
    "hoarders-6": Case("hoarders", 6, 1_200),
    "hoarders-plain": Case("hoarders", 4, 2_000, deck="hoarders:plain"),
    "pairs-highest": Case("pairs", 4, 20_000, {"award": "highest"}),
    "pairs-lowest": Case("pairs", 4, 20_000, {"award": "lowest"}),
    "partner_hearts": Case("partner_hearts", 4, 20_000),
    "auction": Case("auction", 3, 21_000),
    "crazy_eights": Case("crazy_eights", 4, 100_000),
}
SEARCH_CASES = {
    "pairs-highest": SearchCase(80, 2_400, 2_000),
    "hoarders-2": SearchCase(8, 300, 400),
}


def timed(job: Callable[[], Any]) -> tuple[Any, float]:
    began = time.process_time()
    return job(), time.process_time() - began


def trained(name: str, setup: Setup) -> LearnedBot:
    Training(setup, 100, 0, None).run("Compiling", CORES)
    began = time.perf_counter()
    bot, seconds = timed(lambda: Training(setup, DEFAULT_DECISIONS, 0, None).run(name, CORES))
    show(f"{name}: training, CPU time a core", seconds / CORES, "s", at_most=MOST_SECONDS)
    show(f"{name}: training, on the clock", time.perf_counter() - began, "s")
    return bot


def one_seat_wins(setup: Setup, bot: Any, games: int) -> Estimate:
    """Each team in turn has `bot`, and the others have `greedy`. No deal is played twice."""
    wins, each = 0, games // len(setup.teams)
    for number, team in enumerate(setup.teams):
        lineup = Lineup(setup, {setup.names[seat]: bot for seat in team})
        simulation = Simulation(Origin(setup), lineup, SEED + number)
        played = simulation.play(WorkerBuffers.of(setup), simulation.seeds(range(each)))
        wins += int(played.won(team[0]).sum())
    return proportion(wins, each * len(setup.teams))


def seconds_a_move(setup: Setup, bots: list[Any], games: int) -> list[float]:
    """For each line-up in `bots`. They take turns, and the best time counts."""
    simulations = [Simulation(Origin(setup), Lineup(setup, bot), SEED) for bot in bots]
    buffers, best = WorkerBuffers.of(setup), np.full(len(bots), np.inf)
    for simulation in simulations:
        simulation.play(buffers, simulation.seeds(range(0)))
    for _ in range(REPEATS):
        for index, one in enumerate(simulations):
            played, seconds = timed(partial(one.play, buffers, one.seeds(range(games))))
            best[index] = min(best[index], seconds / played["moves"].sum())
    return list(best)


def share_of_search_time(setup: Setup, bot: LearnedSearch, games: int) -> float:
    """For a move, with one bot in every seat. Their games alternate, and every one counts."""
    simulations = [Simulation(Origin(setup), Lineup(setup, each), SEED) for each in (bot, "search")]
    buffers, seconds, moves = WorkerBuffers.of(setup), np.zeros(2), np.zeros(2)
    for one in simulations:
        one.play(buffers, one.seeds(range(0)))
    for game in range(games):
        deals = range(QUICK_GAMES * game, QUICK_GAMES * (game + 1)), range(game, game + 1)
        for index, one in enumerate(simulations):
            played, took = timed(partial(one.play, buffers, one.seeds(deals[index])))
            seconds[index] += took
            moves[index] += played["moves"].sum()
    own, usual = seconds / moves
    return own / usual


def interval_text(share: Estimate) -> str:
    return f"{share.value:.1%} ({share.low:.1%} to {share.high:.1%})"


def strength_and_speed(name: str, case: Case, setup: Setup, bot: LearnedBot) -> None:
    own, usual = (one_seat_wins(setup, each, case.games) for each in (bot, "greedy"))
    print(f"{name}: one seat wins {interval_text(own)}, and greedy {interval_text(usual)}")
    if case.target:
        show(f"{name}: wins", 100 * own.value, "%", at_least=case.target)
    show(f"{name}: its interval above greedy's", 100 * (own.low - usual.high), "points", at_least=0)
    lineups = [bot, {setup.names[0]: bot}, "greedy"]
    *learned, greedy = seconds_a_move(setup, lineups, case.games // 20)
    for seats, seconds in zip(("every seat", "one seat"), learned, strict=True):
        show(f"{name}: speed in {seats} against greedy", greedy / seconds, "times", at_least=0.5)


def search(name: str, case: Case, setup: Setup, bot: LearnedBot) -> None:
    guided, sizes = LearnedSearch(bot), SEARCH_CASES[name]
    share = share_of_search_time(setup, guided, sizes.timed)
    show(f"{name}: time of a move against search", share, "times", at_most=0.1)
    options = {"players": case.players, "rules": case.rules, "deck": case.deck, "seed": SEED}
    for rival, games in ("search", sizes.against_search), (bot, sizes.against_learned):
        result = wb.tournament(case.game, [guided, rival], games=games, **options)
        print(result)
        ours, theirs = (result[(result["bot"] == guided.name) == own].iloc[0] for own in (1, 0))
        gap = 100 * (ours["low"] - theirs["high"])
        show(f"{name}: its interval above {theirs['bot']}'s", gap, "points", at_least=0)


def main(names: list[str]) -> None:
    for example in sorted(Path(__file__).parents[1].glob("examples/*/*.py")):
        runpy.run_path(str(example))
    searches = names[:1] == ["search"]
    for name in names[searches:] or (SEARCH_CASES if searches else CASES):
        case = CASES[name]
        setup = setup_for(case.game, case.players, case.rules, case.deck)
        (search if searches else strength_and_speed)(name, case, setup, trained(name, setup))


if __name__ == "__main__":
    main(sys.argv[1:])
