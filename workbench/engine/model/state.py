"""What every game's state holds. A game's own record extends `BaseState`."""

from typing import Annotated

from workbench.engine.model.moves import Move
from workbench.engine.model.records import Constants, Medium, Record, Small

NONE = -1  # no seat, no card
EVERYONE = 0xFF  # a set of seats is a bit mask
UNLIMITED = 10**12

MAX_SEATS = 8
MAX_CARDS = 512
MAX_PILES = 64
EVENTS_A_WORD, EVENT_WORDS = 63, 4  # a set of kinds of event is several bit masks
MAX_EVENTS = EVENTS_A_WORD * EVENT_WORDS
MAX_MEASURES = 8
MAX_CUSTOM_RULES = 32
MAX_SECRETS = 16  # counters that not everyone sees
MAX_SPANS = 96
MAX_CARD_COUNTERS = 8
MAX_PLAY_VERB = 62  # a set of verbs is one bit mask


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


class Code(Constants):
    """Addresses of hooks, and of bots' parameters. They are zero in a stored position."""

    deal: int
    legal: int
    apply: int
    greedy: int
    score_position: int
    resample: int  # 0 if the game has no such function
    measures: Annotated[list[int], MAX_MEASURES]
    custom: Annotated[list[int], MAX_CUSTOM_RULES]
    bots: Annotated[list[int], MAX_SEATS]
    parameters: Annotated[list[int], MAX_SEATS]  # of a record for each seat's bot to read, or 0


class Span(Record):
    """A run of bytes within a game's whole record."""

    start: Medium
    length: Medium


class Secret(Record):
    """A counter that some seats do not see."""

    offsets: Annotated[list[Medium], MAX_SEATS]  # of each seat's value, or of the shared one
    count: Small
    owner_sees: bool
    shuffled: bool
    low: int
    high: int


class Tables(Constants):
    """A game's declarations, as far as code that knows no game needs them."""

    scored: bool
    shares_wins: bool
    eliminates: bool
    has_copies: bool  # some face is on more than one card
    face_count: int
    sealed_phases: int  # a bit mask
    chain_phases: int  # a bit mask
    stalled_endings: int  # a bit mask
    manual_verbs: int  # the verbs that play a card, as a bit mask; 0 if no card is manual
    manual_faces: Annotated[list[Small], MAX_CARDS]  # 1 for each face that is not simulated
    teams: Annotated[list[int], MAX_SEATS]  # each seat with its partners
    secret_count: int
    secrets: Annotated[list[Secret], MAX_SECRETS]
    span_count: int
    spans: Annotated[list[Span], MAX_SPANS]  # all that a move can change


class BaseState(Record):
    """The part of the state that the engine understands.

    A game's own fields share these names' space, so the engine's have names that no game would use.
    """

    seats: int
    turn: int
    to_move: int  # NONE once the game is over
    phase: int  # an index into `Game.phases`
    round: int
    ending: int  # an index into `Game.endings`, or NONE while the game goes on
    winner: int  # NONE unless exactly one seat won
    joint_winners: int  # the seats that won, if there are several
    resume: int  # the phase to return to after a triggered card's follow-up decision, or NONE
    resume_seat: int  # who is then to move, or NONE for the turn player
    triggered: bool  # a trigger is resolving, so limits on timing and frequency are lifted
    waived: bool  # and its costs need not be paid
    fault: bool  # a compiled function raised an error
    is_snapshot: bool  # it was copied in the middle of a move, to be shown
    event_depth: int  # how many causes lie above the next event; each move starts at 0

    seed: int
    rolls: int  # random numbers drawn so far; with `seed`, the whole generator
    picked: int  # the last random pick, where an observer can overrule it
    shuffles: int
    turns: int
    decisions: int
    decided: Annotated[list[int], MAX_SEATS]
    fired: Annotated[list[int], EVENT_WORDS]  # the kinds of event in the last move
    tally: Annotated[list[Medium], MAX_EVENTS]

    seat_scores: Annotated[list[int], MAX_SEATS]
    seat_eliminated: Annotated[list[int], MAX_SEATS]
    sealed_seats: int
    sealed_moves: Annotated[list[Move], MAX_SEATS]

    code: Code
    engine_tables: Tables
    bytes: int  # the size of the game's whole record
    card_count: int
    pile_count: int
    pile_offsets: Annotated[list[Medium], MAX_PILES]  # in the order of `Setup.places`
    cards: Annotated[list[CardState], MAX_CARDS]
    out: Pile
