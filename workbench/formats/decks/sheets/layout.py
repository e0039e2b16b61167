"""Finding the header and the cards among the cells of a sheet."""

import itertools
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from workbench.engine.model.game import Game
from workbench.errors import InvalidInput
from workbench.formats.decks.cells import tidy
from workbench.formats.decks.columns import ColumnMap, Headings, needed_columns
from workbench.formats.decks.rows import MOST_CARDS, DeckRow, DeckRows, RowProblem, too_many_cards
from workbench.formats.decks.sheets.remarks import RowSorter
from workbench.formats.files.text import refusal
from workbench.text import fold, listing, quote

Cells = Sequence[object]
NumberedRow = tuple[int, Cells]

HEADER_WITHIN = 50  # rows that are not empty
WIDEST = 200

_MOST_ROWS = 4 * MOST_CARDS  # with remarks and repeated headers
_UNNAMED = re.compile(r"Unnamed: \d+")  # what pandas calls a column without a heading
_SIDE_TITLE = re.compile(r"\b(?:summary|totals?|stats|statistics|legend|breakdown)\b")


@dataclass(frozen=True)
class Header:
    """The row `number`. `weight` is how many columns it names for sure, and how many in all."""

    number: int
    cells: Cells
    weight: tuple[int, int] = (0, 0)


def find_header(rows: Iterable[NumberedRow], headings: Headings) -> Header | None:
    """The first of the early rows that names the most columns."""
    best = None
    for number, cells in itertools.islice(rows, HEADER_WITHIN):
        weight = headings.weigh(cells[:WIDEST])
        if weight[1] > (best.weight[1] if best else 1):
            best = Header(number, cells, weight)
        if weight[1] >= 4:
            break
    return best


def no_header() -> InvalidInput:
    return refusal("No header row was found. A deck needs the columns name, kind, count and text.")


class Sheet:
    """The rows under a header. In a file with a `separator`, that may have cut a cell in two.

    `banners` are the numbers of the rows in which cells are merged across columns.
    """

    def __init__(
        self,
        header: Header,
        rows: Iterable[NumberedRow],
        *,
        separator: str = "",
        banners: Collection[int] = (),
    ) -> None:
        self.header, self.separator, self._banners = header, separator, banners
        headings = map(tidy, header.cells[:WIDEST])
        self._headings = ["" if _UNNAMED.fullmatch(heading) else heading for heading in headings]
        read = list(itertools.islice(rows, _MOST_ROWS + 1))
        if len(read) > _MOST_ROWS:
            raise too_many_cards()
        self.cells = dict(read)
        self._body = [row for row in read if row[0] > header.number]

    def rows(self, game: Game[Any], unread: Collection[str] = ()) -> DeckRows:
        headings, sorter = Headings(game), RowSorter(game)
        aside = list(self._side_tables(headings, game))
        own = ["" if place in aside else heading for place, heading in enumerate(self._headings)]
        columns = headings.locate(own, unread)
        faults, cards = [*columns.faults, *self._missing(columns, game)], list[DeckRow]()
        header = _without(self.header.cells, aside, len(own))
        for number, cells in self._body:
            ours = _without(cells, aside, len(own))
            row = self._row(number, cells, columns, game)
            if ours != header and sorter.is_card(row, ours, merged=number in self._banners):
                if not cards:
                    faults += headings.doubts(zip(own, ours, strict=True), columns.known)
                cards.append(row)
        problems = [RowProblem(fault, self.header.number) for fault in faults]
        cautions = [*self._side_cautions(aside, headings), *sorter.cautions]
        return DeckRows(cards, columns, [*problems], cautions, self._headings_at(aside))

    def _missing(self, columns: ColumnMap, game: Game[Any]) -> Iterator[str]:
        if missing := [column for column in needed_columns(game) if column not in columns.known]:
            found = listing(quote(heading) for heading in self._headings[:12] if heading)
            yield f"The header has no column {listing(map(quote, missing))}. It has {found}."

    def _row(self, number: int, cells: Cells, columns: ColumnMap, game: Game[Any]) -> DeckRow:
        padded = [*cells[:WIDEST], *[""] * (len(self._headings) + 1)]
        row = DeckRow({column: padded[place] for column, place in columns.known.items()}, number)
        row.extras = {key: padded[place] for key, place in columns.others.items()}
        if self.separator and (beyond := tidy("".join(map(str, cells[len(self._headings) :])))):
            row.faults.append(
                f"The row has more cells than the header: {quote(beyond)}. "
                "Put double quotes around a cell that holds the separator."
            )
        elif self.separator and "text" in columns.known:
            row.spill = _spill(game, [str(cell) for cell in padded], columns.known["text"])
        return row

    def _side_tables(self, headings: Headings, game: Game[Any]) -> Iterator[int]:
        """The places of the columns of other tables, which an empty heading parts from the deck.

        Such a table repeats one of the deck's columns, has a title such as "Summary", or has rows
        of its own. Any other columns beyond a gap belong to the deck.
        """
        runs = itertools.groupby(range(len(self._headings)), lambda p: bool(self._headings[p]))
        blocks = [list(places) for is_named, places in runs if is_named]
        if len(blocks) < 2:
            return
        main = max(blocks, key=lambda block: headings.weigh(self._headings_at(block))[1])
        taken = headings.locate(self._headings_at(main))
        if not taken.known.keys() >= set(needed_columns(game)):
            return
        for block in (block for block in blocks if block is not main):
            titles = self._headings_at(block)
            known = headings.locate(titles).known
            repeats = any(
                column in taken.known and (column != "text" or len(block) > 1) for column in known
            )
            has_own_rows = any(
                _has_cells(cells, block) and not _has_cells(cells, main) for _, cells in self._body
            )
            is_titled = len(block) > 1 and _SIDE_TITLE.search(fold(titles[0]))
            if repeats or is_titled or (has_own_rows and len(block) > 1 and not known):
                yield from block

    def _side_cautions(self, aside: Sequence[int], headings: Headings) -> Iterator[str]:
        titles = self._headings_at(aside)
        if any(map(headings.column_of, titles)):
            named = listing(map(quote, titles))
            yield f"The table under {named} stands apart from the cards, and is not read."

    def _headings_at(self, places: Iterable[int]) -> tuple[str, ...]:
        return tuple(self._headings[place] for place in places)


def _without(cells: Cells, places: Collection[int], width: int) -> list[str]:
    """The text of the first `width` cells, with those at `places` emptied."""
    padded = itertools.islice(itertools.chain(cells, itertools.repeat(None)), width)
    return ["" if place in places else tidy(cell) for place, cell in enumerate(padded)]


def _has_cells(cells: Cells, places: Iterable[int]) -> bool:
    return any(tidy(cells[place]) for place in places if place < len(cells))


def _spill(game: Game[Any], cells: Sequence[str], text_at: int) -> str:
    """The cell after the text, if it starts with the space that follows a comma in a sentence.

    A game that reads its text can tell whether that is so. For any other game, the space means
    nothing where the row's second cell has one too.
    """
    text, after = cells[text_at : text_at + 2]
    is_style = not game.reads_text and (not text.strip() or cells[1].startswith(" "))
    return after if after.startswith(" ") and not is_style else ""
