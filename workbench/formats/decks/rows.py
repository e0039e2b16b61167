"""The rows of a deck as they were typed, before any game has read them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

from workbench.engine.model.game import Game
from workbench.errors import InvalidInput, Problem
from workbench.formats.decks.columns import ColumnMap
from workbench.formats.files.text import refusal

MOST_CARDS = 500


class RowProblem(Problem):
    """A problem in the spreadsheet row `line`, or else in the list entry `path[0]`."""

    def __str__(self) -> str:
        return f"row {self.line or int(self.path[0]) + 1}: {self.message}"


@dataclass
class DeckRow:
    """One card. It lies in the spreadsheet row `number`, on the YAML `lines`, or at a list `index`.

    `cells` are those of the known columns, and `extras` the others. `spill` is the cell after the
    text, where it may be the rest of a text that a comma has cut.
    """

    cells: dict[str, Any] = field(default_factory=dict)
    number: int | None = None
    index: int = 0
    lines: Mapping[str, int | None] | None = None
    faults: list[str] = field(default_factory=list)
    spill: str = ""
    extras: dict[str, Any] = field(default_factory=dict)

    def problem(self, message: str, column: str = "") -> Problem:
        if self.lines is not None:
            return Problem(message, self.lines.get(column) or self.lines[""])
        path = () if self.number else (self.index, column) if column else (self.index,)
        return RowProblem(message, self.number, path=path)

    @property
    def place(self) -> str:
        return f"line {self.lines['']}" if self.lines else f"row {self.number or self.index + 1}"


@dataclass
class DeckRows:
    """The rows that are cards. `problems` are those of the header, and `cautions` only warn."""

    rows: list[DeckRow]
    columns: ColumnMap
    problems: list[Problem] = field(default_factory=list)
    cautions: list[str] = field(default_factory=list)
    aside: tuple[str, ...] = ()  # the headings of a table beside the deck


class RawDeck(Protocol):
    """A deck before its game is known. What a heading means depends on the game."""

    def rows(self, game: Game[Any], unread: Collection[str] = ()) -> DeckRows:
        """The cards as `game` sees them. The columns in `unread` are taken for other columns."""


def too_many_cards() -> InvalidInput:
    return refusal(f"The deck is over the limit of {MOST_CARDS} cards.")
