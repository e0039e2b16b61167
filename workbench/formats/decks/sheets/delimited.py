"""Decks in CSV and TSV."""

import csv
import io
import itertools
import math
import re
from collections.abc import Iterator
from typing import Any

from workbench.engine.model.cards import Deck
from workbench.errors import InvalidInput
from workbench.formats.decks.columns import Headings
from workbench.formats.decks.rows import RowProblem
from workbench.formats.decks.sheets.layout import NumberedRow, Sheet, find_header, no_header
from workbench.formats.files.text import encode_for_spreadsheets

# Unquoted, such a cell would lose its curly quotes, or start a formula in a spreadsheet that is set
# to another separator.
NEEDS_QUOTES = re.compile(r"[“„]|[;,] *[=+\-@]")

_SEPARATORS = ",;\t|"
_START = 100_000  # characters among which the header is sought
_FORMULA = re.compile(r"'*[=+\-@]")


def read_delimited(text: str, headings: Headings) -> Sheet:
    """The separator is the one under which some row names the most columns."""
    headers = {
        separator: header
        for separator in _SEPARATORS
        if (header := find_header(_records(text[:_START], separator), headings))
    }
    if not headers:
        raise no_header()
    separator = max(headers, key=lambda separator: headers[separator].weight[1])
    header = headers[separator]
    return Sheet(header, _records(text, separator, strict_after=header.number), separator=separator)


def _straighten_quoting(text: str, separator: str) -> str:
    """Undo what a word processor, or a stray space, does to the quotes around a cell."""
    edge = re.escape(separator) + "\n"
    cell = f'(?<![^{edge}]) *+(?:("(?:[^"]++|"")*+")|[“„]([^“”„"\n]*+)[”“]) *+(?![^{edge}])'
    return re.sub(cell, lambda match: match[1] or f'"{match[2]}"', text)


def _records(text: str, separator: str, strict_after: float = math.inf) -> Iterator[NumberedRow]:
    """The rows that are not empty, numbered as a spreadsheet would show them.

    Up to the row `strict_after`, which is the header, one with broken quotes is passed over.
    """
    lines = io.StringIO(_straighten_quoting(text, separator))
    reader = csv.reader(lines, delimiter=separator, strict=True)
    for number in itertools.count(1):
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if number > strict_after:
                raise InvalidInput([RowProblem(_cause(error), number)]) from None
        else:
            if any(map(str.strip, cells)):
                yield number, [_unguarded(cell) for cell in cells]


def _cause(error: csv.Error) -> str:
    if "field larger" in str(error):
        return "A cell is far too long, or its opening quote is never closed."
    return 'A cell opens with a quote and does not end with one. Within quotes, write " as "".'


def guarded(cell: str | int) -> str | int:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def write_delimited(deck: Deck, separator: str) -> bytes:
    rows = [[guarded(cell) for cell in row] for row in deck.grid()]
    risky = any(NEEDS_QUOTES.search(str(cell)) for row in rows for cell in row)
    text = io.StringIO()
    quoting: Any = csv.QUOTE_NONNUMERIC if risky else csv.QUOTE_MINIMAL
    csv.writer(text, delimiter=separator, quoting=quoting).writerows(rows)
    return encode_for_spreadsheets(text.getvalue())
