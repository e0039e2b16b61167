"""Finding the header and the cards among the cells of a sheet."""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from workbench.engine.model.game import Game
from workbench.errors import InvalidInput, Problem
from workbench.formats.decks.columns import Headings, needed_columns
from workbench.formats.decks.rows import MOST_CARDS, DeckRow, RowProblem, tidy, too_many_cards
from workbench.formats.files.text import refusal
from workbench.text import listing, quote

Cells = Sequence[object]
NumberedRow = tuple[int, Cells]

HEADER_WITHIN = 50  # rows that are not empty
WIDEST = 200

_TOTALS = ("total", "totals", "sum", "grand total")
_MOST_ROWS = 4 * MOST_CARDS  # with remarks and repeated headers


@dataclass(frozen=True)
class Header:
    """The row `number`, which names `known` different columns."""

    number: int
    cells: Cells
    known: int = 0


def find_header(rows: Iterable[NumberedRow], headings: Headings) -> Header | None:
    """The first of the early rows that names the most columns."""

    def known(cells: Cells) -> int:
        return len({headings.column_of(cell) for cell in cells[:WIDEST] if cell} - {None})

    headers = (Header(*row, known(row[1])) for row in itertools.islice(rows, HEADER_WITHIN))
    best = max(headers, key=lambda header: min(header.known, 4), default=None)
    return best if best and best.known >= 2 else None


def no_header() -> InvalidInput:
    return refusal("No header row was found. A deck needs the columns name, kind, count and text.")


class Sheet:
    """The rows under a header. In a `delimited` file, a separator may have cut a cell in two."""

    def __init__(
        self, header: Header, rows: Iterable[NumberedRow], *, delimited: bool = False
    ) -> None:
        self._header_number, self._delimited = header.number, delimited
        self._headings = [tidy(cell) for cell in header.cells[:WIDEST]]
        read = list(itertools.islice(rows, _MOST_ROWS + 1))
        if len(read) > _MOST_ROWS:
            raise too_many_cards()
        self._body = [row for row in read if row[0] > header.number and row[1] != header.cells]

    def header_problems(self, game: Game[Any]) -> list[Problem]:
        headings = Headings(game.columns)
        places, faults = headings.locate(self._headings)
        if missing := [column for column in needed_columns(game) if column not in places]:
            found = listing(quote(heading) for heading in self._headings[:12] if heading)
            lacking = listing(map(quote, missing))
            faults.append(f"The header has no column {lacking}. It has {found}.")
        if self._body:
            first_row = itertools.zip_longest(self._headings, self._body[0][1])
            faults += headings.doubts(first_row, places)
        return [RowProblem(fault, self._header_number) for fault in faults]

    def rows(self, game: Game[Any]) -> list[DeckRow]:
        places, _ = Headings(game.columns).locate(self._headings)
        own = [column.name for column in game.columns]
        cards = []
        for number, cells in self._body:
            padded = [*cells[:WIDEST], *[""] * (len(self._headings) + 1)]
            row = DeckRow({column: padded[place] for column, place in places.items()}, number)
            if self._delimited and (
                beyond := tidy("".join(map(str, cells[len(self._headings) :])))
            ):
                row.faults.append(
                    f"The row has more cells than the header: {quote(beyond)}. "
                    "Put double quotes around a cell that holds the separator."
                )
            elif self._delimited and "text" in places:
                row.spill = _spill(game, [str(cell) for cell in padded], places["text"])
            if _is_card(row, cells, own):
                cards.append(row)
        return cards


def _spill(game: Game[Any], cells: Sequence[str], text_at: int) -> str:
    """The cell after the text, if it starts with the space that follows a comma in a sentence.

    A game that reads its text can tell whether that is so. For any other game, the space means
    nothing where the row's second cell has one too.
    """
    text, after = cells[text_at : text_at + 2]
    is_style = not game.reads_text and (not text.strip() or cells[1].startswith(" "))
    return after if after.startswith(" ") and not is_style else ""


def _is_card(row: DeckRow, cells: Cells, own: Sequence[str]) -> bool:
    """Whether a row may be meant as a card, and is no remark or sum."""
    words = sum(bool(tidy(row.cells.get(column))) for column in ("name", "kind", "text"))
    has_values = any(tidy(row.cells.get(column)) for column in own)
    first = next(filter(None, map(tidy, cells)), "")
    if first.startswith("#"):
        return words > 1 or has_values
    if first.rstrip(":").casefold() not in _TOTALS:
        return bool(words or has_values or tidy(row.cells.get("count")) or row.faults)
    if words <= 1 and has_values and "kind" not in row.cells:
        row.faults.append('This may be a sum or a card. Remove the row, or add a column "kind".')
        return True
    return words > 1
