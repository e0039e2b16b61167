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
from workbench.render import wording
from workbench.table import Table
from workbench.ui.move_builder import CardRef, MoveBuilder
from workbench.ui.viewer import Notice, ViewerState
from workbench.widgets.bench.bot_training import BotTrainer
from workbench.widgets.bench.fragments import card_reading


@dataclass(frozen=True)
class PendingTrigger:
    """A trigger whose targets are being chosen."""

    name: str
    seat: int
    pay: bool


class BenchState(ViewerState):
    """`revision` counts the changes. A click on a revision before `valid_from` is out of date."""

    def __init__(self, table: Table, seat: int | None, redraw: Callable[..., None]) -> None:
        super().__init__(seat)
        self.table, self.redraw = table, redraw
        self.lock = table.lock  # cells, clicks and background work have their own threads
        self.revision = self.valid_from = 0
        self.is_visible = False  # whether a browser shows the bench
        self.autosaves = False  # whether unsaved work outlives the kernel
        self.tab = "log"
        self.bots = "greedy"
        self.trainer = BotTrainer(self._tell_from_thread, self.report_from_thread)
        self.infer = True  # whether a player's odds rest on inference
        self.board_size: tuple[int, int | None] = (660, 490)  # on a phone, as high as it needs
        self.dialog: tuple[str, Html] | None = None  # a title and a page, laid over the table
        self.trigger: PendingTrigger | None = None
        self.selected: tuple[int | None, int] | None = None  # the place and index of a card to move
        self.below = ipywidgets.Box().add_class("wb-below")  # for the designer's wide widgets
        self._preview: tuple[MoveBuilder, Transition] | None = None

    def position_changed(self) -> None:
        """Drop whatever belonged to the last position."""
        self.valid_from = self.revision = self.revision + 1
        self.message = self.dialog = None
        self.drop_choices()
        if self.seat is not None and self.seat >= len(self.table.players):
            self.seat = len(self.table.players) - 1  # the designer's view would show every secret
            self.say(f"That player has left, so this is now {self.table.players[-1]}'s view.")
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

    def need_possible_position(self) -> None:
        """The problems may name any card, so the error does not list them."""
        if self.table.problems:
            raise WorkbenchError("This position cannot occur. The designer's eyes show why.")

    @property
    def mover(self) -> int | None:
        return self.trigger.seat if self.trigger else self.position.to_move

    def ready_bots(self) -> str:
        """The chosen bots, unless they have yet to learn the game."""
        if not self.trainer.prepare(self.table.position.setup, self.bots):
            raise WorkbenchError("The bot is learning the game, which takes about a minute.")
        return self.bots

    def legal_moves(self) -> Sequence[LegalMove]:
        return self.table.moves() if self.may_move else ()

    def make(self, move: LegalMove) -> None:
        self.table.cursor.make(move)

    def make_typed(self, text: str) -> None:
        self.need_own_move()
        self.table.play(text)

    def choose(self, moves: Sequence[LegalMove], *cards: CardRef) -> None:
        """A trigger is previewed, and not played at once."""
        if self.trigger is None:
            super().choose(moves, *cards)
        else:
            self.builder, self.pile = self.builder.narrowed(moves, *cards), None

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

    def explain_card(self, card: CardRef) -> None:
        if self.trigger:
            return
        self.builder = self.builder.start()
        self.need_own_move()
        clicked = self.position.setup.cards[card.face or 0]
        if card.shadowed:
            headline = wording.headline(self.position)
            self.say(f"That {clicked.name} is in {card.place.label}. {headline}.")
        else:
            self.explain(self.table.why_not(clicked.name), card_reading(clicked))

    def explain(self, explanation: Explanation, more: Content = None) -> None:
        self.say(explanation, self.cited(explanation.rules), more)

    def report(self, error: Exception) -> None:
        """Show an error. One that no input explains comes with its traceback."""
        content: Content = str(error)
        if isinstance(error, IllegalMove):
            content = [content, self.cited(error.rules)]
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

    def _tell_from_thread(self, text: str) -> None:
        with self.lock:
            self.say(text)
            self.redraw("message")
