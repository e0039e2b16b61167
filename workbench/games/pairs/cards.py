"""The half of the Heckadeck that Pairs uses. A ranked card's face is `4 * rank + suit`."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from workbench.kit import Card, rule

RANKS = ("0", "Ace", *map(str, range(2, 12)), "Beast", "Jack", "Queen", "King")
SUIT_COUNT = 4
RANKED = len(RANKS) * SUIT_COUNT
(
    WHEEL,
    FIRST_JOKER,
    SECOND_JOKER,
    FIRST_HUNTER,
    SECOND_HUNTER,
    FIRST_TRAVELLER,
    SECOND_TRAVELLER,
    CRONE,
    WATCHER,
    DARKNESS,
    OMNIHEDRON,
) = SPECIALS = range(RANKED, RANKED + 11)
FIRST_CUSTOM = SPECIALS.stop  # a designer's specials follow


@dataclass(frozen=True)
class Half:
    """Two colours of two suits each. A Hunter or Traveller has the even suits or the odd ones."""

    colours: tuple[str, str]
    suits: tuple[str, str, str, str]
    crossed: tuple[tuple[str, str], tuple[str, str]]


HALVES = {
    "red_blue": Half(
        ("red", "blue"),
        ("Hearts", "Diamonds", "Clouds", "Knives"),
        (("Clouds", "Hearts"), ("Diamonds", "Knives")),
    ),
    "black_green": Half(
        ("black", "green"),
        ("Clubs", "Spades", "Acorns", "Planets"),
        (("Acorns", "Clubs"), ("Planets", "Spades")),
    ),
}


@rule
def rank_of(face: int) -> int:
    return face >> 2


@rule
def is_ranked(face: int) -> bool:
    return 0 <= face < RANKED


@rule
def is_wild(face: int) -> bool:
    return WHEEL <= face <= SECOND_JOKER


@rule
def is_hunter(face: int) -> bool:
    return FIRST_HUNTER <= face <= SECOND_HUNTER


@rule
def is_traveller(face: int) -> bool:
    return FIRST_TRAVELLER <= face <= SECOND_TRAVELLER


@rule
def wild_fits(wild: int, face: int) -> bool:
    """The Wheel fits any ranked card, and a Joker one of its colour."""
    return wild == WHEEL or (face >> 1 & 1) == wild - FIRST_JOKER


@rule
def in_suits_of(special: int, face: int) -> bool:
    """Whether `face` has one of the two suits of this Hunter or Traveller."""
    return (face & 1) == ((special - FIRST_HUNTER) & 1)


def _ranked(half: Half, rank: int, suit: int, count: int) -> Card:
    word, suit_name = RANKS[rank], half.suits[suit]
    letter = word if word.isdigit() else word[0]
    suit_words = (suit_name, "Swords") if suit_name == "Knives" else (suit_name,)
    return Card(
        f"{word} of {suit_name}",
        "ranked",
        count,
        short=letter + suit_name[0],
        aliases=tuple(f"{name} of {other}" for name in (word, letter) for other in suit_words),
        rank=letter,
        suits=(suit_name.lower(),),
        colour=half.colours[suit // 2],
    )


def _suited(name: str, suits: tuple[str, str], text: str, *spellings: str) -> Card:
    endings = [f"{a}/{b}" for a, b in (suits, suits[::-1])]
    endings += [ending.replace("Knives", "Swords") for ending in endings]
    return Card(
        f"{name} ({endings[0]})",
        "special",
        text=text,
        aliases=tuple(f"{word} ({ending})" for word in (name, *spellings) for ending in endings),
        suits=tuple(suit.lower() for suit in suits),
    )


@cache
def specials(colours: str) -> tuple[Card, ...]:
    """One copy of each special, in the order of their faces."""
    half = HALVES[colours]
    hunt = "Take a card of these suits from another table, and pair it at once."
    travel = "Swap one of your table cards with one on another table."
    return (
        Card("Wheel", "special", text="Pairs with any one of your cards."),
        *(
            Card(
                f"{c.title()} Joker", "special", text=f"Pairs with one of your {c} cards.", colour=c
            )
            for c in half.colours
        ),
        *(_suited("Hunter", suits, hunt) for suits in half.crossed),
        *(_suited("Traveller", suits, travel, "Traveler") for suits in half.crossed),
        Card("Crone", "special", text="Take a pair from the opponent who has the fewest."),
        Card("Watcher", "special", text="Take every pair in the discard pile. Must be played."),
        Card("Darkness", "special", text="Search the draw pile for a card to pair with yours."),
        Card("Omnihedron", "special", text="Shuffle all tables into the draw pile, and redeal."),
    )


@cache
def ranked_cards(colours: str, ranks: int) -> tuple[Card, ...]:
    """All 64 ranked faces, with no copies of those above the lowest `ranks` ranks."""
    return tuple(
        _ranked(HALVES[colours], rank, suit, int(rank < ranks))
        for rank in range(len(RANKS))
        for suit in range(SUIT_COUNT)
    )


def copies_of(special: Card, setting: int | Mapping[str, int]) -> int:
    """How many copies the `specials` switch gives. A mapping leaves the others at 1."""
    if isinstance(setting, int):
        return setting
    return setting.get(special.name, setting.get(family(special.name), 1))


def family(name: str) -> str:
    """`Hunter` for either Hunter, and `Joker` for either Joker."""
    return "Joker" if name.endswith(" Joker") else name.partition(" (")[0]
