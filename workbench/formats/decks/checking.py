"""Turning rows into a game's cards, and finding all that is wrong with them."""

import dataclasses
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from workbench.engine.model.cards import DECK_COLUMNS, Card, Column
from workbench.engine.model.game import Game
from workbench.errors import InvalidInput, Problem, WorkbenchError
from workbench.formats.decks.columns import kinds_of
from workbench.formats.decks.rows import (
    MOST_CARDS,
    DeckRow,
    RawDeck,
    Unreadable,
    tidy,
    too_many_cards,
)
from workbench.names import number_between, whole_number
from workbench.text import fold, listing, quote

_LONGEST = {"name": 60, "kind": 60, "count": 60, "text": 2000, "source": 500}
_LONGEST_VALUE = 200
_SPREADSHEET_ERROR = re.compile(r"#(?:NAME\?|N/A|(?:REF|VALUE|DIV/0|NUM|NULL|SPILL|ERROR)!)")
_DECIMAL_COMMA = re.compile(r",(?=0{1,2}$)")


def game_for(raw: RawDeck, games: Sequence[Game[Any]]) -> Game[Any]:
    """The game that knows the kinds of the most rows, and then the most of the columns."""
    fits = [_fit(raw.rows(game), game) for game in games]
    best = [game for game, fit in zip(games, fits, strict=True) if fit == max(fits)]
    if len(best) > 1 and max(fits) > (0, 0):
        names = listing((game.name for game in best), "or")
        raise WorkbenchError(f"These cards could be for {names}. Say which game they are for.")
    return best[0]


def _fit(rows: Sequence[DeckRow], game: Game[Any]) -> tuple[int, int]:
    kinds, given = kinds_of(game), {column for row in rows for column in row.cells}
    known = sum(_kind(tidy(row.cells.get("kind"))) in kinds for row in rows)
    return known, sum(1 if c.name in given else -(c.default is None) for c in game.columns)


def read_cards(raw: RawDeck, game: Game[Any], earlier: Iterable[Problem] = ()) -> tuple[Card, ...]:
    """The cards, or an error with the `earlier` problems and those of every row."""
    if problems := raw.header_problems(game):
        raise InvalidInput(problems)
    rows = raw.rows(game)
    counts = [max(0, whole_number(row.cells.get("count", 1)) or 0) for row in rows]
    if len(rows) > MOST_CARDS:
        raise too_many_cards()
    problems, cards = list(earlier), []
    if sum(count for count in counts if count <= MOST_CARDS) > MOST_CARDS:
        problems += too_many_cards().problems
    if not rows:
        problems.append(Problem("The deck has no cards."))
    first_with: dict[str, DeckRow] = {}
    for row in rows:
        name = tidy(row.cells.get("name"))
        card, faults = read_row(row, game)
        if name and (first := first_with.setdefault(fold(name), row)) is not row:
            faults.insert(0, ("name", f"The card in {first.place} has the same name."))
        label = f"{name}: " if name.isprintable() and 0 < len(name) <= _LONGEST["name"] else ""
        problems += [row.problem(label + fault.removeprefix(label), at) for at, fault in faults]
        cards.append(card)
    if problems:
        raise InvalidInput(problems)
    return tuple(cards)


def read_row(row: DeckRow, game: Game[Any]) -> tuple[Card, list[tuple[str, str]]]:
    """A card, as far as it can be read, and each fault with its column."""
    faults = [("", fault) for fault in row.faults]
    broken = dict(_broken_cells(row.cells))
    faults += broken.items()
    cells = {c: "" if c in broken else tidy(row.cells.get(c)) for c in DECK_COLUMNS}
    kinds = kinds_of(game)
    kind = kinds[0] if len(kinds) == 1 and "kind" not in row.cells else _kind(cells["kind"])
    card = Card(cells["name"], kind, 1, cells["text"], cells["source"])
    if row.faults and not row.cells:
        return card, faults
    if "name" not in broken and (fault := _name_fault(card.name)):
        faults.append(("name", fault))
    if "count" in row.cells and "count" not in broken:
        try:
            card = dataclasses.replace(card, count=_count(cells["count"]))
        except WorkbenchError as error:
            faults.append(("count", str(error)))
    values = {}
    for column in (column for column in game.columns if column.name not in broken):
        try:
            values[column.name] = _value(column, tidy(row.cells.get(column.name)))
        except WorkbenchError as error:
            faults.append((column.name, str(error)))
    card = dataclasses.replace(card, values=values)
    if not card.kind and "kind" not in broken:
        faults.append(("kind", f"The kind is missing. Choose {listing(kinds, 'or')}."))
    elif not broken.keys() & {"kind", "text"} and len(values) == len(game.columns):
        try:
            card = _read_text(game, card, row.spill)
        except WorkbenchError as error:
            faults.append(("text" if card.kind in kinds else "kind", str(error)))
    return card, faults


def _broken_cells(cells: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for column, value in cells.items():
        longest = _LONGEST.get(column, _LONGEST_VALUE)
        if isinstance(value, Unreadable):
            yield column, f"The {column} {value.cause}"
        elif isinstance(value, list | tuple | Mapping):
            yield column, f"The {column} must be plain text. Put it in quotes."
        elif len(text := tidy(value)) > longest:
            yield column, f"The {column} is over the limit of {longest:,} characters."
        elif _SPREADSHEET_ERROR.fullmatch(text):
            yield column, f"The {column} is the spreadsheet error {text}"
        elif not text.isprintable() and (odd := next(filter(_is_control, text), None)):
            yield column, f"The {column} holds the control character U+{ord(odd):04X}."


def _is_control(character: str) -> bool:
    """Joiners are part of some scripts, and a code point may be newer than this Python."""
    if character in "\u200c\u200d":
        return False
    return unicodedata.category(character) in ("Cc", "Cf", "Cs") or character in "\ufffe\uffff"


def _name_fault(name: str) -> str | None:
    if not fold(name).strip("\u200c\u200d "):
        return "The name is missing."
    if fold(name) == "?" or whole_number(name) is not None:
        return f"In a scenario, {quote(name)} means cards at random. Add a word to the name."
    return None


def _kind(text: str) -> str:
    return fold(text).rstrip(".")


def _value(column: Column, text: str) -> int | str:
    if not text and column.default is None:
        raise WorkbenchError(f"The {column.name} is missing.")
    return column.parse((text if column.words else _DECIMAL_COMMA.sub(".", text)) or column.default)


def _count(text: str) -> int:
    if not text:
        raise WorkbenchError("The count is empty. Write the number of copies, or 0 for none.")
    return number_between("The count", _DECIMAL_COMMA.sub(".", text), 0, MOST_CARDS)


def _read_text(game: Game[Any], card: Card, spill: str) -> Card:
    if spill.strip():
        whole = tidy(f"{card.text},{spill}")[: _LONGEST["text"]]
        try:
            game.read_card(dataclasses.replace(card, text=whole))
        except WorkbenchError:
            pass
        else:
            raise WorkbenchError(
                f"The text is cut off before {quote(tidy(spill))}. Put it all in double quotes."
            )
    return game.read_card(card)
