"""How often the 95% intervals of sampled chances cover answers that are known exactly.

Each truth is a sum done on paper, which the product's own counting must match. Rare counts and
equal moves are also drawn from distributions whose means are known.
"""

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from math import comb
from statistics import fmean
from typing import Any

import numpy as np

import workbench as wb
from benchmarks.measure import show
from workbench.bots import Lineup
from workbench.engine.query.conditions import Condition
from workbench.odds.answers import answer
from workbench.odds.horizons import Horizon
from workbench.odds.queries import OddsOptions, OddsQuery
from workbench.sim.statistics.intervals import differences_from_best
from workbench.sim.statistics.sums import Sums, add_up

SEEDS, PLAYOUTS = 1000, 300
GAMES, EXPECTED = 500, (1, 2, 3, 4, 5, 10, 30, 100)
RANKS = ["0", "A", *map(str, range(2, 12)), "B", "J", "Q", "K"]


@dataclass(frozen=True)
class Case:
    label: str
    table: wb.Table
    condition: str
    within: str
    knowing: str
    truth: Fraction

    @property
    def is_extreme(self) -> bool:
        return not 0.1 < self.truth < 0.9


def _pairs(ann: dict[str, object], bo: dict[str, object], **keys: object) -> wb.Table:
    players = [{"name": "Ann", **ann}, {"name": "Bo", **bo}]
    return wb.load({"game": "pairs", "players": players, **keys})


def _draw_pairs(held: int, knowing: str) -> Case:
    """Ann has `held` ranks, each with three partners, and Bo's two cards are of none of them."""
    cards = [f"{rank}H" for rank in RANKS[:held]]
    table = _pairs({"table": cards[1:], "hand": cards[:1]}, {"table": ["KH"], "hand": ["QH"]})
    truth = Fraction(3 * held, 64 - held - (2 if knowing == "designer" else 1))
    return Case(
        f"a draw pairs {held} ranks ({knowing})", table, "matched", "2 moves", knowing, truth
    )


def _award(rank: int) -> Case:
    """Bo ends the round with this rank, and has not seen 61 cards. The tables hold two 0s."""
    bo: dict[str, object] = {"table": ["0C"], "hand": [f"{RANKS[rank]}C"]}
    table = _pairs({"table": ["0H"]}, bo, turn="Bo", phase="act")
    truth = Fraction(4 * rank - 2, 61)
    return Case(f"{RANKS[rank]} wins the award", table, "Bo.specials > 0", "1 round", "Bo", truth)


def _pardon(cards: int) -> Case:
    """Apart from Bo's Goal, Ann has not seen 70 cards, and all 5 Pardons are among them."""
    players = [{"name": "Ann", "hand": 0}, {"name": "Bo", "hand": cards % 7}]
    table = wb.load({"game": "hoarders", "players": players})
    truth = 1 - Fraction(comb(65, cards), comb(70, cards))
    return Case(f"a Pardon in {cards} cards", table, "Pardon", f"{cards} cards", "Ann", truth)


def cases() -> list[Case]:
    draws = itertools.product((3, 5, 7, 9), ("designer", "Ann"))
    found = [
        *itertools.starmap(_draw_pairs, draws),
        *map(_award, (1, 3, 5, 7, 9, 11, 13, 15)),
        *map(_pardon, (1, 3, 5, 8, 11, 15, 20, 40, 50)),
    ]
    for case in found:
        counted = case.table.chance(case.condition, case.within, knowing=case.knowing, exact=True)
        if counted["fraction"][0] != case.truth:
            raise AssertionError(
                f"{case.label}: counted {counted['fraction'][0]}, not {case.truth}"
            )
    return found


def covered(case: Case, seeds: int, playouts: int) -> float:
    """The share of seeds whose interval holds the truth. Each case has seeds of its own."""
    position = case.table.position
    question = OddsQuery(
        position,
        case.table.seat(case.knowing),
        Lineup(position.setup, "greedy"),
        Condition.parse(position.setup, case.condition).steps,
        stop_when_true=True,
        horizon=Horizon.parse(case.within),
    )
    hits, first = 0, seeds * int.from_bytes(case.label.encode()) % 10**12
    for seed in range(first, first + seeds):
        tally = answer(question, OddsOptions(playouts, seed=seed, threads=1, exact=False))
        _, low, high = tally.estimate(tally.values[1])
        hits += low <= case.truth <= high
    return hits / seeds


def pairs_covered(expected: int, seeds: int) -> float:
    """The same for Ann's mean number of pairs in the lab, with about `expected` pairs in all.

    The game lasts one round. Her draw pairs her 2 or her 3 with 6 cards in 60. After a 3 she
    draws again, and pairs the 2 with 3 cards in 59.
    """
    rules = {"award": "none", "round_limit": 1}
    table = _pairs(
        {"table": ["2H"], "hand": ["3H"]}, {"table": ["KH"], "hand": ["QH"]}, rules=rules
    )
    truth = Fraction(6, 60) + Fraction(3, 60) * Fraction(3, 59)
    over = {"seed": range(expected * seeds, (expected + 1) * seeds)}
    found = wb.sweep(table, over, measures="Ann.pairs", games=10 * expected, threads=1)
    return float(np.mean((found["low"] <= truth) & (truth <= found["high"])))


@dataclass(frozen=True)
class Rare:
    """`columns` makes a figure's columns from each game's rare `events` and an `other` count.

    The truth is `offset`, plus `slope` times the mean number of events.
    """

    columns: Callable[[Any, Any, np.random.Generator], list[Any]]
    slope: float = 1
    offset: float = 0
    longest: int = 0  # the positions of a game, for a figure that counts a state


def _runs(length: int, events: Any, other: Any, rng: np.random.Generator) -> list[Any]:
    """Each event lasts `length` positions on average."""
    return [events + rng.negative_binomial(np.maximum(events, 1), 1 / length) * (events > 0), 1]


RARE = {
    "a count": Rare(lambda events, other, rng: [events, 1]),
    "a fall from 5": Rare(lambda events, other, rng: [5 - events, 1], -1, 5),
    "a ratio": Rare(lambda events, other, rng: [events, 1 + other], 1 / 10),
    "a difference of means": Rare(lambda events, other, rng: [other + events, 1, other, 1]),
    "a difference of counts": Rare(lambda events, other, rng: [0, 1, events, 1], -1),
}
RUNS = {
    f"runs of {length} positions": Rare(partial(_runs, length), length, longest=100)
    for length in (4, 20)
}


def rare_covered(rare: Rare, expected: float, samples: int) -> float:
    """The share of samples whose interval holds the truth, with `expected` events in each."""
    rng, shape = np.random.default_rng(int(expected)), (samples, GAMES)
    columns = rare.columns(rng.poisson(expected / GAMES, shape), rng.poisson(9, shape), rng)
    rows = add_up(np.stack(np.broadcast_arrays(*columns), axis=1), range(GAMES)).tolist()
    interval = Sums.estimate if len(columns) == 2 else Sums.difference
    figures = [Sums(tuple(row), "mean", longest=rare.longest) for row in rows]
    truth = rare.offset + rare.slope * expected / GAMES
    return fmean(low <= truth <= high for _, low, high in map(interval, figures))


def called_worse(moves: int, runs: int, playouts: int = 1000) -> float:
    """The share of runs in which any of some equal moves is called worse. They share no luck."""
    rng, wrong = np.random.default_rng(moves), 0
    for _ in range(runs):
        won = (rng.random((moves, playouts)) < 1 / 4).astype(float)
        wrong += any(gap.high < 0 for gap in differences_from_best(won @ won.T, playouts))
    return wrong / runs


def _rare_counts() -> None:
    print(f"The lab's intervals with few events expected: the lowest and highest of {EXPECTED}")
    shares = {"Ann.pairs after one draw": [pairs_covered(n, SEEDS) for n in EXPECTED]}
    for label, rare in (RARE | RUNS).items():
        shares[label] = [rare_covered(rare, n, 4 * SEEDS) for n in EXPECTED]
    for label, each in shares.items():
        show(f"{label}: lowest", 100 * min(each), "in 100", at_least=93)
        show(f"{label}: highest", 100 * max(each), "in 100")


def _equal_moves() -> None:
    print("Runs in which one of several equal moves is called worse")
    for moves in (2, 3, 10, 30, 73):
        show(f"{moves} moves", 100 * called_worse(moves, 10 * SEEDS), "in 100", at_most=5)


def _chances() -> None:
    print(f"Intervals from {PLAYOUTS} playouts that cover the truth, over {SEEDS:,} seeds")
    middle = []
    for case in cases():
        share = 100 * covered(case, SEEDS, PLAYOUTS)
        label = f"{case.label}: {float(case.truth):.3f}"
        show(label, share, "in 100", at_least=93)
        if not case.is_extreme:
            middle.append(share)
    show("the highest, away from 0 and 1", max(middle), "in 100", at_most=97)
    show(f"the mean of those {len(middle)} positions", fmean(middle), "in 100", at_least=93)


def main() -> None:
    _chances()
    _rare_counts()
    _equal_moves()


if __name__ == "__main__":
    main()
