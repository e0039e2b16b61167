"""Changing some cells of a workbook, and nothing else in it.

openpyxl would drop charts, images and the saved results of formulas. So the cells are replaced
within the sheet's XML, and the other parts of the file are copied as they are.
"""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from xml.sax.saxutils import escape, quoteattr

from openpyxl.cell.rich_text import CellRichText
from openpyxl.utils import get_column_letter

from workbench.formats.decks.sheets.edits import CannotPatch, CellPlace, SheetEdits
from workbench.formats.decks.sheets.workbooks import Workbook, escaped
from workbench.formats.decks.sheets.worksheet_xml import Area, Element, WorksheetXml, XmlCell

_Splice = tuple[int, int, bytes]  # new bytes, and from where to where they go

_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,11})(?:\.[0-9]{0,2}[1-9])?")
_CALCULATION = re.compile(rb"(<(?:\w+:)?calcPr)\b([^>]*>)")
_BEFORE_CALCULATION = re.compile(
    rb"(?s).*<(?:/(\w+:)?(?:sheets|functionGroups|externalReferences|definedNames)"
    rb"|(\w+:)?(?:functionGroups|externalReferences|definedNames)\b[^>]*/)>"
)


def patch_workbook(data: bytes, title: str, edits: SheetEdits) -> bytes:
    book = Workbook(data, rich_text=True)
    title = book.title_of(title)
    sheet = book.xml(title)
    if any(name.startswith("_xmlsignatures/") for name in book.archive.namelist()):
        raise CannotPatch("that would break its digital signature")
    protection = sheet.parts.get("sheetProtection")
    if protection and protection.attributes.get("sheet") in ("1", "true"):
        raise CannotPatch("the sheet is protected")
    cells = {}
    for place, value in edits.cells.items():
        if not (obstacle := _obstacle(book, sheet, place, value)):
            cells[place] = _cell(sheet, place, value, edits.models.get(place))
        elif place not in edits.leftovers:
            raise CannotPatch(f"the cell {_reference(place)} {obstacle}")
    splices = [*_row_splices(sheet, cells), *_dimension_splice(sheet, cells)]
    parts = {book.part_of(title): _spliced(sheet.xml, splices)}
    if book.has_formulas:
        parts[book.main_part] = _with_recalculation(book.archive.read(book.main_part))
    return _repacked(book.archive, parts)


def _obstacle(book: Workbook, sheet: WorksheetXml, place: CellPlace, value: str | int) -> str:
    """What would be lost if this cell changed."""
    cell = sheet.cell(*place)
    if (cell and cell.has_formula) or any(area.holds(*place) for area in sheet.computed):
        return "holds a formula"
    if any(area.holds(*place) for area in sheet.merged):
        return "is merged with others"
    if cell and value != "" and _runs(book, cell) > 1:
        return "has words with a format of their own"
    return ""


def _runs(book: Workbook, cell: XmlCell) -> int:
    shared = book.shared_strings[int(cell.value)] if cell.type == "s" and cell.value else None
    return len(shared) if isinstance(shared, CellRichText) else cell.runs


def _cell(
    sheet: WorksheetXml, place: CellPlace, value: str | int, model: CellPlace | None
) -> bytes:
    """A number stays a number for the formulas that use it, and a text is never a formula."""
    old, prefix = sheet.cell(*place), sheet.parts["sheetData"].name.removesuffix("sheetData")
    attributes = {"r": _reference(place)}
    if style := _style(sheet, place, model):
        attributes["s"] = style
    content = ""
    if isinstance(value, int) or (_NUMBER.fullmatch(value) and (not old or old.type == "n")):
        content = f"<{prefix}v>{value}</{prefix}v>"
    elif value:
        text = f'<{prefix}t xml:space="preserve">{escape(escaped(value))}</{prefix}t>'
        attributes["t"], content = "inlineStr", f"<{prefix}is>{text}</{prefix}is>"
    return _element(f"{prefix}c", attributes, content.encode())


def _style(sheet: WorksheetXml, place: CellPlace, model: CellPlace | None) -> str | None:
    """The cell's own style, or else that of its model, its row or its column."""
    row, column = place
    if cell := sheet.cell(row, column) or (model and sheet.cell(*model)):
        return cell.element.attributes.get("s")
    of_row = sheet.rows[row].element.attributes if row in sheet.rows else {}
    if of_row.get("customFormat") in ("1", "true"):
        return of_row.get("s")
    return next((style for columns, style in sheet.column_styles if column in columns), None)


def _row_splices(sheet: WorksheetXml, cells: Mapping[CellPlace, bytes]) -> Iterator[_Splice]:
    data = sheet.parts["sheetData"]
    for number in sorted({row for row, _ in cells}):
        row = sheet.rows.get(number)
        old = {c: _bytes(sheet, cell.element) for c, cell in row.cells.items()} if row else {}
        new = old | {column: xml for (at, column), xml in cells.items() if at == number}
        content = b"".join(new[column] for column in sorted(new))
        if row:
            kept = {k: v for k, v in row.element.attributes.items() if k != "spans"}  # only a hint
            yield row.element.start, row.element.end, _element(row.element.name, kept, content)
        else:
            later = (other.element.start for n, other in sheet.rows.items() if n > number)
            at, name = next(later, data.closing), data.name.replace("sheetData", "row")
            yield at, at, _element(name, {"r": str(number)}, content)


def _dimension_splice(sheet: WorksheetXml, places: Iterable[CellPlace]) -> Iterator[_Splice]:
    """Some readers look no further than the size that a sheet states."""
    if (dimension := sheet.parts.get("dimension")) and "ref" in dimension.attributes:
        area = Area.parse(dimension.attributes["ref"])
        if outside := [place for place in places if not area.holds(*place)]:
            corner = area.rows.stop - 1, area.columns.stop - 1
            row, column = map(max, zip(corner, *outside, strict=True))
            size = {"ref": f"A1:{_reference((row, column))}"}
            yield dimension.start, dimension.end, _element(dimension.name, size)


def _with_recalculation(xml: bytes) -> bytes:
    """Ask a spreadsheet to work out every formula when it next opens the file."""
    flag = b' fullCalcOnLoad="1"'
    if found := _CALCULATION.search(xml):
        others = re.sub(rb"""\s+fullCalcOnLoad=["']\w*["']""", b"", found[2])
        return _spliced(xml, [(found.start(), found.end(), found[1] + flag + others)])
    before = _BEFORE_CALCULATION.match(xml)
    assert before, "a workbook lists its sheets"
    added = b"<%bcalcPr%b/>" % (before[1] or before[2] or b"", flag)
    return _spliced(xml, [(before.end(), before.end(), added)])


def _repacked(archive: zipfile.ZipFile, parts: Mapping[str, bytes]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
        for name in archive.namelist():
            new.writestr(name, parts[name] if name in parts else archive.read(name))
    return file.getvalue()


def _spliced(xml: bytes, splices: Iterable[_Splice]) -> bytes:
    pieces, done = [], 0
    for start, end, new in sorted(splices, key=lambda splice: splice[:2]):
        pieces += [xml[done:start], new]
        done = end
    return b"".join([*pieces, xml[done:]])


def _element(name: str, attributes: Mapping[str, str], content: bytes = b"") -> bytes:
    opening = name + "".join(f" {key}={quoteattr(value)}" for key, value in attributes.items())
    return b"<%b>%b</%b>" % (opening.encode(), content, name.encode())


def _bytes(sheet: WorksheetXml, element: Element) -> bytes:
    return sheet.xml[element.start : element.end]


def _reference(place: CellPlace) -> str:
    return f"{get_column_letter(place[1] + 1)}{place[0]}"
