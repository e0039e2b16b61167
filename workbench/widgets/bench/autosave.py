"""Keeping a table's unsaved work across a kernel restart."""

import json
import warnings
import weakref
from pathlib import Path
from typing import Any

from workbench.formats.scenario.position_writer import describe
from workbench.table import Table
from workbench.widgets.bench.fragments import thumbnail
from workbench.widgets.bench.state import BenchState
from workbench.widgets.core.autosave import Autosave, WorkState
from workbench.widgets.core.drafts import Draft, Work, file_origin, start_origin
from workbench.widgets.core.file_names import shortened


class TableAutosave(Autosave):
    """All the widgets of a table share one, so running a `Bench` cell again goes on with it."""

    kind, unit = "table", "step"

    def __init__(self, table: Table) -> None:
        super().__init__(table.lock)
        self._table = table
        self._states: list[BenchState] = []
        self._starts: set[str] = set()
        self._root = table.root
        self._opened: dict[str, Any] | None = table.document()
        self._unsubscribe = table.subscribe(self._table_changed)

    @staticmethod
    def of(table: Table) -> "TableAutosave":
        """Return the table's autosave, which is made if it has none."""
        with table.lock:
            autosave = _AUTOSAVES[id(table)] = _AUTOSAVES.get(id(table)) or TableAutosave(table)
            return autosave

    @property
    def unsaved(self) -> bool:
        return self._is_unsaved(self._table.document())

    @property
    def is_visible(self) -> bool:
        return any(state.is_visible for state in self._states)

    def _is_unsaved(self, document: dict[str, Any]) -> bool:
        return document != (self._table.file.last_saved or self._opened)

    def attach(self, state: BenchState) -> None:
        """The work is offered where a cell starts as this one did, whatever is opened later."""
        self._states.append(state)
        self._starts |= {start_origin(self._table.document()), *self._origins()}
        state.autosaves = self.working

    def detach(self, state: BenchState) -> None:
        self._states.remove(state)
        if not self._states:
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
        self.changed(keep=self.is_visible)

    def work_state(self) -> WorkState:
        table = self._table
        document, position = table.document(), table.position
        steps = sum(1 for _ in table.root.walk()) - 1
        path = str(table.path.resolve()) if table.path else ""
        work = Work(self.kind, json.dumps(document), steps, path, table.game, table.title)
        origins = frozenset(self._starts | self._origins())
        return WorkState(work, self._is_unsaved(document), origins, lambda: thumbnail(position))

    def load(self, draft: Draft) -> None:
        table, path = self._table, shortened(Path(draft.work.path)) if draft.work.path else None
        # A file that was written since holds other work, so Save must ask before replacing it.
        newer = path is not None and path.is_file() and path.stat().st_mtime > draft.time
        with warnings.catch_warnings(action="ignore"):  # the bench lists the failures
            table.resume(draft.work.content, None if newer else path)
        table.path, self._opened = path, None

    def report(self, error: Exception | None) -> None:
        with self._table.lock:
            for state in self._states:
                state.autosaves = self.working
                if error:
                    state.report_from_thread(error)
                elif state.is_visible:
                    state.redraw("message", "side")


# An autosave holds its table, so an id stays that table's for as long as it is a key.
_AUTOSAVES: "weakref.WeakValueDictionary[int, TableAutosave]" = weakref.WeakValueDictionary()
