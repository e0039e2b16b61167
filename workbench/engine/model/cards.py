"""Cards as they are printed, and decks of them."""

from collections.abc import Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path

from workbench.names import number_between, numbered
from workbench.text import plural

DECK_COLUMNS = ("name", "kind", "count", "text", "source")
OPTIONAL_COLUMNS = ("cost", "logic", "flavour", "art")
MANUAL = "manual"  # as a card's `logic`: it is not simulated


def ability_column(index: int) -> str:
    """The column of `Card.abilities[index]`. A card's text counts as its first ability."""
    return f"ability {index + 2}"


@dataclass(frozen=True)
class Paragraph:
    """A paragraph on a card's face."""

    text: str
    italic: bool = False


@dataclass(frozen=True)
class Column:
    """A value that each card has, in a deck file's column `name`: a number, or one of `words`.

    Rules read it as `state.faces[face].<name>`, and a word as its index. An empty cell stands for
    `default`, or is refused if that is None. A `printed` value is shown on the card.
    """

    name: str
    low: int = -9999
    high: int = 9999
    default: int | str | None = None
    words: tuple[str, ...] = ()
    printed: bool = True

    def parse(self, value: object) -> int | str:
        """`value` as people write it, in its one saved form."""
        if self.words:
            return self.words[numbered(self.name, self.words)[value]]
        return number_between(f"The {self.name}", value, self.low, self.high)

    def encode(self, value: int | str) -> int:
        return self.words.index(value) if isinstance(value, str) else value


@dataclass(frozen=True)
class Card:
    """One face, of which a deck holds `count` copies.

    The first five fields are a row of a deck file, and `values` holds the game's own columns. A
    game fills in the rest, which say how the card may be named (`short`, `aliases`) and drawn.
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
    lines: tuple[Paragraph, ...] = ()
    _: KW_ONLY
    values: Mapping[str, int | str] = field(default_factory=dict, hash=False)
    logic: str = ""  # what it does, in the game's card language; if empty, `text` says so
    cost: str = ""  # of playing it, as printed
    abilities: tuple[str, ...] = ()  # the sheet's further ability columns, printed after `text`
    flavour: str = ""
    art: str = ""  # a file in the deck's folder
    extras: Mapping[str, str] = field(default_factory=dict, hash=False)  # the other columns
    reads_as: str = ""  # the game's reading of the card, in its card language
    simulated: bool = True  # if not, a person makes its effect by editing

    @property
    def texts(self) -> tuple[str, ...]:
        """The cells of rules text that are filled in, as the designer typed them."""
        return tuple(filter(None, (self.text, *self.abilities)))

    @property
    def paragraphs(self) -> tuple[Paragraph, ...]:
        """What is printed in the card's body."""
        return self.lines or ((Paragraph(self.text),) if self.text else ())

    def row(self) -> dict[str, str | int]:
        """The card's cells. Those of the optional and other columns are left out if empty."""
        optional = {
            **{ability_column(index): text for index, text in enumerate(self.abilities)},
            **{column: getattr(self, column) for column in OPTIONAL_COLUMNS},
        }
        filled = {column: cell for column, cell in optional.items() if cell}
        ours = {column: getattr(self, column) for column in DECK_COLUMNS}
        return {**ours, **self.values, **filled, **self.extras}


@dataclass(frozen=True, eq=False)
class Deck:
    """The cards of a game whose deck a designer may replace. `game` is that game's name.

    `folder` holds the cards' art, and `other_columns` orders the keys of their `extras`. Neither
    counts when decks are compared.
    """

    game: str
    cards: tuple[Card, ...]
    _: KW_ONLY
    folder: Path | None = None
    other_columns: tuple[str, ...] = ()

    @property
    def size_text(self) -> str:
        """As in "60 cards, 31 different"."""
        different = sum(card.count > 0 for card in self.cards)
        return f"{plural(len(self), 'card')}, {different} different"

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

    def columns(self) -> list[str]:
        """Every key of the rows: ours, the game's own, the optional ones, and then all others."""
        further = range(max((len(card.abilities) for card in self.cards), default=0))
        optional = (c for c in OPTIONAL_COLUMNS if any(getattr(card, c) for card in self.cards))
        own = self.cards[0].values if self.cards else ()
        others = (*self.other_columns, *(key for card in self.cards for key in card.extras))
        columns = (*DECK_COLUMNS, *own, *map(ability_column, further), *optional, *others)
        return list(dict.fromkeys(columns))

    def grid(self) -> list[list[str | int]]:
        """The headings of the columns, and below them each card's cells."""
        columns = self.columns()
        return [[*columns], *([row.get(column, "") for column in columns] for row in self.rows())]

    def __repr__(self) -> str:
        return f"<{self.game} deck: {len(self)} cards, {len(self.cards)} different>"
