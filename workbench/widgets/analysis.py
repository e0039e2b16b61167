"""The bench's panels for odds, the best move, chances and the timeline. Each also works alone."""

import functools
from collections.abc import Callable
from typing import Any

import ipywidgets

from workbench.api import Table
from workbench.engine.facts import catalogue
from workbench.render.results import Result
from workbench.table.history import Node
from workbench.widgets.analysis_panel import AnalysisPanel


class WinnerPanel(AnalysisPanel):
    title = "Odds"
    invitation = "Who wins from here, as the designer or any one player sees it?"

    def job(self, **terms: Any) -> Callable[[], Result]:
        return functools.partial(Table(self.table.position).odds, **terms)


class BestMovePanel(AnalysisPanel):
    title = "Best move"
    invitation = "Every legal move, played out on the same cards."

    def job(self, **terms: Any) -> Callable[[], Result]:
        return functools.partial(Table(self.table.position).move_odds, **terms)


class ChancePanel(AnalysisPanel):
    title = "Chance"
    invitation = "Give a condition for its chance, or a fact alone for its distribution."

    def __init__(self, table: Table) -> None:
        example = f"winner == {table.players[0]}"
        self.question = _entry("Condition or fact", example)
        self.within = _entry("Within", "the game, or 3 rounds", grows=False)
        super().__init__(table, [self.question, self.within])

    def job(self, **terms: Any) -> Callable[[], Result]:
        table, text = Table(self.table.position), self.question.value or self.question.placeholder
        ask = table.distribution if text in catalogue(table.position.setup) else table.chance
        return functools.partial(ask, text, self.within.value.strip() or None, **terms)


class TimelinePanel(AnalysisPanel):
    title = "Timeline"
    invitation = "The odds and any facts at each step. Click a point to go there."

    def __init__(self, table: Table) -> None:
        self.facts = _entry("Facts", ", ".join(table.position.setup.game.charted))
        self._line: list[Node] = []
        super().__init__(table, [self.facts], on_click=self.go_to)

    def job(self, **terms: Any) -> Callable[[], Result]:
        """It covers the steps ahead too, so that going back does not shorten it."""
        self._line = list(self.table.root.onward())
        facts = [name.strip() for name in self.facts.value.split(",") if name.strip()]
        return functools.partial(
            self.table.branch_off(self._line[-1]).timeline, facts or None, **terms
        )

    def still_holds(self) -> bool:
        step = self.table.node.step
        on_line = self._line[step : step + 1] == [self.table.node]
        self.chart.cursor = step if on_line else None
        return on_line

    def show(self, result: Result) -> None:
        super().show(result)
        self.chart.cursor = self.table.node.step

    def go_to(self, step: int) -> None:
        # Another scenario may have been opened on this table since.
        if self._line[:1] == [self.table.root] and step in range(len(self._line)):
            self.table.goto(self._line[step])


def analysis_panels(table: Table) -> dict[str, AnalysisPanel]:
    """The panels by title. None does any work, or loads a chart, until it is asked."""
    panels = (WinnerPanel, BestMovePanel, ChancePanel, TimelinePanel)
    return {panel.title: panel(table) for panel in panels}


def _entry(label: str, example: str, grows: bool = True) -> ipywidgets.Text:
    flex = "1 1 180px" if grows else "0 1 150px"
    return ipywidgets.Text(description=label, placeholder=example, layout={"flex": flex})
