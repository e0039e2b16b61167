"""What `tune` returns: the settings found, their figures, and which settings matter."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from workbench.engine.model.setup import Setup
from workbench.formats.decks import EditableDeck, load_deck
from workbench.lab.results import charts
from workbench.lab.results.findings import Findings
from workbench.lab.results.rows import estimate_cells
from workbench.lab.tuning.search import Tuner
from workbench.lab.tuning.settings import Point, Settings
from workbench.lab.tuning.space import moved
from workbench.lab.tuning.targets import Target, format_range
from workbench.lab.tuning.trials import Row
from workbench.markup import NO_MATH, Html, h
from workbench.sim.statistics.intervals import z_score


@dataclass(frozen=True)
class TunedDesign:
    """The set-up with the values found, and what the search learned on the way."""

    setup: Setup
    settings: dict[str, Any]
    trials: pd.DataFrame
    importance: pd.DataFrame


class Tuning(Findings):
    """A row for each figure. If the targets are not `met`, it describes the nearest miss."""

    _metadata = [*Findings._metadata, "_design"]  # noqa: RUF012
    _design: TunedDesign

    @property
    def met(self) -> bool:
        """Whether every figure lay within its target, in games that the search never saw."""
        return bool(self.attrs["met"])

    @property
    def settings(self) -> dict[str, Any]:
        """The value found for each setting."""
        return dict(self._design.settings)

    @property
    def rules(self) -> dict[str, Any]:
        """The switches that were tuned or given, as any `rules` argument takes them."""
        setup = self._design.setup
        tuned = {name: value for name, value in setup.switches.items() if name in self.settings}
        return setup.chosen | tuned

    @property
    def deck(self) -> EditableDeck | None:
        """The deck with the counts and numbers found, or None in a game with a fixed deck."""
        deck = self._design.setup.deck
        return None if deck is None else load_deck(deck)

    @property
    def trials(self) -> pd.DataFrame:
        """Each combination that was played, in order, with its games and its rough figures."""
        return self._design.trials.copy()

    @property
    def importance(self) -> pd.DataFrame:
        """How far each setting can move each figure, with the others at the values found."""
        return self._design.importance.copy()

    def verdict_html(self) -> Html:
        changes = h("ul", (h("li", line) for line in self.attrs["changes"]))
        headline = h("p", h("b", self.attrs["verdict"]))
        return h("div", headline, changes, class_=NO_MATH, style="max-width:60em")

    def _repr_html_(self) -> str:
        return str(self.verdict_html()) + str(super()._repr_html_())

    def __repr__(self) -> str:
        lines = [self.attrs["verdict"], *(f"- {line}" for line in self.attrs["changes"])]
        return "\n".join([*(textwrap.fill(line, 100) for line in lines), super().__repr__()])


def target_row(row: Row, target: Target | None) -> Row:
    """A figure's row with its target, if it has one, and whether it is met."""
    if target is None:
        return row | {"target_low": np.nan, "target_high": np.nan, "verdict": ""}
    if target.holds(row["value"]):
        is_clear = target.holds(row["low"]) and target.holds(row["high"])
        verdict = "met" if is_clear else "narrowly met"
    else:
        is_clear = not (row["low"] <= target.high and target.low <= row["high"])
        verdict = "missed" if is_clear else "narrowly missed"
    return row | {"target_low": target.low, "target_high": target.high, "verdict": verdict}


def target_cells(row: Any) -> dict[str, str]:
    target = format_range(row.target_low, row.target_high, row.unit) if row.verdict else ""
    return {"target": target, **estimate_cells(row), "verdict": row.verdict}


def trials_table(tuner: Tuner, settings: Settings, targets: Sequence[Target]) -> pd.DataFrame:
    names = [target.name for target in targets]
    rows = (
        [*settings.labelled(point).values(), each.games, *each.values]
        for point, each in tuner.evidence.items()
    )
    return pd.DataFrame(rows, columns=[*settings.labelled(tuner.space.start), "games", *names])


def importance_table(
    tuner: Tuner, settings: Settings, point: Point, rows: Sequence[Row]
) -> pd.DataFrame:
    """`rows` are those of the targets. `effect` is the rise from `lowest_at` to `highest_at`."""
    columns = ["figure", "setting", "effect", "low", "high", "unit", "lowest_at", "highest_at"]
    table = pd.DataFrame(_effects(tuner, settings, point, rows), columns=columns)
    return table.set_index(["figure", "setting"])


def _effects(
    tuner: Tuner, settings: Settings, point: Point, rows: Sequence[Row]
) -> Iterator[list[Any]]:
    for row, model in zip(rows, tuner.models(), strict=True):
        unit = "mean" if row["unit"] == "mean" else "points"
        for axis, setting in enumerate(settings.each):
            # The model knows nothing beyond the values that could be played.
            played = sorted({each[axis] for each in tuner.evidence})
            line = [moved(point, axis, place) for place in played]
            if model is None or len(line) < 2:
                yield [row["figure"], setting.name, np.nan, np.nan, np.nan, unit, None, None]
                continue
            order = np.argsort(model.predict(line)[0].round(9), kind="stable")
            ends = line[order[0]], line[order[-1]]
            effect, error = model.difference(*ends)
            numbers = (round(effect + side * z_score() * error, 9) for side in (0, -1, 1))
            labels = (setting.labels[end[axis]] for end in ends)
            yield [row["figure"], setting.name, *numbers, unit, *labels]


def importance_chart(tuning: Tuning) -> go.Figure:
    return charts.effects(tuning.importance)
