"""The phrases of the card-text language. Those of effects come from their declarations."""

from enum import auto

from workbench.games.hoarders.effects.declaring import EffectKind, Wording
from workbench.games.hoarders.effects.kinds import EFFECT_KINDS
from workbench.games.hoarders.model.enums import (
    ALL_COLOURS,
    CHOSEN_COLOUR,
    COLOUR_NAMES,
    KIND_NAMES,
    Ban,
    Count,
    Cue,
    Subject,
)
from workbench.games.hoarders.text.scanner import Phrase
from workbench.games.hoarders.text.script import EffectText
from workbench.kit import NONE, Enum


def _effect_phrase(kind: type[EffectKind], wording: Wording) -> Phrase[EffectText]:
    colour = CHOSEN_COLOUR if "ONE_COLOUR" in wording.pattern else NONE
    return Phrase(wording.shown, wording.pattern, EffectText(kind, wording.subject, colour))


EFFECTS = tuple(_effect_phrase(kind, each) for kind in EFFECT_KINDS for each in kind.phrases)
# Those that may follow any subject. The rest are for the card's player alone.
PREDICATES = tuple(phrase for phrase in EFFECTS if phrase.meaning.subject == Subject.ANY)

SUBJECTS = (
    Phrase("You", "you", Subject.YOU),
    Phrase("A player", "PLAYER", Subject.TARGET),
    Phrase("Each other player", "OTHERS", Subject.OTHERS),
    Phrase("Each player", "((each|all) player|everyone|everybody)", Subject.EVERYBODY),
)

MULTIPLIERS = (
    Phrase(
        "for each hoarder you have",
        "(for each|per) (hoarder YOU_HAVE|of your hoarder)",
        Count.OWN_HOARDERS,
    ),
    Phrase("for each hoarder in play", "(for each|per) hoarder in play", Count.ALL_HOARDERS),
    Phrase("for each card in your hand", "(for each|per) card in [your] hand", Count.CARDS_IN_HAND),
    Phrase("for each other player", "(for each|per) (other player|opponent)", Count.OTHER_PLAYERS),
)

# What follows the number in a Goal or an If.
TOKEN_COUNTS: tuple[Phrase[int], ...] = (
    *(Phrase("COLOUR", f"{name} [token]", colour) for colour, name in enumerate(COLOUR_NAMES)),
    Phrase("of one colour", "[token] of (any 1|1|a single|the same) colour", Count.LARGEST_PILE),
    Phrase("tokens in all", "(token [in (all|total)]|in (all|total))", Count.ALL_TOKENS),
)
COUNTS: tuple[Phrase[int], ...] = (
    *TOKEN_COUNTS,
    Phrase("hoarders", "hoarder [in play]", Count.OWN_HOARDERS),
    Phrase("cards in hand", "card in [your] hand", Count.CARDS_IN_HAND),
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
        1 << Cue.TURN_START,
    ),
    Phrase("Whenever you gain COLOUR,", "(whenever|when|each time) you gain COLOURS", 0),
    Phrase("Whenever you gain tokens,", "(whenever|when|each time) you gain token", ALL_COLOURS),
)


class Cost(Enum):
    PAY = auto()
    DISCARD = auto()
    DISCARD_HELD = auto()
    REMOVE_ITSELF = auto()


COSTS = (
    Phrase("Pay N COLOUR:", "(pay|spend) TOKENS", Cost.PAY),
    Phrase("Discard N cards:", "discard N [card] [from [your] hand]", Cost.DISCARD),
    Phrase(
        "Discard N cards from hand or holding:",
        "discard N [card] from [your] hand or [your] holding [area]",
        Cost.DISCARD_HELD,
    ),
    Phrase(
        "Remove this card:",
        "(remove|sacrifice) this (card|hoarder) [from play]",
        Cost.REMOVE_ITSELF,
    ),
)

CANNOT = Phrase("Cannot", "[you|this player|the player] (cannot|can not|may not)", None)
KINDS_PLAYED = tuple(
    Phrase(f"Cannot play {name}s", f"[play] [any|a] {name} [card]", Ban.PLAYING << kind)
    for kind, name in enumerate(KIND_NAMES)
)
# The meaning is what is forbidden, besides any colours that the phrase names.
BANS: tuple[Phrase[int], ...] = (
    Phrase("Cannot gain COLOUR", "(gain|receive) [any] [more] COLOURS", 0),
    Phrase("Cannot gain tokens", "(gain|receive) [any] [more] token", ALL_COLOURS),
    Phrase("Cannot draw cards", "draw [any] [card]", Ban.DRAWING | Ban.EXTRA_DRAWING),
    Phrase("Cannot draw extra cards", "draw [any] extra card", Ban.EXTRA_DRAWING),
    Phrase("Cannot hoard", "hoard", Ban.HOARDING),
    Phrase("Cannot use hoarders", "use [any] hoarder", Ban.HOARDING | Ban.ANYTIME),
    Phrase("Cannot play cards", "play [any] card", sum(p.meaning for p in KINDS_PLAYED)),
    *(Phrase(p.shown, p.pattern.replace("[play]", "play"), p.meaning) for p in KINDS_PLAYED),
)

# What is offered in place of text that cannot be read.
GOALS_SHOWN = (*(f"Have N {count.shown}" for count in TOKEN_COUNTS[2:]), "Have N of each colour")
CONDITIONS_SHOWN = tuple(f"If you have at least N {count.shown}," for count in COUNTS[2:])
# After a subject, "Gain N COLOUR" reads "gains N COLOUR".
PREDICATES_SHOWN = tuple(
    (phrase.shown[0].lower() + phrase.shown[1:]).replace(" ", "s ", 1) for phrase in PREDICATES
)
EFFECTS_SHOWN = (
    *dict.fromkeys(phrase.shown for phrase in EFFECTS),
    "Gain N of each colour",
    *(f"{subject.shown} {shown}" for subject in SUBJECTS[1:] for shown in PREDICATES_SHOWN),
)
ABILITIES_SHOWN = (
    *EFFECTS_SHOWN,
    *CONDITIONS_SHOWN,
    *(phrase.shown for phrase in TIMINGS),
    *(phrase.shown for phrase in COSTS),
    *(f"Gain N COLOUR {phrase.shown}" for phrase in MULTIPLIERS),
)
