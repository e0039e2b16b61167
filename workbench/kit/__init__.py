"""All that a game may use, with `kit.text` and `kit.custom`. The names in `__all__` are public."""

import importlib
from typing import TYPE_CHECKING, Any

from workbench.engine.backend.compiling import rule
from workbench.engine.backend.hooks import SlowRuleWarning
from workbench.engine.backend.primitives import wipe
from workbench.engine.model.book import Book, Passage
from workbench.engine.model.cards import MANUAL, Card, Column, Deck, Paragraph
from workbench.engine.model.counters import CardCounter, Counter
from workbench.engine.model.declarations import (
    CardId,
    Ending,
    Measure,
    Phase,
    RuleFunctions,
    SeatId,
    Trigger,
)
from workbench.engine.model.game import ALL_THAT_FIT, GameSetup
from workbench.engine.model.move_text import MovePart
from workbench.engine.model.moves import Move, Moves
from workbench.engine.model.records import Constants, Enum, Record, Small, to_bytes
from workbench.engine.model.refusals import ALLOWED, Refusals, refuse_unless
from workbench.engine.model.state import (
    EVERYONE,
    MAX_CARDS,
    MAX_SEATS,
    NONE,
    UNLIMITED,
    BaseState,
    Pile,
)
from workbench.engine.model.switches import Choice, Flag, Number, Rule, Switch
from workbench.engine.model.zones import Zone
from workbench.engine.ops.chance import pick, shuffle
from workbench.engine.ops.events import EventKinds, emit
from workbench.engine.ops.offers import new_move, offer, offer_draft, reset
from workbench.engine.ops.piles import (
    card_at,
    contains,
    copies,
    face_at,
    face_of,
    find,
    forget,
    has_seen,
    move_all,
    pile_number,
    put,
    show,
    show_and_take_at,
    show_to,
    take,
    take_at,
    take_secretly,
    take_top,
    top_face,
)
from workbench.engine.ops.results import (
    add_score,
    are_partners,
    finish,
    finish_by_score,
    has_won,
    is_over,
    score_of,
    share_win,
    team_score,
)
from workbench.engine.ops.sealing import clear_sealed, has_sealed, seal, sealed_move
from workbench.engine.ops.turns import (
    eliminate,
    end_follow_up,
    give_turn,
    is_eliminated,
    is_last_of_round,
    is_opponent,
    left_of,
    next_player,
    pass_turn,
    players_left,
    reinstate,
    start_round,
)
from workbench.errors import Problem, WorkbenchError
from workbench.kit.earlier_names import Bars, Common, Program, unless
from workbench.kit.game import Game
from workbench.kit.registering import register
from workbench.kit.verbs import Verbs

if TYPE_CHECKING:
    from workbench.conformance import ConformanceError, check_game

__all__ = [
    "ALLOWED",
    "ALL_THAT_FIT",
    "EVERYONE",
    "MANUAL",
    "MAX_CARDS",
    "MAX_SEATS",
    "NONE",
    "UNLIMITED",
    "Bars",
    "BaseState",
    "Book",
    "Card",
    "CardCounter",
    "CardId",
    "Choice",
    "Column",
    "Common",
    "ConformanceError",
    "Constants",
    "Counter",
    "Deck",
    "Ending",
    "Enum",
    "EventKinds",
    "Flag",
    "Game",
    "GameSetup",
    "Measure",
    "Move",
    "MovePart",
    "Moves",
    "Number",
    "Paragraph",
    "Passage",
    "Phase",
    "Pile",
    "Problem",
    "Program",
    "Record",
    "Refusals",
    "Rule",
    "RuleFunctions",
    "SeatId",
    "SlowRuleWarning",
    "Small",
    "Switch",
    "Trigger",
    "Verbs",
    "WorkbenchError",
    "Zone",
    "add_score",
    "are_partners",
    "card_at",
    "check_game",
    "clear_sealed",
    "contains",
    "copies",
    "eliminate",
    "emit",
    "end_follow_up",
    "face_at",
    "face_of",
    "find",
    "finish",
    "finish_by_score",
    "forget",
    "give_turn",
    "has_sealed",
    "has_seen",
    "has_won",
    "is_eliminated",
    "is_last_of_round",
    "is_opponent",
    "is_over",
    "left_of",
    "move_all",
    "new_move",
    "next_player",
    "offer",
    "offer_draft",
    "pass_turn",
    "pick",
    "pile_number",
    "players_left",
    "put",
    "refuse_unless",
    "register",
    "reinstate",
    "reset",
    "rule",
    "score_of",
    "seal",
    "sealed_move",
    "share_win",
    "show",
    "show_and_take_at",
    "show_to",
    "shuffle",
    "start_round",
    "take",
    "take_at",
    "take_secretly",
    "take_top",
    "team_score",
    "to_bytes",
    "top_face",
    "unless",
    "wipe",
]


def __getattr__(name: str) -> Any:
    """The conformance suite uses the whole bench, so it is imported only when it is asked for."""
    if name in ("ConformanceError", "check_game"):
        return getattr(importlib.import_module("workbench.conformance"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
