"""The one widget that talks to the browser. It shows sections in slots, and calls their actions."""

import time
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import anywidget
import traitlets

from workbench.errors import WorkbenchError
from workbench.markup import Content, Html, join
from workbench.seat import client_script, client_style
from workbench.table import Table
from workbench.tasks.debouncing import Debouncer
from workbench.ui.drawing import SentArt
from workbench.widgets.bench.sections.base import Section
from workbench.widgets.bench.sections.play import PlayBar
from workbench.widgets.bench.state import BenchState
from workbench.widgets.core.assets import static

_DRAWINGS_A_SECOND = 20  # beyond this, a loop in a cell is drawn only when it pauses
_SLOTS_IN_PLAY, _SECTIONS_IN_PLAY = ("toolbar", "message"), ("play", "offer", "overlays")


def _synced() -> "traitlets.Unicode[str, str | bytes]":
    return traitlets.Unicode().tag(sync=True)


class BenchView(anywidget.AnyWidget):
    """Each slot has a trait of its own, so only what has changed is sent.

    Card art is sent apart from the slots, each picture once. During a game against bots most
    slots are empty, and the seat's screen is sent in messages, which no notebook stores.
    """

    _esm = client_script() + static(
        "core/kernel.js", "bench/dragging.js", "bench/notebook_cell.js", "bench/view.js"
    )
    _css = client_style() + static(
        "core/drafts.css",
        "bench/layout.css",
        "bench/sections.css",
        "bench/narrow.css",
    )

    arrangement = _synced()
    slots = traitlets.List(traitlets.Unicode()).tag(sync=True)
    revision = traitlets.Int().tag(sync=True)
    autosaves = traitlets.Bool().tag(sync=True)
    playing = traitlets.Bool().tag(sync=True)
    toolbar_html, board_html, choices_html = _synced(), _synced(), _synced()
    odds_html, tabs_html, side_html = _synced(), _synced(), _synced()
    dialog_html, message_html = _synced(), _synced()

    def __init__(self, table: Table, seat: int | None, arrangement: str) -> None:
        super().__init__(arrangement=f"wb-{arrangement}")
        self.state = BenchState(table, seat, self.redraw)
        self.sections: dict[str, Section] = {}
        self.play: PlayBar | None = None
        self._slot_drawers: Mapping[str, Callable[[], Content]] = {}
        self._acting = self._view_closed = False
        self._sent_art = SentArt()
        self._second, self._drawings = 0, 0
        self._debouncer = Debouncer(0.1, self.state.report_from_thread)
        self._unsubscribe: Callable[[], None] | None = table.subscribe(self._table_changed)
        self.on_msg(lambda _, message, __: self.receive(message))

    def fill(self, sections: Iterable[Section], slots: Mapping[str, Callable[[], Content]]) -> None:
        self.sections = {section.name: section for section in sections}
        self._slot_drawers, self.slots = slots, list(slots)
        self.redraw()

    def redraw(self, *only: str) -> None:
        """Draw every slot, or `only` some.

        Without a view they are left empty, since a notebook can store every widget's state.
        """
        with self.state.lock:
            if self.play and not only:
                self.play.follow_table()
            self._draw_slots(only)
            if self.play and self.playing and self.state.is_visible and not only:
                self.send({"screen": self.play.screen()})

    def _draw_slots(self, only: tuple[str, ...]) -> None:
        with self.hold_sync():
            if not only:
                self.revision, self.autosaves = self.state.revision, self.state.autosaves
                self.playing = bool(self.play and self.play.playing)
            for slot, draw in self._slot_drawers.items():
                if only and slot not in only:
                    continue
                try:
                    html = join(None if self.playing and slot not in _SLOTS_IN_PLAY else draw())
                except Exception as error:  # the other slots still work, and one shows this
                    html = join()
                    self.state.report(error)
                    only += ("message",) if only else ()  # which is drawn last
                setattr(self, f"{slot}_html", "" if self._view_closed else self._without_art(html))

    def _without_art(self, html: Html) -> str:
        rest, art = self._sent_art.split(html)
        if art:
            self.send({"art": art})
        return rest

    def _table_changed(self) -> None:
        with self.state.lock:
            self.state.position_changed()
            if self._acting or self._view_closed:
                return
            second = int(time.monotonic())
            self._drawings = self._drawings + 1 if second == self._second else 1
            self._second = second
            if self._drawings <= _DRAWINGS_A_SECOND:
                self.redraw()
            else:
                self._debouncer.submit(self.redraw)

    def receive(self, message: Mapping[str, Any]) -> None:
        """Carry out what the user did, and answer even if it failed."""
        with self.state.lock:
            self._acting, failed = True, False
            try:
                if "size" in message:
                    self._view_changed(message["size"])
                elif "seat" in message:
                    self._act_in_seat(message["seat"])
                else:
                    self._act(message)
            except Exception as error:  # in a callback it would be lost
                self.state.report(error)
                failed = True
            finally:
                self._acting = False
            self.redraw()
        if "number" in message:
            self.send({"number": message["number"], "failed": failed})

    def _view_changed(self, size: list[int] | None) -> None:
        """A bench whose cell was run again has no view left, and stops working.

        Views are not counted, as a reloaded page never closes its own. Those left report again.
        """
        self.state.is_visible, self._view_closed = size is not None, size is None
        self._sent_art = SentArt()  # the view may be a new one
        if size is None:
            for section in self.sections.values():
                if not section.safe_for_seats:
                    section.close()  # it may hold widgets, whose state a notebook stores
            self.send({"report_size": True})
        elif size[0]:
            width, height = size
            self.state.board_size = (
                (max(520, width), max(380, height)) if height else (max(300, width), None)
            )

    def _act_in_seat(self, message: object) -> None:
        if self.play:
            self.play.follow_table()
            if self.play.playing:
                self.play.playing.receive(message)

    def _act(self, message: Mapping[str, Any]) -> None:
        name, *arguments = message["action"]
        owner, _, verb = name.partition(".")
        section = self.sections.get(owner)
        method: Any = getattr(section, verb, None)
        if section is None or not hasattr(method, "exposed_as"):
            raise WorkbenchError("That can be done only on the whole bench.")
        if self.playing and owner not in _SECTIONS_IN_PLAY:
            return  # it was clicked before the game began
        if not section.allowed:
            raise WorkbenchError("That needs the designer's eyes.")
        if method.exposed_as == "action" and message["revision"] < self.state.valid_from:
            self.state.say("The table had changed, so that click was ignored.")
            return
        self.state.message, valid_from = None, self.state.valid_from
        method(*arguments, **message.get("fields", {}))
        if method.exposed_as == "typed":
            self.state.valid_from = valid_from

    def close(self) -> None:
        if unsubscribe := getattr(self, "_unsubscribe", None):
            with self.state.lock:
                self._unsubscribe, self._slot_drawers, self.play = None, {}, None
                unsubscribe()
            for section in self.sections.values():
                section.close()
            self.state.trainer.debouncer.cancel()
            self.state.below.close()
        super().close()
