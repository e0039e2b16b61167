"""The tabs beside the table."""

from collections.abc import Sequence

from workbench.markup import Content, h
from workbench.widgets.bench.state import BenchState, Section, anytime
from workbench.widgets.core.controls import button


class TabBar(Section):
    name = "tabs"
    for_seats = True

    def __init__(self, state: BenchState, panels: Sequence[Section]) -> None:
        super().__init__(state)
        self._panels = {panel.name: panel for panel in panels}

    def draw(self) -> Content:
        for panel in self._panels.values():
            if not panel.allowed:
                panel.close()
        tabs = [
            button(
                name.title(),
                self.pick,
                name,
                role="tab",
                aria_selected=str(name == self.state.tab).lower(),
            )
            for name, panel in self._panels.items()
            if panel.allowed
        ]
        return h("div", tabs, role="tablist")

    def draw_panel(self) -> Content:
        return self._panels[self.state.tab].draw()

    @anytime
    def pick(self, name: str) -> None:
        if self._panels[name].allowed:
            self.state.tab, self.state.pile, self.state.dialog = name, None, None
            self.state.drop_choices()
