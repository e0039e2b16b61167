"""Every phrase of the card-text language, and the ways in which people write it."""

from typing import NamedTuple

from workbench.games.hoarders import card_tables as b
from workbench.games.hoarders.text.scanner import Phrase
from workbench.kit import NONE

_ONE_COLOUR = "[token] of (any 1|1|a single|any|a|the same) colour [of your choice]"
A_PLAYER = "((a|another|any other|target|that|the same) (player|opponent) [of your choice])"
_EACH_OTHER = "((each|all) (other player|opponent))"
_A_HOARDER = f"((a|1|another|any|target) hoarder [card]|{A_PLAYER} hoarder) [of your choice]"
_AT_RANDOM = "N (random card|[card] at random)"
_YOURS = "you (have|control|own) [in play]"


class Verb(NamedTuple):
    """What an effect does. Without `whom`, it acts on the subject of its sentence."""

    op: int
    whom: int | None = None
    colour: int = NONE
    custom: str = ""  # the name of a designer's effect


EFFECT = "effect"  # the kind of custom rule whose `details` are a phrase


SUBJECTS = (
    Phrase("You", "you", b.YOU),
    Phrase("A player", A_PLAYER, b.TARGET),
    Phrase("Each other player", _EACH_OTHER, b.OTHERS),
    Phrase("Each player", "((each|all) player|everyone|everybody)", b.EVERYBODY),
)

# What any subject can do.
PREDICATES = (
    Phrase("gains N COLOUR", "(gain|gains|get|gets) TOKENS", Verb(b.GAIN)),
    Phrase("loses N COLOUR", "(lose|loses) TOKENS", Verb(b.LOSE)),
    Phrase("loses N of one colour", f"(lose|loses) N {_ONE_COLOUR}", Verb(b.LOSE, None, b.CHOSEN)),
    Phrase("draws N", "(draw|draws) N [card] [from the (draw pile|deck)]", Verb(b.DRAW)),
    Phrase("discards N at random", f"(discard|discards) {_AT_RANDOM}", Verb(b.DISCARD)),
)

# What only the card's player can do.
COMMANDS = (
    Phrase("Gain N of one colour", f"(gain|get) N {_ONE_COLOUR}", Verb(b.GAIN, b.YOU, b.CHOSEN)),
    Phrase("Steal N COLOUR", f"steal TOKENS [from {A_PLAYER}]", Verb(b.STEAL, b.TARGET)),
    Phrase(
        "Steal N of one colour",
        f"steal N {_ONE_COLOUR} [from {A_PLAYER}]",
        Verb(b.STEAL, b.TARGET, b.CHOSEN),
    ),
    Phrase("Steal N COLOUR", f"take TOKENS from {A_PLAYER}", Verb(b.STEAL, b.TARGET)),
    Phrase(
        "Steal N of one colour",
        f"take N {_ONE_COLOUR} from {A_PLAYER}",
        Verb(b.STEAL, b.TARGET, b.CHOSEN),
    ),
    Phrase(
        "Steal N COLOUR from each other player",
        f"(steal|take) TOKENS from {_EACH_OTHER}",
        Verb(b.STEAL, b.OTHERS),
    ),
    Phrase(
        "Steal N of one colour from each other player",
        f"(steal|take) N {_ONE_COLOUR} from {_EACH_OTHER}",
        Verb(b.STEAL, b.OTHERS, b.CHOSEN),
    ),
    Phrase(
        "Convert up to N of one colour to another",
        f"convert up to N {_ONE_COLOUR} (to|into) another [colour]",
        Verb(b.CONVERT, b.YOU, b.CHOSEN),
    ),
    Phrase(
        "Exchange N of one colour for N of another player's",
        f"(exchange|trade) N {_ONE_COLOUR} [{_YOURS}] (for|with) M [token] "
        f"(of any (colour|colours) (from {A_PLAYER}|{A_PLAYER} (has|controls))"
        f"|(of|from) {A_PLAYER} [token])",
        Verb(b.EXCHANGE, b.TARGET, b.CHOSEN),
    ),
    Phrase(
        "Take N at random from a player's hand",
        f"(take|steal) N ([card] at random|[random] card) from {A_PLAYER} [hand] [at random]",
        Verb(b.TAKE_FROM_HAND, b.TARGET),
    ),
    Phrase(
        "Take N at random from each other player's hand",
        f"(take|steal) N ([card] at random|[random] card) from {_EACH_OTHER} [hand] [at random]",
        Verb(b.TAKE_FROM_HAND, b.OTHERS),
    ),
    Phrase(
        "Take a card from the discard pile",
        "(take|return) (a|1|any) card [of your choice] from the discard pile [(to|into) your hand]",
        Verb(b.TAKE_DISCARDED, b.YOU),
    ),
    Phrase(
        "Take the top card of the discard pile",
        "take the top (card (of|from) the discard pile|discard)",
        Verb(b.TAKE_TOP_DISCARD, b.YOU),
    ),
    Phrase(
        "Remove a hoarder",
        "(remove|destroy) (a|1|another|any|target) hoarder [card] [of your choice] "
        "[(from|in) play]",
        Verb(b.REMOVE_HOARDER, b.TARGET),
    ),
    Phrase(
        "Take over a hoarder",
        f"(take over|(take|gain) control of|steal) {_A_HOARDER} [from {A_PLAYER}]",
        Verb(b.TAKE_OVER, b.TARGET),
    ),
    Phrase(
        "Remove a restriction",
        "(remove|destroy) (a|1|any|target) restriction [card] [of your choice] [(from|in) play]",
        Verb(b.REMOVE_RESTRICTION, b.TARGET),
    ),
    Phrase(
        "Look at a player's goal", f"look at {A_PLAYER} goal [card]", Verb(b.SEE_GOAL, b.TARGET)
    ),
    Phrase(
        "Look at each other player's goal",
        f"look at {_EACH_OTHER} goal [card]",
        Verb(b.SEE_GOAL, b.OTHERS),
    ),
    Phrase("Look at a player's hand", f"look at {A_PLAYER} hand", Verb(b.SEE_HAND, b.TARGET)),
    Phrase(
        "Look at each other player's hand",
        f"look at {_EACH_OTHER} hand",
        Verb(b.SEE_HAND, b.OTHERS),
    ),
    Phrase(
        "Swap goals with a player",
        f"(swap|exchange|trade) [your] goal [card] with {A_PLAYER}",
        Verb(b.SWAP_GOALS, b.TARGET),
    ),
)

MULTIPLIERS = (
    Phrase(
        "for each hoarder you have",
        f"(for each|per) (hoarder {_YOURS}|of your hoarder)",
        b.OWN_HOARDERS,
    ),
    Phrase("for each hoarder in play", "(for each|per) hoarder in play", b.ALL_HOARDERS),
    Phrase("for each card in your hand", "(for each|per) card in [your] hand", b.CARDS_IN_HAND),
    Phrase("for each other player", "(for each|per) (other player|opponent)", b.OTHER_PLAYERS),
)

# What follows the number in a Goal or an If.
TOKEN_COUNTS = (
    *(Phrase("COLOUR", f"{name} [token]", colour) for colour, name in enumerate(b.COLOUR_NAMES)),
    Phrase("of one colour", "[token] of (any 1|1|a single|the same) colour", b.LARGEST_PILE),
    Phrase("tokens in all", "(token [in (all|total)]|in (all|total))", b.ALL_TOKENS),
)
COUNTS = (
    *TOKEN_COUNTS,
    Phrase("hoarders", "hoarder [in play]", b.OWN_HOARDERS),
    Phrase("cards in hand", "card in [your] hand", b.CARDS_IN_HAND),
)
EACH_COLOUR = Phrase("of each colour", "[token] of each colour", None)
AT_LEAST = (Phrase("at least N", "at least N", None), Phrase("N or more", "N or more", None))
HAVE = Phrase("Have", "(have|collect|hold|own)", None)
NUMBER = Phrase("N", "N", None)

# The meaning is the cues of an automatic ability, besides any colours that it names.
TIMINGS: tuple[Phrase[int | None], ...] = (
    Phrase("Anytime,", "(anytime|[at] any time)", None),
    Phrase(
        "At the start of your turn,",
        "at the (start|beginning) of (your|each of your) (turn|turns)",
        1 << b.TURN_START,
    ),
    Phrase("Whenever you gain COLOUR,", "(whenever|when|each time) you gain COLOURS", 0),
    Phrase("Whenever you gain tokens,", "(whenever|when|each time) you gain token", b.ALL_COLOURS),
)

PAY, DISCARD, DISCARD_HELD, REMOVE_ITSELF = range(4)
COSTS = (
    Phrase("Pay N COLOUR:", "(pay|spend) TOKENS", PAY),
    Phrase("Discard N cards:", "discard N [card] [from [your] hand]", DISCARD),
    Phrase(
        "Discard N cards from hand or holding:",
        "discard N [card] from [your] hand or [your] holding [area]",
        DISCARD_HELD,
    ),
    Phrase(
        "Remove this card:", "(remove|sacrifice) this (card|hoarder) [from play]", REMOVE_ITSELF
    ),
)

CANNOT = Phrase("Cannot", "[you|this player|the player] (cannot|can not|may not)", None)
KINDS_PLAYED = tuple(
    Phrase(f"Cannot play {name}s", f"[play] [any|a] {name} [card]", b.NO_PLAYING << kind)
    for kind, name in enumerate(b.KIND_NAMES)
)
# The meaning is what is forbidden, besides any colours that the phrase names.
BANS = (
    Phrase("Cannot gain COLOUR", "(gain|receive) [any] [more] COLOURS", 0),
    Phrase("Cannot gain tokens", "(gain|receive) [any] [more] token", b.ALL_COLOURS),
    Phrase("Cannot draw cards", "draw [any] [card]", b.NO_DRAWING | b.NO_EXTRA_DRAWING),
    Phrase("Cannot draw extra cards", "draw [any] extra card", b.NO_EXTRA_DRAWING),
    Phrase("Cannot hoard", "hoard", b.NO_HOARDING),
    Phrase("Cannot use hoarders", "use [any] hoarder", b.NO_HOARDING | b.NO_ANYTIME),
    Phrase("Cannot play cards", "play [any] card", sum(p.meaning for p in KINDS_PLAYED)),
    *(Phrase(p.shown, p.pattern.replace("[play]", "play"), p.meaning) for p in KINDS_PLAYED),
)

# What is offered in place of text that cannot be read.
GOALS_SHOWN = (*(f"Have N {count.shown}" for count in TOKEN_COUNTS[2:]), "Have N of each colour")
CONDITIONS_SHOWN = tuple(f"If you have at least N {count.shown}," for count in COUNTS[2:])
EFFECTS_SHOWN = (
    "Gain N COLOUR",
    "Gain N of each colour",
    "Lose N COLOUR",
    "Draw N",
    "Discard N at random",
    *(phrase.shown for phrase in COMMANDS),
    *(f"{subject.shown} {verb.shown}" for subject in SUBJECTS[1:] for verb in PREDICATES),
)
ABILITIES_SHOWN = (
    *EFFECTS_SHOWN,
    *CONDITIONS_SHOWN,
    *(phrase.shown for phrase in TIMINGS),
    *(phrase.shown for phrase in COSTS),
    *(f"Gain N COLOUR {phrase.shown}" for phrase in MULTIPLIERS),
)
