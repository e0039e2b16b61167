"""How well `infer=True` reads the table: calibration by tenths, and log loss against baselines.

`python -m benchmarks.inference 500 hoarders` asks about 500 positions, in only some of the cases.
`python -m benchmarks.inference costs` times only a playout and `wb.secrecy`.
"""

import runpy
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import workbench as wb
from benchmarks.measure import best_seconds, show
from workbench.lab.origins import origin_of
from workbench.sim.simulation import Simulation, WorkerBuffers
from workbench.sim.statistics.intervals import proportion

POSITIONS, DEALS = 4_000, 400
EXAMPLES = ("auction", "partner_hearts", "crazy_eights")
COLOURS = {"Goal A": "yellow", "Goal B": "blue", "Goal C": "red"}
CASES: dict[str, dict[str, Any]] = {
    "hoarders": {"game": "hoarders"},
    "hoarders-hands": {"game": "hoarders", "secrets": "*.hand"},
    "hoarders-2": {"game": "hoarders", "players": 2},
    "hoarders-6": {"game": "hoarders", "players": 6},
    "hoarders-plain": {"game": "hoarders", "deck": "hoarders:plain"},
    "pairs": {"game": "pairs"},
    "auction": {"game": "auction", "players": 3},
    "partner_hearts": {"game": "partner_hearts"},
    "crazy_eights": {"game": "crazy_eights"},
}


def fresh_tables(game: str, count: int, players: int = 4, deck: Any = None) -> Iterator[wb.Table]:
    """Bare positions from `greedy` games, each from a game of its own.

    The number of moves is drawn before the game is looked at, so it tells nothing of the cards.
    """
    simulation = Simulation.replayable(origin_of(game, players, None, deck), "greedy", 1)
    seeds, rng = simulation.seeds(range(4 * count)), np.random.default_rng(1)
    lengths = simulation.play(WorkerBuffers.of(simulation.setup), seeds)["moves"]
    moments = rng.integers(np.quantile(lengths, 0.75), size=len(seeds))
    for index in np.flatnonzero(moments < lengths)[:count]:
        yield wb.Table(simulation.position_after(int(seeds[index]), int(moments[index])))


def forecasts(count: int, deals: int = DEALS, secrets: Any = None, **game: Any) -> pd.DataFrame:
    """Beliefs about what is still open, with `true` for what was so, and `pile` for Goals."""
    rows = []
    for number, table in enumerate(fresh_tables(count=count, **game)):
        viewer, facts = table.players[number % len(table.players)], table.facts
        beliefs = table.beliefs(secrets, knowing=viewer, playouts=deals, seed=number, threads=1)
        for row in beliefs[beliefs.low < beliefs.high].to_dict("records"):
            truth, holder = facts[row["secret"]], row["secret"].partition(".")[0]
            true = row["value"] in truth if isinstance(truth, list) else row["value"] == truth
            pile = facts[f"{holder}.{COLOURS[row['value']]}"] if row["value"] in COLOURS else 0
            rows.append(row | {"position": number, "true": true, "pile": pile, **beliefs.attrs})
    return pd.DataFrame(rows)


def by_tenths(rows: pd.DataFrame) -> pd.DataFrame:
    """For the forecasts in each tenth: their mean, and the share that came true."""
    tenths = (10 * rows.chance).astype(int).clip(upper=9).rename("tenth")
    return rows.groupby(tenths).agg(
        said=("chance", "mean"), true=("true", "mean"), forecasts=("true", "size")
    )


def log_loss(rows: pd.DataFrame, chances: pd.Series) -> float:
    """Of the true values, in nats. A value that came up in no deal counts as half a deal."""
    return float(-np.log(chances[rows.true].clip(lower=0.5 / rows.playouts.max())).mean())


def largest_pile(rows: pd.DataFrame, by_size: bool = False) -> pd.Series:
    """The chances of a player who backs the largest pile as firmly as is best in hindsight.

    With `by_size` they know how firmly to back a pile of each size.
    """
    goals = [rows.position, rows.secret]
    largest = rows.pile.groupby(goals).transform("max")
    backed = rows.pile == largest
    tied = backed.groupby(goals).transform("sum")
    kinds = [backed, tied, largest.clip(upper=20)] if by_size else [backed, tied]
    shares = rows.true.groupby(kinds).transform("mean")
    return shares / shares.groupby(goals).transform("sum")


def report(name: str, count: int) -> None:
    case, began = CASES[name], time.process_time()
    table = next(fresh_tables(case["game"], 1, case.get("players", 4), case.get("deck")))
    table.beliefs(knowing=0, playouts=1)
    show(
        f"{name}: first use, compiling and learning unless cached",
        time.process_time() - began,
        "s CPU",
    )
    rows = forecasts(count, **case)
    tenths = by_tenths(rows)
    for said, true, size in tenths.itertuples(index=False):
        margin = proportion(true * size, size).margin
        label = f"  said {said:.1%}, true {true:.1%} ± {100 * margin:.1f} of {size:,}"
        show(label, 100 * abs(said - true), "points apart", at_most=5)
    show("  positions called unusual", 100 * rows.groupby("position").unusual.max().mean(), "%")
    loss = log_loss(rows, rows.chance)
    show("  log loss", loss, "nats")
    baselines = {"no inference": rows.without_inference}
    if case["game"] == "hoarders" and not {"secrets", "deck"} & case.keys():
        baselines["the largest pile"] = largest_pile(rows)
        baselines["the largest pile and its size"] = largest_pile(rows, by_size=True)
    for label, chances in baselines.items():
        show(f"  log loss of {label}", log_loss(rows, chances), "nats", at_least=round(loss, 3))


def costs() -> None:
    table, playouts = next(fresh_tables("hoarders", 1)), 5_000
    odds = partial(table.odds, knowing=0, playouts=playouts, threads=1)
    plain, inferring = best_seconds(odds, partial(odds, infer=True), repeats=5)
    show("a playout of Hoarders", 1000 * plain / playouts, "ms")
    show("the same with inference", 1000 * inferring / playouts, "ms")
    began = time.process_time()
    print(wb.secrecy("hoarders"))
    show("wb.secrecy in Hoarders", time.process_time() - began, "s CPU")


def main(positions: str = "", *names: str) -> None:
    for example in EXAMPLES:
        runpy.run_path(str(Path(__file__).parents[1] / "examples" / example / f"{example}.py"))
    for name in () if positions == "costs" else names or CASES:
        # A designer's rules are cross-checked for every question, which takes most of its time.
        usual = POSITIONS // 20 if name in EXAMPLES else POSITIONS
        report(name, int(positions or usual))
    if not names:
        costs()


if __name__ == "__main__":
    main(*sys.argv[1:])
