"""Which cells of a sheet must change for it to hold another deck."""

import itertools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from workbench.engine.model.cards import Card, Deck
from workbench.engine.model.game import Game
from workbench.errors import WorkbenchError
from workbench.formats.decks.cards import kind_in
from workbench.formats.decks.cells import as_typed, tidy
from workbench.formats.decks.reading import Reading
from workbench.formats.decks.sheets.layout import Sheet

CardRow = Mapping[str, str | int]
CellPlace = tuple[int, int]  # a row from 1, and a column from 0


class CannotPatch(WorkbenchError):
    """Saving into a file would lose something that it holds."""


@dataclass
class SheetEdits:
    """The new value of each cell that changes.

    A cell of a new row or column should look like the one that `models` gives for it. `leftovers`
    are a removed card's other cells, which may stay if they cannot be emptied.
    """

    cells: dict[CellPlace, str | int] = field(default_factory=dict)
    models: dict[CellPlace, CellPlace] = field(default_factory=dict)
    leftovers: set[CellPlace] = field(default_factory=set)


class EditPlanner:
    """Plans the edits to `sheet`, which gave `reading`. No row or column moves."""

    def __init__(self, sheet: Sheet, reading: Reading, game: Game[Any]) -> None:
        self._sheet, self._reading, self._columns = sheet, reading, reading.typed.columns
        self._places = self._columns.places
        self._defaults = {column.name: column.default for column in game.columns}
        self._last_row = max(row.number or 0 for row in reading.typed.rows)
        self._free_rows = (n for n in itertools.count(self._last_row + 1) if self._is_free(n))
        kinds = (tidy(row.cells.get("kind")) for row in reading.typed.rows)
        self._spelling = {kind_in(kind): kind for kind in kinds}
        self._edits = SheetEdits()

    def plan(self, deck: Deck) -> SheetEdits:
        """A column of the sheet that `deck` does not have at all is left as it is."""
        dropped = self._columns.others.keys() - deck.columns()
        for old, new in _pairs(self._reading.deck.as_typed(), deck):
            numbers = self._numbers_of(old)
            wanted = self._rows_needed(new)
            kept, held = numbers[:wanted], {k: v for k, v in old.items() if k not in dropped}
            for number in kept:
                self._write(number, held, {**new, **self._own_cells(number, kept, held, new)})
            for number in numbers[wanted:]:
                self._clear(number)
            for number in itertools.islice(self._free_rows, max(0, wanted - len(numbers))):
                self._write(number, {}, new)
                self._edits.models |= {
                    (number, place): (self._last_row, place) for place in self._places.values()
                }
        return self._edits

    def _numbers_of(self, card: CardRow) -> list[int]:
        rows = self._reading.checked.rows[str(card["name"])] if card else []
        return [row.number or 0 for row in rows]

    def _rows_needed(self, card: CardRow) -> int:
        """Without a column for the count, a sheet has a row for each copy."""
        if not card or "count" in self._places:
            return int(bool(card))
        if not card["count"]:
            raise CannotPatch(f'it has no column "count" to hold the 0 of {card["name"]}')
        return int(card["count"])

    def _own_cells(self, number: int, copies: list[int], old: CardRow, new: CardRow) -> CardRow:
        """One copy's share of the changed cells that reading joins, such as serial numbers.

        Each copy keeps its own while all are still part of the whole, and the last takes the rest.
        """
        cells = {}
        for key, place in self._columns.others.items():
            whole = str(new.get(key, ""))
            owned = {n: tidy(self._text_at(n, place)) for n in copies}
            had = {part for text in owned.values() if text for part in text.split("; ")}
            parts = whole.split("; ")
            if whole != old.get(key, "") and len({*owned.values()}) > 1 and had <= {*parts}:
                rest = [part for part in parts if part not in had and number == copies[-1]]
                cells[key] = "; ".join(filter(None, [self._text_at(number, place), *rest]))
        return cells

    def _write(self, number: int, old: CardRow, new: CardRow) -> None:
        changed = [key for key in {**new, **old} if old.get(key, "") != new.get(key, "")]
        if not set(changed).isdisjoint(self._columns.abilities):
            changed += self._columns.abilities  # a card's abilities close up over empty cells
        for key in changed:
            value = new.get(key, "")
            if key in self._places or not self._goes_without_saying(key, value):
                spelt = self._spelling.get(str(value), value) if key == "kind" else value
                self._set(number, self._place_of(key, number), spelt)

    def _goes_without_saying(self, key: str, value: str | int) -> bool:
        """Whether a sheet without the column `key` gives this value."""
        return key in ("kind", "count") or value == self._defaults.get(key, "")

    def _place_of(self, key: str, number: int) -> int:
        """A new column comes after the deck's, or after a gap beyond any other cells."""
        header, model = self._sheet.header.number, self._places.get("text", self._places["name"])
        if key not in self._places:
            after_deck = max(self._places.values()) + 1
            place = after_deck if self._width() <= after_deck else self._width() + 1
            is_capital = self._columns.heading("name")[0].isupper()
            is_ours = key.islower() and " " not in key.removeprefix("ability ")
            self._places[key] = place
            self._edits.cells[header, place] = key.capitalize() if is_capital and is_ours else key
        if key not in self._columns.places:
            self._edits.models |= {(n, self._places[key]): (n, model) for n in (header, number)}
        return self._places[key]

    def _clear(self, number: int) -> None:
        for place in self._places.values():
            self._set(number, place, "")
        self._edits.leftovers |= {(number, place) for place in self._columns.others.values()}

    def _set(self, number: int, place: int, value: str | int) -> None:
        if self._text_at(number, place) != str(value):
            self._edits.cells[number, place] = value

    def _text_at(self, number: int, place: int) -> str:
        cells = self._sheet.cells.get(number, ())
        return as_typed(cells[place]) if place < len(cells) else ""

    def _is_free(self, number: int) -> bool:
        return not any(self._text_at(number, place) for place in self._places.values())

    def _width(self) -> int:
        rows = (cells for n, cells in self._sheet.cells.items() if n >= self._sheet.header.number)
        return 1 + max(place for cells in rows for place, cell in enumerate(cells) if tidy(cell))


def _pairs(before: Deck, after: Deck) -> Iterator[tuple[CardRow, CardRow]]:
    """Each card's cells before and after. There are none before it is added, or once removed."""
    old, names = {card.name: card for card in before}, {card.name for card in after}
    gone = [card for card in before if card.name not in names]
    for new in after:
        if not (earlier := old.get(new.name)) and (earlier := _renamed(new, gone)):
            gone.remove(earlier)
        yield earlier.row() if earlier else {}, new.row()
    yield from ((card.row(), {}) for card in gone)


def _renamed(new: Card, gone: list[Card]) -> Card | None:
    """The card whose row `new` should take: one with its text, or else with its other columns."""
    same_text = (card for card in gone if card.text == new.text and card.values == new.values)
    same_others = (card for card in gone if card.extras and card.extras == new.extras)
    return next(itertools.chain(same_text, same_others), None)
