"""A deck as the rules read it: flat tables in the state, so that a new deck compiles nothing."""

import ctypes
from typing import Annotated

from workbench.games.hoarders.model.enums import COLOURS, GOAL_COUNTS
from workbench.kit import Constants, Record, Small

Tiny = Annotated[int, ctypes.c_int8]

MAX_CARDS = 500
MAX_ABILITIES = 1000  # in a deck; cards with the same text count once
MAX_EFFECTS = 1500
ABILITIES_A_CARD = 4


class Effect(Record):
    """One effect on a card."""

    kind: Small  # the number of an `EffectKind`
    event: Small
    slot: Tiny  # which of the designer's effects, if it is one
    flow: Tiny
    subject: Tiny
    colour: Tiny  # or CHOSEN_COLOUR, or NONE
    amount: Tiny
    per: Tiny  # the `Count` that `amount` is multiplied by, or NONE
    if_count: Tiny  # the `Count` that must be at least `if_least`, or NONE
    if_least: Tiny
    continues: bool  # it is in one sentence with the effect before, and shares its condition


class Ability(Record):
    """An ability of a Hoarder, or all that an action or reaction does."""

    first: Small  # an index into `CardTables.effects`
    count: Tiny
    timing: Tiny
    cues: Tiny  # a bit mask
    if_count: Tiny
    if_least: Tiny
    pay: Annotated[list[Tiny], COLOURS]
    discards: Tiny
    from_holding: bool
    removes_itself: bool
    free: bool  # there is nothing to pay or to check
    plain: bool  # it is free, and there is nothing to choose
    targets: Tiny
    trade: Tiny  # which of its effects asks for tokens with `giving` or `taking`, or NONE
    must_hold: Tiny  # the colours that the target must have
    steals: Tiny  # the colours that the player must be free to receive


class Face(Record):
    """What all copies of a card have in common."""

    kind: Tiny
    count: Tiny  # of abilities
    first: Small  # an index into `CardTables.abilities`
    yields: Tiny  # the colours that it can bring its player
    anytime: bool  # it has an anytime ability
    bans: Small
    needs: Annotated[list[Small], GOAL_COUNTS]


class CardTables(Constants):
    cues: int  # every cue that some card waits for
    faces: Annotated[list[Face], MAX_CARDS]
    abilities: Annotated[list[Ability], MAX_ABILITIES]
    effects: Annotated[list[Effect], MAX_EFFECTS]
