"""A seat's screen against the bench's, the time of a review, and the honesty of its intervals."""

import json
import statistics
import time

import workbench as wb
from benchmarks.measure import show
from workbench.history.loading import Scenario
from workbench.seat import Device, Playtest

STEPS = 120
GAMES, PLAYOUTS, TRUTH_PLAYOUTS = 40, 400, 8_000


def screens(game: str) -> None:
    """One bot's move and the whole screen after it, in turns with the same move on a bench."""
    table = wb.deal(game, 4, seed=1)
    playtest = Playtest.start(Scenario(table.node), [0])
    device, bench = Device(playtest), wb.Bench(table, knowing=0)
    ours, benchs, sizes = [], [], []
    while not playtest.is_over and len(ours) < STEPS:
        for times, job in (
            (ours, lambda: (playtest.play(playtest.bot_move(playtest.position)), device.update())),
            (benchs, table.step),
        )[:: 1 if len(ours) % 2 else -1]:  # whichever is second finds the cards drawn already
            began = time.process_time()
            job()
            times.append(time.process_time() - began)
        sizes.append(len(json.dumps(device.update())))
        time.sleep(0.06)  # or the bench would skip drawings
    bench.close()
    show(f"{game}: a move and the seat's screen", 1000 * statistics.mean(ours), "ms of CPU")
    show(f"{game}: the same on the bench", 1000 * statistics.mean(benchs), "ms of CPU")
    show(f"{game}: one screen", statistics.mean(sizes) / 1000, "kB")


def review_time(game: str) -> None:
    table = wb.deal(game, 4, seed=1)
    table.run()
    wb.review(table, 0, playouts=10)  # compiles
    began = time.process_time()
    decisions = wb.review(table, 0).attrs["decisions"]
    show(f"{game}: a review of {decisions} decisions", time.process_time() - began, "s of CPU")


def coverage() -> None:
    """Small reviews of Pairs, against many more playouts of the moves that they picked."""
    missed, errors = 0, []
    for seed in range(GAMES):
        table = wb.deal("pairs", 4, seed=seed, rules={"must_match": False})
        table.run()
        review, is_wrong = wb.review(table, 0, playouts=PLAYOUTS, seed=seed), False
        for place, row in enumerate(review.to_dict("records")):
            odds = review.open(place).move_odds(knowing=0, playouts=TRUTH_PLAYOUTS, seed=GAMES)
            wins = odds.set_index("move")["win"]
            truth = wins[row["other"]] - wins[row["played"]]
            is_wrong |= not row["cost_low"] <= truth <= row["cost_high"]
            errors.append(100 * (row["cost"] - truth))
        missed += is_wrong
    show(f"reviews of {GAMES} with any interval that misses", missed)
    show("mean error of a cost", statistics.mean(errors), "points")
    show("its standard error", statistics.stdev(errors) / len(errors) ** 0.5, "points")


if __name__ == "__main__":
    for name in ("pairs", "hoarders"):
        screens(name)
        review_time(name)
    coverage()
