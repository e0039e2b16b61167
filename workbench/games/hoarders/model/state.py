"""The state of a game of Hoarders."""

from typing import Annotated

from workbench.games.hoarders.model.card_tables import ABILITIES_A_CARD, CardTables
from workbench.games.hoarders.model.enums import COLOURS, CUES
from workbench.kit import BaseState, Pile, Record
from workbench.kit.custom import Keys

MAX_PLAYERS = 6

# The names of the bits of `Mark`.
MARKS = ("used", "new", *(f"anytime_{n + 1}" for n in range(ABILITIES_A_CARD)))


class Switches(Record):
    pool: int
    hand_size: int
    hoarding: int
    hoarders_per_turn: int
    restrict_self: bool
    restriction_scope: int
    hand_limit: int
    round_limit: int
    turn_limit: int
    holding: bool
    holding_size: int


class Player(Record):
    tokens: Annotated[list[int], COLOURS]
    cued: Annotated[list[int], CUES]  # how often each `Cue` is waiting; 0 between moves
    goal: Pile
    hand: Pile
    hoarders: Pile
    holding: Pile
    restriction: Pile


class State(BaseState):
    rules: Switches
    pool: Annotated[list[int], COLOURS]
    hoarded: int  # 1 once a Hoarder has hoarded in this turn
    hoarders_played: int  # in this turn
    turn_moves: int
    draw: Pile
    discard: Pile
    draft: Pile
    players: Annotated[list[Player], MAX_PLAYERS]
    tables: CardTables
    custom_keys: Keys
