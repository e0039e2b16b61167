"""Saving a deck into a spreadsheet that holds an earlier one, and keeping all else in it."""

import warnings
from collections.abc import Collection
from pathlib import Path

from workbench.engine.model.cards import Deck
from workbench.engine.model.registry import find_game
from workbench.errors import WorkbenchError
from workbench.formats.decks.files import ParsedFile
from workbench.formats.decks.origin import DeckOrigin
from workbench.formats.decks.reading import Reading, read_deck
from workbench.formats.decks.sheets.delimited_patching import patch_delimited
from workbench.formats.decks.sheets.edits import CannotPatch, EditPlanner, SheetEdits
from workbench.formats.decks.sheets.layout import Sheet
from workbench.formats.files.atomic import write_atomically
from workbench.formats.files.text import read_bytes

_CHANGED = "its cards have changed since the deck was read from it"
_ADVICE = (
    "Nothing was changed. Save under another name, or change the file itself and load it again."
)


def patch_file(deck: Deck, path: Path, origin: DeckOrigin) -> bool:
    """Write the cells that differ, and say if there were any. An empty digest fits any cards."""
    try:
        return _patch(deck, path, origin)
    except CannotPatch as error:
        raise CannotPatch(f"Cannot save into {path}: {error}. {_ADVICE}") from None


def _patch(deck: Deck, path: Path, origin: DeckOrigin) -> bool:
    data = read_bytes(path)
    try:
        sheet, before = _read(data, deck.game, origin)
    except WorkbenchError as error:
        raise CannotPatch(_CHANGED if origin.digest else str(error).rstrip(".")) from None
    edits = EditPlanner(sheet, before, find_game(deck.game)).plan(deck)
    after = before
    if edits.cells:
        if origin.digest not in ("", before.digest):
            raise CannotPatch(_CHANGED)
        data = _patched(data, sheet, origin, edits)
        after = _read_back(data, deck, origin)
        write_atomically(path, data)
    origin.digest = after.digest
    if [card.name for card in after.deck] != [card.name for card in deck]:
        warnings.warn(f"{path} keeps the order of its rows, which is not the deck's.", stacklevel=5)
    return bool(edits.cells)


def _read(data: bytes, game: str, origin: DeckOrigin) -> tuple[Sheet, Reading]:
    games = [find_game(game)]
    with warnings.catch_warnings(action="ignore"):  # they were given when the deck was loaded
        file = ParsedFile(origin.path, data, games, origin.encoding, origin.sheet)
    if not isinstance(file.raw, Sheet):
        raise WorkbenchError("it is no spreadsheet")
    return file.raw, read_deck(file.raw, games, manual=True)


def _patched(data: bytes, sheet: Sheet, origin: DeckOrigin, edits: SheetEdits) -> bytes:
    if origin.sheet is None:
        return patch_delimited(data, origin.encoding, sheet.separator, edits)
    from workbench.formats.decks.sheets.workbook_patching import patch_workbook

    return patch_workbook(data, origin.sheet, edits)


def _read_back(data: bytes, deck: Deck, origin: DeckOrigin) -> Reading:
    """The last guard: the patched file must give the deck that is being saved."""
    try:
        _, after = _read(data, deck.game, origin)
    except WorkbenchError as error:
        raise CannotPatch(f"it could then not be read ({str(error).splitlines()[0]})") from None
    # The rows of a card's copies need not agree in their other columns.
    others = after.typed.columns.others.keys()
    unchecked = others - deck.columns() if "count" in after.typed.columns.known else others
    saved, wanted = _rows(after.deck.as_typed(), unchecked), _rows(deck, unchecked)
    for name in (name for name in saved | wanted if saved.get(name) != wanted.get(name)):
        raise CannotPatch(f"its columns cannot hold {name} as it is")
    return after


def _rows(deck: Deck, without: Collection[str]) -> dict[str, object]:
    return {card.name: {k: v for k, v in card.row().items() if k not in without} for card in deck}
