"""Writing a deck to a file."""

import warnings
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from workbench.engine.model.cards import Deck
from workbench.errors import WorkbenchError
from workbench.formats.decks.deck import EditableDeck
from workbench.formats.decks.loading import DeckSource, load_deck
from workbench.formats.decks.origin import DeckOrigin, file_and_sheet
from workbench.formats.decks.patching import patch_file
from workbench.formats.decks.sheets.delimited import write_delimited
from workbench.formats.files import yaml_writer
from workbench.formats.files.atomic import FileExists, write_atomically
from workbench.formats.files.paths import PathLike
from workbench.text import fold, listing


def _workbook(deck: Deck, sheet: str | None = None) -> bytes:
    from workbench.formats.decks.sheets.workbooks import write_workbook

    return write_workbook(deck, sheet)


def _yaml(deck: Deck) -> bytes:
    """An empty text stays beside other columns, one of which could else be taken for it."""
    rows = (
        {key: cell for key, cell in card.row().items() if cell != "" or card.extras}
        for card in deck
    )
    return yaml_writer.dump(yaml_writer.Block(rows)).encode()


_WRITERS: dict[str, Callable[[Deck], bytes]] = {
    ".csv": lambda deck: write_delimited(deck, ","),
    ".tsv": lambda deck: write_delimited(deck, "\t"),
    ".xlsx": _workbook,
    ".yaml": _yaml,
    ".yml": _yaml,
}
ENDINGS = tuple(_WRITERS)


def save_deck(deck: DeckSource, path: PathLike, *, overwrite: bool = False) -> None:
    """Write a deck as CSV, TSV, xlsx or YAML, by the ending of `path`.

    In the spreadsheet that the deck was read from, only the cells that changed are written. If
    anything else in it would be lost, it is left alone and an error says why. Any other file that
    is already there is replaced only with `overwrite=True`.
    """
    write_deck(load_deck(deck), path, overwrite=overwrite)


def write_deck(
    deck: EditableDeck, name: PathLike, *, overwrite: bool = False, mark_unread: bool = True
) -> bool:
    """Save `deck`, and say whether the file changed.

    With `mark_unread`, an unread card without logic is marked as manual in a file that is written
    whole, so that the file loads as it is. The deck's own spreadsheet never gets such marks.
    """
    path, sheet = file_and_sheet(name)
    if deck.origin and is_origin(deck, name):
        return patch_file(deck.as_typed(), path, deck.origin)
    if path.suffix.lower() not in _WRITERS:
        raise WorkbenchError(f"{path}: A deck file's name ends in {listing(_WRITERS, 'or')}.")
    cards = _marked(deck) if mark_unread else deck.as_typed()
    if path.is_file() and not overwrite:
        if _holds(name, deck):
            return False
        raise FileExists(
            f"{name} already exists with other contents."
            " Use overwrite=True, or --overwrite, to replace it."
        )
    if path.is_file() and sheet:
        return patch_file(cards, path, DeckOrigin(path, sheet, None, digest=""))
    write_atomically(path, _encoded(cards, path, sheet))
    return True


def is_origin(deck: EditableDeck, name: PathLike) -> bool:
    """Whether `name` is the spreadsheet that `deck` was read from."""
    (path, sheet), origin = file_and_sheet(name), deck.origin
    if not (origin and origin.digest and path.is_file() and origin.path.is_file()):
        return False
    return path.samefile(origin.path) and (not sheet or fold(sheet) == fold(origin.sheet or ""))


def own_sheet(deck: EditableDeck) -> Path | None:
    """The spreadsheet that `deck` was read from, if it holds just these cards."""
    origin = deck.origin
    if not (origin and is_origin(deck, origin.path)):
        return None
    name = f"{origin.path}#{origin.sheet}" if origin.sheet else origin.path
    return origin.path if _holds(name, deck) else None


def _marked(deck: EditableDeck) -> Deck:
    """A logic cell that cannot be read is the designer's work, and is not written over."""
    typed = deck.as_typed()
    pairs = zip(typed.cards, deck.cards, strict=True)
    return replace(typed, cards=tuple(t if t.logic or not t.count else card for t, card in pairs))


def _encoded(deck: Deck, path: Path, sheet: str | None) -> bytes:
    try:
        return _workbook(deck, sheet) if sheet else _WRITERS[path.suffix.lower()](deck)
    except OSError as error:  # openpyxl builds each sheet in a temporary file
        cause = f"{error.strerror or error}, in the folder for temporary files"
        raise WorkbenchError(f"Cannot write {path}: {cause}.") from None


def _holds(name: PathLike, deck: Deck) -> bool:
    """Saving the same deck again changes nothing, so that a notebook can be run twice."""
    try:
        with warnings.catch_warnings(action="ignore"):
            held = load_deck(name, game=deck.game, manual=True)
    except WorkbenchError:
        return False
    beyond = set(held.other_columns).difference(deck.columns())
    rows = [{key: cell for key, cell in row.items() if key not in beyond} for row in held.rows()]
    return rows == deck.rows()
