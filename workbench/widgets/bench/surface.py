"""The one widget that talks to the browser. It shows sections in slots, and calls their actions."""

import time
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

import anywidget
import traitlets

from workbench.errors import WorkbenchError
from workbench.widgets.bench.desk import Desk, Section
from workbench.widgets.core.assets import static
from workbench.widgets.core.later import Later
from workbench.widgets.core.markup import Content, join

if TYPE_CHECKING:
    from workbench.table import Table

_DRAWINGS_A_SECOND = 20  # beyond this, a loop in a cell is drawn only when it pauses


def _synced() -> "traitlets.Unicode[str, str | bytes]":
    return traitlets.Unicode().tag(sync=True)


class Surface(anywidget.AnyWidget):
    """Each slot has a trait of its own, so only what has changed is sent."""

    _esm = static("input.js", "kernel.js", "morph.js", "cards.js", "surface.js")
    _css = static("bench.css", "panels.css", "files.css", "narrow.css")

    arrangement = _synced()
    slots = traitlets.List(traitlets.Unicode()).tag(sync=True)
    revision = traitlets.Int().tag(sync=True)
    autosaves = traitlets.Bool().tag(sync=True)
    toolbar_html, board_html, tray_html = _synced(), _synced(), _synced()
    odds_html, tabs_html, side_html = _synced(), _synced(), _synced()
    sheet_html, message_html = _synced(), _synced()

    def __init__(self, table: "Table", seat: int | None, arrangement: str) -> None:
        super().__init__(arrangement=f"wb-{arrangement}")
        self.desk = Desk(table, seat, self.redraw)
        self.sections: dict[str, Section] = {}
        self._drawers: Mapping[str, Callable[[], Content]] = {}
        self._acting = self._abandoned = False
        self._second, self._drawings = 0, 0
        self._catch_up = Later(0.1, self.desk.report_from_thread)
        self._unsubscribe: Callable[[], None] | None = table.subscribe(self._table_changed)
        self.on_msg(lambda _, message, __: self.receive(message))

    def fill(self, sections: Iterable[Section], slots: Mapping[str, Callable[[], Content]]) -> None:
        self.sections = {section.name: section for section in sections}
        self._drawers, self.slots = slots, list(slots)
        self.redraw()

    def redraw(self, *only: str) -> None:
        """Draw every slot, or `only` some.

        Without a view they are left empty, since a notebook can store every widget's state.
        """
        with self.desk.lock, self.hold_sync():
            if not only:
                self.revision, self.autosaves = self.desk.revision, self.desk.autosaves
            for slot, draw in self._drawers.items():
                if only and slot not in only:
                    continue
                try:
                    html = join(draw())
                except Exception as error:  # the other slots still work, and one shows this
                    html = join()
                    self.desk.report(error)
                setattr(self, f"{slot}_html", "" if self._abandoned else str(html))

    def _table_changed(self) -> None:
        with self.desk.lock:
            self.desk.moved_on()
            if self._acting or self._abandoned:
                return
            second = int(time.monotonic())
            self._drawings = self._drawings + 1 if second == self._second else 1
            self._second = second
            if self._drawings <= _DRAWINGS_A_SECOND:
                self.redraw()
            else:
                self._catch_up.ask(lambda _: self.redraw())

    def receive(self, message: Mapping[str, Any]) -> None:
        """Carry out what the user did, and answer even if it failed."""
        with self.desk.lock:
            self._acting, failed = True, False
            try:
                if "size" in message:
                    self._view_changed(message["size"])
                else:
                    self._act(message)
            except Exception as error:  # in a callback it would be lost
                self.desk.report(error)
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
        self.desk.watched, self._abandoned = size is not None, size is None
        if size is None:
            for section in self.sections.values():
                if not section.for_seats:
                    section.close()  # as for a seat's eyes, since it may hold widgets of its own
            self.send({"report_size": True})
        elif size[0]:
            width, height = size
            self.desk.board_size = (
                (max(520, width), max(380, height)) if height else (max(300, width), None)
            )

    def _act(self, message: Mapping[str, Any]) -> None:
        name, *arguments = message["action"]
        owner, _, verb = name.partition(".")
        section = self.sections.get(owner)
        method: Any = getattr(section, verb, None)
        if section is None or not hasattr(method, "exposed"):
            raise WorkbenchError("That can be done only on the whole bench.")
        if not section.allowed:
            raise WorkbenchError("That needs the designer's eyes.")
        if method.exposed == "fresh" and message["revision"] < self.desk.fresh:
            self.desk.say("The table had changed, so that click was ignored.")
            return
        self.desk.message, fresh = None, self.desk.fresh
        method(*arguments, **message.get("fields", {}))
        if method.exposed == "typed":
            self.desk.fresh = fresh

    def close(self) -> None:
        if unsubscribe := getattr(self, "_unsubscribe", None):
            with self.desk.lock:
                self._unsubscribe, self._drawers = None, {}
                unsubscribe()
            for section in self.sections.values():
                section.close()
        super().close()
