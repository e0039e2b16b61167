"""Telling a sheet's cards from its remarks, section headings and sums."""

import itertools
import re
from collections.abc import Iterable, Sequence
from typing import Any

from workbench.engine.model.game import Game
from workbench.formats.decks.cards import kind_in
from workbench.formats.decks.cells import SPREADSHEET_ERROR, number_in, tidy
from workbench.formats.decks.columns import kinds_of, needed_columns
from workbench.formats.decks.rows import DeckRow
from workbench.text import fold, quote

_WORDS = ("name", "kind", "text")
_TOTALS = ("total", "totals", "sum", "grand total")
_TOTAL_WORD = re.compile(r"\b(?:(?:sub)?totals?|sum|in all|all cards|deck size|of cards)\b|^[σ∑]$")
_REMARK = re.compile(r"#|//")
_HEADING = re.compile(r"^[^\w\"']|[:=*\-–—]$|\b(?:cards|deck|set|expansion|section)\b", re.I)


class RowSorter:
    """Sorts a sheet's rows from top to bottom. `cautions` name those that it is unsure of."""

    def __init__(self, game: Game[Any]) -> None:
        self._kinds = kinds_of(game)
        self._own = [column.name for column in game.columns]
        self._needed = needed_columns(game)
        self._cards: list[DeckRow] = []
        self.cautions: list[str] = []

    def is_card(self, row: DeckRow, cells: Iterable[str], *, merged: bool = False) -> bool:
        """Whether a row may be meant as a card. It is `merged` if its first cell spans columns."""
        is_card = self._is_card(row, list(filter(None, cells)), merged)
        if is_card:
            self._cards.append(row)
        return is_card

    def _is_card(self, row: DeckRow, filled: Sequence[str], merged: bool) -> bool:
        main = {c: text for c in (*_WORDS, "count", *self._own) if (text := tidy(row.cells.get(c)))}
        words = [main[column] for column in _WORDS if column in main]
        has_values = not main.keys().isdisjoint(self._own)
        has_kind = kind_in(main.get("kind")) in self._kinds
        first = filled[0] if filled else ""
        if _REMARK.match(first) and not SPREADSHEET_ERROR.fullmatch(first):
            # The commas of a remark spread it over the cells, but give it no kind and no count.
            is_numbered = first[1:2].isdigit() or "kind" not in row.cells
            is_filled = has_kind and "text" in main
            has_count = number_in(main.get("count")) is not None
            return has_values or (len(words) > 1 and (is_numbered or is_filled or has_count))
        if fold(first).rstrip(":") in _TOTALS:
            if len(words) <= 1 and has_values and "kind" not in row.cells:
                row.faults.append(
                    'This may be a sum or a card. Remove the row, or add a column "kind".'
                )
                return True
            return len(words) > 1 and (has_kind or "kind" not in row.cells)
        if row.faults or not main:
            return bool(row.faults)
        if has_values and words:
            return True
        if len(filled) == 1 and words:
            return not self._is_section(row, first, merged)
        return not self._is_sum(row, main, has_kind)

    def _is_section(self, row: DeckRow, title: str, merged: bool) -> bool:
        """A row with nothing but a title, unless a name is all that a card needs here."""
        if self._needed == ["name"] and row.cells.keys().isdisjoint(("kind", "count")):
            return merged
        is_plain = merged or title.isupper() or self._names_a_kind(title) or _HEADING.search(title)
        if not (is_plain or _TOTAL_WORD.search(fold(title))):
            self._caution(row, f"{quote(title)} stands alone, and was taken for a heading")
        return True

    def _is_sum(self, row: DeckRow, main: dict[str, str], has_kind: bool) -> bool:
        if has_kind and "name" in main:
            return False
        numbers = {c: n for c, text in main.items() if (n := number_in(text)) is not None}
        labels = [main[c] for c in ("name", "kind", "count", "text") if c in main.keys() - numbers]
        has_text = "text" in main and "text" not in numbers
        if not numbers or (has_text and (has_kind or "name" in main)):
            return False
        adds_up = self._ends_with_sum(numbers.get("count"), least=2 if labels else 1)
        if not labels:
            if "count" in numbers and not adds_up:
                self._caution(row, f"{main['count']} stands alone, and was taken for a sum")
            return "count" in numbers
        if "name" in main and self._needed == ["name"]:
            return False
        return adds_up or any(
            _TOTAL_WORD.search(fold(label)) or self._names_a_kind(label) for label in labels
        )

    def _ends_with_sum(self, total: int | None, least: int) -> bool:
        """Whether the last cards, and at least `least` of them, have `total` copies."""
        counts = (number_in(row.cells.get("count", 1)) or 0 for row in reversed(self._cards))
        return total in list(itertools.accumulate(counts))[least - 1 :]

    def _names_a_kind(self, text: str) -> bool:
        word = re.sub(r"\bcards?\b|\(.*\)|:", "", fold(text)).strip()
        return word in self._kinds or word.removesuffix("s") in self._kinds

    def _caution(self, row: DeckRow, what: str) -> None:
        self.cautions.append(f"{row.place}: {what}. If it is a card, fill in the row.")
