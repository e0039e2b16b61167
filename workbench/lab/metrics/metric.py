"""A metric: the ratio of two sums of whole numbers over games. Users see it as a "figure"."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from workbench.engine.model.state import UNLIMITED
from workbench.engine.query.conditions import Condition
from workbench.errors import WorkbenchError
from workbench.lab.metrics.measures import MeasureCase, is_yes_or_no
from workbench.lab.results.replays import THE_END, Moment
from workbench.sim.simulation import PlayedGames
from workbench.sim.statistics.sums import LARGEST_COUNT, Unit
from workbench.sim.terms import Mode, Term
from workbench.text import quote

Counts = tuple[Any, Any]  # a numerator and a denominator: arrays by game, or one number for all


@dataclass(frozen=True)
class Metric:
    """`count` gives each game's numerator and denominator. The game counts if the latter is not 0.

    With `random_one_in`, the games are played again with one seat making that part of its choices
    at random, and the metric is the fall in that seat's count.
    """

    name: str
    section: str
    unit: Unit
    count: Callable[[PlayedGames], Counts]
    moment: Moment = THE_END
    terms: tuple[Term, ...] = ()
    detailed: bool = False  # it needs a detailed simulation
    random_one_in: int = 0
    signed: bool = False  # it is a mean that can be negative
    standard_name: str = ""  # what it was called before a designer gave it a label

    @property
    def counts_a_state(self) -> bool:
        """Whether it counts the positions in which something holds that may last."""
        return any(
            term.mode == Mode.TIMES and not Condition("", term.steps).is_about_events
            for term in self.terms
        )


def pooled_metric(
    name: str, section: str, cases: Sequence[MeasureCase], signed: bool = False
) -> Metric:
    """The mean or share over all `cases` of all games. Unlimited and null values are left out."""

    def count(played: PlayedGames) -> Counts:
        total = counted = np.zeros(len(played.seeds), np.int64)
        for case in cases:
            values = played.values[case.term]
            counts = np.abs(values) <= UNLIMITED // 2
            if case.given:
                counts &= played.values[case.given] != 0
            if case.null:
                counts &= played.values[case.null] == 0
            total = total + counts * (values != 0 if is_yes_or_no(case.term) else values)
            counted = counted + counts
        if np.abs(total).max(initial=0) > LARGEST_COUNT:
            raise WorkbenchError(
                f"{quote(name)} comes to more than {LARGEST_COUNT:,} in one game, which is too"
                " large to average. simulate can list it for each game."
            )
        return total, counted

    terms = tuple(term for case in cases for term in (case.term, case.given) if term)
    conditions = tuple(term.steps for term in terms if term.mode in (Mode.EVER, Mode.TIMES))
    terms += tuple(case.null for case in cases if case.null)
    unit: Unit = "share" if is_yes_or_no(cases[0].term) else "mean"
    return Metric(name, section, unit, count, Moment("end", conditions), terms, signed=signed)
