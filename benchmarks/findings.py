"""How often a second bot's marks are wrong, and what adaptive weighing of cards gains and risks.

The error rates come from synthetic games whose true figures are known. They go through the same
sums, intervals, marks and sharing out of deals as real games do.
"""

import sys
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

import numpy as np

import workbench as wb
from benchmarks.measure import show
from workbench.sim.statistics import sums
from workbench.sim.statistics.agreement import NEGLIGIBLE_SHARE, Mark, effect_mark, level_mark
from workbench.sim.statistics.allocation import Allocation
from workbench.sim.statistics.intervals import Estimate, bonferroni, proportion
from workbench.sim.statistics.sums import Sums

RUNS, ROWS, GAMES = 500, 9, 2000
DISCORDANT = 0.25  # the share of deals that a player wins in only one of their two games
EFFECTS = {  # the true differences with each bot, and the marks that would be wrong
    "no effect with either": (0, 0, {"contradicted"}),
    "5 points with both": (0.05, 0.05, {"contradicted"}),
    "10 points with both": (0.1, 0.1, {"contradicted"}),
    "10 points, and none": (0.1, 0, {"confirmed"}),
    "3 points, and none": (0.03, 0, {"confirmed"}),
    "none, and 2.5 points": (0, 0.025, {"confirmed"}),
    "3 points, and -3": (0.03, -0.03, {"confirmed"}),
}
LEVELS = {
    "25% with both": (0.25, 0.25, {"contradicted"}),
    "1% with both": (0.01, 0.01, {"contradicted"}),
    "25% and 32%": (0.25, 0.32, {"confirmed"}),
    "39% and 8%": (0.39, 0.08, {"confirmed"}),
}
DECKS = {  # the true worths of 31 cards
    "no card matters": [0.0] * 31,
    "all worth 3 points": [0.03] * 31,
    "from -3 to 12 points": np.linspace(-0.03, 0.12, 31).tolist(),
}


def paired_sums(rng: np.random.Generator, effect: float, deals: range, discordant: float) -> Sums:
    """The sums of deals in which a change adds `effect` to a player's chance."""
    luck = rng.random(len(deals))
    gained, lost = luck < (discordant + effect) / 2, luck > 1 - (discordant - effect) / 2
    ones = np.ones(len(deals))
    columns = np.array([[gained, ones, lost, ones]], np.int64)
    return Sums(tuple(sums.add_up(columns, deals)[0].tolist()), "share")


def effect_marks(first: float, second: float, runs: int, games: int = GAMES) -> list[list[Mark]]:
    """The marks of comparisons whose rows all have these true differences."""
    rng = np.random.default_rng(0)

    def estimate(effect: float) -> Estimate:
        return paired_sums(rng, effect, range(games), DISCORDANT).difference(bonferroni(ROWS))

    return [
        [effect_mark(estimate(first), estimate(second)) for _ in range(ROWS)] for _ in range(runs)
    ]


def level_marks(first: float, second: float, runs: int, games: int = GAMES) -> list[list[Mark]]:
    """The same for reports whose rows are shares."""
    rng = np.random.default_rng(0)

    def estimate(share: float) -> Estimate:
        return proportion(rng.binomial(games, share), games, bonferroni(ROWS))

    return [
        [level_mark(estimate(first), estimate(second), "share") for _ in range(ROWS)]
        for _ in range(runs)
    ]


def wrong_share(tables: list[list[Mark]], wrong: set[str]) -> float:
    """The share of tables with any wrong mark."""
    return fmean(not wrong.isdisjoint(marks) for marks in tables)


def weighed(worths: Sequence[float], games: int, rng: np.random.Generator) -> list[Estimate]:
    """The final intervals of an adaptive run on synthetic cards."""
    allocation = Allocation([[(card, 0), (card, 1)] for card in range(len(worths))], games)
    totals: dict[int, Sums] = {}
    while step := allocation.next_step():
        for card in step.rows:
            more = paired_sums(rng, worths[card], step.deals, DISCORDANT)
            if card in totals:
                both = sums.merged(np.array([totals[card].numbers]), np.array([more.numbers]))
                more = Sums(tuple(both[0].tolist()), "share")
            totals[card] = more
        allocation.record(step, [totals[card] for card in step.rows])
    alpha = bonferroni(allocation.intervals)
    return [totals[card].difference(alpha) for card in range(len(worths))]


def all_covered(worths: Sequence[float], games: int, runs: int) -> float:
    """The share of adaptive runs in which every interval holds its card's true worth."""
    rng = np.random.default_rng(0)
    return fmean(
        all(e.low <= w <= e.high for e, w in zip(weighed(worths, games, rng), worths, strict=True))
        for _ in range(runs)
    )


def _marks() -> None:
    print(f"Tables of {ROWS} rows with any wrong mark, and the rows' marks, in {RUNS:,} runs")
    for cases, marks in ((EFFECTS, effect_marks), (LEVELS, level_marks)):
        for label, (first, second, wrong) in cases.items():
            tables = marks(first, second, RUNS)
            counts = Counter(mark for table in tables for mark in table)
            shares = ", ".join(f"{n / counts.total():.0%} {m}" for m, n in sorted(counts.items()))
            show(f"{label} ({shares})", 100 * wrong_share(tables, wrong), "in 100", at_most=5)


def _coverage() -> None:
    print(f"Adaptive runs in which all 31 intervals hold, of {RUNS:,}")
    for label, worths in DECKS.items():
        show(label, 100 * all_covered(worths, 1000, RUNS), "in 100", at_least=95)


def _settled() -> None:
    print("Hoarders' cards and abilities that are settled with games=1000, on seeds 0 to 2")
    for adaptive in (False, True):
        for seed in range(3):
            worth = wb.card_worth("hoarders", games=1000, seed=seed, adaptive=adaptive)
            small = ~worth["found"] & (np.maximum(-worth["low"], worth["high"]) <= NEGLIGIBLE_SHARE)
            label = f"adaptive={adaptive}, seed {seed}"
            show(f"{label}: told from zero", worth["found"].sum(), f"of {len(worth)}")
            show(f"{label}: shown to be negligible", small.sum(), f"of {len(worth)}")


def main(*parts: str) -> None:
    sections = {"marks": _marks, "coverage": _coverage, "settled": _settled}
    for name in parts or sections:
        sections[name]()


if __name__ == "__main__":
    main(*sys.argv[1:])
