"""The rows of a deck as they were typed, before any game has read them."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

from workbench.engine.model.game import Game
from workbench.errors import InvalidInput, Problem
from workbench.formats.files.text import refusal

MOST_CARDS = 500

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

    def problem(self, message: str, column: str = "") -> Problem:
        if self.lines is not None:
            return Problem(message, self.lines.get(column) or self.lines[""])
        path = () if self.number else (self.index, column) if column else (self.index,)
        return RowProblem(message, self.number, path=path)

    @property
    def place(self) -> str:
        return f"line {self.lines['']}" if self.lines else f"row {self.number or self.index + 1}"


class RawDeck(Protocol):
    """A deck before its game is known. What a heading means depends on the game."""

    def header_problems(self, game: Game[Any]) -> list[Problem]:
        """Why no row can be read for `game`."""

    def rows(self, game: Game[Any]) -> list[DeckRow]:
        """The cards, with the cells of the columns that `game` knows."""


def tidy(value: object) -> str:
    """A cell's text, without curly quotes, odd spaces and line breaks."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = "" if value is None else str(value)
    return unicodedata.normalize("NFC", " ".join(text.translate(_PLAIN).split()))


def too_many_cards() -> InvalidInput:
    return refusal(f"The deck is over the limit of {MOST_CARDS} cards.")
