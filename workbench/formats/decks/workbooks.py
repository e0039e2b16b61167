"""Decks in Excel workbooks."""

import io
import itertools
import re
import tempfile
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

import openpyxl
from openpyxl.styles import Alignment, Font

from workbench.engine.model.cards import Deck
from workbench.errors import WorkbenchError
from workbench.formats.decks.cells import Unreadable
from workbench.formats.decks.columns import Headings
from workbench.formats.decks.sheets import WIDEST, NumberedRow, Sheet, find_header, no_header
from workbench.formats.files.text import MAX_BYTES, refusal
from workbench.names import Names
from workbench.text import listing, quote

_MOST_ROWS = 100_000  # in all sheets, with the empty ones
_FORMULA_TAG = re.compile(rb"<(?:\w+:)?f[ >]")
_NO_RESULT = Unreadable("is a formula with no saved result. Open the file and save it again.")
_SHEET_BYTES, _XML_PER_CHARACTER = 4_000, 8  # generous bounds on a written sheet
_WIDTHS = {"A": 24, "B": 14, "C": 8, "D": 80, "E": 14}


def read_workbook(data: bytes, sheet: str | None, headings: Headings) -> Sheet:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and features that it drops
            return _Workbook(data).sheet(sheet, headings)
    except WorkbenchError:
        raise
    except Exception:  # for a damaged file, openpyxl lets through whatever its parsers raise
        raise refusal("This is not an xlsx workbook, or it is damaged.") from None


class _Workbook:
    def __init__(self, data: bytes) -> None:
        has_formulas = any(_FORMULA_TAG.search(part) for part in _parts(data))
        self._values = _open(data, results=True)
        self._formulas = _open(data, results=False) if has_formulas else None
        self._rows_left = 2 * _MOST_ROWS  # a sheet is read once for its header, and once more

    def sheet(self, chosen: str | None, headings: Headings) -> Sheet:
        sheets = {sheet.title: sheet for sheet in self._values.worksheets}
        titles = [title for title, sheet in sheets.items() if sheet.sheet_state == "visible"]
        if chosen is not None:
            titles = [Names("sheet", sheets)[chosen].title]
        found = {title: find_header(self._cells(title), headings) for title in titles}
        headers = {title: header for title, header in found.items() if header}
        if not headers:
            raise no_header()
        best = min(3, max(header.weight[1] for header in headers.values()))
        title, *others = (title for title, header in headers.items() if header.weight[1] >= best)
        if others:
            raise refusal(
                f"The sheets {listing(map(quote, [title, *others]))} each hold a deck. "
                f"Choose one: load_deck(FILE, sheet={quote(title)})."
            )
        return Sheet(headers[title], self._cells(title))

    def _cells(self, title: str) -> Iterator[NumberedRow]:
        formulas = _lines(self._formulas[title]) if self._formulas else itertools.repeat(())
        lines = zip(_lines(self._values[title]), formulas, strict=False)
        for number, (values, typed) in enumerate(lines, start=1):
            self._rows_left -= 1
            if number > _MOST_ROWS or self._rows_left < 0:
                raise refusal(
                    f"The sheet {quote(title)} reaches past the limit of {_MOST_ROWS:,} rows. "
                    "Copy the cards to a new workbook."
                )
            if (typed or values).count(None) < len(values):
                pairs = itertools.zip_longest(values, typed)
                yield number, [_NO_RESULT if v is None and f else v for v, f in pairs]


def _parts(data: bytes) -> Iterator[bytes]:
    """Nothing is unpacked until the sizes are known. `zipfile` holds a part to its stated size."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > MAX_BYTES:
            raise refusal(f"Unpacked, the file is over the limit of {MAX_BYTES // 10**6} MB.")
        if any(p.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for p in parts):
            raise zipfile.BadZipFile
        if "content.xml" in archive.namelist():
            raise refusal("An OpenDocument file cannot be read. Save it as xlsx or CSV.")
        for part in parts:
            with archive.open(part) as file:
                yield file.read(MAX_BYTES)


def _open(data: bytes, *, results: bool) -> Any:
    return openpyxl.load_workbook(
        io.BytesIO(data), read_only=True, data_only=results, keep_links=False
    )


def _lines(sheet: Any) -> Iterator[tuple[object, ...]]:
    sheet.reset_dimensions()  # the stated ones are often wrong
    yield from sheet.iter_rows(max_col=WIDEST, values_only=True)


def _need_temporary_room(deck: Deck) -> None:
    """Fail before openpyxl does: its half-written sheet prints a traceback when it is collected."""
    with tempfile.TemporaryFile() as file:
        file.write(bytes(_SHEET_BYTES + _XML_PER_CHARACTER * len(str(deck.rows()))))


def write_workbook(deck: Deck) -> bytes:
    _need_temporary_room(deck)
    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Cards", "A2"
    for values in (deck.columns(), *deck.grid()):
        sheet.append(tuple(values))
    for cell in itertools.chain.from_iterable(sheet.iter_rows()):
        cell.alignment = Alignment(vertical="top", wrap_text=True)
        if isinstance(cell.value, str):
            cell.data_type, cell.number_format = "s", "@"  # text, also after it is edited
    for cell in sheet[1]:
        cell.font = Font(bold=True)
    for letter, width in _WIDTHS.items():
        sheet.column_dimensions[letter].width = width
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
