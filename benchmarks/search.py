"""`search` beside OpenSpiel's ISMCTS in simulations a second, and its strength against `greedy`.

`python -m benchmarks.search strength` plays full games at the default budget, which takes minutes.
The names of some games may follow it.
"""

import functools
import random
import runpy
import sys
from pathlib import Path
from typing import Any

import pyspiel

import workbench as wb
from benchmarks.measure import best_seconds, show
from workbench.bots import Lineup
from workbench.engine.play.position import Position

SIMULATIONS, POSITIONS = 1_000, 8
PEER = "hearts(pass_cards=false)"  # with passing, its ISMCTS crashes the process
EXAMPLES = {"partner_hearts": (4, 1000), "auction": (3, 1200)}  # players and games
TOURNAMENTS = {"pairs": (4, 1200), "hoarders": (2, 200), **EXAMPLES}


def our_positions(game: str) -> list[Position]:
    """Decisions spread over one four-player game."""
    table = wb.deal(game, 4, seed=1)
    table.run()
    open_ones = [node.position for node in table.node.line() if len(node.position.codes()) > 1]
    return open_ones[:: len(open_ones) // POSITIONS][:POSITIONS]


def peer_positions() -> list[Any]:
    state, rng, open_ones = pyspiel.load_game(PEER).new_initial_state(), random.Random(1), []
    while not state.is_terminal():
        if not state.is_chance_node() and len(state.legal_actions()) > 1:
            open_ones.append(state.clone())
        state.apply_action(rng.choice(state.legal_actions()))
    return open_ones[:: len(open_ones) // POSITIONS][:POSITIONS]


def our_search(positions: list[Position]) -> None:
    lineup = Lineup(positions[0].setup, f"search:{SIMULATIONS}")
    for position in positions:
        lineup.move(position)


def peer_search(states: list[Any]) -> None:
    bot = pyspiel.ISMCTSBot(0, pyspiel.RandomRolloutEvaluator(1, 0), 4.0, SIMULATIONS)
    for state in states:
        bot.step(state)


def speeds() -> None:
    jobs = {f"OpenSpiel ISMCTS, {PEER}": functools.partial(peer_search, peer_positions())}
    for game in TOURNAMENTS:
        jobs[f"search, {game}"] = functools.partial(our_search, our_positions(game))
    for name, seconds in zip(jobs, best_seconds(*jobs.values()), strict=True):
        show(name, SIMULATIONS * POSITIONS / seconds, "simulations/s")


def strength(names: list[str]) -> None:
    for game in names or TOURNAMENTS:
        players, games = TOURNAMENTS[game]
        for bots in (["greedy", "random"], ["search", "greedy"], ["search", "random"]):
            result = wb.tournament(game, bots, players=players, games=games)
            print(result)
            stronger, weaker = (result.set_index("bot").loc[bot] for bot in bots)
            gap = 100 * (stronger["low"] - weaker["high"])
            show(f"{game}: {bots[0]}'s interval above {bots[1]}'s", gap, "points", at_least=0)


if __name__ == "__main__":
    for example in EXAMPLES:
        runpy.run_path(str(Path(__file__).parents[1] / "examples" / example / f"{example}.py"))
    strength(sys.argv[2:]) if sys.argv[1:2] == ["strength"] else speeds()
