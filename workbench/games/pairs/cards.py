"""The cards of the Heckadeck that Pairs uses: one half of it, or both.

Faces run through the ranked cards, rank by rank, then the specials, then a designer's specials.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import auto
from functools import cache

from workbench.kit import Card, Enum

RANKS = ("0", "Ace", *map(str, range(2, 12)), "Beast", "Jack", "Queen", "King")
COLOURS = ("red", "blue", "black", "green")  # each has two of the suits, in their order
SUITS = ("Hearts", "Diamonds", "Clouds", "Knives", "Clubs", "Spades", "Acorns", "Planets")

WHOLE_DECK = "all"
COLOURS_IN = {"red_blue": COLOURS[:2], "black_green": COLOURS[2:], WHOLE_DECK: COLOURS}

_CROSSED_SUITS = (  # of the Hunters and Travellers
    ("Clouds", "Hearts"),
    ("Diamonds", "Knives"),
    ("Acorns", "Clubs"),
    ("Planets", "Spades"),
)
_SAME_INITIAL = ("Clouds", "Clubs", "Spades", "Swords")  # the whole deck needs three letters


class Role(Enum):
    """How the rules treat a special."""

    WHEEL = auto()
    JOKER = auto()
    HUNTER = auto()
    TRAVELLER = auto()
    CRONE = auto()
    WATCHER = auto()
    DARKNESS = auto()
    OMNIHEDRON = auto()
    CUSTOM = auto()  # any `@special`


@dataclass(frozen=True)
class Definition:
    """A special as it is printed, with what the rules need to know of it."""

    card: Card
    role: Role
    suits: tuple[str, ...] = ()  # of the cards that it can be played with


def colour_of(suit: str) -> str:
    return COLOURS[SUITS.index(suit) // 2]


def suits_in(colours: str) -> tuple[str, ...]:
    """The suits that a value of the switch `colours` puts in the deck."""
    return tuple(suit for suit in SUITS if colour_of(suit) in COLOURS_IN[colours])


@cache
def ranked_cards(colours: str, ranks: int) -> tuple[Card, ...]:
    """Every ranked face, with no copies of those above the lowest `ranks` ranks."""
    return tuple(
        _ranked(rank, suit, int(rank < ranks), colours == WHOLE_DECK)
        for rank in range(len(RANKS))
        for suit in suits_in(colours)
    )


def _ranked(rank: int, suit: str, count: int, in_whole_deck: bool) -> Card:
    word = RANKS[rank]
    letter = word if word.isdigit() else word[0]
    spellings = (suit, "Swords") if suit == "Knives" else (suit,)
    needs_three_letters = in_whole_deck and suit in _SAME_INITIAL
    return Card(
        f"{word} of {suit}",
        "ranked",
        count,
        short=letter + suit[: 3 if needs_three_letters else 1],
        aliases=(
            *(f"{name} of {each}" for name in (word, letter) for each in spellings),
            *(letter + each[:3] for each in spellings if each in _SAME_INITIAL),
        ),
        rank=letter,
        suits=(suit.lower(),),
        colour=colour_of(suit),
    )


@cache
def specials(colours: str) -> tuple[Definition, ...]:
    """One copy of each special (P2, P30)."""
    crossed = [suits for suits in _CROSSED_SUITS if suits[0] in suits_in(colours)]
    hunt = "Take a card of these suits from another table, and pair it at once."
    travel = "Swap one of your table cards with one on another table."
    return (
        _plain(Role.WHEEL, "Pairs with any one of your cards.", SUITS),
        *map(_joker, COLOURS_IN[colours]),
        *(_suited(Role.HUNTER, suits, hunt) for suits in crossed),
        *(_suited(Role.TRAVELLER, suits, travel, "Traveler") for suits in crossed),
        _plain(Role.CRONE, "Take a pair from the opponent who has the fewest."),
        _plain(Role.WATCHER, "Take every pair in the discard pile. Must be played."),
        _plain(Role.DARKNESS, "Search the draw pile for a card to pair with yours."),
        _plain(Role.OMNIHEDRON, "Shuffle all tables into the draw pile, and redeal."),
    )


def _plain(role: Role, text: str, suits: tuple[str, ...] = ()) -> Definition:
    return Definition(Card(role.name.title(), "special", text=text), role, suits)


def _joker(colour: str) -> Definition:
    text = f"Pairs with one of your {colour} cards."
    card = Card(f"{colour.title()} Joker", "special", text=text, colour=colour)
    return Definition(card, Role.JOKER, tuple(suit for suit in SUITS if colour_of(suit) == colour))


def _suited(role: Role, suits: tuple[str, str], text: str, *spellings: str) -> Definition:
    name = role.name.title()
    endings = [f"{a}/{b}" for a, b in (suits, suits[::-1])]
    endings += [ending.replace("Knives", "Swords") for ending in endings]
    card = Card(
        f"{name} ({endings[0]})",
        "special",
        text=text,
        aliases=tuple(f"{word} ({ending})" for word in (name, *spellings) for ending in endings),
        suits=tuple(suit.lower() for suit in suits),
    )
    return Definition(card, role, suits)


def copies_of(special: Card, setting: int | Mapping[str, int]) -> int:
    """How many copies the `specials` switch gives. A mapping leaves the others at 1."""
    if isinstance(setting, int):
        return setting
    return setting.get(special.name, setting.get(family(special.name), 1))


def family(name: str) -> str:
    """`Hunter` for any Hunter, and `Joker` for any Joker."""
    return "Joker" if name.endswith(" Joker") else name.partition(" (")[0]


def all_names() -> Iterator[str]:
    """Every way to name one of these cards, or a family of them."""
    for colours in COLOURS_IN:
        for card in (*ranked_cards(colours, len(RANKS)), *(s.card for s in specials(colours))):
            for name in (card.name, card.short, *card.aliases):
                yield from (name, family(name))
