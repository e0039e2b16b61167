"""The state of a game of Hoarders."""

from typing import Annotated

from workbench.games.hoarders.model.card_tables import ABILITIES_A_CARD, CardTables
from workbench.games.hoarders.model.chain import MAX_PLAYERS, Chain
from workbench.games.hoarders.model.enums import COLOURS, Skip
from workbench.kit import MAX_CARDS, BaseState, Pile, Record, Small
from workbench.kit.custom import Keys

MAX_LASTING = 16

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
    gained: int  # in this turn; kept only if some card asks
    skips: Annotated[list[Small], len(Skip)]  # how many of each are due
    extra_turns: int
    goal: Pile
    hand: Pile
    hoarders: Pile
    holding: Pile
    restriction: Pile


class OnCard(Record):
    """The numbers that are kept on a card in play."""

    yellow: Small
    blue: Small
    red: Small
    turns: Small  # that are left to it
    played_by: Small  # a seat, plus 1


class LastingEffect(Record):
    """A standing effect that holds for `seat` until `turns` turns of `whose` have ended."""

    standing: Small  # an index into `CardTables.standing`
    seat: Small
    mask: Small  # in place of the standing effect's own
    card: Small
    whose: Small
    turns: Small
    until_start: bool  # it counts turns as they begin


class State(BaseState):
    rules: Switches
    pool: Annotated[list[int], COLOURS]
    hoarded: int  # 1 once a Hoarder has hoarded in this turn
    hoarders_played: int  # in this turn
    turn_moves: int
    uses: int  # of Hoarders for hoarding in this turn; kept only if some card limits them
    plays: int  # the same for the turn player's cards
    in_extra_turn: int
    lasting_count: int
    lasting: Annotated[list[LastingEffect], MAX_LASTING]
    chain: Chain
    resolving: Pile
    draw: Pile
    discard: Pile
    draft: Pile
    players: Annotated[list[Player], MAX_PLAYERS]
    on_cards: Annotated[list[OnCard], MAX_CARDS]
    tables: CardTables
    custom_keys: Keys
