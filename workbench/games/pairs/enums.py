"""The phases, endings and verbs of Pairs, and the values of its switches, each default first."""

from enum import auto

from workbench.kit import Enum


class Phase(Enum):
    DRAW = auto()
    ACT = auto()
    SEARCH = auto()


class Ending(Enum):
    WENT_OUT = auto()
    STALLED = auto()
    PILES_OUT = auto()
    ENDING_RULE = auto()


class Verb(Enum):
    DRAW = auto()
    TAKE = auto()
    MATCH = auto()
    DISCARD = auto()
    DONE = auto()
    PLAY = auto()


class DiscardPick(Enum):
    TOP = auto()
    ANY = auto()


class RedrawFrom(Enum):
    EITHER = auto()
    DRAW = auto()


class GameEnds(Enum):
    AT_ONCE = auto()
    END_OF_TURN = auto()
    END_OF_ROUND = auto()


class PilesOut(Enum):
    PLAY_ON = auto()
    DRAW_PILE = auto()
    BOTH_PILES = auto()


class EndingRule(Enum):
    NONE = auto()
    CUSTOM = auto()  # any `@ending_rule`


class TieBreak(Enum):
    OLDEST = auto()
    CUSTOM = auto()  # any `@tie_break`


class Award(Enum):
    HIGHEST = auto()
    LOWEST = auto()
    FEWEST_PAIRS = auto()
    MOST_TABLE = auto()
    RANDOM = auto()
    EVERYONE = auto()
    NONE = auto()
    CUSTOM = auto()  # any `@award_rule`


class AwardTie(Enum):
    NOBODY = auto()
    ALL = auto()
    OLDEST = auto()


class AwardShows(Enum):
    ALL = auto()
    WINNER = auto()
    NONE = auto()


class TravellerSuits(Enum):
    ANY = auto()
    OWN = auto()


class CroneTarget(Enum):
    FEWEST_WITH_PAIRS = auto()
    FEWEST = auto()
    MOST = auto()


class WatcherDuty(Enum):
    NEXT_TURN = auto()
    WHEN_USEFUL = auto()
