"""What the author of a game needs. The names in `__all__` are public."""

from workbench.conformance import ConformanceError, check_game
from workbench.engine.cards import Card
from workbench.engine.chance import pick, shuffle
from workbench.engine.compiling import rule
from workbench.engine.events import EventKinds, emit
from workbench.engine.game import Ending, Measure, Phase, Program, Zone
from workbench.engine.hooks import SlowRuleWarning
from workbench.engine.moves import Bars, Move, Moves, offer, unless
from workbench.engine.piles import (
    contains,
    face_at,
    move_all,
    put,
    show,
    take,
    take_secretly,
    take_top,
    top_face,
)
from workbench.engine.records import Record
from workbench.engine.state import EVERYONE, NONE, Common, Pile
from workbench.engine.switches import Choice, Flag, Number, Rule
from workbench.engine.turns import finish, give_turn, left_of
from workbench.kit.counter import Counter
from workbench.kit.declarations import register
from workbench.kit.game import Game
from workbench.kit.verbs import Verbs

__all__ = [
    "EVERYONE",
    "NONE",
    "Bars",
    "Card",
    "Choice",
    "Common",
    "ConformanceError",
    "Counter",
    "Ending",
    "EventKinds",
    "Flag",
    "Game",
    "Measure",
    "Move",
    "Moves",
    "Number",
    "Phase",
    "Pile",
    "Program",
    "Record",
    "Rule",
    "SlowRuleWarning",
    "Verbs",
    "Zone",
    "check_game",
    "contains",
    "emit",
    "face_at",
    "finish",
    "give_turn",
    "left_of",
    "move_all",
    "offer",
    "pick",
    "put",
    "register",
    "rule",
    "show",
    "shuffle",
    "take",
    "take_secretly",
    "take_top",
    "top_face",
    "unless",
]
