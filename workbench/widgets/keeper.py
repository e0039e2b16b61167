"""Keeping unsaved work across a kernel restart, and offering it back."""

import json
from pathlib import Path

from workbench.table.drafts import Draft
from workbench.widgets.desk import Desk, Section, anytime
from workbench.widgets.later import Later
from workbench.widgets.markup import Content, button, h

_PAUSE = 0.7  # seconds


class Keeper(Section):
    name = "keeper"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.unsaved = False
        self.later = Later(_PAUSE, desk.report_from_thread)
        self._draft, self._file = Draft(desk.table), self._file_now()
        self._unsubscribe = desk.table.subscribe(self._changed)

    def _file_now(self) -> tuple[Path, int] | None:
        path = self.table.path
        return (path, path.stat().st_mtime_ns) if path and path.is_file() else None

    def _changed(self) -> None:
        """A change that came with a new or rewritten file was an opening or a saving."""
        before, self._file = self._file, self._file_now()
        self.unsaved = self._file is None or self._file == before
        self.later.ask(lambda _: self._keep())

    def _keep(self) -> None:
        draft = self._draft
        if draft.earlier and draft.earlier == json.loads(json.dumps(self.table.document())):
            draft.earlier = None  # the cells have made it again
            self.desk.redraw("message")
        if not self.desk.watched:
            return  # only cells can have made the change, and they can make it again
        if self.unsaved:
            draft.keep()
        elif draft.earlier is None:
            draft.discard()

    def draw(self) -> Content:
        if self._draft.earlier is None:
            return None
        restore = button("Restore it", self.restore, look="primary")
        offer = h("div", "There is unsaved work on this table from before.")
        return h("div.toast", offer, restore, button("Discard", self.discard), role="status")

    @anytime
    def restore(self) -> None:
        self._draft.restore()
        self._file = self._file_now()

    @anytime
    def discard(self) -> None:
        self._draft.discard()

    def close(self) -> None:
        self._unsubscribe()
