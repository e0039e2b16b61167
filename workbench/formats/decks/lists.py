"""Decks as lists of mappings, in Python or in YAML."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from workbench.engine.model.game import Game
from workbench.formats.decks.columns import ColumnMap, Headings
from workbench.formats.decks.rows import MOST_CARDS, DeckRow, DeckRows, too_many_cards
from workbench.formats.files.text import refusal
from workbench.formats.files.yaml_reader import Document, Null, Path
from workbench.text import fold, quote

_NEVER_NULL = ("name", "kind", "count")  # a card may be called Null


@dataclass(frozen=True)
class CardList:
    """One mapping for each card. If it comes from a YAML `document`, it lies there at `path`."""

    entries: Sequence[object]
    document: Document | None = field(default=None, repr=False)
    path: Path = ()

    def rows(self, game: Game[Any], unread: Collection[str] = ()) -> DeckRows:
        if len(self.entries) > MOST_CARDS:
            raise too_many_cards()
        headings = Headings(game)
        keys = [tuple(map(str, e)) if isinstance(e, Mapping) else () for e in self.entries]
        maps = {each: headings.locate(each, unread) for each in dict.fromkeys(keys)}
        rows = [self._row(n, maps[each], headings, game.reads_text) for n, each in enumerate(keys)]
        return DeckRows(rows, _joined(maps.values()))

    def _row(self, index: int, columns: ColumnMap, headings: Headings, reads_text: bool) -> DeckRow:
        row, entry = DeckRow(index=index, faults=list(columns.faults)), self.entries[index]
        keys, places = list(entry) if isinstance(entry, Mapping) else [], columns.known
        if self.document:
            path, line_of = (*self.path, index), self.document.line_of
            row.lines = {"": line_of(path)} | {
                c: line_of((*path, keys[p])) for c, p in places.items()
            }
        if not isinstance(entry, Mapping):
            row.faults.append(
                f"A card is a mapping with a name, kind and text, not {quote(entry)}."
            )
            return row
        for column, place in places.items():
            value = entry[keys[place]]
            row.cells[column] = (
                "" if isinstance(value, Null) and column not in _NEVER_NULL else value
            )
        others = {key: entry[keys[place]] for key, place in columns.others.items()}
        row.extras = {key: value for key, value in others.items() if not isinstance(value, Null)}
        row.faults += headings.doubts(entry.items(), places)
        # Within braces, YAML ends a text at its first comma and takes the rest for another key.
        for key in keys[places.get("text", len(keys)) + 1 :][:1]:
            value = entry[key]
            is_cut = " " in str(key) if reads_text else isinstance(value, Null) and not value
            if is_cut and not headings.column_of(key):
                row.spill = f" {key}" + (f": {value}" if isinstance(value, str) and value else "")
        return row


def _joined(maps: Iterable[ColumnMap]) -> ColumnMap:
    """The columns of all entries, as if they were those of one sheet."""
    known: dict[str, str] = {}
    others: dict[str, str] = {}
    guessed: set[str] = set()
    for each in maps:
        known |= {column: each.heading(column) for column in each.known}
        others |= {key: each.heading(key) for key in each.others}
        guessed |= each.guessed
    return ColumnMap(
        [*known.values(), *others.values()],
        {column: place for place, column in enumerate(known)},
        {key: place for place, key in enumerate(others, len(known))},
        frozenset(guessed),
    )


def read_document(document: Document) -> CardList:
    """A YAML list, which may lie under `cards`, or under a scenario's `deck`."""
    entries = document.data
    path: Path = ()
    if isinstance(entries, Mapping):
        key = next((key for key in entries if fold(key) in ("cards", "deck")), "")
        entries, path = entries[key] if key else None, (key,)
    if path and isinstance(entries, str) and entries:
        raise refusal(f"Its cards are in {quote(entries)}. Give that file.", document.line_of(path))
    if not isinstance(entries, list):
        raise refusal('A deck in YAML is a list of cards, each starting like "- name: NAME".')
    return CardList(entries, document, path)
