"""The cards in a card editor, which may be half typed."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from workbench.engine.model.cards import Card, Deck
from workbench.engine.model.game import Game
from workbench.engine.model.registry import find_game
from workbench.errors import WorkbenchError
from workbench.formats.decks import EditableDeck, load_deck
from workbench.formats.decks import cards as _cards
from workbench.formats.decks.columns import kinds_of
from workbench.formats.decks.rows import MOST_CARDS, DeckRow, too_many_cards
from workbench.text import fold, listing

_OUR_FIELDS = ("name", "kind", "count", "text")
_OWN = "value:"  # before a game's own column, which may be called like one of the editor's controls


def field_name(column: str) -> str:
    """The name of the field in which one of a game's own columns is typed."""
    return _OWN + column


def cells_of(card: Card) -> dict[str, str]:
    """What each field shows for `card`."""
    ours = {name: str(getattr(card, name)) for name in _OUR_FIELDS}
    return ours | {field_name(column): str(value) for column, value in card.values.items()}


def _as_row(cells: Mapping[str, object]) -> dict[str, object]:
    return {name.removeprefix(_OWN): value for name, value in cells.items()}


def read_row(row: DeckRow, game: Game[Any]) -> tuple[Card, list[tuple[str, str]]]:
    reading = _cards.read_row(row, game)
    return reading.card, reading.faults + [("text", reading.unread)] * bool(reading.unread)


def _effect(card: Card) -> object:
    return card.kind, card.text, card.values


@dataclass
class DraftCard:
    """What was typed for one card, and what the game makes of it. `faults` go by column."""

    cells: dict[str, str]
    original: Card | None
    card: Card
    faults: dict[str, str]


class DeckDraft:
    """Entries go by a key that never changes, so a late message cannot reach the wrong card."""

    def __init__(self, deck: Deck) -> None:
        self.game = find_game(deck.game)
        self.kinds = kinds_of(self.game)
        self.entries = {
            key: DraftCard(cells_of(card), card, card, {}) for key, card in enumerate(deck)
        }
        self._originals = {card.name: card for card in deck}
        self._seen = set(deck)  # every card of the decks that it has followed
        self.chosen = 0
        self.removed: list[tuple[int, DraftCard]] = []  # each with its place in the list
        self._keys = itertools.count(len(self.entries))

    @property
    def entry(self) -> DraftCard:
        return self.entries[self.chosen]

    @property
    def cards(self) -> tuple[Card, ...]:
        """Each card, as far as it can be read."""
        return tuple(entry.card for entry in self.entries.values())

    def deck(self) -> EditableDeck:
        """The deck as typed. Raises `InvalidInput` while any card has a fault."""
        kept = (entry.original.row() if entry.original else {} for entry in self.entries.values())
        rows = [old | _as_row(row) for old, row in zip(kept, self.rows(), strict=True)]
        return load_deck(rows, game=self.game)

    def rows(self) -> list[dict[str, str]]:
        return [{**entry.cells, "source": entry.card.source} for entry in self.entries.values()]

    def faults(self) -> dict[int, dict[str, str]]:
        """The faults of each card that has any. Of two with one name, the chosen one is blamed."""
        faults, names = {}, set[str]()
        for key in sorted(self.entries, key=lambda key: key == self.chosen):
            entry, name = self.entries[key], fold(self.entries[key].card.name)
            twin = {"name": "Another card has this name."} if name and name in names else {}
            names.add(name)
            if twin or entry.faults:
                faults[key] = twin | entry.faults
        return faults

    def type(self, key: int, cells: Mapping[str, object]) -> None:
        if key in self.entries:
            self.entries[key] = self._read(cells, self.entries[key].original)

    def add(self) -> None:
        """A new card, as a copy of the chosen one."""
        if len(self.entries) >= MOST_CARDS:
            raise too_many_cards()
        taken = {fold(entry.card.name) for entry in self.entries.values()}
        names = (f"New card {n}" if n > 1 else "New card" for n in itertools.count(1))
        name = next(name for name in names if fold(name) not in taken)
        entry = self._read({**self.entry.cells, "name": name, "count": 1}, None)
        self.chosen = next(self._keys)
        self.entries[self.chosen] = entry

    def remove(self, key: int) -> None:
        if key in self.entries and len(self.entries) > 1:
            place = list(self.entries).index(key)
            self.removed.append((place, self.entries.pop(key)))
            self.chosen = list(self.entries)[min(place, len(self.entries) - 1)]

    def restore(self) -> None:
        if self.removed:
            (place, entry), entries = self.removed.pop(), list(self.entries.items())
            self.chosen = next(self._keys)
            entries.insert(place, (self.chosen, entry))
            self.entries = dict(entries)

    def retype(self, rows: Sequence[object]) -> None:
        """Replace every entry with what `rows` once gave. The last changed card is chosen."""
        whole = [row for row in rows if isinstance(row, dict) and row.keys() >= set(_OUR_FIELDS)]
        if not whole or len(whole) < len(rows):
            raise WorkbenchError("That draft is damaged, and cannot be restored.")
        self.entries = {next(self._keys): self._retyped(row) for row in whole}
        changed = [key for key, entry in self.entries.items() if entry.card != entry.original]
        self.chosen, self.removed = max(changed or self.entries), []

    def _retyped(self, row: Mapping[str, object]) -> DraftCard:
        """A card from another deck brings its own source."""
        entry = self._read(row, self._originals.get(str(row["name"])))
        if row.get("source") and not entry.card.source:
            return self._read(
                row,
                read_row(DeckRow(_as_row(self._cells(row)) | {"source": row["source"]}), self.game)[
                    0
                ],
            )
        return entry

    def follow(self, old: Deck, new: Deck) -> list[str]:
        """Take over what changed from `old` to `new`, and name the cards where typing prevails.

        A card that was typed here gives way only to a new version that was made from it. So undoing
        the step that gave it to a table does not lose it.
        """
        before, after = ({card.name: card for card in deck} for deck in (old, new))
        keys = {entry.card.name: key for key, entry in self.entries.items()}
        kept = []
        for name in dict.fromkeys([*after, *before]):
            key, theirs = keys.get(name), after.get(name)
            entry = None if key is None else self.entries[key]
            ours = entry.card if entry else None
            if theirs in (before.get(name), ours):
                continue
            unseen = theirs is not None and theirs not in self._seen
            given = ours == self._originals.get(name) or (unseen and ours == before.get(name))
            if given and not (entry and entry.faults):
                self._take(name, key, theirs)
            else:
                kept.append(name)
        self._seen.update(new)
        self._arrange_as(list(after))
        return kept

    def _take(self, name: str, key: int | None, card: Card | None) -> None:
        """The card gets a new key, so that the page shows it even in a field that has the focus."""
        self._originals.pop(name, None)
        if card:
            self._originals[name], new_key = card, next(self._keys)
            self.entries[new_key] = DraftCard(cells_of(card), card, card, {})
            self.chosen = new_key if self.chosen == key else self.chosen
        if key is not None and len(self.entries) > 1:
            del self.entries[key]

    def _arrange_as(self, names: Sequence[str]) -> None:
        """A card that `names` lacks stays behind the one before it."""
        places, place, ranks = {name: n for n, name in enumerate(names)}, -1, {}
        for key, entry in self.entries.items():
            ranks[key] = place = places.get(entry.card.name, place)
        self.entries = dict(sorted(self.entries.items(), key=lambda item: ranks[item[0]]))
        if self.chosen not in self.entries:
            self.chosen = next(iter(self.entries))

    def _read(self, typed: Mapping[str, object], original: Card | None) -> DraftCard:
        """A card keeps its source only while it does what that source says."""
        cells = self._cells(typed)
        card, faults = read_row(DeckRow(_as_row(cells)), self.game)
        if original and original.source and _effect(original) == _effect(card):
            card, faults = read_row(
                DeckRow(_as_row(cells) | {"source": original.source}), self.game
            )
        entry = DraftCard(cells, original, card, dict(faults))
        if "text" in entry.faults and (kinds := self._kinds_that_read(cells)):
            entry.faults["text"] += f" It can be read if the kind is {listing(kinds, 'or')}."
        return entry

    def _cells(self, typed: Mapping[str, object]) -> dict[str, str]:
        """A draft may be older than one of the game's columns."""
        own = (field_name(column.name) for column in self.game.columns)
        return {name: str(typed.get(name, "")) for name in (*_OUR_FIELDS, *own)}

    def _kinds_that_read(self, cells: Mapping[str, str]) -> list[str]:
        faults = {
            kind: read_row(DeckRow(_as_row(cells) | {"kind": kind}), self.game)[1]
            for kind in self.kinds
        }
        return [kind for kind in self.kinds if not faults[kind]]
