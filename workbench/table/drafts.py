"""Unsaved work, kept in the user's data folder so that it survives a kernel restart."""

import json
import os
from pathlib import Path
from typing import Any

import platformdirs

from workbench.engine.fingerprint import fingerprint
from workbench.files.atomic import write_atomically
from workbench.table.base import BaseTable


class Draft:
    """The unsaved work of one table.

    It is filed under the folder and under what the table held when the draft was made, so running
    the same cells again finds it. `earlier` is what an earlier kernel left, if that differs.
    """

    def __init__(self, table: BaseTable) -> None:
        self._table = table
        self._start = json.dumps(table.document())
        folder = (
            os.environ.get("WORKBENCH_DRAFTS")
            or platformdirs.user_data_path("card-workbench") / "drafts"
        )
        self._file = Path(folder) / f"{fingerprint(str(Path.cwd()), self._start)}.json"
        self.earlier, self._earlier_path = self._read()

    def _read(self) -> tuple[dict[str, Any] | None, Path | None]:
        try:
            path, text = json.loads(self._file.read_text("utf-8"))
            return None if text == self._start else dict(json.loads(text)), path and Path(path)
        except (OSError, ValueError, TypeError):
            return None, None

    def keep(self) -> None:
        """Write the table down. It takes time in step with the history, so call it when idle."""
        path, text = self._table.path, json.dumps(self._table.document())
        if text != self._start or self.earlier is None:
            self._file.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self._file, json.dumps([path and str(path), text]).encode())

    def restore(self) -> None:
        """Put the earlier work back on the table."""
        if self.earlier is not None:
            self._table.resume(self.earlier, self._earlier_path)
            self.earlier = None

    def discard(self) -> None:
        """Forget the draft, because the work is saved or not wanted."""
        self.earlier = None
        self._file.unlink(missing_ok=True)
