"""The bench, and its panels on their own."""

from collections.abc import Callable

import ipywidgets
from IPython.display import publish_display_data

from workbench.bots import Bots
from workbench.errors import WorkbenchError
from workbench.markup import Content
from workbench.names import Names
from workbench.table import Table
from workbench.text import quote
from workbench.widgets.bench import tabs
from workbench.widgets.bench.placeholder import placeholder
from workbench.widgets.bench.sections.base import Section
from workbench.widgets.bench.sections.board import Board
from workbench.widgets.bench.sections.choice_bar import ChoiceBar
from workbench.widgets.bench.sections.notebook_cell import NotebookCell
from workbench.widgets.bench.sections.odds import OddsSummary
from workbench.widgets.bench.sections.overlays import Overlays
from workbench.widgets.bench.sections.play import PlayBar
from workbench.widgets.bench.sections.restoring import RestoreOffer
from workbench.widgets.bench.sections.tab_bar import TabBar
from workbench.widgets.bench.sections.toolbar import Toolbar
from workbench.widgets.bench.view import BenchView


def panel_names() -> tuple[str, ...]:
    return ("table", "odds", *tabs.TABS)


class _Host(ipywidgets.VBox):  # type: ignore[misc]
    """What the bench and a lone panel have in common."""

    def __init__(self, table: Table, knowing: str | int, infer: bool, arrangement: str) -> None:
        if not isinstance(table, Table):
            given = type(table).__name__
            raise WorkbenchError(f"A table from wb.deal or wb.load is needed, not a {given}.")
        if not isinstance(infer, bool):
            raise WorkbenchError(f"infer is True or False, not {quote(infer)}.")
        self._view = BenchView(table, table.seat(knowing), arrangement)
        self._view.state.infer = infer
        super().__init__([self._view, self._view.state.below])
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

    `knowing` is whose view it starts with: the designer's, or a player's, whose odds rest on what
    they can `infer` from the table. With `play_as` it starts a game in which that player is you,
    and `bots` have the other seats.
    """

    def __init__(
        self,
        table: Table,
        *,
        knowing: str | int = "designer",
        infer: bool = True,
        play_as: str | int | None = None,
        bots: Bots | None = None,
    ) -> None:
        super().__init__(table, knowing, infer, "whole")
        state = self._view.state
        board, choices = Board(state), ChoiceBar(state)
        odds, overlays, offer = OddsSummary(state), Overlays(state), RestoreOffer(state)
        pages = [tabs.tab_class(name)(state) for name in tabs.TABS]
        tab_bar, play = TabBar(state, pages), PlayBar(state, bots, [odds, *pages])
        cell = NotebookCell(state, self._view.send)
        toolbar = Toolbar(state, lambda: [play.menu(), cell.draw()])
        slots = {
            "toolbar": lambda: play.draw() or toolbar.draw(),
            "dialog": overlays.draw_dialog,
            "board": board.draw,
            "choices": choices.draw,
            "odds": odds.draw,
            "tabs": tab_bar.draw,
            "side": tab_bar.draw_open_tab,
            "message": lambda: overlays.draw() or offer.draw(),
        }
        sections = [toolbar, cell, board, choices, odds, overlays, offer, tab_bar, play, *pages]
        try:
            play.open(play_as)
        except BaseException:  # an interrupt too
            offer.close()
            self.close()
            raise
        self._view.play = play
        self._view.fill(sections, slots)

    def __repr__(self) -> str:
        return f"<Bench: {self.table.game}, {len(self.table.players)} players>"


class Panel(_Host):
    """One part of the bench on its own: "table", "odds", or the name of a tab, such as "log".

    Panels of one table stay in step.
    """

    def __init__(
        self, table: Table, name: str, *, knowing: str | int = "designer", infer: bool = True
    ) -> None:
        name = self._name = Names("panel", {name: name for name in panel_names()})[name]
        super().__init__(table, knowing, infer, "playing" if name == "table" else "alone")
        state = self._view.state
        classes: dict[str, type[Section]]
        if name == "table":
            classes = {"toolbar": Toolbar, "board": Board, "choices": ChoiceBar}
        else:
            classes = {"odds": OddsSummary} if name == "odds" else {"side": tabs.tab_class(name)}
        if state.seat is not None and not all(each.safe_for_seats for each in classes.values()):
            self.close()
            raise WorkbenchError(f"The {name} panel needs the designer's eyes.")
        overlays, offer = Overlays(state), RestoreOffer(state)
        sections = {slot: section_class(state) for slot, section_class in classes.items()}
        offers = name in ("table", "files")
        slots: dict[str, Callable[[], Content]] = {
            "dialog": overlays.draw_dialog,
            **{slot: section.draw for slot, section in sections.items()},
            "message": lambda: overlays.draw() or (offer.draw() if offers else None),
        }
        self._view.fill([overlays, offer, *sections.values()], slots)

    def __repr__(self) -> str:
        return f"<Panel: {self._name} of {self.table.game}>"
