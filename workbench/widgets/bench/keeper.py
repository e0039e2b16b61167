"""Keeping a table's unsaved work across a kernel restart, and offering it back."""

import json
import warnings
import weakref
from pathlib import Path
from typing import Any

from workbench.formats.scenario.position_writer import describe
from workbench.table import Table
from workbench.widgets.bench.desk import Desk, Section, anytime
from workbench.widgets.bench.gallery import thumbnail
from workbench.widgets.bench.pieces import problem_list
from workbench.widgets.core.autosave import Autosave, Snapshot
from workbench.widgets.core.draft_views import offer_buttons
from workbench.widgets.core.drafts import Draft, Work, file_origin, start_origin
from workbench.widgets.core.file_names import shortened
from workbench.widgets.core.markup import Content, Html, button, h


class TableAutosave(Autosave):
    """All the widgets of a table share one, so running a `Bench` cell again goes on with it."""

    kind, unit = "table", "step"

    def __init__(self, table: Table) -> None:
        super().__init__(table.lock)
        self._table = table
        self._desks: list[Desk] = []
        self._starts: set[str] = set()
        self._root = table.root
        self._opened: dict[str, Any] | None = table.document()
        self._unsubscribe = table.subscribe(self._table_changed)

    @property
    def unsaved(self) -> bool:
        return self._is_unsaved(self._table.document())

    @property
    def on_show(self) -> bool:
        return any(desk.watched for desk in self._desks)

    def _is_unsaved(self, document: dict[str, Any]) -> bool:
        return document != (self._table.file.last_saved or self._opened)

    def attach(self, desk: Desk) -> None:
        """The work is offered where a cell starts as this one did, whatever is opened later."""
        self._desks.append(desk)
        self._starts |= {start_origin(self._table.document()), *self._origins()}
        desk.autosaves = self.working

    def detach(self, desk: Desk) -> None:
        self._desks.remove(desk)
        if not self._desks:
            self._unsubscribe()
            del _AUTOSAVES[id(self._table)]

    def _origins(self) -> set[str]:
        start, path = start_origin(describe(self._table.root.position)), self._table.path
        return {start, file_origin(path)} if path else {start}

    def _table_changed(self) -> None:
        if self._table.root is not self._root:
            self.set_aside()
            self._root, self._opened = self._table.root, self._table.document()
        # If nobody is looking, only cells made the change, and they can make it again.
        self.changed(keep=self.on_show)

    def snapshot(self) -> Snapshot:
        table = self._table
        document, position = table.document(), table.position
        steps = sum(1 for _ in table.root.walk()) - 1
        path = str(table.path.resolve()) if table.path else ""
        work = Work(self.kind, json.dumps(document), steps, path, table.game, table.title)
        origins = frozenset(self._starts | self._origins())
        return Snapshot(work, self._is_unsaved(document), origins, lambda: thumbnail(position))

    def load(self, draft: Draft) -> None:
        table, path = self._table, shortened(Path(draft.work.path)) if draft.work.path else None
        # A file that was written since holds other work, so Save must ask before replacing it.
        newer = path is not None and path.is_file() and path.stat().st_mtime > draft.time
        with warnings.catch_warnings(action="ignore"):  # the keeper shows them
            table.resume(draft.work.content, None if newer else path)
        table.path, self._opened = path, None

    def report(self, error: Exception | None) -> None:
        with self._table.lock:
            for desk in self._desks:
                desk.autosaves = self.working
                if error:
                    desk.report_from_thread(error)
                elif desk.watched:
                    desk.redraw("message", "side")


# An autosave holds its table, so an id stays that table's for as long as it is a key.
_AUTOSAVES: "weakref.WeakValueDictionary[int, TableAutosave]" = weakref.WeakValueDictionary()


class Keeper(Section):
    """The offer to restore earlier work. It shows no card and no title."""

    name = "keeper"
    for_seats = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        with self.table.lock:
            self.autosave = _AUTOSAVES.get(id(self.table)) or TableAutosave(self.table)
            _AUTOSAVES[id(self.table)] = self.autosave
            self.autosave.attach(desk)
        self.autosave.find_offers()

    def draw(self) -> Content:
        if not (restores := offer_buttons(self.autosave, self.restore_button)):
            return None
        offer = h("div", "There is unsaved work on this table from before.")
        buttons = h("div.wrap", restores, button("Discard", self.discard))
        return h("div.toast", offer, buttons, role="status")

    def restore_button(self, content: Content, draft: str, look: str) -> Html:
        return button(content, self.restore, draft, look=look)

    @anytime
    def restore(self, draft: str) -> None:
        self.autosave.restore(draft)
        self.tell_failures()

    def tell_failures(self) -> None:
        """A failure may name any card, so a seat is told only that there is one."""
        if failures := self.table.failures:
            details = problem_list(failures) if self.desk.seat is None else None
            self.desk.say("Not all in this scenario still holds.", details)

    @anytime
    def discard(self) -> None:
        self.autosave.discard()

    def close(self) -> None:
        self.autosave.flush()
        with self.table.lock:
            self.autosave.detach(self.desk)
