"""What the sections of one bench share: the table, the viewing seat, and unfinished input."""

import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import ipywidgets

from workbench.engine.model.move_text import LegalMove
from workbench.engine.play.position import Position, Transition
from workbench.errors import IllegalMove, RuleFault, WorkbenchError
from workbench.history.explaining import Explanation
from workbench.markup import Content, Html, h
from workbench.table import Table
from workbench.widgets.bench.fragments import rule_paragraph
from workbench.widgets.bench.move_builder import CardRef, MoveBuilder


@dataclass(frozen=True)
class PendingTrigger:
    """A trigger whose targets are being chosen."""

    name: str
    seat: int
    pay: bool


@dataclass(frozen=True)
class Notice:
    """A message between the table and the choices."""

    content: Content
    failure: bool = False


class BenchState:
    """`seat` is the player whose view is shown, or None for the designer's.

    `revision` counts the changes. A click on a revision before `valid_from` is out of date.
    """

    def __init__(self, table: Table, seat: int | None, redraw: Callable[..., None]) -> None:
        self.table, self.seat, self.redraw = table, seat, redraw
        self.lock = table.lock  # cells, clicks and background work have their own threads
        self.revision = self.valid_from = 0
        self.is_visible = False  # whether a browser shows the bench
        self.autosaves = False  # whether unsaved work outlives the kernel
        self.tab = "log"
        self.bots = "greedy"
        self.board_size: tuple[int, int | None] = (660, 490)  # on a phone, as high as it needs
        self.message: Notice | None = None
        self.dialog: tuple[str, Html] | None = None  # a title and a page, laid over the table
        self.pile: int | None = None  # the place whose cards are spread out under the table
        self.trigger: PendingTrigger | None = None
        self.selected: tuple[int | None, int] | None = None  # the place and index of a card to move
        self.below = ipywidgets.Box().add_class("wb-below")  # for the designer's wide widgets
        self._builder: MoveBuilder | None = None
        self._preview: tuple[MoveBuilder, Transition] | None = None

    def position_changed(self) -> None:
        """Drop whatever belonged to the last position."""
        self.valid_from = self.revision = self.revision + 1
        self.message = self.dialog = None
        self.drop_choices()
        if self.seat is not None and self.seat >= len(self.table.players):
            self.seat = None
        if not self.editing or (self.pile or 0) >= len(self.position.setup.places):
            self.pile = None

    def view_as(self, seat: int | None) -> None:
        """Change the viewer, and drop all that was shown to the last one."""
        self.seat, self.tab, self.below.children = seat, "log", ()
        self.position_changed()

    def open_tab(self, name: str) -> None:
        self.tab, self.pile, self.dialog = name, None, None
        self.drop_choices()

    def drop_choices(self) -> None:
        self.trigger = self.selected = self._builder = None

    @property
    def position(self) -> Position:
        return self.table.cursor.shown

    @property
    def editing(self) -> bool:
        return self.tab == "edit"

    @property
    def may_move(self) -> bool:
        """Whether the viewer may see the legal moves, which reveal the mover's cards."""
        return self.seat is None or (
            self.seat == self.table.position.to_move
            and not (self.table.mid_move or self.table.problems)
        )

    def need_own_move(self) -> None:
        if not self.may_move:
            raise WorkbenchError(f"{self.table.players[self.seat or 0]} is not to move.")

    @property
    def builder(self) -> MoveBuilder:
        if self._builder is None:
            self._builder = MoveBuilder(tuple(self.table.moves() if self.may_move else ()))
        return self._builder

    @builder.setter
    def builder(self, builder: MoveBuilder) -> None:
        self._builder = builder

    def choose(self, moves: Sequence[LegalMove], *cards: CardRef) -> None:
        """Keep only `moves`. A last one is played, unless it is a trigger, which is previewed."""
        if len(moves) == 1 and self.trigger is None:
            self.table.cursor.make(moves[0])
        else:
            self.builder = self.builder.narrowed(moves, *cards)

    @property
    def preview(self) -> Transition | None:
        """What a trigger would lead to, once all its targets are chosen."""
        builder = self.builder
        if self.trigger is None or len(builder.moves) > 1:
            return None
        if self._preview is None or self._preview[0] is not builder:
            outcome = self.table.preview(builder.moves[0], self.trigger.seat, pay=self.trigger.pay)
            self._preview = builder, outcome
        return self._preview[1]

    def card_refs(self) -> list[CardRef]:
        """Every card, as the viewer sees it."""
        position = self.position
        mover = self.trigger.seat if self.trigger else position.to_move
        zones = {place: position.cards(place, self.seat) for place in position.setup.places}
        own = {held.face for place, cards in zones.items() if place.seat == mover for held in cards}
        return [
            CardRef(place, index, held.face, place.seat != mover and held.face in own)
            for place, cards in zones.items()
            for index, held in enumerate(cards)
        ]

    def say(self, *content: Content) -> None:
        self.message = Notice(content)

    def explain(self, explanation: Explanation, more: Content = None) -> None:
        self.say(explanation, self._cited(explanation.rules), more)

    def _cited(self, rules: Sequence[str]) -> Content:
        return [rule_paragraph(self.position.setup, rule) for rule in rules]

    def report(self, error: Exception) -> None:
        """Show an error. One that no input explains comes with its traceback."""
        content: Content = str(error)
        if isinstance(error, IllegalMove):
            content = [content, self._cited(error.rules)]
        if isinstance(error, RuleFault) or not isinstance(error, WorkbenchError | OSError):
            details = "".join(traceback.format_exception(error))
            # An error may name any card, so a seat is told only its kind.
            more = [f" {error}", h("details", h("summary", "Traceback"), h("pre", details))]
            content = [f"{type(error).__name__}.", more if self.seat is None else None]
        self.message = Notice(content, failure=True)

    def report_from_thread(self, error: Exception) -> None:
        with self.lock:
            self.report(error)
            self.redraw()
