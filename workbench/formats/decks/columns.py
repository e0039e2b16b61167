"""The columns of a deck file, and which heading stands for which."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from workbench.engine.model.cards import DECK_COLUMNS, ability_column
from workbench.engine.model.game import Game
from workbench.formats.decks.cells import as_typed
from workbench.names import nearest, whole_number
from workbench.text import fold, quote

READING_COLUMNS = ("simulated", "reads_as")  # a DataFrame shows these, and they are not read back

# Two of these for one column are a problem.
_SYNONYMS = {
    "name": ("card", "card name", "title"),
    "kind": ("type", "card type", "card kind"),
    "count": ("copies", "quantity", "qty", "amount", "number of copies"),
    "text": ("card text", "effect", "effects", "rules text", "ability", "abilities"),
}
# These may mean something else, so each gives way to a synonym and to those before it.
_FALLBACKS = {
    "name": "card title|cardname|cards",
    "kind": "cardtype|category|card category|class|card class",
    "count": (
        "how many|card count|copies in deck|of copies|no of copies|num copies|number of cards"
        "|of cards|no of cards|number in deck|in deck|deck count|qty in deck|qnty|quant|frequency"
    ),
    "text": (
        "rule text|effect text|ability text|card effect|card effects|card ability|game text|rules"
        "|rule|card rules|what it does|power|body|body text|description|card description|desc"
    ),
    "logic": "card logic",
    "cost": "play cost|cost to play|playing cost|casting cost|card cost|token cost|costs",
    "flavour": "flavor|flavour text|flavor text|flavourtext|flavortext|fluff|lore|quote",
    "art": (
        "art file|art path|artwork|image|image file|image path|card art|card image|picture"
        "|illustration|img"
    ),
}
_ORDINALS = {"first": 1, "1st": 1, "main": 1, "primary": 1, "second": 2, "2nd": 2, "secondary": 2}
_ORDINALS |= {"third": 3, "3rd": 3, "fourth": 4, "4th": 4, "extra": 9, "additional": 9, "other": 9}
_NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "a": 1, "b": 2, "c": 3, "d": 4}
_NUMBERS |= {"i": 1, "ii": 2, "iii": 3, "iv": 4}
_ABILITY = r"(?:card )?(?:(?:ability|effect|rules?|power)(?: text)?|text)"
_NUMBERED_ABILITY = re.compile(
    rf"({'|'.join(_ORDINALS)}) {_ABILITY}|{_ABILITY}(?: ?([0-9]{{1,2}})| ({'|'.join(_NUMBERS)}))"
)
_OWN_NAME, _SYNONYM, _NUMBERED, _FALLBACK = range(4)  # how surely a heading means its column
_RULES = ("logic", "cost")
_LONGEST_HEADING = 100  # characters that are looked at
_TYPO_LIKENESS = 0.75


def kinds_of(game: Game[Any]) -> list[str]:
    """The kinds of card that the game's zones hold."""
    return list(dict.fromkeys(kind for zone in game.zones for kind in zone.holds))


def needed_columns(game: Game[Any]) -> list[str]:
    """The columns that a deck for `game` cannot do without."""
    own = (column.name for column in game.columns if column.default is None)
    return ["name", *["kind"] * (len(kinds_of(game)) > 1), *["text"] * game.reads_text, *own]


def optional_columns(game: Game[Any]) -> list[str]:
    """Those of our columns that a card for `game` may have, besides its further abilities."""
    own = {_plain(column.name) for column in game.columns}
    return [c for c in (*_RULES * game.reads_text, "flavour", "art") if c not in own]


@dataclass(frozen=True)
class ColumnMap:
    """What the `headings` of a sheet mean, as the place of each column among them.

    `known` goes by our names for the columns, and `others` by the keys of `Card.extras`.
    `guessed` holds the known columns whose heading could also mean something else.
    """

    headings: Sequence[str] = ()
    known: Mapping[str, int] = field(default_factory=dict)
    others: Mapping[str, int] = field(default_factory=dict)
    guessed: frozenset[str] = frozenset()
    faults: Sequence[str] = ()

    @property
    def places(self) -> dict[str, int]:
        """The place of each key of `Card.row`."""
        return {**self.known, **self.others}

    @property
    def abilities(self) -> list[str]:
        """The known columns that hold further abilities."""
        return [c for c in map(ability_column, range(len(self.known))) if c in self.known]

    def heading(self, column: str) -> str:
        """What the sheet calls `column`."""
        return self.headings[self.places[column]] if column in self.places else column


class Headings:
    """Reads headings for some games. A game's own column outranks any of ours."""

    def __init__(self, *games: Game[Any]) -> None:
        self._own = [column for game in games for column in game.columns]
        self._reads_text = any(game.reads_text for game in games)
        self._optional = {column for game in games for column in optional_columns(game)}
        ours = [*DECK_COLUMNS, *sorted(self._optional)]
        self._meanings = {
            word: (column, rank)
            for column in ours
            for rank, word in enumerate(_FALLBACKS.get(column, column).split("|"), _FALLBACK)
        }
        self._meanings |= {w: (c, _SYNONYM) for c, words in _SYNONYMS.items() for w in words}
        self._meanings |= {_plain(c): (c, _OWN_NAME) for c in (*ours, *(c.name for c in self._own))}

    def column_of(self, heading: object) -> str | None:
        return self._meaning(heading)[0]

    def weigh(self, cells: Iterable[object]) -> tuple[int, int]:
        """How many of a deck's main columns these cells name for sure, and how many in all."""
        meanings = {self._meaning(cell) for cell in cells if cell}
        main = [(c, rank) for c, rank in meanings if c and c not in self._optional]
        return len({c for c, rank in main if rank <= _SYNONYM}), len({c for c, _ in main})

    def locate(self, headings: Sequence[str], unread: Collection[str] = ()) -> ColumnMap:
        """Where each column is. The columns in `unread` are taken for other columns."""
        rivals: dict[str, list[tuple[int, int]]] = {}
        for place, heading in enumerate(headings):
            column, rank = self._meaning(heading)
            if column and column not in unread:
                rivals.setdefault(column, []).append((rank, place))
        known, guessed, faults = {}, set(), []
        for column, found in rivals.items():
            (rank, place), *rest = sorted(found)
            if rank == _NUMBERED:
                number, place = self._numbered(headings)[0]
                if number > 1:
                    continue
            known[column] = place
            if rank > _SYNONYM:
                guessed.add(column)
            elif rest and rest[0][0] == rank and column not in self._optional:
                first, second = quote(headings[place]), quote(headings[rest[0][1]])
                faults.append(f"Both {first} and {second} give the {column}. Rename one.")
        further = (place for _, place in self._numbered(headings) if place != known.get("text"))
        known |= {ability_column(index): place for index, place in enumerate(further)}
        return ColumnMap(headings, known, self._others(headings, known), frozenset(guessed), faults)

    def doubts(self, cells: Iterable[tuple[object, object]], found: Iterable[str]) -> Iterator[str]:
        """A column that is not `found` takes its default, but not if another looks like it.

        `cells` are the headings and values of one row.
        """
        found = set(found)
        if found >= {"count", *(column.name for column in self._own)}:
            return
        others = {str(key): value for key, value in cells if key and not self.column_of(key)}
        if "count" not in found and (like := _like_a_count(others)):
            advice = f"If {quote(like)} gives the copies, rename it; else add a count."
            yield f'There is no "count". {advice}'
        for name in (c.name for c in self._own if c.name not in found and c.default is not None):
            if like := next((heading for heading in others if _is_like(heading, name)), None):
                advice = f"If {quote(like)} gives it, rename that; else add the column."
                yield f"There is no {quote(name)}. {advice}"

    def _meaning(self, cell: object) -> tuple[str | None, int]:
        heading = str(cell)[:_LONGEST_HEADING]
        column, rank = self._meanings.get(_plain(heading), (None, 0))
        if rank == _OWN_NAME and column not in (None, "text", *self._optional):
            return column, rank
        if self._reads_text and _ability_number(heading):
            return "text", _NUMBERED
        # The 2 under "Cost (red)" or "Cost ($)" is not what it is under "Cost".
        if column == "cost" and re.search(r"\((?!optional|to play)", fold(heading)):
            return None, 0
        return column, rank

    def _numbered(self, headings: Sequence[str]) -> list[tuple[int, int]]:
        """The number and place of each heading such as "Ability 2", in order."""
        places = (p for p, h in enumerate(headings) if self._meaning(h) == ("text", _NUMBERED))
        return sorted((_ability_number(headings[place]), place) for place in places)

    def _others(self, headings: Sequence[str], known: Mapping[str, int]) -> dict[str, int]:
        """Each key is unique, and cannot be taken for a known column when a card is read back."""
        others: dict[str, int] = {}
        for place, heading in enumerate(map(as_typed, headings)):
            if not heading or place in known.values() or heading in READING_COLUMNS:
                continue
            clashes = self.column_of(heading) in self._optional
            key = f"{heading} [unused]" if clashes else heading
            others[f"{key} [{place + 1}]" if key in others else key] = place
        return others


@lru_cache(maxsize=1024)
def _plain(heading: str) -> str:
    return fold(re.sub(r"\(.*\)|[_:*#.?]", " ", heading))


@lru_cache(maxsize=1024)
def _ability_number(heading: str) -> int:
    """The 2 of "Ability 2" or "Second effect", and 0 for any other heading."""
    found = _NUMBERED_ABILITY.fullmatch(fold(re.sub(r"[_:*#.()-]", " ", heading)))
    if not found:
        return 0
    return int(found[2]) if found[2] else _ORDINALS.get(found[1]) or _NUMBERS[found[3]]


def _is_like(heading: str, column: str) -> bool:
    heading, column = _plain(heading[:_LONGEST_HEADING]), _plain(column)
    return f" {column} " in f" {heading} " or bool(nearest(heading, [column], 1, _TYPO_LIKENESS))


def _like_a_count(cells: Mapping[str, object]) -> str | None:
    for heading, value in cells.items():
        if whole_number(value) is not None or _is_like(heading, "count"):
            return heading
    return None
