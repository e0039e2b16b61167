"""Everything that can happen in Pairs, in the words that the log uses."""

from workbench.kit import EventKinds

KINDS = EventKinds()
_add = KINDS.add

TURN_BEGAN = _add("turn_began", "P4", "It is {player}'s turn.")
DREW = _add("drew", "P5", "{player} draws {card}.")
TOOK = _add("took_discard", "P5", "{player} takes {card} from the discard pile.")
RESHUFFLED = _add("reshuffled", "P6", "The discard pile is shuffled into a draw pile of {amount}.")
NOTHING_TO_TAKE = _add("nothing_to_take", "P6", "There is no card for {player} to take.")
MATCHED = _add("matched", "P7", "{player} pairs {card} with {second}.")
DREW_AGAIN = _add("drew_again", "P9", "{player}, with an empty hand, draws {card}.")
TOOK_AGAIN = _add("took_again", "P9", "{player}, with an empty hand, takes the discarded {card}.")
DISCARDED = _add("discarded", "P11", "{player} discards {card}, which ends the turn.")
PASSED = _add("turn_ended", "P11", "{player} ends the turn.")

WENT_OUT = _add(
    "went_out",
    "P12",
    "{player}'s table is empty, so the game ends {word}.",
    words=("at once", "with this turn", "with this round"),
    notable=True,
)
PILES_RAN_OUT = _add(
    "piles_ran_out",
    "P32",
    "{word} run out, so the game ends.",
    words=("The draw pile has", "Both piles have"),
    notable=True,
)
# The second word of each is for a game that has stalled.
_WINS, _WINS_A_TIE = ("wins", "is ahead"), ("wins a tie", "is ahead in a tie")
WON_ON_PAIRS = _add("won_on_pairs", "P13", "{player} {word} with {amount:pair}.", words=_WINS)
WON_ON_PURITY = _add(
    "won_on_pure_pairs", "P13", "{player} {word} with {amount:pure pair}.", words=_WINS_A_TIE
)
WON_ON_AGE = _add("won_on_age", "P13", "{player} {word} by being older.", words=_WINS_A_TIE)
STALLED = _add("stalled", "P14", "After {amount:round} the game has stalled.")

AWARDED = _add("awarded", "P15", "{player} is awarded {card}.")
STOCK_EMPTY = _add("stock_empty", "P15", "The stock has no special left to award.")
NOBODY_COMPETES = _add("nobody_competes", "P15", "Nobody competes, so there is no award.")
TIED = _add(
    "award_tied",
    "P16",
    "{amount} players tie for the award, so it goes to {word}.",
    words=("nobody", "each of them", "the oldest"),
)
SHOWED = _add("showed", "P17", "{player} shows {card}.")
SPENT = _add("spent", "P18", "{player} discards {card} for the award.")
REPLACED = _add("replaced", "P18", "{player} draws {card} in its place.")

WHEELED = _add("wheel", "P19", "{player} pairs the {card} with {second}.", notable=True)
JOKED = _add("joker", "P20", "{player} pairs the {card} with {second}.", notable=True)
PLAYED = _add("played_special", "P10", "{player} plays {card}.", notable=True)
RETURNED = _add("returned", "P21", "{card} goes back to the stock.")
STOCK_SHUFFLED = _add("stock_shuffled", "P21", "The stock is shuffled.")
HUNTED = _add("hunted", "P22", "{player} takes {card} from {other}, and pairs it with {second}.")
TRAVELLED = _add("travelled", "P23", "{player} gives {card} to {other}, and takes {second}.")
ROBBED = _add("robbed", "P24", "{player} takes the pair of {card} and {second} from {other}.")
WATCHED = _add("watched", "P25", "{player} pairs {card} and {second} from the discard pile.")
FOUND_NOTHING = _add("found_nothing", "P26", "The discard pile holds no pair for {player}.")
SEARCHED = _add("searched", "P27", "{player} looks through the {amount:card} of the draw pile.")
FOUND = _add("found", "P27", "{player} pairs {card} from the draw pile with {second}.")
DECLINED = _add("declined", "P27", "{player} takes nothing from the draw pile.")
DRAW_SHUFFLED = _add("draw_shuffled", "P27", "The draw pile is shuffled.")
GATHERED = _add("gathered", "P28", "The {amount:table card} are shuffled into the draw pile.")
REDEALT = _add("redealt", "P28", "{player} is dealt {card}.")

# What a designer's own rules do.
_EXACTNESS = ("", "about ")
SCORED = _add("scored", "P15", "{player} scores {word}{amount}.", words=_EXACTNESS)
STOOD_ASIDE = _add("stood_aside", "P15", "{player} does not compete for the award.")
MET_ENDING_RULE = _add(
    "met_ending_rule", "P34", "{player} meets the ending rule, so the game ends.", notable=True
)
SCORED_IN_TIE = _add(
    "scored_in_tie", "P35", "{player} scores {word}{amount} in the tie-break.", words=_EXACTNESS
)
STOOD_ASIDE_IN_TIE = _add("stood_aside_in_tie", "P35", "{player} has no score in the tie-break.")
WON_ON_TIE_BREAK = _add(
    "won_on_tie_break", "P35", "{player} {word} with the highest score.", words=_WINS_A_TIE
)
DREW_TO_TABLE = _add("drew_to_table", "P10", "{player} draws {card} to the table.")
TOOK_TO_TABLE = _add("took_to_table", "P10", "{player} takes {card} to the table.")
THREW_AWAY = _add("threw_away", "P10", "{player} puts {card} on the discard pile.")
LAID_PAIR = _add("laid_pair", "P10", "{player} pairs {card} with {second}.")
STOLE_PAIR = _add("stole_pair", "P10", KINDS[ROBBED].sentence)
