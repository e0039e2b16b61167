"""A card as the editor's fields hold it."""

from collections.abc import Mapping
from typing import Any

from workbench.engine.model.cards import Card, Deck, ability_column
from workbench.engine.model.game import Game
from workbench.formats.decks.columns import optional_columns
from workbench.formats.decks.rows import DeckRow
from workbench.lab.tuning.card_numbers import MARK

MAIN_FIELDS = ("name", "kind", "count", "text")

# A game's own column, or any other of a sheet, may be called like one of the editor's controls.
_OWN, _OTHER = "value:", "other:"


def field_name(column: str) -> str:
    """The name of the field in which one of a game's own columns is typed."""
    return _OWN + column


def ability_fields(deck: Deck) -> list[str]:
    return [ability_column(n) for n in range(max(len(card.abilities) for card in deck))]


def fields_of(game: Game[Any], deck: Deck) -> list[str]:
    """The names of the fields for this deck's cards."""
    own = (field_name(column.name) for column in game.columns)
    return [*MAIN_FIELDS, *own, *ability_fields(deck), *optional_columns(game)]


def main_cells(card: Card) -> dict[str, str]:
    """The cells by which a deck's drafts are found again, so this must not change."""
    main = {name: " ".join(str(getattr(card, name)).split()) for name in MAIN_FIELDS}
    return main | {field_name(column): str(value) for column, value in card.values.items()}


def cells_of(card: Card) -> dict[str, str]:
    """Every cell of `card` but its source, under the name of its field."""
    prefixes = dict.fromkeys(card.values, _OWN) | dict.fromkeys(card.extras, _OTHER)
    row = card.row().items()
    return {prefixes.get(key, "") + key: str(cell) for key, cell in row if key != "source"}


def without_others(cells: Mapping[str, str]) -> dict[str, str]:
    return {name: cell for name, cell in cells.items() if not name.startswith(_OTHER)}


def marked_cells(cells: Mapping[str, str]) -> dict[str, str]:
    """Those that say what the card does, and have a number that is marked as in `{1..5}`."""
    worded = (name for name in cells if name.split()[0] in ("text", "ability", "cost", "logic"))
    return {name: cells[name] for name in worded if MARK.search(cells[name])}


def as_mapping(cells: Mapping[str, str]) -> dict[str, str]:
    """The cells under the names of their columns."""
    return {
        name.removeprefix(_OTHER if name.startswith(_OTHER) else _OWN): cell
        for name, cell in cells.items()
    }


def as_row(cells: Mapping[str, str]) -> DeckRow:
    known = without_others(cells)
    others = {name: cell for name, cell in cells.items() if name not in known}
    return DeckRow(as_mapping(known), extras=as_mapping(others))
