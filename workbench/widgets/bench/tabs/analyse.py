"""The tab that opens the wide analysis panels, in a drawer under the table."""

from typing import Any

import ipywidgets

from workbench.markup import Content, h
from workbench.widgets.bench.state import BenchState, Section, anytime
from workbench.widgets.core.controls import button, hint


class AnalyseTab(Section):
    """The panels are made when the tab is first opened, since a chart is costly."""

    name = "analyse"

    def __init__(self, state: BenchState) -> None:
        super().__init__(state)
        self.box = ipywidgets.Box()
        self.box.add_class("wb-below")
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
                    aria_pressed=panel in self.box.children,
                    data_opens_below=True,
                ),
                hint(panel.invitation),
            ]
            for title, panel in self._panels.items()
        )
        return h("div.scroll", h("div.questions", rows), hint("Each opens under the table."))

    @anytime
    def toggle(self, title: str) -> None:
        panel = self._panels[title]
        self.box.children = () if panel in self.box.children else (panel,)

    def close(self) -> None:
        """Also called for a seat's eyes: hidden panels would go on sending what they show."""
        self.box.children = ()
        while self._panels:
            self._panels.popitem()[1].close()
