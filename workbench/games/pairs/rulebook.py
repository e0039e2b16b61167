"""The rules of Pairs in words, and their switches."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from workbench.games.pairs import cards, custom
from workbench.games.pairs.state import CUSTOM_AWARD
from workbench.kit import Choice, Flag, Number, Rule, Switch, WorkbenchError
from workbench.kit.custom import NOT_DEFINED, defined
from workbench.kit.text import Names, number_between, unknown

MOST_COPIES = 4


@dataclass(frozen=True)
class Copies(Switch):
    """A number of copies for every special, or a mapping from some specials to theirs."""

    def parse(self, value: object) -> int | dict[str, int]:
        if not isinstance(value, Mapping):
            return number_between(self.name, value, 0, MOST_COPIES)
        specials = [card for half in cards.HALVES for card in cards.specials(half)]
        names = [name for card in specials for name in (card.name, cards.family(card.name))]
        names += defined(custom.SPECIAL)
        aliases = {alias: card.name for card in specials for alias in card.aliases}
        known = Names("special", {n: n for n in names}, {**aliases, "Traveler": "Traveller"})
        for name in (name for name in value if name not in known):
            raise WorkbenchError(f"{unknown('special', str(name), names)} {NOT_DEFINED}")
        return {
            known[name]: number_between(f"The copies of {known[name]}", count, 0, MOST_COPIES)
            for name, count in value.items()
        }

    def samples(self) -> tuple[Any, ...]:
        return (1, 0, 2, MOST_COPIES, {"Omnihedron": 0})


@dataclass(frozen=True)
class Award(Choice):
    """One of the built-in awards, or the name of a designer's rule."""

    def parse(self, value: object) -> str:
        try:
            return super().parse(value)
        except WorkbenchError as error:
            raise WorkbenchError(f"{error} {NOT_DEFINED}") from None

    def encode(self, value: str) -> int:
        return super().encode(value) if value in super().samples() else CUSTOM_AWARD

    def samples(self) -> tuple[str, ...]:
        return (*super().samples(), *defined(custom.AWARD))


RULES = (
    Rule(
        "P1",
        "There are 64 ranked cards: red Hearts and Diamonds, blue Clouds and Knives. The 16 "
        "ranks, rising, are 0, Ace, 2 to 11, Beast, Jack, Queen and King. The other half of the "
        "deck is black Clubs and Spades, green Acorns and Planets.",
        ruling="the ranks, taken from descriptions of the Heckadeck",
    ),
    Rule(
        "P2",
        "There are 11 specials: the Wheel, two Jokers, two Hunters, two Travellers, the Crone, "
        "the Watcher, Darkness and the Omnihedron. Shuffled, they form the stock.",
        ruling="the suits of Hunters and Travellers, and including the Omnihedron",
    ),
    Rule(
        "P3",
        "Each of 2 to 8 players gets 5 ranked cards face up (their table) and 1 face down (their "
        "hand). The other ranked cards are the draw pile. The discard pile starts empty.",
        ruling="that ranked cards are dealt, and the number of players",
    ),
    Rule(
        "P4",
        "Players are listed in playing order, and the first begins. Ages break ties. Players with "
        "no age are younger than the rest, in an order drawn for each game. Among equal ages the "
        "earlier seat is older.",
        ruling="missing and equal ages",
    ),
    Rule(
        "P5",
        "The turn starts by taking the top card of the draw pile or of the discard pile. Nothing "
        "comes before that.",
        ruling="only the top discard",
    ),
    Rule(
        "P6",
        "To draw from an empty draw pile, shuffle the whole discard pile into a new one. With "
        "nothing to take from either pile, play goes on without the card.",
        "ruling",
    ),
    Rule(
        "P7",
        "Any two of the player's own cards of equal rank make a pair: hand with table, table with "
        "table, or hand with hand. Pairs are made only on one's own turn.",
        ruling="table with table",
    ),
    Rule(
        "P8",
        "A turn cannot end while the player can make a match. They choose the order, and which "
        "two of three.",
        "ruling",
    ),
    Rule(
        "P9",
        "A player whose hand is empty takes another card as in P5, as often as that happens. They "
        "may match or play specials first, but cannot end the turn empty-handed while they may "
        "take a card.",
        ruling="the order, and which pile",
    ),
    Rule(
        "P10",
        "In the act phase of their own turn a player may play any number of specials, between "
        "matches in any order. A special that could do nothing cannot be played, Watcher and "
        "Darkness aside.",
        ruling="the order, and idle specials",
    ),
    Rule(
        "P11",
        "With two cards in hand, discarding either one ends the turn. With fewer, done ends it. "
        "So a hand holds at most one card, or two for the turn player after taking one.",
    ),
    Rule(
        "P12",
        "The game ends when, after a whole move, any table has no ranked card, whoever caused it. "
        "With a later ending, it stands even if that table is refilled, and comes before P14.",
        ruling="the moment",
    ),
    Rule(
        "P13",
        "Most pairs wins; then most pure pairs, made without Wheel or Joker; then the oldest. A "
        "stolen pair keeps its purity.",
        ruling="counting pure pairs, and stolen ones",
    ),
    Rule(
        "P14",
        "After 100 rounds, awards included, the game ends as stalled. It is scored by P13 and "
        "always reported apart.",
        "ruling",
    ),
    Rule(
        "P15",
        "After the last seat's turn in each round, the player with the highest hand card gets the "
        "top card of the stock, face up. Empty hands don't compete. A short stock is given in "
        "seat order, as far as it goes.",
        ruling="every round",
    ),
    Rule("P16", "On a tie, under any award that ranks players, nobody gets a special.", "ruling"),
    Rule(
        "P17", "All hand cards are shown to compare them, and players may remember them.", "ruling"
    ),
    Rule(
        "P18",
        "The winner of an award keeps the hand card. With the switch on, they discard it and draw "
        "another.",
        "ruling",
    ),
    Rule(
        "P19",
        "The Wheel pairs with any one of the player's ranked cards, table or hand, and stays in "
        "that pair.",
    ),
    Rule(
        "P20", "A Joker pairs with one of the player's cards of its colour, and stays in that pair."
    ),
    Rule(
        "P21",
        "Every special but the Wheel and the Jokers goes back to the stock once it is resolved, "
        "and the stock is shuffled.",
    ),
    Rule(
        "P22",
        "A Hunter takes a card of one of its two suits from another player's table, and must pair "
        "it at once with one of the player's own, table or hand.",
    ),
    Rule(
        "P23",
        "A Traveller swaps one of the player's table cards with one on another table, in any "
        "suits. A pair that this gives the other player waits for their turn.",
        ruling="any suits",
    ),
    Rule(
        "P24",
        "The Crone takes one pair (the earliest pure one, else the earliest) from the opponent "
        "with the fewest pairs among those who have any; on a tie, from the oldest of them.",
        ruling="which pair, and that the player and pairless opponents are passed over",
    ),
    Rule(
        "P25",
        "The Watcher takes every pair within the discard pile: one from two or three of a rank "
        "(of three, the deepest stays), two from four. The rest keep their order.",
        ruling="which of three stays",
    ),
    Rule(
        "P26",
        "A player holding the Watcher cannot end their turn before playing it, even if it finds "
        "nothing.",
        ruling="the timing, and finding nothing",
    ),
    Rule(
        "P27",
        "Playing Darkness shows the draw pile to that player. They then pair one card from it "
        "with one of their own, or decline. Then the pile is shuffled and Darkness returns to the "
        "stock. An empty pile is not refilled for it.",
        ruling="declining, and shuffling",
    ),
    Rule(
        "P28",
        "The Omnihedron counts all table cards, shuffles them into the draw pile, and deals that "
        "many back, one at a time, starting with the next player. Hands, pairs and discards stay. "
        "The turn goes on.",
    ),
)

SWITCHES = (
    Number(
        "ranks", "P1", 16, 4, 16, (4, 13), help="How many of the lowest ranks are used", ruling=True
    ),
    Choice("colours", "P1", "red_blue", ("black_green",), help="Which half of the deck is used"),
    Copies("specials", "P2", 1, help="Copies of each special"),
    Number("table_size", "P3", 5, 1, 10, (1, 3, 10), help="Cards dealt face up to each player"),
    Choice("discard_pick", "P5", "top", ("any",), help="Which discard may be taken", ruling=True),
    Flag("reshuffle", "P6", True, help="Discards refill an empty draw pile", ruling=True),
    Flag("table_pairs", "P7", True, help="Two table cards may be paired", ruling=True),
    Flag("must_match", "P8", True, help="Matching is compulsory", ruling=True),
    Choice(
        "redraw_from",
        "P9",
        "either",
        ("draw",),
        help="The pile that refills an empty hand",
        ruling=True,
    ),
    Choice(
        "ending",
        "P12",
        "at_once",
        ("end_of_turn", "end_of_round"),
        help="When an empty table ends the game",
        ruling=True,
    ),
    Number(
        "round_limit",
        "P14",
        100,
        1,
        10_000,
        (20,),
        help="Rounds until the game stalls",
        ruling=True,
    ),
    Award("award", "P15", "highest", custom.BUILT_IN_AWARDS[1:], help="Who is awarded a special"),
    Number("award_every", "P15", 1, 1, 10_000, (2,), help="Rounds between awards", ruling=True),
    Choice(
        "award_tie", "P16", "nobody", ("all", "oldest"), help="Who is awarded on a tie", ruling=True
    ),
    Choice(
        "award_shows",
        "P17",
        "all",
        ("winner", "none"),
        help="Whose hand cards are shown",
        ruling=True,
    ),
    Flag(
        "award_spends_card", "P18", False, help="The winner replaces their hand card", ruling=True
    ),
    Choice(
        "traveller_suits",
        "P23",
        "any",
        ("own",),
        help="The suits that a Traveller may take",
        ruling=True,
    ),
    Choice(
        "crone_target",
        "P24",
        "fewest_with_pairs",
        ("fewest", "most"),
        help="Whom the Crone robs",
        ruling=True,
    ),
    Choice(
        "watcher",
        "P26",
        "next_turn",
        ("when_useful",),
        help="When the Watcher is compulsory",
        ruling=True,
    ),
)
