"""Reading a deck from whatever a designer has."""

import os
import sys
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias

from workbench.engine.model.cards import MANUAL, Card, Deck
from workbench.engine.model.game import Game
from workbench.engine.model.registry import all_games, find_game
from workbench.errors import InvalidInput, WorkbenchError
from workbench.formats.decks.deck import FRAME_NOTE, EditableDeck
from workbench.formats.decks.files import ParsedFile
from workbench.formats.decks.lists import CardList
from workbench.formats.decks.origin import DeckOrigin, file_and_sheet
from workbench.formats.decks.reading import read_deck
from workbench.formats.decks.rows import MOST_CARDS, too_many_cards
from workbench.formats.decks.sheets.layout import Header, Sheet
from workbench.formats.files.paths import PathLike
from workbench.formats.files.text import read_bytes, refusal
from workbench.names import Names, nearest
from workbench.text import quote

DeckSource: TypeAlias = Deck | PathLike | Iterable[Any]


def load_deck(
    source: DeckSource,
    *,
    game: str | Game[Any] | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    manual: bool = False,
) -> EditableDeck:
    """A checked deck from a CSV, TSV, xlsx or YAML file, a DataFrame or a list of rows.

    A game's name gives the deck that it comes with. Without `game`, the cards' kinds and columns
    tell the game. `encoding` and `sheet` are needed only where a message asks for them, and
    `"cards.xlsx#Sheet2"` also names a sheet. With `manual`, each card that the game cannot read is
    taken as a manual one, which is not simulated.
    Raises `InvalidInput`, which lists every problem with its row.
    """
    chosen = None if game is None else find_game(game)
    if named := game_named(source):
        source = _own_deck(named)
    if other := other_deck_named(source):
        source = other
    if isinstance(source, Deck):
        if chosen and chosen.name != source.game:
            raise WorkbenchError(f"That deck is for {source.game}, not {chosen.name}.")
        return source if isinstance(source, EditableDeck) else EditableDeck(**vars(source))
    games = [chosen] if chosen else [each for each in all_games() if each.deck is not None]
    _own_deck(games[0])
    if isinstance(source, str | os.PathLike):
        return _read_file(source, games, encoding, sheet, manual)
    pandas = sys.modules.get("pandas")  # there is no DataFrame before it is imported
    if pandas and isinstance(source, pandas.DataFrame):
        return _read_frame(source, games, manual)
    reading = read_deck(_as_list(source), games, manual)
    return _warned(reading.deck, reading.cautions)


def deck_from(source: DeckSource, game: Game[Any], *, manual: bool = False) -> Deck:
    """What a `deck` argument means for `game`."""
    _own_deck(game)
    return load_deck(source, game=game, manual=manual)


def read_deck_file(path: PathLike, game: Game[Any]) -> Deck:
    """The deck that `game` comes with. This does not look at `game.deck`.

    It has no origin, so that saving a changed one never goes into the game's own file unasked.
    """
    return replace(_read_file(path, [game], None, None, False), origin=None)


def game_named(source: object) -> Game[Any] | None:
    """The game that `source` names, unless there is a file of that name."""
    if not isinstance(source, str):
        return source if isinstance(source, Game) else None
    games = Names("game", {game.name: game for game in all_games()})
    return games[source] if source in games and not Path(source).is_file() else None


def other_deck_named(source: object) -> Deck | None:
    """The further deck of a game that `source` names, as in "GAME:NAME"."""
    for game in all_games() if isinstance(source, str) else ():
        for path in game.other_decks:
            if source == f"{game.name}:{path.stem}":
                return read_deck_file(path, game)
    return None


def _own_deck(game: Game[Any]) -> Deck:
    """The deck that `game` comes with. A game without one cannot take another."""
    if game.deck is None:
        raise WorkbenchError(f"{game.title} has a fixed deck.")
    return game.deck


def _read_file(
    name: PathLike,
    games: Sequence[Game[Any]],
    encoding: str | None,
    sheet: str | None,
    manual: bool,
) -> EditableDeck:
    path, sheet = file_and_sheet(name, sheet)
    try:
        _check_for_misspelt_game(path)
        file = ParsedFile(path, read_bytes(path), games, encoding, sheet)
        reading = read_deck(file.raw, games, manual, file.problems)
    except InvalidInput as error:
        raise type(error)(error.problems, str(name), *error.args[2:]) from None
    is_sheet = isinstance(file.raw, Sheet)
    origin = DeckOrigin(path.resolve(), file.sheet, encoding, reading.digest if is_sheet else None)
    deck = replace(reading.deck, folder=path.parent.resolve(), origin=origin)
    return _warned(deck, (f"{name}: {each}" for each in (*reading.changes, *reading.cautions)))


def _check_for_misspelt_game(path: Path) -> None:
    if not path.suffix and not path.exists():
        close = nearest(str(path), (game.name for game in all_games()), cutoff=0.7)
        if close and close != [str(path)]:
            raise refusal(f"There is no such file or game. Did you mean {quote(close[0])}?")


def _read_frame(frame: Any, games: Sequence[Game[Any]], manual: bool) -> EditableDeck:
    """A frame from `to_frame` has a note of its deck's file, and of the cards that were unread."""
    if len(frame) > 4 * MOST_CARDS:
        raise too_many_cards()
    note = frame.attrs.get(FRAME_NOTE, {})
    frame = frame.reset_index(allow_duplicates=True) if frame.index.name else frame
    cells = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    columns, unread = list(frame.columns), note.get("unread", {})
    if "name" in columns and "logic" in columns:
        name, logic = columns.index("name"), columns.index("logic")
        for row in (row for row in cells if row[logic] == MANUAL):
            row[logic] = unread.get(str(row[name]), MANUAL)
    sheet = Sheet(Header(0, columns), enumerate(cells, start=1))
    reading = read_deck(sheet, games, manual or set(unread))
    if not note:
        return _warned(reading.deck, (*reading.changes, *reading.cautions))
    folder, origin = note["folder"], note["origin"]
    origin = origin and DeckOrigin(**{**origin, "path": Path(origin["path"])})
    return _warned(
        replace(reading.deck, folder=folder and Path(folder), origin=origin), reading.cautions
    )


def _as_list(source: object) -> CardList:
    if isinstance(source, Mapping | bytes) or not isinstance(source, Iterable):
        raise WorkbenchError(
            f"A deck is a file, a list of rows or a DataFrame, not {type(source).__name__}."
        )
    entries = zip(source, range(MOST_CARDS + 1), strict=False)
    return CardList([entry.row() if isinstance(entry, Card) else entry for entry, _ in entries])


def _warned(deck: EditableDeck, cautions: Iterable[str]) -> EditableDeck:
    for caution in cautions:
        warnings.warn(caution, stacklevel=4)
    return deck
