"""Tuning: levelling a lopsided deck, and the games that it needs against a whole sweep."""

import time

import workbench as wb
from benchmarks.measure import show

_GOALS = [f"won with Goal {letter}" for letter in "ABC"]
_CHECKING = {"games": 40_000, "seed": 999}  # a seed that no tuning here uses
_SWEEP_GAMES = 5_000  # the default of a sweep
_STRONG_ASSASSIN = "Gain 2 red | Pay 6 red: Remove a hoarder"
_SEEDS = range(5)


def _goal_shares(deck: object) -> list[float]:
    return list(wb.sweep("hoarders", {"deck": [deck]}, measures=_GOALS, **_CHECKING).value)


def _lopsided_deck() -> None:
    """The search may not simply undo the change that made the deck lopsided."""
    deck = wb.load_deck("hoarders").change("Assassin", count=4, text=_STRONG_ASSASSIN)
    show("the lopsided deck: wins of its best Goal", 100 * max(_goal_shares(deck)), "%")
    over = {
        **{f"Goal {letter}": "Have {17..24}" for letter in "ABC"},
        "Prospector": range(2, 8),
        "Pearl Diver": range(1, 7),
        "Ruby Miner": range(1, 7),
    }
    targets = dict.fromkeys(_GOALS, (1 / 3 - 0.015, 1 / 3 + 0.015))
    began, began_on_cpu = time.perf_counter(), time.process_time()
    tuned = wb.tune("hoarders", over, targets, deck=deck, threads=2)
    show("tuning it on two threads", time.perf_counter() - began, "s", at_most=300)
    show("the same in CPU time", time.process_time() - began_on_cpu, "s")
    show("games played", tuned.attrs["games_played"])
    shares = _goal_shares(tuned.deck)
    gap = 100 * (max(shares) - min(shares))
    show("best Goal less worst, in 40,000 other games", gap, "points", at_most=3)
    print(*tuned.attrs["changes"], sep="\n")


def _small_grid(
    game: str, over: dict[str, object], targets: dict[str, tuple[float, float]]
) -> None:
    """A setting counts as valid if the whole sweep, on other seeds, finds it so."""
    grid = wb.sweep(game, over, measures=list(targets), games=_SWEEP_GAMES, seed=999)
    figures = grid.value.unstack("figure")
    for name, (low, high) in targets.items():
        figures = figures[figures[name].between(low, high)]
    cells = len(grid) // len(targets)
    show(f"{game}: valid settings among {cells}", len(figures))
    runs = [wb.tune(game, over, targets, games=_SWEEP_GAMES, seed=seed) for seed in _SEEDS]
    valid = sum(run.met and tuple(run.settings.values()) in figures.index for run in runs)
    show(f"{game}: runs of {len(runs)} that find one", valid, at_least=len(runs))
    most = max(run.attrs["games_played"] for run in runs) / (cells * _SWEEP_GAMES)
    show(f"{game}: most games of a run, against the sweep's", most, "times", at_most=0.2)


def main() -> None:
    _lopsided_deck()
    _small_grid(
        "pairs",
        {"table_size": range(2, 8), "ranks": [10, 12, 14, 16]},
        {"rounds": (4.2, 5.2), "stalled": (0, 0.02)},
    )
    _small_grid(
        "hoarders",
        {"goal_tokens": range(12, 24, 2), "Merchant": "Gain {1..4}"},
        {"rounds": (7, 8)},
    )


if __name__ == "__main__":
    main()
