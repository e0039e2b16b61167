"""Unsaved work, kept in the user's data folder so that it survives a kernel restart."""

import json
import os
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs

from workbench.engine.fingerprint import fingerprint
from workbench.files.atomic import write_atomically
from workbench.spelling import plural

PAUSE = 0.7  # seconds; a draft takes time in step with the work, so it waits for a lull
_MOST_EARLIER = 4  # beyond this the smallest goes


class Draft(NamedTuple):
    """`size` counts the steps or cards of the work, and `path` is the file that it belongs to."""

    text: str
    size: int = 0
    path: str | None = None

    @classmethod
    def of(cls, content: object, size: int = 0, path: Path | None = None) -> "Draft":
        return cls(json.dumps(content), size, str(path) if path else None)

    @property
    def content(self) -> Any:
        return json.loads(self.text)


class Drafts:
    """The unsaved work of widgets that began alike.

    It is filed under the working folder and the `start`, so running the same cells again finds it.
    `earlier` is what other widgets left, the latest first. It stays until the user answers for it.
    """

    def __init__(self, start: Draft) -> None:
        self._start = start.text
        folder = (
            os.environ.get("WORKBENCH_DRAFTS")
            or platformdirs.user_data_path("card-workbench") / "drafts"
        )
        self._file = Path(folder) / f"{fingerprint(str(Path.cwd()), self._start)}.json"
        self.earlier = self._read()

    def _read(self) -> list[Draft]:
        try:
            drafts = [Draft(*entry) for entry in json.loads(self._file.read_text("utf-8"))]
        except (OSError, ValueError, TypeError):
            return []
        largest = sorted(drafts, key=lambda draft: -draft.size)[:_MOST_EARLIER]
        return [draft for draft in drafts if draft in largest]

    def forget(self, draft: Draft) -> None:
        """Stop offering work like `draft`, because it is back in the widget."""
        self.earlier = [other for other in self.earlier if other.text != draft.text]

    def exchange(self, restored: Draft, replaced: Draft | None) -> None:
        """Offer the unsaved work that `restored` has taken the place of, if there was any."""
        self.earlier = self._with(replaced)
        self.forget(restored)

    def _with(self, present: Draft | None) -> list[Draft]:
        return [present, *self.earlier] if present and present.text != self._start else self.earlier

    def write(self, present: Draft | None) -> None:
        """Keep the `present` work, if any is unsaved, beside the earlier."""
        if drafts := self._with(present):
            self._file.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self._file, json.dumps(drafts).encode())
        else:
            self._file.unlink(missing_ok=True)

    def labels(self, unit: str) -> list[str]:
        """What a button that restores each earlier draft says."""
        if len(self.earlier) == 1:
            return ["Restore it"]
        return [f"Restore {plural(draft.size, unit)}" for draft in self.earlier]
