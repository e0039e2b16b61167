"""Reading `targets`: the figures that a tuning aims at, and the range wanted for each."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

from workbench.engine.model.setup import Setup
from workbench.errors import WorkbenchError
from workbench.lab.metrics.standard import MEDIAN_ROUNDS, named_metrics
from workbench.lab.results.wording import format_value
from workbench.names import unknown
from workbench.sim.card_uses import card_uses
from workbench.text import fold, quote

Targets = Mapping[Any, Sequence[float | None]]


@dataclass(frozen=True)
class Target:
    """The range wanted for the figure `name`. It is the `measure`, or else the worth of `card`."""

    name: str
    low: float
    high: float
    measure: str = ""
    card: str = ""

    def holds(self, value: float) -> bool:
        return self.low <= value <= self.high

    def check(self, unit: str) -> None:
        """Refuse a share that is written in per cent, which no setting could meet."""
        bounds = [bound for bound in (self.low, self.high) if math.isfinite(bound)]
        if unit != "mean" and any(abs(bound) > 1 for bound in bounds):
            example = "0.3 for 30%" if unit == "share" else "0.02 for 2 points"
            raise WorkbenchError(
                f"Give the target for {quote(self.name)} as a fraction: write {example}."
            )


def read_targets(setup: Setup, targets: Any, labelled: Mapping[str, str]) -> list[Target]:
    """`labelled` holds the designer's own measures, whose labels a target may use."""
    if not (isinstance(targets, Mapping) and targets):
        raise WorkbenchError(
            f'targets maps figures to ranges, such as {{"rounds": (8, 12)}}, not {quote(targets)}.'
        )
    worths, figures = _worth_spellings(setup), {fold(name): name for name in named_metrics(setup)}
    figures[MEDIAN_ROUNDS] = MEDIAN_ROUNDS
    read: dict[str, Target] = {}
    for key, bounds in targets.items():
        text = " ".join(" ".join(map(str, key) if isinstance(key, tuple) else [str(key)]).split())
        if text not in labelled and fold(text) not in figures and fold(text) in worths:
            name, measure, card = f"{worths[fold(text)]} worth", "", worths[fold(text)]
        elif text not in labelled and re.search("^worth of |[ .]worth$", fold(text)):
            names = dict.fromkeys(f"{card} worth" for card in worths.values())
            raise WorkbenchError(unknown("figure", text, names))
        else:
            name = text if text in labelled else figures.get(fold(text), text)
            measure, card = labelled.get(name, name), ""
        if name in read:
            raise WorkbenchError(f"{quote(name)} has two targets.")
        read[name] = Target(name, *_bounds(name, bounds), measure, card)
    return list(read.values())


def format_range(low: float, high: float, unit: str) -> str:
    """A target as people read it."""
    start, end = (format_value(bound, unit) for bound in (low, high))
    if math.isinf(low) or math.isinf(high):
        return f"at most {end}" if math.isinf(low) else f"at least {start}"
    return f"{start.removesuffix(' pts')} to {end}"


def _worth_spellings(setup: Setup) -> dict[str, str]:
    names = [*(card.name for card in setup.cards), *(use.name for use in card_uses(setup))]
    forms = ("{}", "{} worth", "{}.worth", "{}'s worth", "worth {}", "worth of {}")
    return {fold(form.format(name)): name for name in names for form in forms}


def _bounds(name: str, bounds: Any) -> tuple[float, float]:
    if isinstance(bounds, tuple | list) and len(bounds) == 2:
        low = -math.inf if bounds[0] is None else bounds[0]
        high = math.inf if bounds[1] is None else bounds[1]
        are_numbers = isinstance(low, Real) and isinstance(high, Real)
        if are_numbers and low <= high and (math.isfinite(low) or math.isfinite(high)):
            return float(low), float(high)
    raise WorkbenchError(
        f"The target for {quote(name)} must be (low, high), with the lower number first and None"
        f" for an open end, not {quote(bounds)}."
    )
