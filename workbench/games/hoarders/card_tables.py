"""A deck as the rules read it: flat tables in the state, so that a new deck compiles nothing."""

import ctypes
from typing import Annotated

from workbench.kit import Constants, Record, Small

Tiny = Annotated[int, ctypes.c_int8]

MOST_CARDS = 500
MOST_ABILITIES = 1000  # in a deck; cards with the same text count once
MOST_EFFECTS = 1500
ABILITIES_A_CARD = 4

KIND_NAMES = ("goal", "hoarder", "restriction", "action", "reaction")
GOAL, HOARDER, RESTRICTION, ACTION, REACTION = range(5)

COLOUR_NAMES = ("yellow", "blue", "red")
COLOURS = 3
YELLOW, BLUE, RED, CHOSEN = range(4)
ALL_COLOURS = 0b111  # a set of colours is a bit mask

# What card text can count, after the tokens of each colour. Goals count tokens only.
LARGEST_PILE, ALL_TOKENS, OWN_HOARDERS, CARDS_IN_HAND, OTHER_PLAYERS, ALL_HOARDERS = range(3, 9)
GOAL_MEASURES = 5

# What a Restriction forbids, after gaining each colour. `NO_PLAYING << kind` is for one kind.
NO_DRAWING, NO_EXTRA_DRAWING, NO_HOARDING, NO_ANYTIME, NO_PLAYING = (1 << n for n in range(3, 8))

HOARDING, ANYTIME, AUTOMATIC = range(3)  # when a Hoarder's ability is used
TURN_START = 3  # the cue of an automatic ability, after gaining each colour
CUES = 4

YOU, TARGET, OTHERS, EVERYBODY = range(4)  # whom an effect is aimed at

# What the player must name to use an ability.
ASKS_OTHER, ASKS_HOARDER, ASKS_RESTRICTED, ASKS_DISCARDED = 1, 2, 4, 8
ASKS_SEAT = ASKS_OTHER | ASKS_HOARDER | ASKS_RESTRICTED

# What an effect does. A new one needs a phrase, a branch in `effects` and a worth in `greedy`.
GAIN, LOSE, STEAL, CONVERT, EXCHANGE = range(5)
DRAW, DISCARD, TAKE_FROM_HAND, TAKE_DISCARDED, TAKE_TOP_DISCARD = range(5, 10)
REMOVE_HOARDER, TAKE_OVER, REMOVE_RESTRICTION, SEE_GOAL, SEE_HAND, SWAP_GOALS = range(10, 16)
CUSTOM = 16  # a designer's effect; in the book, its slot is added


class Effect(Record):
    op: Tiny
    whom: Tiny
    colour: Tiny  # or CHOSEN, or NONE
    amount: Tiny
    per: Tiny  # what `amount` is multiplied by, or NONE
    if_count: Tiny  # what must be at least `if_least`, or NONE
    if_least: Tiny
    continues: bool  # it is in one sentence with the effect before, and shares its condition


class Ability(Record):
    """An ability of a Hoarder, or all that an action or reaction does."""

    first: Small  # into `Book.effects`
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
    plain: bool  # nor anything to choose
    asks: Tiny
    trade: Tiny  # which of its effects asks for tokens with `giving` or `taking`, or NONE
    must_hold: Tiny  # the colours that the target must have
    steals: Tiny  # the colours that the player must be free to receive


class Face(Record):
    kind: Tiny
    count: Tiny
    first: Small  # into `Book.abilities`
    yields: Tiny  # the colours that it can bring its player
    anytime: bool  # it has an anytime ability
    bans: Small
    needs: Annotated[list[Small], GOAL_MEASURES]


class Book(Constants):
    cues: int  # every cue that some card waits for
    faces: Annotated[list[Face], MOST_CARDS]
    abilities: Annotated[list[Ability], MOST_ABILITIES]
    effects: Annotated[list[Effect], MOST_EFFECTS]
