"""Changing some cells of a CSV or TSV file, and no other byte of it."""

import re
from dataclasses import dataclass

from workbench.formats.decks.sheets.delimited import NEEDS_QUOTES, guarded
from workbench.formats.decks.sheets.edits import CannotPatch, SheetEdits
from workbench.formats.files.text import encode_for_spreadsheets, exact_encoding
from workbench.text import quote


@dataclass
class _Record:
    """A row's cells as they are written, with their quotes, and its line ending."""

    cells: list[str]
    ending: str


def patch_delimited(data: bytes, encoding: str | None, separator: str, edits: SheetEdits) -> bytes:
    codec = exact_encoding(data, encoding)
    text = data.decode(codec)
    body = text.lstrip("\ufeff").rstrip("\x1a")
    before, _, after = text.partition(body)
    text = before + _patched(_records(body, separator), separator, edits) + after
    if data.isascii() and codec == "utf-8":
        return encode_for_spreadsheets(text)
    try:
        return text.encode(codec)
    except UnicodeEncodeError as error:
        raise CannotPatch(f"its encoding, {codec}, has no {quote(text[error.start])}") from None


def _records(text: str, separator: str) -> list[_Record]:
    edge = re.escape(separator) + r"\r\n"
    quoted = rf' *+(?:"(?:[^"]++|"")*+"|[“„][^“”„"\r\n]*+[”“]) *+(?![^{edge}])'
    records, cells = [], []
    for cell, end in re.findall(rf"({quoted}|[^{edge}]*+)(\r\n|[{edge}]|\Z)", text):
        cells.append(cell)
        if end != separator:
            records += [_Record(cells, end)] * bool(end or cells != [""])
            cells = []
    return records


def _patched(records: list[_Record], separator: str, edits: SheetEdits) -> str:
    """A row that is left empty is taken out, and rows of the full width stay so."""
    newline, last_ending = records[0].ending or "\n", records[-1].ending
    width = max(len(record.cells) for record in records)
    new_width = max(width, *(column + 1 for _, column in edits.cells))
    changed = {number for number, _ in edits.cells}
    records += [_Record([""] * width, newline) for _ in range(len(records), max(changed))]
    for record in (record for record in records if len(record.cells) == width):
        record.cells += [""] * (new_width - width)
    for (number, column), value in edits.cells.items():
        cells = records[number - 1].cells
        cells += [""] * (column + 1 - len(cells))
        cells[column] = _written(value, separator, cells[column], newline)
    kept = [
        record
        for number, record in enumerate(records, start=1)
        if number not in changed or any(cell.strip(' "') for cell in record.cells)
    ]
    endings = [*(record.ending or newline for record in kept[:-1]), last_ending]
    return "".join(separator.join(r.cells) + end for r, end in zip(kept, endings, strict=True))


def _written(value: str | int, separator: str, old: str, newline: str) -> str:
    text = str(guarded(value)).replace("\n", "\r" if newline == "\r" else "\n")
    is_special = re.search(f'[{re.escape(separator)}"\r\n]', text) or NEEDS_QUOTES.search(text)
    return '"{}"'.format(text.replace('"', '""')) if is_special or old.startswith('"') else text
