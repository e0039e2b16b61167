"""The bench, and its panels on their own."""

from collections.abc import Callable

import ipywidgets
from IPython.display import publish_display_data

from workbench.errors import WorkbenchError
from workbench.markup import Content
from workbench.names import Names
from workbench.table import Table
from workbench.widgets.bench.autosave import RestoreOffer
from workbench.widgets.bench.board import Board
from workbench.widgets.bench.choice_bar import ChoiceBar
from workbench.widgets.bench.odds import OddsSummary
from workbench.widgets.bench.placeholder import placeholder
from workbench.widgets.bench.state import Section
from workbench.widgets.bench.tabs.analyse import AnalyseTab
from workbench.widgets.bench.tabs.debug import DebugTab
from workbench.widgets.bench.tabs.edit import EditTab
from workbench.widgets.bench.tabs.files import FilesTab
from workbench.widgets.bench.tabs.lines import LinesTab
from workbench.widgets.bench.tabs.log import LogTab
from workbench.widgets.bench.tabs.rules import RulesTab
from workbench.widgets.bench.tabs.tab_bar import TabBar
from workbench.widgets.bench.tabs.trigger import TriggerTab
from workbench.widgets.bench.toolbar import Overlays, Toolbar
from workbench.widgets.bench.view import BenchView

PANELS = ("table", "odds", "log", "edit", "trigger", "debug", "lines", "rules", "files")


class _Host(ipywidgets.VBox):  # type: ignore[misc]
    """What the bench and a lone panel have in common."""

    def __init__(self, table: Table, knowing: str | int, arrangement: str) -> None:
        if not isinstance(table, Table):
            given = type(table).__name__
            raise WorkbenchError(f"A table from wb.deal or wb.load is needed, not a {given}.")
        self._view = BenchView(table, table.seat(knowing), arrangement)
        super().__init__([self._view])
        self.add_class("wb-host")

    @property
    def table(self) -> Table:
        """The table that it shows. A change to either shows in the other."""
        return self._view.state.table

    def close(self) -> None:
        if view := getattr(self, "_view", None):
            view.close()
        super().close()

    def _ipython_display_(self) -> None:
        """A reopened notebook has no widgets, so a picture goes first. A live bench hides it."""
        state = self._view.state
        if "board" in self._view.slots:
            picture = placeholder(state.position, autosaves=state.autosaves)
            publish_display_data(picture)  # type: ignore[no-untyped-call]
        publish_display_data(self._repr_mimebundle_())  # type: ignore[no-untyped-call]


class Bench(_Host):
    """A card table for playing, setting up and debugging `table`.

    `knowing` is whose eyes it starts with: the designer's, or a player's.
    """

    def __init__(self, table: Table, *, knowing: str | int = "designer") -> None:
        super().__init__(table, knowing, "whole")
        state = self._view.state
        toolbar, board, tray = Toolbar(state), Board(state), ChoiceBar(state)
        odds, overlays, keeper, drawer = (
            OddsSummary(state),
            Overlays(state),
            RestoreOffer(state),
            AnalyseTab(state),
        )
        panels = [
            *(LogTab(state), EditTab(state), TriggerTab(state, tray), DebugTab(state)),
            *(LinesTab(state), RulesTab(state), drawer, FilesTab(state, keeper)),
        ]
        tabs = TabBar(state, panels)
        slots = {
            "toolbar": toolbar.draw,
            "dialog": overlays.draw_dialog,
            "board": board.draw,
            "choices": tray.draw,
            "odds": odds.draw,
            "tabs": tabs.draw,
            "side": tabs.draw_panel,
            "message": lambda: overlays.draw() or keeper.draw(),
        }
        self._view.fill([toolbar, board, tray, odds, overlays, keeper, tabs, *panels], slots)
        self.children += (drawer.box,)

    def __repr__(self) -> str:
        return f"<Bench: {self.table.game}, {len(self.table.players)} players>"


class Panel(_Host):
    """One part of the bench on its own: "table", "odds", "log", "edit", "trigger", "debug",
    "lines", "rules" or "files". Panels of one table stay in step.
    """

    def __init__(self, table: Table, name: str, *, knowing: str | int = "designer") -> None:
        self._name = Names("panel", {name: name for name in PANELS})[name]
        super().__init__(table, knowing, "playing" if self._name == "table" else "alone")
        state = self._view.state
        overlays, tray, keeper = Overlays(state), ChoiceBar(state), RestoreOffer(state)
        sections: list[Section] = [overlays, tray, keeper]
        slots: dict[str, Callable[[], Content]] = {"dialog": overlays.draw_dialog}
        if self._name == "table":
            sections += [toolbar := Toolbar(state), board := Board(state)]
            slots |= {"toolbar": toolbar.draw, "board": board.draw, "choices": tray.draw}
        else:
            sections.append(self._side(tray, keeper))
            slots["odds" if self._name == "odds" else "side"] = sections[-1].draw
        if not sections[-1].allowed:
            keeper.close()
            self.close()
            raise WorkbenchError(f"The {self._name} panel needs the designer's eyes.")
        offers = self._name in ("table", "files")
        slots["message"] = lambda: overlays.draw() or (keeper.draw() if offers else None)
        self._view.fill(sections, slots)

    def _side(self, tray: ChoiceBar, keeper: RestoreOffer) -> Section:
        state = self._view.state
        if self._name == "files":
            return FilesTab(state, keeper)
        if self._name == "trigger":
            return TriggerTab(state, tray)
        kinds = (OddsSummary, LogTab, EditTab, DebugTab, LinesTab, RulesTab)
        return next(kind(state) for kind in kinds if kind.name == self._name)

    def __repr__(self) -> str:
        return f"<Panel: {self._name} of {self.table.game}>"
