"""Playing the games that weigh cards: as many for each, or more where the answer is open."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from workbench.engine.plugins.fingerprint import fingerprint
from workbench.lab.second_opinion import in_subfolder
from workbench.lab.studies import Measurement, MetricResult, Totals, run_study
from workbench.sim.collecting import RunOptions
from workbench.sim.statistics.allocation import Allocation, AllocationStep
from workbench.tasks.cancelling import Cancelled
from workbench.tasks.progress import Progress, send_progress_to

_LABEL, _LATER_LABEL = "Weighing cards", "Weighing the cards that are not settled"


class Weighed(NamedTuple):
    """One trial's results, over its first `deals`."""

    wins: MetricResult
    used: MetricResult
    deals: int


class Weighing(NamedTuple):
    cards: list[Weighed]
    intervals: int  # how many must hold at once
    is_interrupted: bool
    adaptive_games: int = 0  # played in all, if they were not shared out evenly


def weigh_evenly(measurements: Sequence[Measurement], run: RunOptions) -> Weighing:
    """`measurements` has two for each trial: its wins and its uses."""
    cards = _weighed(*run_study(_LABEL, measurements, run))
    return Weighing(cards, len(cards), cards[0].deals < run.games)


def weigh_adaptively(measurements: Sequence[Measurement], run: RunOptions) -> Weighing:
    """The same, with no more games in all."""
    allocation = Allocation([wins.variants for wins in measurements[::2]], run.games)
    cards: dict[int, Weighed] = {}

    def play(step: AllocationStep) -> bool:
        """Return whether all its deals were played."""
        pairs = (measurements[2 * row : 2 * row + 2] for row in step.rows)
        folder = f"{step.deals.stop}-{fingerprint(step.rows)}"
        # The intervals hold only at the planned stops, so a later step counts whole or not at all.
        part = in_subfolder(replace(run, games=step.deals.stop, all_or_nothing=bool(cards)), folder)
        earlier = _totals([cards[row] for row in step.rows]) if cards else None
        found = _weighed(*run_study(_LABEL, (m for pair in pairs for m in pair), part, earlier))
        cards.update(zip(step.rows, found, strict=True))
        done = step._replace(deals=range(step.deals.start, found[0].deals))
        allocation.record(done, [each.wins.sums for each in found])
        return done == step

    first, is_finished = allocation.next_step(), False
    assert first
    if play(first):  # with a bar of its own, since it may compile
        with (
            contextlib.suppress(KeyboardInterrupt, Cancelled),
            Progress(_LATER_LABEL, allocation.budget - allocation.games, "games") as bar,
            send_progress_to(lambda _: None),
        ):
            counted = allocation.games
            while step := allocation.next_step():
                play(step)
                bar.advance(allocation.games - counted)
                counted = allocation.games
            is_finished = True
    return Weighing(list(cards.values()), allocation.intervals, not is_finished, allocation.games)


def _weighed(results: list[MetricResult], total: Totals) -> list[Weighed]:
    return [Weighed(*pair, total.games) for pair in zip(results[::2], results[1::2], strict=True)]


def _totals(cards: list[Weighed]) -> Totals:
    """Where a study of these trials goes on from. The games' lengths are not needed."""
    sums = [result.sums.numbers for card in cards for result in (card.wins, card.used)]
    return Totals(cards[0].deals, np.array(sums, object), np.zeros(1, np.int64))
