"""The rules of Pairs in words."""

from workbench.kit import Rule

OF_THE_WHOLE_DECK = {"P29", "P30", "P31"}
OPTIONAL = {"P32", "P33", "P34", "P35"}  # each plays no part while its switch is at the default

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
    Rule(
        "P29",
        "The whole deck has the ranked cards of both halves: 128, in eight suits and four colours.",
        "ruling",
    ),
    Rule(
        "P30",
        "The whole deck has 17 specials: the four Jokers, four Hunters and four Travellers of both "
        "halves, and one each of the Wheel, the Crone, the Watcher, Darkness and the Omnihedron.",
        "ruling",
    ),
    Rule(
        "P31",
        "In the whole deck any two cards of equal rank make a pair, from either half. A Joker "
        "keeps its one colour, and a Hunter or Traveller its two suits. The Watcher takes up to "
        "four pairs of a rank; of an odd number, the deepest stays.",
        "ruling",
    ),
    Rule(
        "P32",
        "The game can also end when the piles run out: with the first turn that leaves the draw "
        "pile empty, which is then never refilled; or with the first that leaves both piles "
        "empty. If the ending is at the end of the round, only a round's last turn counts. P12 "
        "comes first, and P13 decides the winner.",
        "ruling",
    ),
    Rule(
        "P33",
        "Going out can be switched off. An empty table then ends nothing, and its player plays on.",
        "ruling",
    ),
    Rule(
        "P34",
        "An ending in Python is asked about each player after every turn, or after every round if "
        "the ending is at the end of the round. The game ends if any of them meets it. P12 and "
        "P32 come first, and P13 decides the winner.",
        "ruling",
    ),
    Rule(
        "P35",
        "A tie-break in Python scores the players who lead with equal pairs and pure pairs. The "
        "highest score wins, and then the oldest.",
        "ruling",
    ),
)
