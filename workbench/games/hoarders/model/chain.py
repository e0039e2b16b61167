"""What is still resolving: a stack of frames, and a queue of things that cards may wait for.

All of it is zero between chains, and so is each frame and happening that is not in use.
"""

from enum import auto
from typing import Annotated

from workbench.games.hoarders.model.card_tables import Tiny
from workbench.games.hoarders.model.enums import COLOURS
from workbench.kit import Enum, Move, Record, Small

MAX_PLAYERS = 6
MAX_DEPTH = 12  # frames
MAX_QUEUED = 48
MAX_CHAIN = 20  # the abilities that may be set off, and the responses, in one chain
MAX_USED_AGAIN = 62  # Hoarders, for one effect
NOBODY = -2  # a target that had to be chosen, when no player could be


class Task(Enum):
    """What a frame is doing."""

    PLAY = auto()  # its card lies in `State.resolving`
    USE = auto()
    RUN = auto()  # an ability that is set off, borrowed or copied, or the cost of a Goal
    TRIGGERS = auto()  # it sets off the automatic abilities that wait for its happening
    RESPONSES = auto()  # it asks the players for responses


class Listeners(Enum):
    """Who hears of a happening, as bits."""

    TRIGGERS = 1
    RESPONSES = 2


class Sequel(Enum):
    """How the turn goes on once the chain is over."""

    NOTHING = auto()
    DRAW = auto()
    CLAIM_WIN = auto()
    NO_WIN = auto()


class Happening(Record):
    """A `Moment` that has happened, or that is about to if it is `before`."""

    moment: Tiny
    listeners: Tiny
    before: bool
    redirected: bool
    to_hand: bool  # a removed card goes there, and not to the discard pile
    depth: Tiny  # of the stack when it arose
    level: Tiny  # in the log
    by: Tiny
    on: Tiny  # or NONE
    kind: Tiny  # of its card, or NONE
    card: Small
    ability: Small  # that is played or used, or NONE
    event: Small  # that reports it, once it is no longer `before`
    amount: int
    tokens: Annotated[list[int], COLOURS]


class Frame(Record):
    """An ability that is resolving, or a happening to which cards are reacting."""

    task: Tiny
    level: Tiny  # of its events in the log
    actor: Tiny
    cancelled: bool
    named: bool  # a move began it, and made the choices that its ability lets a move make
    waived: bool
    card: Small
    ability: Small
    step: Small  # within the ability; for TRIGGERS, the next card of the seat `each`
    # What the ability remembers. See `script`.
    target: Tiny
    owner: Tiny
    each: Tiny
    colour: Tiny
    rolled: Tiny
    done: bool
    number: int
    waiting: Tiny  # the seats that a loop or a happening has yet to go through
    kept: Annotated[list[Small], COLOURS]  # the tokens that were on its card when that left play
    hand_sizes: Annotated[list[Small], MAX_PLAYERS]  # at NOTE_HANDS
    # See `memos`.
    loop_number: int
    loop_colour: Tiny
    piles: Annotated[list[Small], MAX_PLAYERS * COLOURS]
    heard: Annotated[list[Small], MAX_PLAYERS]  # each card's number plus 1
    # The instruction at hand.
    begun: bool
    counted: bool  # it has moved something, so `number` is its own
    option: Tiny  # the option or the ability that was chosen; for TRIGGERS, the next ability
    face: Small  # the card that was chosen
    used_again: int  # a bit for each of the owner's Hoarders that has been
    answered: Small  # `Question` bits
    left: int  # tokens or cards that are yet to be chosen
    move: Move  # the cards and the tokens that were named
    cause: Happening


class Chain(Record):
    depth: int
    queued: int
    length: int  # counts toward MAX_CHAIN
    overflowed: bool
    sequel: Tiny
    phase: Tiny  # the phase and the mover to go back to, while a player is being asked
    mover: Tiny
    frames: Annotated[list[Frame], MAX_DEPTH]
    queue: Annotated[list[Happening], MAX_QUEUED]
