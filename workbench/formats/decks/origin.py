"""The file that a deck came from, and how a sheet in it is named."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from workbench.errors import WorkbenchError
from workbench.formats.files.paths import PathLike, user_path
from workbench.text import fold, quote

_WITH_SHEET = re.compile(r"(.*?\.xls[xm])#(.+)", re.IGNORECASE | re.DOTALL)


@dataclass
class DeckOrigin:
    """A deck's file, with the `sheet` and `encoding` by which it was read.

    `digest` stands for the cards that a spreadsheet holds, and is None for any other file. Decks
    that were made from one another share their origin, and saving one brings it up to date.
    """

    path: Path
    sheet: str | None
    encoding: str | None
    digest: str | None


def file_and_sheet(name: PathLike, sheet: str | None = None) -> tuple[Path, str | None]:
    """The parts of `cards.xlsx#Sheet2`. A file that has the whole name comes first."""
    path = user_path(name)
    found = _WITH_SHEET.fullmatch(str(path))
    if not found or os.path.isfile(path):  # noqa: PTH113 (never raises)
        return path, sheet
    if sheet is not None and fold(sheet) != fold(found[2]):
        raise WorkbenchError(f"Two sheets are named: {quote(found[2])} and {quote(sheet)}.")
    return Path(found[1]), found[2]
