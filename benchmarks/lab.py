"""The lab: how it scales with games, threads and workers, and what a report costs."""

import tracemalloc
from functools import partial

from distributed import Client, LocalCluster

import workbench as wb
from benchmarks.bare import bare_playouts
from benchmarks.measure import best_seconds, show
from workbench.formats.scenario.setups import setup_for

_simulate = partial(wb.simulate, "pairs")


def _report_cost(game: str, games: int) -> None:
    play = partial(bare_playouts, setup_for(game), "greedy")
    play(1), wb.report(game, games=1)
    bare, report = best_seconds(
        partial(play, games), lambda: wb.report(game, games=games, threads=1)
    )
    show(f"{game}: bare greedy playouts, one thread", games / bare, "games/s")
    show(f"{game}: a report against bare playouts", report / bare, "times", at_most=2)


def _peak_megabytes(games: int) -> float:
    tracemalloc.start()
    wb.report("pairs", players=2, games=games, threads=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main() -> None:
    _report_cost("pairs", 50_000)
    _report_cost("hoarders", 4_000)

    one, two = best_seconds(*(partial(_simulate, games=100_000, threads=n) for n in (1, 2)))
    show("simulate, one thread", 100_000 / one, "games/s")
    show("two threads against one", one / two, "times", at_least=1.8)

    # Ten short runs are timed as one, since a single short run can fall in a quiet spell.
    million, ten = best_seconds(
        partial(_simulate, games=1_000_000, threads=2),
        lambda: [_simulate(games=100_000, threads=2) for _ in range(10)],
    )
    show("a million games against 100,000", 10 * million / ten, "times", at_most=11)

    local = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **local) as cluster, Client(cluster) as client:
        _simulate(games=1000, client=client)
        (workers,) = best_seconds(partial(_simulate, games=1_000_000, client=client), repeats=1)
    show("two Dask workers against two threads", million / workers, "times", at_least=0.8)

    few, many = _peak_megabytes(10_000), _peak_megabytes(1_000_000)
    show("a report's peak allocation for 10,000 games", few, "MB")
    show("the same for a million games, against that", many / few, "times", at_most=1.05)


if __name__ == "__main__":
    main()
