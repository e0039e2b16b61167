"""Turning one row into a game's card, and finding all that is wrong with it."""

import contextlib
import itertools
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from workbench.engine.model.cards import MANUAL, Card, Column, ability_column
from workbench.engine.model.game import Game
from workbench.errors import WorkbenchError
from workbench.formats.decks.cells import (
    Unreadable,
    as_typed,
    defect,
    plain_number,
    tidy,
    tidy_lines,
)
from workbench.formats.decks.columns import kinds_of, optional_columns
from workbench.formats.decks.rows import MOST_CARDS, DeckRow
from workbench.names import number_between, whole_number
from workbench.text import fold, listing, quote

LONGEST_NAME = 60

_LONGEST_TEXT, _LONGEST_VALUE = 2000, 200
_LONGEST = {
    "name": LONGEST_NAME,
    "kind": 60,
    "count": 60,
    "text": _LONGEST_TEXT,
    "source": 500,
}
_NOTHING = ("-", "--", "n/a", "none")
_NO_VALUE = "#N/A"
_FREE = ("0", "free", "no cost")
_BREAK_IN_SENTENCE = re.compile(r"(?<![.!?\n])\n(?!\n)")


@dataclass(frozen=True)
class RowReading:
    """A card as far as it can be read, and each of its faults with its column.

    If the game cannot read what the card does, `unread` says why, and the card is a manual one.
    """

    card: Card
    faults: list[tuple[str, str]]
    unread: str = ""
    typed_logic: str = ""


def read_row(row: DeckRow, game: Game[Any]) -> RowReading:
    card, faults = _read_main_cells(row, game)
    card, unread = _with_optional_cells(card, row, game)
    logic, broken = card.logic, {column for column, _ in faults}
    if (row.faults and not row.cells) or broken & {"kind", "text", *_own_columns(game)}:
        return RowReading(card, faults, typed_logic=logic)
    if _is_cut_off(card, row.spill, game):
        cause = f"The text is cut off before {quote(tidy(row.spill))}. Put it all in double quotes."
        return RowReading(card, [*faults, ("text", cause)], typed_logic=logic)
    try:
        if not unread:
            return RowReading(_read_wrapped(card, game), faults, typed_logic=logic)
    except WorkbenchError as error:
        unread = str(error)
    with contextlib.suppress(WorkbenchError):
        return RowReading(game.read_card(replace(card, logic=MANUAL)), faults, unread, logic)
    column = "text" if card.kind in kinds_of(game) else "kind"
    return RowReading(card, [*faults, (column, unread)], typed_logic=logic)


def kind_in(cell: object) -> str:
    return fold(tidy(cell)).rstrip(".")


def reading_of(card: Card, game: Game[Any]) -> Card | None:
    """`card` as `game` reads it, if it can."""
    try:
        return game.read_card(card)
    except WorkbenchError:
        return None


def _own_columns(game: Game[Any]) -> list[str]:
    return [column.name for column in game.columns]


def _read_main_cells(row: DeckRow, game: Game[Any]) -> tuple[Card, list[tuple[str, str]]]:
    faults = [("", fault) for fault in row.faults]
    if row.faults and not row.cells:
        return Card("", ""), faults
    cells = {}
    for column in (*_LONGEST, *_own_columns(game)):
        if cause := defect(row.cells.get(column), _LONGEST.get(column, _LONGEST_VALUE)):
            faults.append((column, f"The {column} {cause}"))
        else:
            cells[column] = (tidy_lines if column == "text" else tidy)(row.cells.get(column))
    name, text, source = (cells.get(column, "") for column in ("name", "text", "source"))
    if "name" in cells and (fault := _name_fault(name)):
        faults.append(("name", fault))
    count, values = 1, {}
    try:
        if "count" in row.cells and "count" in cells:
            count = _count(cells["count"])
    except WorkbenchError as error:
        faults.append(("count", str(error)))
    for own in (own for own in game.columns if own.name in cells):
        try:
            values[own.name] = _value(own, cells[own.name])
        except WorkbenchError as error:
            faults.append((own.name, str(error)))
    if not (kind := kind_in(cells.get("kind"))) and "kind" in cells:
        kinds = kinds_of(game)
        if len(kinds) == 1 and "kind" not in row.cells:
            kind = kinds[0]
        else:
            faults.append(("kind", f"The kind is missing. Choose {listing(kinds, 'or')}."))
    return Card(name, kind, count, text, source, values=values), faults


def _with_optional_cells(card: Card, row: DeckRow, game: Game[Any]) -> tuple[Card, str]:
    """The card, and why one of these cells keeps it from being read."""
    if not row.extras and row.cells.keys() <= _LONGEST.keys():
        return card, ""
    further = list(
        itertools.takewhile(row.cells.__contains__, map(ability_column, itertools.count()))
    )
    typed = {column: row.cells.get(column) for column in (*optional_columns(game), *further)}
    cells = {column: _optional_text(value) for column, value in typed.items()}
    for column in ("logic", "cost", *further):
        if isinstance(typed.get(column), Unreadable):  # were it empty, an edit would forget it
            cells[column] = _NO_VALUE
    logic, cost = cells.get("logic", ""), cells.get("cost", "")
    card = replace(
        card,
        logic=MANUAL if fold(logic).rstrip(".") == MANUAL else logic,
        cost="" if fold(cost) in _FREE else cost,
        abilities=tuple(filter(None, (cells[column] for column in further))),
        flavour=cells.get("flavour", ""),
        art=as_typed(typed["art"]) if cells.get("art") else "",
        extras=_filled(row.extras),
    )
    played = () if card.logic == MANUAL else ("cost",) if logic else ("cost", *further)
    for column in ("logic", *played):
        if cause := defect(typed.get(column), _LONGEST_TEXT):
            return card, f"The {column} {cause}"
    return card, ""


def _optional_text(value: object) -> str:
    text = "" if value is None else tidy_lines(as_typed(value))[:_LONGEST_TEXT].strip()
    return "" if text and fold(text) in _NOTHING else text


def _filled(cells: Mapping[str, object]) -> dict[str, str]:
    return {key: text for key, value in cells.items() if (text := as_typed(value))}


def _name_fault(name: str) -> str | None:
    if not fold(name).strip("\u200c\u200d "):
        return "The name is missing."
    if fold(name) == "?" or whole_number(name) is not None:
        return f"In a scenario, {quote(name)} means cards at random. Add a word to the name."
    return None


def _value(column: Column, text: str) -> int | str:
    if not text and column.default is None:
        raise WorkbenchError(f"The {column.name} is missing.")
    return column.parse((text if column.words else plain_number(text)) or column.default)


def _count(text: str) -> int:
    if not text:
        raise WorkbenchError("The count is empty. Write the number of copies, or 0 for none.")
    return number_between("The count", plain_number(text), 0, MOST_CARDS)


def _is_cut_off(card: Card, spill: str, game: Game[Any]) -> bool:
    """Whether the text reads on into the next cell."""
    if not spill.strip():
        return False
    whole = tidy(f"{card.text},{spill}")[:_LONGEST_TEXT]
    return bool(reading_of(replace(card, text=whole, logic="", cost="", abilities=()), game))


def _read_wrapped(card: Card, game: Game[Any]) -> Card:
    """A line break within a sentence may be there only to make the text fit its cell."""
    try:
        return game.read_card(card)
    except WorkbenchError:
        text = _BREAK_IN_SENTENCE.sub(" ", card.text)
        if text != card.text and (unwrapped := reading_of(replace(card, text=text), game)):
            return unwrapped
        raise
