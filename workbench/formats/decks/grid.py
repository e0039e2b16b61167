"""Finding the header and the cards among the cells of a sheet."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from workbench.errors import InvalidInput
from workbench.formats.decks.rows import (
    MOST_CARDS,
    DeckRow,
    RowProblem,
    column_of,
    doubtful_count,
    find_columns,
    plain_heading,
    tidy,
    too_many_cards,
)
from workbench.formats.files.text import refusal
from workbench.text import listing, quote

Cells = Sequence[object]
Numbered = tuple[int, Cells]

HEADER_WITHIN = 50  # rows that are not empty
WIDEST = 200

_NEEDED = ("name", "kind", "text")
_TOTALS = ("total", "totals", "sum", "grand total")
_MOST_ROWS = 4 * MOST_CARDS  # with remarks and repeated headers


@dataclass(frozen=True)
class Header:
    number: int
    cells: Cells

    @property
    def known(self) -> int:
        return len({column_of(cell) for cell in self.cells[:WIDEST] if cell} - {None})


def find_header(rows: Iterable[Numbered]) -> Header | None:
    """The first of the early rows that names the most columns."""
    headers = (Header(*row) for row in itertools.islice(rows, HEADER_WITHIN))
    best = max(headers, key=lambda header: min(header.known, 4), default=None)
    return best if best and best.known >= 2 else None


def no_header() -> InvalidInput:
    return refusal("No header row was found. A deck needs the columns name, kind, count and text.")


def rows_under(header: Header, rows: Iterable[Numbered], *, typed: bool = False) -> list[DeckRow]:
    """The cards. In a `typed` file, a separator within a cell may have cut it in two."""
    headings = [tidy(cell) for cell in header.cells[:WIDEST]]
    places, faults = find_columns(headings)
    if missing := [column for column in _NEEDED if column not in places]:
        found = listing(quote(heading) for heading in headings[:12] if heading)
        faults.append(f"The header has no column {listing(map(quote, missing))}. It has {found}.")
    body = list(_body(header, rows))
    if "count" not in places and body:
        faults += doubtful_count(p for p in zip(headings, body[0][1], strict=False) if p[0])
    if faults:
        raise InvalidInput(RowProblem(fault, header.number) for fault in faults)
    cards = []
    for number, cells in body:
        padded = [*cells[:WIDEST], *[""] * (len(headings) + 1)]
        row = DeckRow({column: padded[place] for column, place in places.items()}, number)
        row.extras = {
            plain_heading(heading): padded[place]
            for place, heading in enumerate(headings)
            if place not in places.values()
        }
        if typed:
            if tidy(beyond := "".join(map(str, cells[len(headings) :]))):
                row.faults.append(
                    f"The row has more cells than the header: {quote(tidy(beyond))}. "
                    "Put double quotes around a cell that holds the separator."
                )
            elif (after := str(padded[places["text"] + 1])).startswith(" "):
                row.spill = after
        if not _is_aside(row, cells):
            cards.append(row)
    return cards


def _body(header: Header, rows: Iterable[Numbered]) -> Iterator[Numbered]:
    for seen, (number, cells) in enumerate(rows):
        if seen > _MOST_ROWS:
            raise too_many_cards()
        if number > header.number and cells != header.cells:
            yield number, cells


def _is_aside(row: DeckRow, cells: Cells) -> bool:
    """Whether a row is a remark or a sum, and cannot be meant as a card."""
    name, kind, text = (tidy(row.cells[column]) for column in _NEEDED)
    first = next(filter(None, map(tidy, cells)), "")
    if first.rstrip(":").casefold() in _TOTALS or first.startswith("#"):
        return sum(map(bool, (name, kind, text))) <= 1
    return not (name or kind or text or tidy(row.cells.get("count")) or row.faults)
