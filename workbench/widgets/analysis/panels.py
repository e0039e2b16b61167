"""The bench's panels for odds, the best move, chances and the timeline. Each also works alone."""

import functools
from collections.abc import Callable
from typing import Any

from workbench.engine.model.setup import Setup
from workbench.engine.query.conditions import Condition
from workbench.engine.query.facts import facts_by_name
from workbench.history.tree import Node
from workbench.history.watching import rename_players
from workbench.render.results import Result
from workbench.table import Table
from workbench.widgets.analysis.base import AnalysisPanel
from workbench.widgets.core.forms import WIDE, detached_copy, split_list, text_field


class WinnerPanel(AnalysisPanel):
    title = "Odds"
    summary = "Who wins from here, as the designer or any one player sees it?"

    def job(self, **options: Any) -> Callable[[], Result]:
        return functools.partial(detached_copy(self.table).odds, **options)


class BestMovePanel(AnalysisPanel):
    title = "Best move"
    summary = "Which move is best? Each one is played out on the same deals."
    opens_table = True  # the chart has room for the best moves only

    def job(self, **options: Any) -> Callable[[], Result]:
        return functools.partial(detached_copy(self.table).move_odds, **options)


class ChancePanel(AnalysisPanel):
    title = "Chance"
    summary = "How likely is a condition? For a fact or a sum, how likely is each value?"

    def __init__(self, table: Table) -> None:
        self.question = text_field("Condition or fact", _example(table.position.setup), flex=WIDE)
        self.within = text_field("Within (such as 3 rounds)", "the game", flex="0 1 150px")
        super().__init__(table, [self.question, self.within])

    def job(self, **options: Any) -> Callable[[], Result]:
        table, setup = detached_copy(self.table), self.table.position.setup
        text = self.question.value.strip() or self.question.placeholder
        has_values = text in facts_by_name(setup) or Condition.parse_or_sum(setup, text).is_sum
        ask = table.distribution if has_values else table.chance
        return functools.partial(ask, text, self.within.value.strip() or None, **options)

    def follow(self, old: Setup, new: Setup) -> None:
        super().follow(old, new)
        self.question.placeholder = _example(new)
        self.question.value = rename_players(self.question.value, old.names, new.names)


class TimelinePanel(AnalysisPanel):
    title = "Timeline"
    summary = "The odds and any facts at each step. Click a point to go there."

    def __init__(self, table: Table) -> None:
        self.facts = text_field("Facts", ", ".join(table.position.setup.game.charted), flex=WIDE)
        self._line: list[Node] = []
        super().__init__(table, [self.facts], on_click=self.go_to)

    def job(self, **options: Any) -> Callable[[], Result]:
        """The timeline covers the steps ahead too, so that going back does not shorten it."""
        self._line = list(self.table.root.onward())
        table = self.table.branch_off(self._line[-1])
        return functools.partial(table.timeline, split_list(self.facts.value) or None, **options)

    def follow(self, old: Setup, new: Setup) -> None:
        super().follow(old, new)
        self.facts.placeholder = ", ".join(new.game.charted)
        self.facts.value = rename_players(self.facts.value, old.names, new.names)

    def is_current(self) -> bool:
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


def _example(setup: Setup) -> str:
    return f"winner == {setup.names[0]}"
