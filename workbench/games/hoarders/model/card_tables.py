"""A deck as the rules read it: flat tables in the state, so that a new deck compiles nothing."""

import ctypes
from typing import Annotated

from workbench.games.hoarders.model.enums import COLOURS, GOAL_COUNTS
from workbench.kit import Constants, Record, Small

Tiny = Annotated[int, ctypes.c_int8]

MAX_CARDS = 500
MAX_ABILITIES = 1000  # in a deck; cards with the same text count once
MAX_INSTRUCTIONS = 2000
MAX_FORMULAS = 250
MAX_CONDITIONS = 500
MAX_CUES = 120
MAX_STANDING = 250
ABILITIES_A_CARD = 4


class Formula(Record):
    """How an instruction's amount is worked out. The fields follow `script.Amount`."""

    per: Tiny
    of: Tiny
    every: Tiny
    round_up: bool
    plus: Tiny
    most: Small


class Condition(Record):
    """A test of one count. The conditions of an If or of a Goal lie in a row."""

    test: Tiny
    count: Tiny
    of: Tiny
    alone: bool
    than_you: bool
    least: Small
    most: Small
    ends_group: bool  # the next one begins an alternative
    is_last: bool


class Cue(Record):
    """What an ability waits for. The fields follow `script.When`."""

    moment: Tiny
    by: Tiny
    on: Tiny
    colours: Tiny
    kinds: Tiny
    card: Tiny
    would: bool
    from_hand: bool  # a Reaction waits for it


class StandingEffect(Record):
    modifier: Tiny
    who: Tiny
    mask: Tiny  # the colours or the kinds of card that it concerns
    number: Small


class Instruction(Record):
    """One step of an ability. Which fields count depends on its `Op`."""

    op: Tiny
    slot: Tiny  # which of the designer's effects it is; see also each `Op`
    flow: Tiny
    guard: Tiny  # the `Protection` that stops it
    payment: Tiny
    subject: Tiny
    chooser: Tiny
    to: Tiny
    colour: Tiny  # a `Colour`, one of `Colours`, or NONE
    amount: Tiny
    up_to: bool
    kinds: Tiny  # of the cards that may be chosen; for a play cost, the card's own
    among: Tiny
    joined: bool  # others respond to it and to the one before as to one effect
    by_chance: bool  # it is the IF or the JUMP of a die's outcome
    odds: Tiny  # in percent, that a die leads here
    kind: Small  # the number of an `EffectKind`
    event: Small
    asks: Small  # `Question` bits
    named: Small  # those that the move answers, if a move began the ability
    formula: Small  # or NONE
    test: Small  # the first of its conditions, or NONE
    jump: Small  # in instructions; for a cost, the tokens in earlier ones; for LASTING, its effect


class Ability(Record):
    """An ability of a card in play, or all that happens when a card is played."""

    first: Small  # an index into `CardTables.instructions`
    count: Small
    costs: Tiny  # how many of the first instructions are costs
    prepaid: Tiny  # how many of those the move pays, as `pay`, `discards` and `removes_itself`
    option: Tiny  # its place on its card
    timing: Tiny
    cue: Tiny  # an index into `CardTables.cues`, or NONE
    once_a_turn: bool
    test: Small  # what must hold for it to be used, or NONE
    pay: Annotated[list[Tiny], COLOURS]
    discards: Tiny
    discard_kinds: Tiny
    from_holding: bool
    removes_itself: bool
    is_play: bool  # its card comes from the hand or the holding area
    free: bool  # there is nothing to pay or to check
    plain: bool  # it is free, and there is nothing for the move to name
    involved: bool  # it needs `chain.readiness` to tell whether it can be used
    reads_card: bool  # which copy is used may make a difference before it begins
    direct: bool  # the move tells all that it does, so it needs no `Scope`
    borrows: bool  # it uses another ability
    opening: Tiny  # the instruction whose choice must exist for it to be used, or NONE
    targets: Tiny  # what the move names
    trade: Tiny  # which instruction the move gives `giving` or `taking` for, or NONE
    must_hold: Tiny  # the colours that the target must have
    steals: Tiny  # the colours that the player must be free to receive
    yields: Tiny  # the colours that it can bring its player


class Face(Record):
    """What all copies of a card have in common."""

    kind: Tiny
    count: Tiny  # of abilities
    first: Small  # an index into `CardTables.abilities`
    play: Small  # the ability that plays it, or NONE if it is simply put in place
    yields: Tiny
    anytime: bool  # it has an ability that is used by choice, besides hoarding
    automatic: bool  # it has an automatic ability
    manual: bool
    opponents_only: bool
    turns: Tiny
    standing: Small  # an index into `CardTables.standing`
    standing_count: Tiny
    bans: Small  # what it forbids the player whom it restricts; these are not in `standing`
    goal: Small  # the first of its conditions, or NONE if `needs` says it all
    asked: Small  # the tokens and cards in its easiest way to be met; at least 1
    needs: Annotated[list[Small], GOAL_COUNTS]


class CardTables(Constants):
    # The moments that some card waits for, as bit masks.
    triggers_before: int
    triggers_after: int
    responses_before: int
    responses_after: int
    modifiers: int  # those that some card has, as a bit mask
    has_responses: bool  # among its Reactions
    counts_gains: bool
    keeps_time: bool  # some card lasts for a time, or skips or adds something
    restrictions_act: bool  # some Restriction has an ability
    can_wait: bool  # something may be pending between moves
    cue_count: int
    faces: Annotated[list[Face], MAX_CARDS]
    abilities: Annotated[list[Ability], MAX_ABILITIES]
    instructions: Annotated[list[Instruction], MAX_INSTRUCTIONS]
    formulas: Annotated[list[Formula], MAX_FORMULAS]
    conditions: Annotated[list[Condition], MAX_CONDITIONS]
    cues: Annotated[list[Cue], MAX_CUES]
    standing: Annotated[list[StandingEffect], MAX_STANDING]
