"""Keeping a table's unsaved work across a kernel restart, and offering it back."""

from pathlib import Path

from workbench.widgets.desk import Desk, Section, anytime
from workbench.widgets.drafts import PAUSE, Draft, Drafts
from workbench.widgets.later import Later
from workbench.widgets.markup import Content, button, h


class Keeper(Section):
    name = "keeper"
    for_seats = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.unsaved = False
        self.later = Later(PAUSE, desk.report_from_thread)
        self._drafts, self._file = Drafts(self._draft()), self._file_now()
        self._unsubscribe = desk.table.subscribe(self._changed)

    def _draft(self) -> Draft:
        steps = sum(1 for _ in self.table.root.walk()) - 1
        return Draft.of(self.table.document(), steps, self.table.path)

    def _file_now(self) -> tuple[Path, int] | None:
        path = self.table.path
        return (path, path.stat().st_mtime_ns) if path and path.is_file() else None

    def _changed(self) -> None:
        """A change that came with a new or rewritten file was an opening or a saving."""
        before, self._file = self._file, self._file_now()
        self.unsaved = self._file is None or self._file == before
        self.later.ask(lambda _: self._keep())

    def _keep(self) -> None:
        watched = self.desk.watched  # if not, only cells made the change, and can make it again
        if not (watched or self._drafts.earlier):
            return
        present = self._draft()
        if self._drafts.earlier:
            self._drafts.forget(present)
            self.desk.redraw("message")
        if watched:
            self._drafts.write(present if self.unsaved else None)

    def draw(self) -> Content:
        if not self._drafts.earlier:
            return None
        restores = [
            button(label, self.restore, index, look="primary")
            for index, label in enumerate(self._drafts.labels("step"))
        ]
        offer = h("div", "There is unsaved work on this table from before.")
        return h("div.toast", offer, restores, button("Discard", self.discard), role="status")

    @anytime
    def restore(self, index: int) -> None:
        for draft in self._drafts.earlier[index : index + 1]:  # a second click may find none
            replaced = self._draft() if self.unsaved else None
            self.table.resume(draft.content, Path(draft.path) if draft.path else None)
            self._drafts.exchange(draft, replaced)
            self._file, self.unsaved = self._file_now(), True

    @anytime
    def discard(self) -> None:
        self._drafts.earlier.clear()
        self._drafts.write(self._draft() if self.unsaved else None)

    def close(self) -> None:
        self._unsubscribe()
