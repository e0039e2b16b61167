"""Decks in Excel workbooks."""

import io
import itertools
import re
import tempfile
import warnings
import zipfile
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

import openpyxl
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter
from openpyxl.utils.escape import unescape

from workbench.engine.model.cards import Deck
from workbench.errors import WorkbenchError
from workbench.formats.decks.cells import Unreadable
from workbench.formats.decks.columns import Headings
from workbench.formats.decks.sheets.layout import (
    WIDEST,
    Header,
    NumberedRow,
    Sheet,
    find_header,
    no_header,
)
from workbench.formats.decks.sheets.worksheet_xml import Area, WorksheetXml
from workbench.formats.files.text import MAX_BYTES, refusal
from workbench.names import Names
from workbench.text import listing, quote

_MOST_ROWS = 100_000  # in all sheets, with the empty ones
_FORMULA_TAG = re.compile(rb"<(?:\w+:)?f[ />]")
_MERGE_TAG = re.compile(rb"<(?:\w+:)?mergeCell\s")
_NO_RESULT = Unreadable("is a formula with no saved result. Open the file and save it again.")
_SHEET_BYTES, _XML_PER_CHARACTER = 4_000, 8  # generous bounds on a written sheet
_WIDTHS, _USUAL_WIDTH = {"name": 24, "kind": 14, "count": 8, "text": 80, "source": 14}, 30


def read_workbook(
    data: bytes, sheet: str | None, headings: Headings, name: str
) -> tuple[str, Sheet]:
    """The sheet with the deck, and its title. `name` is the file's."""
    try:
        return Workbook(data).sheet(sheet, headings, name)
    except WorkbenchError:
        raise
    except Exception:  # for a damaged file, openpyxl lets through whatever its parsers raise
        raise refusal("This is not an xlsx workbook, or it is damaged.") from None


class Workbook:
    """A workbook's saved values, and the parts of its file."""

    def __init__(self, data: bytes, *, rich_text: bool = False) -> None:
        self.has_formulas = any(_FORMULA_TAG.search(part) for part in _parts(data))
        reader: Any = ExcelReader(
            io.BytesIO(data), read_only=True, data_only=True, keep_links=False, rich_text=rich_text
        )
        with warnings.catch_warnings(action="ignore"):  # about styles and features that it drops
            reader.read()
            self._part_names = {sheet.name: to.target for sheet, to in reader.parser.find_sheets()}
        self.archive: zipfile.ZipFile = reader.archive
        self.main_part: str = reader.parser.workbook_part_name
        self.shared_strings: list[object] = reader.shared_strings
        self._sheets = {sheet.title: sheet for sheet in reader.wb.worksheets}
        self._rows_left = 2 * _MOST_ROWS  # a sheet is read once for its header, and once more

    def title_of(self, name: str) -> str:
        return str(Names("sheet", self._sheets)[name].title)

    def part_of(self, title: str) -> str:
        return str(self._part_names[title])

    def xml(self, title: str) -> WorksheetXml:
        return WorksheetXml(self.archive.read(self.part_of(title)))

    def sheet(self, chosen: str | None, headings: Headings, name: str) -> tuple[str, Sheet]:
        with warnings.catch_warnings(action="ignore"):  # about dates that are out of range
            title, header = self._choose(chosen, headings, name)
            part = self.archive.read(self.part_of(title))
            if not (_FORMULA_TAG.search(part) or _MERGE_TAG.search(part)):
                return title, Sheet(header, self._values(title))
            xml = WorksheetXml(part)
            banners = {area.rows.start for area in xml.merged if len(area.columns) > 1}
            rows = _as_shown(self._values(title, _without_results(xml)), xml.merged, header.number)
            return title, Sheet(header, rows, banners=banners)

    def _choose(self, chosen: str | None, headings: Headings, name: str) -> tuple[str, Header]:
        titles = [title for title, sheet in self._sheets.items() if sheet.sheet_state == "visible"]
        if chosen is not None:
            titles = [self.title_of(chosen)]
        found = {title: find_header(self._values(title), headings) for title in titles}
        headers = {title: header for title, header in found.items() if header}
        if not headers:
            raise no_header()
        fits = {title: [min(3, n) for n in header.weight] for title, header in headers.items()}
        title, *others = (title for title, fit in fits.items() if fit == max(fits.values()))
        if others:
            raise refusal(
                f"The sheets {listing(map(quote, [title, *others]))} each hold a deck. "
                f'Choose one, as in "{name}#{title}" or load_deck(FILE, sheet={quote(title)}).'
            )
        return title, headers[title]

    def _values(
        self, title: str, lacking: Collection[tuple[int, int]] = ()
    ) -> Iterator[NumberedRow]:
        """The rows that are not empty. `lacking` are the cells of formulas without a result."""
        sheet, incomplete = self._sheets[title], {row for row, _ in lacking}
        sheet.reset_dimensions()  # the stated ones are often wrong
        for number, values in enumerate(sheet.iter_rows(max_col=WIDEST, values_only=True), start=1):
            self._rows_left -= 1
            if number > _MOST_ROWS or self._rows_left < 0:
                raise refusal(
                    f"The sheet {quote(title)} reaches past the limit of {_MOST_ROWS:,} rows. "
                    "Copy the cards to a new workbook."
                )
            if number in incomplete:
                placed = enumerate(map(_unescaped, values))
                yield number, [_NO_RESULT if (number, n) in lacking else cell for n, cell in placed]
            elif values.count(None) < len(values):
                cells = list(values)
                while cells[-1] is None:
                    cells.pop()
                yield number, [*map(_unescaped, cells)]


def _without_results(xml: WorksheetXml) -> set[tuple[int, int]]:
    return {
        (number, column)
        for number, row in xml.rows.items()
        for column, cell in row.cells.items()
        if cell.lacks_result
    }


def _as_shown(
    rows: Iterable[NumberedRow], merged: Sequence[Area], header: int
) -> Iterator[NumberedRow]:
    """Below the header, a merged cell counts for each of its rows, and for its first column."""
    tops: dict[Area, object] = {}
    for number, cells in rows:
        shown = list(cells)
        for area in (area for area in merged if number in area.rows and area.rows.start > header):
            for column in range(area.columns.start, min(area.columns.stop, len(cells))):
                is_first = column == area.columns.start
                top = cells[column] if number == area.rows.start else None
                shown[column] = tops.setdefault(area, top) if is_first else None
        yield number, shown


def _unescaped(value: object) -> object:
    """The format writes some characters as escapes, such as `_x000D_`, which openpyxl leaves."""
    if not isinstance(value, str) or "_x" not in value:
        return value
    return unescape(value).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def escaped(text: str) -> str:
    """`text` so that nothing in it is taken for an escape."""
    return re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", text)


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


def _need_temporary_room(deck: Deck) -> None:
    """Fail before openpyxl does: its half-written sheet prints a traceback when it is collected."""
    with tempfile.TemporaryFile() as file:
        file.write(bytes(_SHEET_BYTES + _XML_PER_CHARACTER * len(str(deck.grid()))))


def write_workbook(deck: Deck, title: str | None = None) -> bytes:
    _need_temporary_room(deck)
    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    try:
        sheet.title, sheet.freeze_panes = title or "Cards", "A2"
    except ValueError:
        raise WorkbenchError(f"A sheet cannot be called {quote(title)}.") from None
    for values in deck.grid():
        sheet.append([escaped(cell) if isinstance(cell, str) else cell for cell in values])
    for cell in itertools.chain.from_iterable(sheet.iter_rows()):
        cell.alignment = Alignment(vertical="top", wrap_text=True)
        if isinstance(cell.value, str):
            cell.data_type, cell.number_format = "s", "@"  # text, also after it is edited
    for cell in sheet[1]:
        cell.font = Font(bold=True)
    for number, column in enumerate(deck.columns(), start=1):
        sheet.column_dimensions[get_column_letter(number)].width = _WIDTHS.get(column, _USUAL_WIDTH)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
