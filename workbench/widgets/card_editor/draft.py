"""The cards in a card editor, which may be half typed."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from workbench.engine.model.cards import Card
from workbench.engine.model.registry import find_game
from workbench.errors import WorkbenchError
from workbench.formats.decks import EditableDeck
from workbench.formats.decks.cards import RowReading, read_row
from workbench.formats.decks.columns import kinds_of
from workbench.formats.decks.rows import MOST_CARDS, too_many_cards
from workbench.lab.tuning.card_numbers import without_marks
from workbench.text import fold, listing
from workbench.widgets.card_editor.cells import (
    MAIN_FIELDS,
    as_mapping,
    as_row,
    cells_of,
    fields_of,
    main_cells,
    marked_cells,
    without_others,
)

_CAME_UNREAD = "came unread"  # a key in a saved row
_OPEN_NUMBER = "A number is still open. Press Find a fair cost, or type one."


def _effect(card: Card) -> object:
    return card.kind, card.text, card.cost, card.abilities, card.values


def _without_marks(cells: Mapping[str, str], original: Card | None) -> dict[str, str]:
    earlier, marked = cells_of(original) if original else {}, marked_cells(cells).items()
    return {**cells, **{name: without_marks(text, earlier.get(name, "")) for name, text in marked}}


@dataclass
class DraftCard:
    """What was typed for one card, and what the game makes of it. `faults` go by column.

    `unread` says why the game cannot read what the card does. That is one of its faults, unless it
    `came_unread` with its deck: such a card counts as manual, so a sheet can be mended bit by bit.
    """

    cells: dict[str, str]
    original: Card | None
    card: Card
    faults: dict[str, str]
    unread: str = ""
    came_unread: bool = False


class DeckDraft:
    """Entries go by a key that never changes, so a late message cannot reach the wrong card."""

    def __init__(self, deck: EditableDeck) -> None:
        self.game = find_game(deck.game)
        self.kinds = kinds_of(self.game)
        self.fields = fields_of(self.game, deck)
        self.base = deck  # for its file, its folder and its other columns
        typed = deck.as_typed()
        self.entries = {key: self._entry_for(card) for key, card in enumerate(typed)}
        self._originals = {card.name: card for card in typed}
        self._seen = set(typed)  # every card of the decks that it has followed
        self.chosen = next(iter(self.unread()), 0)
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
        return self._deck_of(self.entries)

    def deck_without_marks(self) -> EditableDeck:
        """Like `deck`, with a number in the place of each of the chosen card's marks."""
        entry = self.entry
        cells = _without_marks(entry.cells, entry.original)
        return self._deck_of({**self.entries, self.chosen: self._read(cells, entry.original)})

    def _deck_of(self, entries: Mapping[int, DraftCard]) -> EditableDeck:
        cards = entries.values()
        rows = [as_mapping(entry.cells) | {"source": entry.card.source} for entry in cards]
        return self.base.with_rows(rows, {e.card.name for e in cards if e.came_unread})

    def rows(self) -> list[dict[str, str]]:
        """All that `retype` needs."""
        return [
            {**entry.cells, "source": entry.card.source}
            | ({_CAME_UNREAD: "yes"} if entry.came_unread else {})
            for entry in self.entries.values()
        ]

    def unread(self) -> list[int]:
        """The keys of the cards in play that the game cannot read."""
        return [key for key, entry in self.entries.items() if entry.unread and entry.card.count]

    def choose_next_unread(self) -> None:
        """The next one down the list, or else the first."""
        keys, unread = list(self.entries), self.unread()
        later = (key for key in keys[keys.index(self.chosen) + 1 :] if key in unread)
        self.chosen = next(itertools.chain(later, unread), self.chosen)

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
        if entry := self.entries.get(key):
            typed = {name: str(cells[name]) for name in self.fields if name in cells}
            self.entries[key] = self._read(entry.cells | typed, entry.original, entry.came_unread)

    def overwrite(self, key: int, cells: Mapping[str, object]) -> None:
        """Like `type`. The card is chosen under a new key, so that the page shows its new cells."""
        self.type(key, cells)
        self.chosen = next(self._keys)
        self.entries = {self.chosen if k == key else k: each for k, each in self.entries.items()}

    def add(self) -> None:
        """A new card, as a copy of the chosen one without its logic and its other columns."""
        if len(self.entries) >= MOST_CARDS:
            raise too_many_cards()
        taken = {fold(entry.card.name) for entry in self.entries.values()}
        names = (f"New card {n}" if n > 1 else "New card" for n in itertools.count(1))
        name = next(name for name in names if fold(name) not in taken)
        cells = without_others(self.entry.cells) | {"name": name, "count": "1"}
        if "logic" in cells:  # it would go on outranking whatever text is typed
            cells["logic"] = ""
        entry = self._read(cells, None)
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
        whole = [row for row in rows if isinstance(row, dict) and row.keys() >= set(MAIN_FIELDS)]
        if not whole or len(whole) < len(rows):
            raise WorkbenchError("That draft is damaged, and cannot be restored.")
        self.entries = {next(self._keys): self._retyped(row) for row in whole}
        changed = [key for key, entry in self.entries.items() if entry.card != entry.original]
        self.chosen, self.removed = max(changed or self.entries), []

    def _retyped(self, row: Mapping[str, object]) -> DraftCard:
        """A card from another deck brings its own source.

        A draft may be older than some of the fields. Those then stay as they are in this deck.
        """
        cells = {name: str(cell) for name, cell in row.items()}
        source, came_unread = cells.pop("source", ""), bool(cells.pop(_CAME_UNREAD, ""))
        original = self._originals.get(cells["name"])
        if original and not cells.keys() >= set(self.fields):
            unchanged = main_cells(original).items()
            cells = cells_of(original) | dict(
                pair for pair in cells.items() if pair not in unchanged
            )
            came_unread |= original.name in self.base.unread
        entry = self._read(cells, original, came_unread)
        if source and not entry.card.source:
            return self._read(cells, replace(entry.card, source=source), came_unread)
        return entry

    def follow(self, old: EditableDeck, new: EditableDeck) -> list[str]:
        """Take over what changed from `old` to `new`, and name the cards where typing prevails.

        A card that was typed here gives way only to a new version that was made from it. So undoing
        the step that gave it to a table does not lose it.
        """
        before, after = ({card.name: card for card in deck.as_typed()} for deck in (old, new))
        self.base = new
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
        self._seen.update(after.values())
        self._arrange_as(list(after))
        return kept

    def _take(self, name: str, key: int | None, card: Card | None) -> None:
        """The card gets a new key, so that the page shows it even in a field that has the focus."""
        self._originals.pop(name, None)
        if card:
            self._originals[name], new_key = card, next(self._keys)
            self.entries[new_key] = self._entry_for(card)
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

    def _entry_for(self, card: Card) -> DraftCard:
        unread = self.base.unread.get(card.name)
        cells = dict.fromkeys(self.fields, "") | cells_of(card)
        return DraftCard(cells, card, card, {}, unread.reason if unread else "", bool(unread))

    def _read(
        self, typed: Mapping[str, str], original: Card | None, came_unread: bool = False
    ) -> DraftCard:
        """A card keeps its source only while it does what that source says."""
        cells = {**dict.fromkeys(self.fields, ""), **typed}
        reading = self._reading(cells)
        card, unread = replace(reading.card, logic=reading.typed_logic), reading.unread
        if original and _effect(original) == _effect(card):
            card = replace(card, source=original.source)
        if unread and marked_cells(cells):
            unread = self._fault_beside_marks(cells) or _OPEN_NUMBER
        elif unread and (kinds := self._kinds_that_read(cells)):
            unread += f" It can be read if the kind is {listing(kinds, 'or')}."
        faults = dict(reading.faults)
        if unread and card.count and not came_unread:
            faults["logic" if card.logic else "text"] = unread
            unread = "" if unread == _OPEN_NUMBER else unread  # it needs no logic
        return DraftCard(cells, original, card, faults, unread, came_unread)

    def _reading(self, cells: Mapping[str, str]) -> RowReading:
        return read_row(as_row(cells), self.game)

    def _fault_beside_marks(self, cells: Mapping[str, str]) -> str:
        try:
            return self._reading(_without_marks(cells, None)).unread
        except WorkbenchError as error:
            return str(error)

    def _kinds_that_read(self, cells: Mapping[str, str]) -> list[str]:
        readings = {kind: self._reading({**cells, "kind": kind}) for kind in self.kinds}
        return [kind for kind, each in readings.items() if not (each.faults or each.unread)]
