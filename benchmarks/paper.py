"""How many simulated games replay from their public logs alone, and how long a record takes.

`python -m benchmarks.paper 5` tries five seeds of each game. Half of the logs have no passes.
"""

import runpy
import sys
import time
from pathlib import Path
from typing import Any

import workbench as wb
from benchmarks.measure import show
from tests.paper.public_log import checks_in, retype, simulated

GAMES: dict[str, dict[str, Any]] = {
    "Crazy Eights": {"game": "crazy_eights"},
    "Partner Hearts": {"game": "partner_hearts", "players": 4},
    "Pairs": {"game": "pairs"},
    "Pairs, secret awards": {"game": "pairs", "rules": {"award_shows": "none"}},
    "Auction": {"game": "auction"},
    "Hoarders": {"game": "hoarders"},
    "Hoarders, plain deck": {"game": "hoarders", "deck": "hoarders:plain"},
}
SEEDS, LONGEST = 10, 400


def measure(title: str, seeds: int) -> None:
    replayed, checks, steps, seconds = 0, 0, 0, 0.0
    for seed in range(seeds):
        setup = {"players": 2 + seed // 2 % 3, **GAMES[title]}
        bots = "random" if seed % 5 == 4 else "greedy"
        original = simulated(seed=seed, bots=bots, limit=LONGEST, **setup)
        began = time.process_time()
        try:
            checks += checks_in(retype(original, with_passes=seed % 2 == 0))
            replayed += 1
        except (AssertionError, StopIteration, wb.WorkbenchError) as error:
            print(f"{title}, seed {seed}: {error!r}")
        steps, seconds = steps + original.node.step, seconds + time.process_time() - began
    show(f"{title}: games of {seeds} that replay", replayed, at_least=seeds)
    show(f"{title}: steps to confirm in 100 moves", 100 * checks / steps)
    show(f"{title}: processor time for a move", 1000 * seconds / steps, "ms")
    show(f"{title}: processor time for a game", seconds / seeds, "s")


def main() -> None:
    for example in sorted(Path(__file__).parents[1].glob("examples/*/*.py")):
        runpy.run_path(str(example))
    for title in GAMES:
        measure(title, int(sys.argv[1]) if sys.argv[1:] else SEEDS)


if __name__ == "__main__":
    main()
