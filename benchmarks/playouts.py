"""Playouts beside OpenSpiel's: decisions a second, two threads, memory, and starting up."""

import functools
import os
import random
import runpy
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pyspiel

import workbench as wb
from benchmarks.bare import bare_playouts
from benchmarks.measure import best_seconds, show
from workbench.bots import Lineup
from workbench.engine.backend import calls
from workbench.engine.backend.compiling import Kernel
from workbench.engine.model.moves import Moves
from workbench.engine.model.records import blank, clone
from workbench.engine.model.state import BaseState
from workbench.formats.scenario.setups import setup_for

GAMES = {"pairs": 100_000, "hoarders": 4_000}  # and how many of each are timed
PEERS = ("crazy_eights", "go_fish", "hearts")
PEER_GAMES = 2_000
HEARTS = Path(__file__).parents[1] / "examples/partner_hearts/partner_hearts.py"
OVER_NATIVE = {"pairs": 2, "hoarders": 3}

_START = """
import time; began = time.perf_counter()
import workbench as wb
wb.deal({game!r}, 4).odds(playouts=1)
print(time.perf_counter() - began)
"""
_MEMORY = """
import psutil, threading, time, workbench as wb
table, process, sizes = wb.deal("pairs", 4), psutil.Process(), []
table.odds(playouts=1)
work = threading.Thread(target=lambda: table.odds(playouts={playouts}))
work.start()
while work.is_alive() or not sizes:
    sizes.append(process.memory_info().rss)
    time.sleep(0.005)
print(max(sizes) / 1e6)
"""


def ours(game: str, bots: str, threads: int = 1) -> int:
    """Deal and play four-player games as the product does, and return the number of decisions."""
    return bare_playouts(setup_for(game, 4), bots, GAMES[game], threads)


def python_loop(name: str) -> int:
    game, rng, decisions = pyspiel.load_game(name), random.Random(0), 0
    for _ in range(PEER_GAMES // 4):
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(rng.choices(*zip(*state.chance_outcomes(), strict=True))[0])
            else:
                state.apply_action(rng.choice(state.legal_actions()))
                decisions += 1
    return decisions


def native(name: str) -> list[Any]:
    """Games played wholly in C++. Their decisions are counted afterwards, off the clock."""
    game = pyspiel.load_game(name)
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]
    states = [game.new_initial_state() for _ in range(PEER_GAMES)]
    for seed, state in enumerate(states):
        pyspiel.evaluate_bots(state, bots, seed)
    return states


def decisions_in(played: int | list[Any]) -> int:
    if isinstance(played, int):
        return played
    return sum(step.player >= 0 for state in played for step in state.full_history())


def rates(jobs: dict[str, Callable[[], Any]]) -> dict[str, float]:
    counts = [decisions_in(job()) for job in jobs.values()]  # which also compiles
    seconds = best_seconds(*jobs.values())
    return {name: count / time for name, count, time in zip(jobs, counts, seconds, strict=True)}


def speeds() -> None:
    jobs = {"OpenSpiel crazy_eights, Python loop": functools.partial(python_loop, PEERS[0])}
    jobs |= {f"OpenSpiel {name}, native": functools.partial(native, name) for name in PEERS}
    for game in GAMES:
        jobs[f"{game}, random"] = functools.partial(ours, game, "random")
        jobs[f"{game}, greedy"] = functools.partial(ours, game, "greedy")
        jobs[f"{game}, random, 2 threads"] = functools.partial(ours, game, "random", 2)
    runpy.run_path(str(HEARTS))
    hearts = setup_for("partner_hearts")
    jobs["partner_hearts, random"] = functools.partial(bare_playouts, hearts, "random", 500_000)
    rate = rates(jobs)
    for name, value in rate.items():
        show(name, value, "decisions/s")
    loop = rate["OpenSpiel crazy_eights, Python loop"]
    fastest = max(rate[f"OpenSpiel {name}, native"] for name in PEERS)
    for game in GAMES:
        own = rate[f"{game}, random"]
        show(f"{game}: random over the Python loop", own / loop, "times", at_least=20)
        show(
            f"{game}: random over the fastest native game",
            own / fastest,
            "times",
            at_least=OVER_NATIVE[game],
        )
        show(f"{game}: greedy over random", rate[f"{game}, greedy"] / own, "times", at_least=0.5)
        both = rate[f"{game}, random, 2 threads"]
        show(f"{game}: two threads over one", both / own, "times", at_least=1.8)
    ratio = rate["partner_hearts, random"] / rate["OpenSpiel hearts, native"]
    show("partner_hearts: random over OpenSpiel's hearts", ratio, "times", at_least=5)


@Kernel
def _follow(
    start: BaseState, state: BaseState, moves: Moves, games: int, script: Any, choosing: bool
) -> tuple[int, int]:
    """Write the bots' choices into `script`, or play from it. Count decisions and legal moves."""
    decisions = listed = 0
    for seed in range(games):
        calls.copy_state(state, start)
        calls.deal(state, seed)
        while state.ending < 0:
            listed += calls.list_moves(state, moves)
            if choosing:
                script[decisions] = calls.choose(state, moves)
            calls.make_move(state, moves.items[script[decisions]])
            decisions += 1
    return decisions, listed


def cost_of_choosing() -> None:
    """Split a decision into the bot's part and the rules', by replaying games without the bot."""
    setup, script = setup_for("hoarders", 4), np.zeros(10_000_000, np.int16)
    for bots in ("random", "greedy"):
        start = setup.undealt_state()
        Lineup(setup, bots).install(start)
        play = functools.partial(_follow, start, clone(start), blank(Moves), 2000, script)
        decisions, listed = play(True)
        whole, rules = best_seconds(lambda p=play: p(True), lambda p=play: p(False))
        show(f"hoarders, {bots}: legal moves a decision", listed / decisions)
        show(f"hoarders, {bots}: listing them and making one", 1e9 * rules / decisions, "ns")
        show(f"hoarders, {bots}: choosing", 1e9 * (whole - rules) / decisions, "ns")


def in_new_process(code: str, **environment: str) -> float:
    command = [sys.executable, "-c", code]
    return float(subprocess.check_output(command, env={**os.environ, **environment}))


def memory() -> None:
    few, many = (in_new_process(_MEMORY.format(playouts=n)) for n in (20_000, 500_000))
    show("peak memory, odds from 20,000 playouts", few, "MB")
    show("growth at 500,000 playouts", many - few, "MB", at_most=5)


def starts() -> None:
    for game in GAMES:
        with tempfile.TemporaryDirectory() as cache:
            for start in ("cold", "warm"):
                seconds = in_new_process(_START.format(game=game), WORKBENCH_CACHE=cache)
                show(f"{game}: import to first odds, {start} start", seconds, "s")


def time_to_odds() -> None:
    for game in GAMES:
        table = wb.deal(game, 4)
        table.odds(playouts=1)
        job = functools.partial(table.odds, precision=0.01, threads=1)
        (seconds,) = best_seconds(job, repeats=1)
        show(f"{game}: odds within ±1 point from a fresh deal, one core", seconds, "s")


PARTS = {part.__name__: part for part in (speeds, cost_of_choosing, time_to_odds, memory, starts)}

if __name__ == "__main__":
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
