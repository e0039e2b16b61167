"""The row of tabs, and the page of the open one."""

from collections.abc import Sequence

from workbench.markup import Content, Html, h
from workbench.ui.controls import button
from workbench.widgets.bench.sections.base import Section, anytime
from workbench.widgets.bench.state import BenchState


class TabBar(Section):
    name = "tabs"
    safe_for_seats = True

    def __init__(self, state: BenchState, tabs: Sequence[Section]) -> None:
        super().__init__(state)
        self._tabs = {tab.name: tab for tab in tabs}

    def draw(self) -> Content:
        for tab in self._tabs.values():
            if not tab.allowed:
                tab.close()  # its widgets would go on sending what they show
        buttons = (self._button(name) for name, tab in self._tabs.items() if tab.allowed)
        return h("div", buttons, role="tablist")

    def _button(self, name: str) -> Html:
        selected = str(name == self.state.tab).lower()
        return button(name.title(), self.pick, name, role="tab", aria_selected=selected)

    def draw_open_tab(self) -> Content:
        tab = self._tabs[self.state.tab]
        return tab.draw() if tab.allowed else None

    @anytime
    def pick(self, name: str) -> None:
        if self._tabs[name].allowed:
            self.state.open_tab(name)
