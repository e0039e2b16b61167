"""The columns of a deck file, and which heading stands for which."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from workbench.engine.model.cards import DECK_COLUMNS, Column, Deck
from workbench.engine.model.game import Game
from workbench.names import nearest, whole_number
from workbench.text import fold, quote

_SYNONYMS = {
    "name": ("card", "card name", "title"),
    "kind": ("type", "card type", "card kind"),
    "count": ("copies", "quantity", "qty", "amount", "number of copies"),
    "text": ("card text", "effect", "effects", "rules text", "ability", "abilities"),
}
_TYPO_LIKENESS = 0.75


def kinds_of(game: Game[Any]) -> list[str]:
    """The kinds of card that the game's zones hold."""
    return list(dict.fromkeys(kind for zone in game.zones for kind in zone.holds))


def columns_of(deck: Deck) -> list[str]:
    """The keys of each of the deck's rows: ours, and then the game's own."""
    return [*DECK_COLUMNS, *(deck.cards[0].values if deck.cards else ())]


def needed_columns(game: Game[Any]) -> list[str]:
    """The columns that a deck for `game` cannot do without."""
    own = (column.name for column in game.columns if column.default is None)
    return ["name", *["kind"] * (len(kinds_of(game)) > 1), *["text"] * game.reads_text, *own]


class Headings:
    """Reads headings. One of a game's `own` columns outranks a synonym of one of ours."""

    def __init__(self, own: Iterable[Column]) -> None:
        self._own = tuple(own)
        self._columns = [*DECK_COLUMNS, *(column.name for column in self._own)]
        synonyms = {word: column for column, words in _SYNONYMS.items() for word in words}
        self._column_of = synonyms | {_plain(column): column for column in self._columns}

    def column_of(self, heading: object) -> str | None:
        return self._column_of.get(_plain(heading))

    def locate(self, headings: Sequence[object]) -> tuple[dict[str, int], list[str]]:
        """Where each column is, and what is wrong. A column's own name outranks its synonyms."""
        places: dict[str, int] = {}
        faults = []
        meant = [self.column_of(heading) for heading in headings]
        for column in self._columns:
            found = [place for place, meaning in enumerate(meant) if meaning == column]
            found = [place for place in found if _plain(headings[place]) == column] or found
            if found:
                places[column] = found[0]
            if len(found) > 1:
                first, second = (quote(headings[place]) for place in found[:2])
                faults.append(f"Both {first} and {second} give the {column}. Rename one.")
        return places, faults

    def doubts(self, cells: Iterable[tuple[object, object]], found: Iterable[str]) -> Iterator[str]:
        """A column that is not `found` takes its default, but not if another looks like it.

        `cells` are the headings and values of one row.
        """
        others = {str(key): value for key, value in cells if key and not self.column_of(key)}
        missing = set(self._columns).difference(found)
        if "count" in missing and (like := _like_a_count(others)):
            advice = f"If {quote(like)} gives the copies, rename it; else add a count."
            yield f'There is no "count". {advice}'
        for name in (c.name for c in self._own if c.name in missing and c.default is not None):
            if like := next((heading for heading in others if _is_like(heading, name)), None):
                advice = f"If {quote(like)} gives it, rename that; else add the column."
                yield f"There is no {quote(name)}. {advice}"


def _plain(heading: object) -> str:
    return fold(re.sub(r"\(.*\)|[_:*#]", " ", str(heading)[:100]))


def _is_like(heading: str, column: str) -> bool:
    heading, column = _plain(heading), _plain(column)
    return f" {column} " in f" {heading} " or bool(nearest(heading, [column], 1, _TYPO_LIKENESS))


def _like_a_count(cells: Mapping[str, object]) -> str | None:
    for heading, value in cells.items():
        if whole_number(value) is not None or _is_like(heading, "count"):
            return heading
    return None
