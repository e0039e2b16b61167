"""The cards in a card editor, which may be half typed."""

import itertools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from workbench.decks import EditableDeck, load_deck
from workbench.decks.checking import kinds_of, read_row
from workbench.decks.rows import MOST_CARDS, Row, tidy, too_many_cards
from workbench.engine.cards import Card, Deck
from workbench.games import find_game
from workbench.spelling import fold, listing

TYPED = ("name", "kind", "count", "text")


@dataclass
class Entry:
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
            key: Entry({column: str(card.row()[column]) for column in TYPED}, card, card, {})
            for key, card in enumerate(deck)
        }
        self._originals = {card.name: card for card in deck}
        self.chosen = 0
        self.removed: list[tuple[int, Entry]] = []
        self._keys = itertools.count(len(self.entries))

    @property
    def entry(self) -> Entry:
        return self.entries[self.chosen]

    @property
    def cards(self) -> tuple[Card, ...]:
        """Each card, as far as it can be read."""
        return tuple(entry.card for entry in self.entries.values())

    def deck(self) -> EditableDeck:
        """The deck as typed. Raises `InvalidInput` while any card has a fault."""
        rows = [{**entry.cells, "source": entry.card.source} for entry in self.entries.values()]
        return load_deck(rows, game=self.game)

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
        """A new card, of the chosen one's kind and text, as a starting point."""
        if len(self.entries) >= MOST_CARDS:
            raise too_many_cards()
        taken = {fold(entry.card.name) for entry in self.entries.values()}
        names = (f"New card {n}" if n > 1 else "New card" for n in itertools.count(1))
        name = next(name for name in names if fold(name) not in taken)
        entry = self._read({**self.entry.cells, "name": name, "count": 1}, None)
        self.chosen = next(self._keys)
        self.entries[self.chosen] = entry

    def remove(self) -> None:
        if len(self.entries) > 1:
            place = list(self.entries).index(self.chosen)
            self.removed.append((self.chosen, self.entries.pop(self.chosen)))
            self.chosen = list(self.entries)[min(place, len(self.entries) - 1)]

    def restore(self) -> None:
        if self.removed:
            self.chosen, entry = self.removed.pop()
            self.entries = dict(sorted({**self.entries, self.chosen: entry}.items()))

    def typed(self) -> list[dict[str, str]]:
        return [entry.cells for entry in self.entries.values()]

    def retype(self, cards: Iterable[Mapping[str, object]]) -> None:
        """Replace every entry with what `typed` once gave."""
        self.entries = {
            next(self._keys): self._read(cells, self._originals.get(str(cells["name"])))
            for cells in cards
        }
        self.chosen, self.removed = max(self.entries), []

    def _read(self, typed: Mapping[str, object], original: Card | None) -> Entry:
        """A card keeps its source only while it does what that source says."""
        cells = {column: str(typed[column]) for column in TYPED}
        same = original and (original.kind, original.text) == (cells["kind"], tidy(cells["text"]))
        source = original.source if original and same else ""
        card, faults = read_row(Row({**cells, "source": source}), self.game)
        entry = Entry(cells, original, card, dict(faults))
        if "text" in entry.faults and (kinds := self._kinds_that_read(cells)):
            entry.faults["text"] += f" It can be read if the kind is {listing(kinds, 'or')}."
        return entry

    def _kinds_that_read(self, cells: Mapping[str, str]) -> list[str]:
        faults = {kind: read_row(Row({**cells, "kind": kind}), self.game)[1] for kind in self.kinds}
        return [kind for kind in self.kinds if not faults[kind]]
