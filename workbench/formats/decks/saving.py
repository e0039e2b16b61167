"""Writing a deck to a file."""

from collections.abc import Callable
from pathlib import Path

from workbench.engine.model.cards import Deck
from workbench.errors import WorkbenchError
from workbench.formats.decks.delimited import write_delimited
from workbench.formats.decks.loading import DeckSource, load_deck
from workbench.formats.files import yaml_writer
from workbench.formats.files.atomic import FileExists, write_atomically
from workbench.formats.files.paths import PathLike, user_path
from workbench.text import listing


def _workbook(deck: Deck) -> bytes:
    from workbench.formats.decks.workbooks import write_workbook

    return write_workbook(deck)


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

    A file that is already there may hold more than the deck, such as notes in other columns. So it
    is replaced only with `overwrite=True`.
    """
    target = user_path(path)
    if target.suffix.lower() not in _WRITERS:
        raise WorkbenchError(f"{target}: A deck file's name ends in {listing(_WRITERS, 'or')}.")
    checked = load_deck(deck)
    if overwrite or not target.is_file():
        write_atomically(target, _encoded(checked, target))
    elif not _holds(target, checked):
        raise FileExists(
            f"{target} already exists with other contents."
            " Use overwrite=True, or --overwrite, to replace it."
        )


def _encoded(deck: Deck, target: Path) -> bytes:
    try:
        return _WRITERS[target.suffix.lower()](deck)
    except OSError as error:  # openpyxl builds each sheet in a temporary file
        cause = f"{error.strerror or error}, in the folder for temporary files"
        raise WorkbenchError(f"Cannot write {target}: {cause}.") from None


def _holds(path: Path, deck: Deck) -> bool:
    """Saving the same deck again changes nothing, so that a notebook can be run twice."""
    try:
        return load_deck(path, game=deck.game) == deck
    except WorkbenchError:
        return False
