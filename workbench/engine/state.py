"""What every game's state holds. A game's own record extends `Common`."""

from typing import Annotated

from workbench.engine.records import Medium, Record, Small

NONE = -1  # no seat, no card
EVERYONE = 0xFF  # a set of seats is a bit mask
UNLIMITED = 10**12

MAX_SEATS = 8
MAX_CARDS = 512
MAX_PILES = 64
MAX_EVENTS = 63  # kinds of event in one game; a set of them is a bit mask
MAX_MEASURES = 8
MAX_CUSTOM_RULES = 32


class Pile(Record):
    """The cards of one zone, as card ids. The last one is the top."""

    size: int
    audience: Small  # the seats that see every card in it
    holds: Small  # the kinds of card that belong in it, as a bit mask
    private: bool  # only its owner sees it
    cards: Annotated[list[Small], MAX_CARDS]


class CardState(Record):
    """One physical card. Copies of a card share a `face`, an index into `Setup.cards`."""

    face: Small
    kind: Small  # a single bit, to test against `Pile.holds`
    seen: Small  # the seats that know which card lies here
    marks: Small  # the game's own flags, as declared in `Game.marks`
    pinned: bool
    arrived: Small  # how many shuffles had happened when it came into a private zone
    touched: Medium  # the last decision whose events named it
    lost: Annotated[list[Small], MAX_SEATS]  # the shuffle in which each seat lost sight of it


class Code(Record):
    """Addresses of compiled functions. They are zero in a stored position."""

    deal: int
    legal: int
    apply: int
    greedy: int
    standing: int
    measures: Annotated[list[int], MAX_MEASURES]
    custom: Annotated[list[int], MAX_CUSTOM_RULES]
    bots: Annotated[list[int], MAX_SEATS]
    budgets: Annotated[list[int], MAX_SEATS]  # a number for each seat's bot to read


class Common(Record):
    """The part of the state that the engine understands."""

    seats: int
    turn: int
    to_move: int  # NONE once the game is over
    phase: int  # an index into `Game.phases`
    round: int
    ending: int  # an index into `Game.endings`, or NONE while the game goes on
    winner: int
    resume: int  # the phase to return to after a triggered card's follow-up decision, or NONE
    triggered: bool  # a trigger is resolving, so limits on timing and frequency are lifted
    waived: bool  # and its costs need not be paid
    fault: bool  # a compiled function raised an error

    seed: int
    rolls: int  # random numbers drawn so far; with `seed`, the whole generator
    picked: int  # the last random pick, where a witness can overrule it
    shuffles: int
    turns: int
    decisions: int
    decided: Annotated[list[int], MAX_SEATS]
    fired: int  # the kinds of event in the last move
    tally: Annotated[list[Medium], MAX_EVENTS]

    code: Code
    bytes: int  # the size of the game's whole record
    card_count: int
    pile_count: int
    pile_offsets: Annotated[list[Medium], MAX_PILES]  # in the order of `Setup.places`
    lot_offsets: Annotated[list[Medium], MAX_SEATS]  # of each seat's `Game.lot`, or 0
    cards: Annotated[list[CardState], MAX_CARDS]
    out: Pile
