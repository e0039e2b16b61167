"""The file that a card editor opened or saves to."""

from pathlib import Path

from workbench.engine.model.cards import Deck
from workbench.formats.decks import save_deck
from workbench.formats.decks.saving import ENDINGS
from workbench.formats.files.text import read_bytes
from workbench.widgets.core.file_names import typed_path, with_ending


class DeckFile:
    """`saved` is the deck as it was opened or last saved, and `path` its file, if it has one."""

    def __init__(self, deck: Deck, opened: Path | None) -> None:
        self.saved = deck
        self.path = opened.resolve() if opened else None
        self._name = opened  # `path` as it was given, which holds after a change of folder
        self._written: bytes | None = None

    def named(self, text: str) -> Path:
        """The file that a typed name means. An ending such as `.ods` is left to be refused."""
        path = typed_path(text)
        if not path.suffix[1:].isalpha():
            path = with_ending(path, ENDINGS)
        moved = path == self._name and path.resolve() != self.path
        return self.path if self.path and moved else path

    def save(self, deck: Deck, path: Path, *, overwrite: bool) -> bool:
        """Returns False if the file held this deck already, and so was left as it is.

        Only a file whose every byte was written here is replaced without `overwrite`. Any other
        may have more in it than the deck.
        """
        ours = path.resolve() == self.path and self._is_as_written(path)
        writes = overwrite or ours or not path.exists()
        save_deck(deck, path, overwrite=overwrite or ours)
        if path.resolve() != self.path:
            self._name, self.path = path, path.resolve()
        self.saved, self._written = deck, read_bytes(path) if writes else None
        return writes

    def disown(self) -> None:
        """Ask before the file is replaced again."""
        self._written = None

    def _is_as_written(self, path: Path) -> bool:
        return self._written is not None and path.is_file() and path.read_bytes() == self._written
