"""What the parts of one bench share: the table, whose eyes look at it, and what is half done."""

import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, TypeVar

from workbench.engine.model.move_text import LegalMove
from workbench.engine.play.position import Position, Transition
from workbench.errors import IllegalMove, RuleFault, WorkbenchError
from workbench.history.explaining import Explanation
from workbench.widgets.bench.choosing import Choosing, Spot
from workbench.widgets.bench.pieces import rule_paragraph
from workbench.widgets.core.markup import Content, Html, h

if TYPE_CHECKING:
    from workbench.table import Table

F = TypeVar("F", bound=Callable[..., None])


@dataclass(frozen=True)
class Aim:
    """A trigger whose targets are being chosen."""

    name: str
    seat: int
    pay: bool


@dataclass(frozen=True)
class Message:
    content: Content
    failure: bool = False


class Desk:
    """`revision` counts the changes. A click on a picture older than `fresh` is meaningless."""

    def __init__(self, table: "Table", seat: int | None, redraw: Callable[..., None]) -> None:
        self.table, self.seat, self.redraw = table, seat, redraw
        self.lock = table.lock  # cells, clicks and background work have their own threads
        self.revision = self.fresh = 0
        self.watched = False  # whether a browser shows the bench
        self.autosaves = False  # whether unsaved work outlives the kernel
        self.tab = "log"
        self.bots = "greedy"
        self.board_size: tuple[int, int | None] = (660, 490)  # on a phone, as high as it needs
        self.message: Message | None = None
        self.sheet: tuple[str, Html] | None = None  # a title and a page, laid over the table
        self.pile: int | None = None  # the place whose cards are spread out in the tray
        self.aim: Aim | None = None
        self.lifted: tuple[int | None, int] | None = None  # a card picked up in order to move it
        self._choosing: Choosing | None = None
        self._preview: tuple[Choosing, Transition] | None = None

    def moved_on(self) -> None:
        """Drop whatever belonged to the last position."""
        self.fresh = self.revision = self.revision + 1
        self.message = self.sheet = None
        self.drop_choices()
        if self.seat is not None and self.seat >= len(self.table.players):
            self.seat = None
        if not self.editing or (self.pile or 0) >= len(self.position.setup.places):
            self.pile = None

    def drop_choices(self) -> None:
        self.aim = self.lifted = self._choosing = None

    @property
    def position(self) -> Position:
        return self.table.cursor.shown

    @property
    def editing(self) -> bool:
        return self.tab == "edit"

    @property
    def may_move(self) -> bool:
        """Whether these eyes may see the moves, which tell of the mover's cards."""
        return self.seat is None or (
            self.seat == self.table.position.to_move
            and not (self.table.mid_move or self.table.problems)
        )

    def need_own_move(self) -> None:
        if not self.may_move:
            raise WorkbenchError(f"{self.table.players[self.seat or 0]} is not to move.")

    @property
    def choosing(self) -> Choosing:
        if self._choosing is None:
            self._choosing = Choosing(tuple(self.table.moves() if self.may_move else ()))
        return self._choosing

    @choosing.setter
    def choosing(self, choosing: Choosing) -> None:
        self._choosing = choosing

    def choose(self, moves: Sequence[LegalMove], *spots: Spot) -> None:
        """Keep only `moves`. A last one is played, unless it is a trigger, which is previewed."""
        if len(moves) == 1 and self.aim is None:
            self.table.cursor.make(moves[0])
        else:
            self.choosing = self.choosing.narrowed(moves, *spots)

    @property
    def preview(self) -> Transition | None:
        """What a trigger would lead to, once all its targets are chosen."""
        choosing = self.choosing
        if self.aim is None or len(choosing.moves) > 1:
            return None
        if self._preview is None or self._preview[0] is not choosing:
            text = choosing.moves[0]
            self._preview = choosing, self.table.preview(text, self.aim.seat, pay=self.aim.pay)
        return self._preview[1]

    def spots(self) -> list[Spot]:
        """Every card, as these eyes see it."""
        position = self.position
        mover = self.aim.seat if self.aim else position.to_move
        zones = {place: position.cards(place, self.seat) for place in position.setup.places}
        own = {held.face for place, cards in zones.items() if place.seat == mover for held in cards}
        return [
            Spot(place, index, held.face, place.seat != mover and held.face in own)
            for place, cards in zones.items()
            for index, held in enumerate(cards)
        ]

    def say(self, *content: Content) -> None:
        self.message = Message(content)

    def explain(self, explanation: Explanation) -> None:
        self.say(explanation, self._cited(explanation.rules))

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
        self.message = Message(content, failure=True)

    def report_from_thread(self, error: Exception) -> None:
        with self.lock:
            self.report(error)
            self.redraw()


class Section:
    """One part of the bench. It draws itself as HTML, and has actions that the HTML names."""

    name: ClassVar[str]
    for_seats: ClassVar[bool] = False  # True only if it shows a seat nothing that it has not seen

    def __init__(self, desk: Desk) -> None:
        self.desk, self.table = desk, desk.table

    @property
    def allowed(self) -> bool:
        return self.for_seats or self.desk.seat is None

    def draw(self) -> Content:
        raise NotImplementedError

    def close(self) -> None:
        """End any background work."""


def action(method: F) -> F:
    """Let the browser call a section's method, unless the position has changed under the click."""
    return _expose(method, "fresh")


def anytime(method: F) -> F:
    """Let the browser call a method that means the same in any position, such as undo."""
    return _expose(method, "anytime")


def typed(method: F) -> F:
    """Let a field call a method that moves no card, so the click that left it still holds."""
    return _expose(method, "typed")


def _expose(method: F, when: str) -> F:
    vars(method)["exposed"] = when
    return method
