"""Reading a deck from whatever a designer has."""

import os
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

from workbench.engine.model.cards import Card, Deck
from workbench.engine.model.game import Game
from workbench.engine.model.registry import all_games, find_game
from workbench.errors import InvalidInput, Problem, WorkbenchError
from workbench.formats.decks.checking import game_for, read_cards
from workbench.formats.decks.columns import Headings
from workbench.formats.decks.deck import EditableDeck
from workbench.formats.decks.delimited import read_delimited
from workbench.formats.decks.lists import CardList, read_document
from workbench.formats.decks.rows import MOST_CARDS, RawDeck, too_many_cards
from workbench.formats.decks.sheets import Header, Sheet
from workbench.formats.files import yaml_reader
from workbench.formats.files.paths import PathLike, user_path
from workbench.formats.files.text import decode, read_bytes, refusal
from workbench.names import Names, nearest
from workbench.text import quote

DeckSource: TypeAlias = Deck | PathLike | Iterable[Any]

_CODE_FENCE = re.compile(r"(?m)^```\w*$")  # around a deck that was copied from a chat
_NAME_THE_ENCODING = 'Save it as UTF-8, or name its encoding: load_deck(FILE, encoding="{}").'
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def load_deck(
    source: DeckSource,
    *,
    game: str | Game[Any] | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> EditableDeck:
    """A checked deck from a CSV, TSV, xlsx or YAML file, a DataFrame or a list of rows.

    A game's name gives the deck that it comes with. Without `game`, the cards' kinds and columns
    tell the game. `encoding` and `sheet` are needed only where a message asks for them.
    Raises `InvalidInput`, which lists every problem with its row.
    """
    chosen = None if game is None else find_game(game)
    if named := game_named(source):
        source = _own_deck(named)
    if isinstance(source, Deck):
        if chosen and chosen.name != source.game:
            raise WorkbenchError(f"That deck is for {source.game}, not {chosen.name}.")
        return EditableDeck(source.game, source.cards)
    games = [chosen] if chosen else [each for each in all_games() if each.deck is not None]
    _own_deck(games[0])
    if isinstance(source, str | os.PathLike):
        return _read_file(user_path(source), games, encoding, sheet)
    return _checked(_raw_in_memory(source), games)


def deck_from(source: DeckSource, game: Game[Any]) -> Deck:
    """What a `deck` argument means for `game`."""
    _own_deck(game)
    return load_deck(source, game=game)


def read_deck_file(path: PathLike, game: Game[Any]) -> Deck:
    """The deck that `game` comes with. This does not look at `game.deck`."""
    return _read_file(user_path(path), [game], None, None)


def game_named(source: object) -> Game[Any] | None:
    """The game that `source` names, unless there is a file of that name."""
    if not isinstance(source, str):
        return source if isinstance(source, Game) else None
    games = Names("game", {game.name: game for game in all_games()})
    return games[source] if source in games and not Path(source).is_file() else None


def _own_deck(game: Game[Any]) -> Deck:
    """The deck that `game` comes with. A game without one cannot take another."""
    if game.deck is None:
        raise WorkbenchError(f"{game.title} has a fixed deck.")
    return game.deck


def _checked(
    raw: RawDeck, games: Sequence[Game[Any]], problems: Iterable[Problem] = ()
) -> EditableDeck:
    game = games[0] if len(games) == 1 else game_for(raw, games)
    return EditableDeck(game.name, read_cards(raw, game, problems))


def _read_file(
    path: Path, games: Sequence[Game[Any]], encoding: str | None, sheet: str | None
) -> EditableDeck:
    headings = Headings(column for game in games for column in game.columns)
    try:
        raw, problems = _raw_in_file(path, headings, encoding, sheet)
        return _checked(raw, games, problems)
    except InvalidInput as error:
        raise InvalidInput(error.problems, str(path)) from None


def _raw_in_file(
    path: Path, headings: Headings, encoding: str | None, sheet: str | None
) -> tuple[RawDeck, list[Problem]]:
    if not path.suffix and not path.exists():
        close = nearest(str(path), (game.name for game in all_games()), cutoff=0.7)
        if close and close != [str(path)]:
            raise refusal(f"There is no such file or game. Did you mean {quote(close[0])}?")
    data = read_bytes(path)
    if data.startswith(_ZIP):
        from workbench.formats.decks.workbooks import read_workbook

        return read_workbook(data, sheet, headings), []
    if data.startswith(_OLD_EXCEL):
        raise refusal("This is an old or password-protected workbook. Save it as plain xlsx.")
    if sheet is not None:
        raise refusal("Only an xlsx workbook has sheets to choose from.")
    text = _CODE_FENCE.sub("", decode(_recoded(data, encoding), path, _NAME_THE_ENCODING))
    if not text.strip():
        raise refusal("The file is empty.")
    if path.suffix.lower() in (".yaml", ".yml", ".json"):
        document = yaml_reader.parse(text)
        return read_document(document), document.problems
    return read_delimited(text, headings), []


def _recoded(data: bytes, encoding: str | None) -> bytes:
    """`data` in UTF-8, if its encoding is given."""
    try:
        return data if encoding is None else data.decode(encoding).encode("utf-8", "replace")
    except LookupError:
        raise refusal(f"Unknown encoding {quote(encoding)}.") from None
    except ValueError:
        raise refusal(f"The file is not in the encoding {quote(encoding)}.") from None


def _raw_in_memory(source: Any) -> RawDeck:
    pandas = sys.modules.get("pandas")  # there is no DataFrame before it is imported
    if pandas and isinstance(source, pandas.DataFrame):
        if len(source) > 4 * MOST_CARDS:
            raise too_many_cards()
        frame = source.reset_index(allow_duplicates=True) if source.index.name else source
        cells = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
        return Sheet(Header(0, list(frame.columns)), enumerate(cells, start=1))
    if isinstance(source, Mapping | bytes) or not isinstance(source, Iterable):
        raise WorkbenchError(
            f"A deck is a file, a list of rows or a DataFrame, not {type(source).__name__}."
        )
    entries = zip(source, range(MOST_CARDS + 1), strict=False)
    return CardList([entry.row() if isinstance(entry, Card) else entry for entry, _ in entries])
