"""The bench, and its panels on their own."""

from collections.abc import Callable

import ipywidgets
from IPython.display import publish_display_data

from workbench.errors import WorkbenchError
from workbench.names import Names
from workbench.table import Table
from workbench.widgets.bench.board import Board
from workbench.widgets.bench.desk import Section
from workbench.widgets.bench.frame import Overlays, Toolbar
from workbench.widgets.bench.keeper import Keeper
from workbench.widgets.bench.snapshot import snapshot
from workbench.widgets.bench.surface import Surface
from workbench.widgets.bench.tabs.analyse import Drawer
from workbench.widgets.bench.tabs.debug import DebugPanel
from workbench.widgets.bench.tabs.edit import EditPanel
from workbench.widgets.bench.tabs.files import FilesPanel
from workbench.widgets.bench.tabs.lines import LinesPanel
from workbench.widgets.bench.tabs.log import LogPanel
from workbench.widgets.bench.tabs.odds import OddsPanel
from workbench.widgets.bench.tabs.rules import RulesPanel
from workbench.widgets.bench.tabs.tabs import Tabs
from workbench.widgets.bench.tabs.trigger import TriggerPanel
from workbench.widgets.bench.tray import Tray
from workbench.widgets.core.markup import Content

PANELS = ("table", "odds", "log", "edit", "trigger", "debug", "lines", "rules", "files")


class _Host(ipywidgets.VBox):  # type: ignore[misc]
    """What the bench and a lone panel have in common."""

    def __init__(self, table: Table, knowing: str | int, arrangement: str) -> None:
        if not isinstance(table, Table):
            given = type(table).__name__
            raise WorkbenchError(f"A table from wb.deal or wb.load is needed, not a {given}.")
        self._surface = Surface(table, table.seat(knowing), arrangement)
        super().__init__([self._surface])
        self.add_class("wb-host")

    @property
    def table(self) -> Table:
        """The table that it shows. A change to either shows in the other."""
        return self._surface.desk.table

    def close(self) -> None:
        if surface := getattr(self, "_surface", None):
            surface.close()
        super().close()

    def _ipython_display_(self) -> None:
        """A reopened notebook has no widgets, so a picture goes first. A live bench hides it."""
        desk = self._surface.desk
        if "board" in self._surface.slots:
            picture = snapshot(desk.position, autosaves=desk.autosaves)
            publish_display_data(picture)  # type: ignore[no-untyped-call]
        publish_display_data(self._repr_mimebundle_())  # type: ignore[no-untyped-call]


class Bench(_Host):
    """A card table for playing, setting up and debugging `table`.

    `knowing` is whose eyes it starts with: the designer's, or a player's.
    """

    def __init__(self, table: Table, *, knowing: str | int = "designer") -> None:
        super().__init__(table, knowing, "whole")
        desk = self._surface.desk
        toolbar, board, tray = Toolbar(desk), Board(desk), Tray(desk)
        odds, overlays, keeper, drawer = OddsPanel(desk), Overlays(desk), Keeper(desk), Drawer(desk)
        panels = [
            *(LogPanel(desk), EditPanel(desk), TriggerPanel(desk, tray), DebugPanel(desk)),
            *(LinesPanel(desk), RulesPanel(desk), drawer, FilesPanel(desk, keeper)),
        ]
        tabs = Tabs(desk, panels)
        slots = {
            "toolbar": toolbar.draw,
            "sheet": overlays.draw_sheet,
            "board": board.draw,
            "tray": tray.draw,
            "odds": odds.draw,
            "tabs": tabs.draw,
            "side": tabs.draw_panel,
            "message": lambda: overlays.draw() or keeper.draw(),
        }
        self._surface.fill([toolbar, board, tray, odds, overlays, keeper, tabs, *panels], slots)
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
        desk = self._surface.desk
        overlays, tray, keeper = Overlays(desk), Tray(desk), Keeper(desk)
        sections: list[Section] = [overlays, tray, keeper]
        slots: dict[str, Callable[[], Content]] = {"sheet": overlays.draw_sheet}
        if self._name == "table":
            sections += [toolbar := Toolbar(desk), board := Board(desk)]
            slots |= {"toolbar": toolbar.draw, "board": board.draw, "tray": tray.draw}
        else:
            sections.append(self._side(tray, keeper))
            slots["odds" if self._name == "odds" else "side"] = sections[-1].draw
        if not sections[-1].allowed:
            keeper.close()
            self.close()
            raise WorkbenchError(f"The {self._name} panel needs the designer's eyes.")
        offers = self._name in ("table", "files")
        slots["message"] = lambda: overlays.draw() or (keeper.draw() if offers else None)
        self._surface.fill(sections, slots)

    def _side(self, tray: Tray, keeper: Keeper) -> Section:
        desk = self._surface.desk
        if self._name == "files":
            return FilesPanel(desk, keeper)
        if self._name == "trigger":
            return TriggerPanel(desk, tray)
        kinds = (OddsPanel, LogPanel, EditPanel, DebugPanel, LinesPanel, RulesPanel)
        return next(kind(desk) for kind in kinds if kind.name == self._name)

    def __repr__(self) -> str:
        return f"<Panel: {self._name} of {self.table.game}>"
