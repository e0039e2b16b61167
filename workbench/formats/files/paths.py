"""A path as a user gives it."""

import os
from pathlib import Path

from workbench.errors import WorkbenchError
from workbench.text import quote

PathLike = str | os.PathLike[str]


def user_path(path: object) -> Path:
    """`path`, with `~` standing for the home folder."""
    if not isinstance(path, str | os.PathLike):
        raise WorkbenchError(f"Give the path of a file, not {quote(path)}.")
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path's own raises for "~$deck.xlsx")


def anchored(path: Path) -> Path:
    """The same file, whatever the working folder becomes. A link to a file stays a link."""
    return path.parent.resolve() / path.name
