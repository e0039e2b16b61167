"""The tabs beside the table."""

from collections.abc import Sequence

from workbench.widgets.bench.desk import Desk, Section, anytime
from workbench.widgets.core.markup import Content, button, h


class Tabs(Section):
    name = "tabs"
    for_seats = True

    def __init__(self, desk: Desk, panels: Sequence[Section]) -> None:
        super().__init__(desk)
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
                aria_selected=str(name == self.desk.tab).lower(),
            )
            for name, panel in self._panels.items()
            if panel.allowed
        ]
        return h("div", tabs, role="tablist")

    def draw_panel(self) -> Content:
        return self._panels[self.desk.tab].draw()

    @anytime
    def pick(self, name: str) -> None:
        if self._panels[name].allowed:
            self.desk.tab, self.desk.pile, self.desk.sheet = name, None, None
            self.desk.drop_choices()
