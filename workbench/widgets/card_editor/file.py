"""The file that a card editor opened or saves to."""

from pathlib import Path

from workbench.formats.decks import EditableDeck
from workbench.formats.decks.origin import file_and_sheet
from workbench.formats.decks.saving import ENDINGS, is_origin, own_sheet, write_deck
from workbench.formats.files.atomic import FileExists
from workbench.formats.files.text import read_bytes
from workbench.widgets.core.file_names import typed_path, with_ending


class DeckFile:
    """`saved` is the deck as it was opened or last saved, and `path` its file, if it has one.

    A path may name a sheet, as in `cards.xlsx#Sheet2`. `sheet` is the deck's own spreadsheet, if
    that held just these cards at the start.
    """

    def __init__(self, deck: EditableDeck, opened: Path | None) -> None:
        self.saved = deck.as_typed()
        self.path = opened.resolve() if opened else None
        self._name = opened  # `path` as it was given, which holds after a change of folder
        self._written: bytes | None = None
        self.sheet = opened or own_sheet(deck)
        # Decks share their origin, so that alone does not show that another editor has saved.
        self._known_digest = deck.origin.digest if deck.origin and self.sheet else None

    def named(self, text: str) -> Path:
        """The file that a typed name means. An ending such as `.ods` is left to be refused."""
        path = typed_path(text)
        if not file_and_sheet(path)[0].suffix[1:].isalpha():
            path = with_ending(path, ENDINGS)
        moved = path == self._name and path.resolve() != self.path
        return self.path if self.path and moved else path

    def save(self, deck: EditableDeck, path: Path, *, overwrite: bool) -> bool:
        """Returns False if the file held this deck already, and so was left as it is.

        The deck's own spreadsheet gets the cells that changed, if this editor has seen its cards.
        Any other file is replaced without `overwrite` only if its every byte was written here, as
        it may hold more than the deck.
        """
        file, own = file_and_sheet(path)[0], deck.origin if is_origin(deck, path) else None
        if own and own.digest != self._known_digest and not overwrite:
            raise FileExists(f"{path} already exists.")
        ours = path.resolve() == self.path and self._is_as_written(file)
        wrote = write_deck(deck, path, overwrite=overwrite or ours, mark_unread=False)
        if path.resolve() != self.path:
            self._name, self.path = path, path.resolve()
        self.saved, self._written = deck.as_typed(), read_bytes(file) if wrote else None
        if own:
            self._known_digest = own.digest
        return wrote

    def disown(self) -> None:
        """Ask before a file is changed again: these cards may be older than it, or another's."""
        self._written = self._known_digest = None

    def _is_as_written(self, path: Path) -> bool:
        return self._written is not None and path.is_file() and path.read_bytes() == self._written
