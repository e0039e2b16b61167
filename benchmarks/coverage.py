"""How often the 95% intervals of sampled chances cover answers that are known exactly.

Each truth is a sum done on paper, which the product's own counting must match.
"""

import itertools
from dataclasses import dataclass
from fractions import Fraction
from math import comb
from statistics import fmean

import workbench as wb
from benchmarks.measure import show
from workbench.bots import Lineup
from workbench.engine.conditions import Condition
from workbench.odds.answers import answer
from workbench.odds.horizons import Horizon
from workbench.odds.questions import Effort, Question

SEEDS, PLAYOUTS = 1000, 300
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
    question = Question(
        position,
        case.table.seat(case.knowing),
        Lineup(position.setup, "greedy"),
        Condition.parse(position.setup, case.condition).steps,
        watching=True,
        horizon=Horizon.parse(case.within),
    )
    hits, first = 0, seeds * int.from_bytes(case.label.encode()) % 10**12
    for seed in range(first, first + seeds):
        tally = answer(question, Effort(playouts, seed=seed, threads=1, exact=False))
        _, low, high = tally.estimate(tally.values[1])
        hits += low <= case.truth <= high
    return hits / seeds


def main() -> None:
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


if __name__ == "__main__":
    main()
