"""Telling the format of a deck file, and reading its rows."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from workbench.engine.model.game import Game
from workbench.errors import Problem
from workbench.formats.decks.columns import Headings
from workbench.formats.decks.lists import read_document
from workbench.formats.decks.rows import RawDeck
from workbench.formats.decks.sheets.delimited import read_delimited
from workbench.formats.files import yaml_reader
from workbench.formats.files.text import decode, refusal
from workbench.text import quote

_CODE_FENCE = re.compile(r"(?m)^```\w*$")  # around a deck that was copied from a chat
_NAME_THE_ENCODING = 'Save it as UTF-8, or name its encoding: load_deck(FILE, encoding="{}").'
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


class ParsedFile:
    """The rows in a file's `data`. `sheet` is the one that holds them, if it is a workbook."""

    def __init__(
        self,
        path: Path,
        data: bytes,
        games: Sequence[Game[Any]],
        encoding: str | None = None,
        sheet: str | None = None,
    ) -> None:
        self.raw: RawDeck
        self.sheet: str | None = None
        self.problems: list[Problem] = []
        headings = Headings(*games)
        if data.startswith(_ZIP):
            from workbench.formats.decks.sheets.workbooks import read_workbook

            self.sheet, self.raw = read_workbook(data, sheet, headings, path.name)
            return
        if data.startswith(_OLD_EXCEL):
            raise refusal("This is an old or password-protected workbook. Save it as plain xlsx.")
        if sheet is not None:
            raise refusal("Only an xlsx workbook has sheets to choose from.")
        text = _CODE_FENCE.sub("", decode(_recoded(data, encoding), path, _NAME_THE_ENCODING))
        if not text.strip():
            raise refusal("The file is empty.")
        if path.suffix.lower() in (".yaml", ".yml", ".json"):
            document = yaml_reader.parse(text)
            self.raw, self.problems = read_document(document), document.problems
        else:
            self.raw = read_delimited(text, headings)


def _recoded(data: bytes, encoding: str | None) -> bytes:
    """`data` in UTF-8, if its encoding is given."""
    try:
        return data if encoding is None else data.decode(encoding).encode("utf-8", "replace")
    except LookupError:
        raise refusal(f"Unknown encoding {quote(encoding)}.") from None
    except ValueError:
        raise refusal(f"The file is not in the encoding {quote(encoding)}.") from None
