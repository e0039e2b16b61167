"""Keeping a widget's unsaved work as a draft, and offering it the drafts of earlier widgets."""

import atexit
import contextlib
import threading
import time
import weakref
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import ClassVar, NamedTuple

from workbench.errors import WorkbenchError
from workbench.render.front_end import is_served
from workbench.tasks.debouncing import Debouncer
from workbench.widgets.core.drafts import Draft, DraftFolder, DraftListing, Work
from workbench.widgets.core.session import notebook_path

_PAUSE = 0.7  # seconds; a draft takes time in step with the work, so it waits for a lull
_LONGEST_WAIT = 5  # seconds; after this it stops waiting for one
_LOCK_WAIT = 2  # seconds that a flush waits for a busy table

_ALL: "weakref.WeakSet[Autosave]" = weakref.WeakSet()


class WorkState(NamedTuple):
    """A widget at one moment. `picture` draws it, and needs no lock."""

    work: Work
    unsaved: bool
    origins: frozenset[str]
    picture: Callable[[], str]


class Autosave(ABC):
    """Call its methods with `lock` held, which guards the work. A served page has no drafts."""

    kind: ClassVar[str]
    unit: ClassVar[str]  # what the size of the work counts

    def __init__(self, lock: threading.RLock) -> None:
        self.folder = DraftFolder()
        self.enabled = not is_served()
        self._failed = False  # whether the last draft could not be written
        self.own: Draft | None = None
        self._lock = lock
        self._writing = threading.RLock()  # guards `own`; taken after `lock`, and held beyond it
        self._offers: list[Draft] = []
        self._due_since: float | None = None
        self._debouncer = Debouncer(_PAUSE, self.report)
        _ALL.add(self)

    @abstractmethod
    def work_state(self) -> WorkState:
        """The widget as it is."""

    @abstractmethod
    def load(self, draft: Draft) -> None:
        """Put a draft's work into the widget, or raise and change nothing."""

    @abstractmethod
    def report(self, error: Exception | None) -> None:
        """Show what a pause led to. It may be called from another thread."""

    @property
    def is_visible(self) -> bool:
        """Whether a browser is known to show the work."""
        return False

    # Keeping the present work

    @property
    def working(self) -> bool:
        """Whether unsaved work outlives the kernel."""
        return self.enabled and not self._failed

    def changed(self, *, keep: bool = True) -> None:
        """Write a draft at the next pause. Without `keep`, only if there is one already."""
        if not self.enabled:
            return
        now = time.monotonic()
        if self._due_since is None:
            self._due_since = now if keep or self.own else None
        elif now - self._due_since > _LONGEST_WAIT:
            return
        if self._due_since is not None or self._offers:
            self._debouncer.submit(self._write_and_report)

    def flush(self) -> None:
        """Write a draft that is waiting for its pause. It takes the lock itself, unless busy."""
        if self._due_since is not None and self._lock.acquire(timeout=_LOCK_WAIT):
            try:
                self._write_and_report()
            finally:
                self._lock.release()
        with self._writing:  # one may be half written
            pass

    def _write_and_report(self) -> None:
        try:
            self._write()
        except Exception as error:  # it concerns this widget, not the one that asked for a flush
            self.report(error)
        else:
            self.report(None)

    def set_aside(self) -> None:
        """Leave the last draft as it is for good, because other work is taking its place."""
        with self._writing:
            self.own = None

    def keep_now(self) -> None:
        """Write any unsaved work, or raise."""
        if self.enabled:
            self._due_since = time.monotonic()
            self._write()

    def _write(self) -> None:
        with contextlib.ExitStack() as writing:
            with self._lock:
                due, self._due_since = self._due_since is not None, None
                present = self.work_state()
                self._offers = [d for d in self._offers if d.work.text != present.work.text]
                writing.enter_context(self._writing)
            if due or self._failed:
                self._replace_own(present)

    def _replace_own(self, present: WorkState) -> None:
        last = self.own
        try:
            self.own = self.folder.add(present.work, present.origins) if present.unsaved else None
        except WorkbenchError as error:
            self._failed = True
            raise WorkbenchError(f"Your unsaved work is not being kept. {error}") from None
        self._failed = False
        if last:
            self.folder.remove(last)
        if self.own:
            self.folder.add_picture(self.own, present.picture())

    # Offering earlier work

    def recent(self) -> DraftListing:
        """All work of this kind, from any notebook, with each repeat left out."""
        drafts, damaged = self._read()
        return DraftListing(_without_repeats(drafts), damaged)

    def find_offers(self) -> None:
        """Look for the work that a new widget may be carrying on. It takes the lock itself."""
        if not self.enabled:
            return
        flush_all()
        self.folder.prune()
        with self._lock:
            present = self.work_state()
            self._offers = [
                draft
                for draft in self._read().drafts
                if draft.origins & present.origins
                and draft.work.text != present.work.text
                and not _is_of_another_notebook(draft)
            ]

    @property
    def offers(self) -> list[Draft]:
        return _without_repeats(filter(self.folder.awaits_answer, self._offers))

    def restore(self, name: str) -> None:
        """Take up a draft. The unsaved work that it displaces goes on offer in its turn."""
        drafts = self._read().drafts
        draft = next((draft for draft in drafts if draft.name == name), None)
        if draft is None:
            raise WorkbenchError("That work has been saved or carried on since it was listed.")
        if draft.work.text != self.work_state().work.text:  # as it is at a second click
            self.keep_now()
            displaced = self.own
            self.load(draft)
            self.set_aside()
            self._offers[:0] = [displaced] if displaced else []
        self.keep_now()  # first, so that one copy always awaits an answer
        self._answer([other for other in drafts if other.work == draft.work])

    def discard(self) -> None:
        """Stop offering. The drafts stay among the recent work until they are pruned."""
        self._answer(self._offers)

    def _answer(self, drafts: list[Draft]) -> None:
        """Work that another widget still shows must be offered to that one after a restart."""
        in_use = [autosave.own for autosave in list(_ALL) if autosave.is_visible]
        for draft in drafts:
            if draft not in in_use:
                self.folder.mark_answered(draft)
        self._offers = [draft for draft in self._offers if draft not in drafts]

    def _read(self) -> DraftListing:
        drafts, damaged = self.folder.read() if self.enabled else ([], [])
        return DraftListing([draft for draft in drafts if draft.work.kind == self.kind], damaged)


@atexit.register
def flush_all() -> None:
    """Do not wait for any pause, because a new widget needs the drafts or the kernel is ending."""
    for autosave in list(_ALL):
        autosave.flush()


def _without_repeats(drafts: Iterable[Draft]) -> list[Draft]:
    first: dict[Work, Draft] = {}
    for draft in drafts:
        first.setdefault(draft.work, draft)
    return list(first.values())


def _is_of_another_notebook(draft: Draft) -> bool:
    """A notebook that is gone may have been renamed to this one."""
    return draft.notebook not in ("", notebook_path()) and Path(draft.notebook).exists()
