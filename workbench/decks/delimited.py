"""Decks in CSV and TSV."""

import csv
import io
import re
from collections.abc import Iterator

from workbench.decks.grid import Header, Numbered, find_header, no_header, rows_under
from workbench.decks.rows import Row, RowProblem
from workbench.engine.cards import DECK_COLUMNS, Deck
from workbench.errors import InvalidInput

_SEPARATORS = ",;\t|"
_START = 100_000  # characters among which the header is sought
_FORMULA = re.compile(r"'*[=+\-@]")


def read_delimited(text: str) -> list[Row]:
    """The separator is the one under which some row names the most columns."""
    headers = {
        separator: header
        for separator in _SEPARATORS
        if (header := find_header(_records(text[:_START], separator, strict=False)))
    }
    if not headers:
        raise no_header()
    separator = max(headers, key=lambda separator: headers[separator].known)
    padded = all(str(cell).startswith(" ") for cell in headers[separator].cells[1:] if cell)
    number = headers[separator].number
    text = _straighten_quoting(text, separator)
    cells = next((c for n, c in _records(text, separator, padded, False) if n == number), ())
    records = _records(text, separator, padded, after=number)
    return rows_under(Header(number, cells), records, typed=True)


def _straighten_quoting(text: str, separator: str) -> str:
    """Undo what a word processor, or a stray space, does to the quotes around a cell."""
    edge = re.escape(separator) + "\n"
    cell = f'(?<![^{edge}]) *+(?:("(?:[^"]++|"")*+")|[“„]([^“”„"\n]*+)[”“]) *+(?![^{edge}])'
    return re.sub(cell, lambda match: match[1] or f'"{match[2]}"', text)


def _records(
    text: str, separator: str, padded: bool = True, strict: bool = True, after: int = 0
) -> Iterator[Numbered]:
    """The rows that are not empty, numbered as a spreadsheet would show them."""
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=padded and strict, strict=strict
    )
    number = 0
    while True:
        number += 1
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if not strict:
                return
            if number > after:
                raise InvalidInput([RowProblem(_cause(error), number)]) from None
            continue
        if any(map(str.strip, cells)):
            yield number, [_unguarded(cell) for cell in cells]


def _cause(error: csv.Error) -> str:
    if "field larger" in str(error):
        return "A cell is far too long, or its opening quote is never closed."
    return 'A cell opens with a quote and does not end with one. Within quotes, write " as "".'


def _guarded(cell: str | int) -> str | int:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def write_delimited(deck: Deck, separator: str) -> bytes:
    """Excel reads UTF-8 only behind a byte order mark, so there is one if it is needed."""
    rows = [[_guarded(cell) for cell in row.values()] for row in deck.rows()]
    # A spreadsheet set to another separator would start a new cell within an unquoted one.
    risky = any(re.search(r"[;,] *[=+\-@]", str(cell)) for row in rows for cell in row)
    text = io.StringIO()
    quoting = csv.QUOTE_NONNUMERIC if risky else csv.QUOTE_MINIMAL
    csv.writer(text, delimiter=separator, quoting=quoting).writerows([DECK_COLUMNS, *rows])
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")
