"""A history of 10,000 moves against one of 1,000: loading, stepping through and exporting.

Exports are timed without odds, whose cost is the same for both and would flatter the ratio.
"""

import random
import tempfile
from functools import partial
from pathlib import Path

import workbench as wb
from benchmarks.measure import best_seconds, show

SHORT, LONG = 1_000, 10_000
ABOUT_TEN = 13


def endless_game(moves: int) -> wb.Table:
    """Pairs, played at random by four players who never make a pair."""
    rules = {"must_match": False, "award": "none", "round_limit": 2_000}
    table, random_bits = wb.deal("pairs", players=4, seed=1, rules=rules), random.Random(1)
    for _ in range(moves):
        table.cursor.make(
            random_bits.choice([move for move in table.moves() if not move.startswith("match")])
        )
    return table


def step_through(table: wb.Table) -> None:
    while table.undo():
        pass
    while table.redo():
        table.facts["draw"]


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        long = endless_game(LONG)
        tables = [long.branch_off(long.cursor.locate(SHORT)), long]
        files = [Path(name, f"{moves}.yaml") for moves in (SHORT, LONG)]
        pages = [file.with_suffix(".html") for file in files]
        for table, file in zip(tables, files, strict=True):
            table.save(file)
        exports = [partial(t.export, p, odds=False) for t, p in zip(tables, pages, strict=True)]
        timings = {
            "load": best_seconds(*(partial(wb.load, file) for file in files), repeats=2),
            "step through": best_seconds(*(partial(step_through, t) for t in tables), repeats=2),
            "export": best_seconds(*exports, repeats=1),
        }
        for job, (short_time, long_time) in timings.items():
            show(f"{job} {SHORT:,} moves", short_time, "s")
            show(f"{job} {LONG:,} moves", long_time, "s")
            show(f"{job}: the ratio", long_time / short_time, "times", at_most=ABOUT_TEN)
        show(f"page of {SHORT:,} moves", pages[0].stat().st_size / 1e6, "MB")
        show(f"page of {LONG:,} moves", pages[1].stat().st_size / 1e6, "MB", at_most=10)


if __name__ == "__main__":
    main()
