"""A path as a user gives it."""

import os
from pathlib import Path

from workbench.errors import WorkbenchError
from workbench.spelling import quote


def user_path(path: object) -> Path:
    """`path`, with `~` standing for the home folder."""
    if not isinstance(path, str | os.PathLike):
        raise WorkbenchError(f"Give the path of a file, not {quote(path)}.")
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path's own raises for "~$deck.xlsx")
