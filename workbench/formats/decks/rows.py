"""The rows of a deck as they were typed, before any game has read them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from workbench.engine.model.cards import DECK_COLUMNS
from workbench.errors import InvalidInput, Problem
from workbench.formats.files.text import refusal
from workbench.formats.files.yaml_reader import Document, Null
from workbench.names import nearest, whole_number
from workbench.text import fold, quote

MOST_CARDS = 500

_HEADINGS = {
    "name": ("card", "card name", "title"),
    "kind": ("type", "card type", "card kind"),
    "count": ("copies", "quantity", "qty", "amount", "number of copies"),
    "text": ("card text", "effect", "effects", "rules text", "ability", "abilities"),
    "source": (),
}
_COLUMN_OF = {word: column for column, words in _HEADINGS.items() for word in (column, *words)}
_PLAIN = str.maketrans("‘’‚“”„", "'''\"\"\"", "\u00ad\u200b\u2060\ufeff")


class RowProblem(Problem):
    """A problem in the spreadsheet row `line`, or else in the list entry `path[0]`."""

    def __str__(self) -> str:
        return f"row {self.line or int(self.path[0]) + 1}: {self.message}"


@dataclass(frozen=True)
class Unreadable:
    """A cell that has no value, and why."""

    cause: str


@dataclass
class DeckRow:
    """One card. It lies in the spreadsheet row `number`, on the YAML `lines`, or at a list `index`.

    `spill` is the next cell, where it may be the rest of a text that a comma has cut.
    """

    cells: dict[str, Any] = field(default_factory=dict)
    number: int | None = None
    index: int = 0
    lines: Mapping[str, int | None] | None = None
    faults: list[str] = field(default_factory=list)
    spill: str = ""
    extras: dict[str, Any] = field(default_factory=dict)  # the other cells, by plain heading

    def problem(self, message: str, column: str = "") -> Problem:
        if self.lines is not None:
            return Problem(message, self.lines.get(column) or self.lines[""])
        path = () if self.number else (self.index, column) if column else (self.index,)
        return RowProblem(message, self.number, path=path)

    @property
    def place(self) -> str:
        return f"line {self.lines['']}" if self.lines else f"row {self.number or self.index + 1}"


def tidy(value: object) -> str:
    """A cell's text, without what editors slip in: curly quotes, odd spaces and line breaks."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = "" if value is None else str(value)
    return unicodedata.normalize("NFC", " ".join(text.translate(_PLAIN).split()))


def too_many_cards() -> InvalidInput:
    return refusal(f"The deck is over the limit of {MOST_CARDS} cards.")


def column_of(heading: object) -> str | None:
    return _COLUMN_OF.get(plain_heading(heading))


def plain_heading(heading: object) -> str:
    return fold(re.sub(r"\(.*\)|[_:*#]", " ", str(heading)[:100]))


def find_columns(headings: Sequence[object]) -> tuple[dict[str, int], list[str]]:
    """Where each column is, and what is wrong. A column's own name outranks its synonyms."""
    places: dict[str, int] = {}
    faults = []
    meant = [column_of(heading) for heading in headings]
    for column in DECK_COLUMNS:
        found = [place for place, meaning in enumerate(meant) if meaning == column]
        found = [place for place in found if plain_heading(headings[place]) == column] or found
        if found:
            places[column] = found[0]
        if len(found) > 1:
            first, second = (quote(headings[place]) for place in found[:2])
            faults.append(f"Both {first} and {second} give the {column}. Rename one.")
    return places, faults


def doubtful_count(extras: Iterable[tuple[object, object]]) -> list[str]:
    """With no count, each card has one copy. That is safe only if nothing else looks like one."""
    return [
        f'There is no "count". If {quote(heading)} gives the copies, rename it; else add a count.'
        for heading, value in extras
        if whole_number(value) is not None or nearest(str(heading), ["count"], cutoff=0.75)
    ][:1]


def rows_of_list(entries: Sequence[object]) -> list[DeckRow]:
    if len(entries) > MOST_CARDS:
        raise too_many_cards()
    return [_filled(DeckRow(index=index), entry) for index, entry in enumerate(entries)]


def rows_of_document(document: Document) -> list[DeckRow]:
    """The rows of a YAML list, which may lie under `cards`, or under a scenario's `deck`."""
    entries, path = document.data, ()
    if isinstance(entries, Mapping):
        key = next((key for key in entries if fold(key) in ("cards", "deck")), None)
        entries, path = entries.get(key), (key,)  # type: ignore[assignment]
    if path and isinstance(entries, str) and entries:
        raise refusal(f"Its cards are in {quote(entries)}. Give that file.", document.line_of(path))
    if not isinstance(entries, list):
        raise refusal('A deck in YAML is a list of cards, each starting like "- name: NAME".')
    rows = rows_of_list(entries)
    for row, entry in zip(rows, entries, strict=True):
        keys = list(entry) if isinstance(entry, Mapping) else []
        row.lines = {"": document.line_of((*path, row.index))} | {
            column: document.line_of((*path, row.index, keys[place]))
            for column, place in find_columns(keys)[0].items()
        }
    return rows


def _filled(row: DeckRow, entry: object) -> DeckRow:
    if not isinstance(entry, Mapping):
        row.faults.append(f"A card is a mapping with a name, kind and text, not {quote(entry)}.")
        return row
    keys = list(entry)
    places, row.faults = find_columns(keys)
    row.cells = {column: entry[keys[place]] for column, place in places.items()}
    if isinstance(row.cells.get("source"), Null):
        del row.cells["source"]
    extras = [(key, entry[key]) for key in keys if not column_of(key)]
    row.extras = {plain_heading(key): value for key, value in extras}
    if "count" not in places:
        row.faults += doubtful_count(extras)
    # Within braces, YAML ends a text at its first comma and takes the rest for another key.
    after_text = keys[places.get("text", len(keys)) + 1 :][:1]
    if any(" " in str(key) and not column_of(key) for key in after_text):
        value = entry[after_text[0]]
        row.spill = f" {after_text[0]}" + (f": {value}" if isinstance(value, str) and value else "")
    return row
