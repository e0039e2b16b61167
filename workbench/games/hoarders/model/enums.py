"""The named numbers of Hoarders."""

from enum import auto

from workbench.kit import Enum


class Phase(Enum):
    """In the order of `Hoarders.phases`."""

    DRAW = auto()
    HOARD = auto()
    PLAY = auto()
    REACT = auto()
    END = auto()
    DRAFT = auto()


class Ending(Enum):
    """In the order of `Hoarders.endings`."""

    GOAL_MET = auto()
    STALLED = auto()


class Verb(Enum):
    DRAW = auto()
    USE = auto()
    PLAY = auto()
    DONE = auto()
    DISCARD = auto()
    PICK = auto()


class Hoarding(Enum):
    """The values of the switch `hoarding`."""

    EACH = auto()
    ONE = auto()


class RestrictionScope(Enum):
    """The values of the switch `restriction_scope`."""

    ALWAYS = auto()
    OWN_TURN = auto()


class CardKind(Enum):
    """The kinds before ACTION stay on the table."""

    GOAL = auto()
    HOARDER = auto()
    RESTRICTION = auto()
    ACTION = auto()
    REACTION = auto()


KIND_NAMES = tuple(kind.name.lower() for kind in CardKind)


class Mark(Enum):
    """The bits on a Hoarder in play. All are cleared when a turn begins."""

    USED = 1
    NEW = 2
    SPENT = USED | NEW  # with either, it cannot hoard in this turn
    ANYTIME_USED = 4  # shifted left by the ability's number


class Colour(Enum):
    YELLOW = auto()
    BLUE = auto()
    RED = auto()


COLOUR_NAMES = tuple(colour.name.lower() for colour in Colour)
COLOURS = len(Colour)
ALL_COLOURS = (1 << COLOURS) - 1  # a set of colours is a bit mask
CHOSEN_COLOUR = COLOURS  # in an effect, the colour that the move names


class Count(Enum):
    """What card text can count. The numbers below these count the tokens of that `Colour`."""

    LARGEST_PILE = COLOURS
    ALL_TOKENS = auto()
    OWN_HOARDERS = auto()
    CARDS_IN_HAND = auto()
    OTHER_PLAYERS = auto()
    ALL_HOARDERS = auto()


GOAL_COUNTS = Count.ALL_TOKENS + 1  # a Goal counts only tokens


class Ban(Enum):
    """What a Restriction forbids, as bits. The bits below these forbid gaining that `Colour`."""

    DRAWING = 1 << COLOURS
    EXTRA_DRAWING = DRAWING << 1
    HOARDING = DRAWING << 2
    ANYTIME = DRAWING << 3
    PLAYING = DRAWING << 4  # shifted left by the `CardKind`


class Timing(Enum):
    """When a Hoarder's ability is used."""

    HOARDING = auto()
    ANYTIME = auto()
    AUTOMATIC = auto()


class Cue(Enum):
    """What sets off an automatic ability. The numbers below these are gains of that `Colour`."""

    TURN_START = COLOURS


CUES = COLOURS + len(Cue)


class Subject(Enum):
    """The players on whom an effect acts."""

    YOU = auto()
    TARGET = auto()  # the one whom the move names
    OTHERS = auto()
    EVERYBODY = auto()
    ANY = auto()  # only in a declaration: the subject of the sentence on the card


class Target(Enum):
    """What a move must name, as bits."""

    SUBJECT = 0  # in a declaration: nothing but an opponent, where the subject is one
    OPPONENT = 1
    HOARDER = 2
    RESTRICTION = 4
    SEAT = OPPONENT | HOARDER | RESTRICTION  # each of these is named with a player
    DISCARDED = 8


class Flow(Enum):
    """How an effect moves tokens. This decides which tokens and targets a move may name."""

    NOTHING = auto()
    GAIN = auto()  # the subject gets them
    LOSS = auto()  # the subject loses them
    THEFT = auto()  # from the subject to the card's player
    CONVERSION = auto()  # the card's player trades with the pool
    EXCHANGE = auto()  # the card's player trades with the subject
    UNKNOWN = auto()  # a designer's effect, which is taken to bring the colour that it names
