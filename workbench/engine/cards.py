"""Cards as they are printed, and decks of them."""

from collections.abc import Iterator
from dataclasses import dataclass

DECK_COLUMNS = ("name", "kind", "count", "text", "source")


@dataclass(frozen=True)
class Line:
    """A paragraph on a card's face."""

    text: str
    italic: bool = False


@dataclass(frozen=True)
class Card:
    """One face, of which a deck holds `count` copies.

    The first five fields are a row of a deck file. A game fills in the rest, which say how the
    card may be named (`short`, `aliases`) and how it is drawn.
    """

    name: str
    kind: str
    count: int = 1
    text: str = ""
    source: str = ""
    short: str = ""
    aliases: tuple[str, ...] = ()
    rank: str = ""
    suits: tuple[str, ...] = ()
    colour: str = ""
    permanent: bool = False
    lines: tuple[Line, ...] = ()

    @property
    def paragraphs(self) -> tuple[Line, ...]:
        """What is printed in the card's body."""
        return self.lines or ((Line(self.text),) if self.text else ())

    def row(self) -> dict[str, str | int]:
        return {column: getattr(self, column) for column in DECK_COLUMNS}


@dataclass(frozen=True, eq=False)
class Deck:
    """The cards of a game whose deck a designer may replace. `game` is that game's name."""

    game: str
    cards: tuple[Card, ...]

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)

    def __len__(self) -> int:
        """The number of physical cards."""
        return sum(card.count for card in self.cards)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Deck) and (self.game, self.cards) == (other.game, other.cards)

    def __hash__(self) -> int:
        return hash((self.game, self.cards))

    def rows(self) -> list[dict[str, str | int]]:
        return [card.row() for card in self.cards]

    def __repr__(self) -> str:
        return f"<{self.game} deck: {len(self)} cards, {len(self.cards)} different>"
