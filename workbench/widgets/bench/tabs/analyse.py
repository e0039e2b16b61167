"""The tab that opens the wide analysis panels under the table."""

from typing import Any

from workbench.markup import Content, h
from workbench.ui.controls import button, hint
from workbench.widgets.bench.sections.base import Section, anytime
from workbench.widgets.bench.state import BenchState


class AnalyseTab(Section):
    """The panels are made when the tab is first opened, since a chart is costly."""

    name = "analyse"

    def __init__(self, state: BenchState) -> None:
        super().__init__(state)
        self._panels: dict[str, Any] = {}

    def draw(self) -> Content:
        if not self._panels:
            from workbench.widgets.analysis.panels import analysis_panels

            self._panels = analysis_panels(self.table)
        rows = (
            [
                button(
                    title,
                    self.toggle,
                    title,
                    aria_pressed=panel in self.state.below.children,
                    data_opens_below=True,
                ),
                hint(panel.summary),
            ]
            for title, panel in self._panels.items()
        )
        return h("div.scroll", h("div.questions", rows), hint("Each opens under the table."))

    @anytime
    def toggle(self, title: str) -> None:
        panel = self._panels[title]
        self.state.below.children = () if panel in self.state.below.children else (panel,)

    def close(self) -> None:
        self.state.below.children = ()
        while self._panels:
            self._panels.popitem()[1].close()
