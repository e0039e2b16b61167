"""What the rules read from the state."""

from workbench.games.hoarders.model.card_tables import Ability, Effect, Face
from workbench.games.hoarders.model.enums import (
    COLOURS,
    GOAL_COUNTS,
    Colour,
    Count,
    RestrictionScope,
)
from workbench.games.hoarders.model.state import Player, State
from workbench.kit import NONE, face_at, rule, top_face


@rule
def mover(state: State) -> Player:
    return state.players[state.to_move]


@rule
def printed(state: State, face: int) -> Face:
    """A card's row in the card tables."""
    return state.tables.faces[face]


@rule
def goal_of(state: State, seat: int) -> int:
    """The face of a seat's Goal."""
    return face_at(state, state.players[seat].goal, 0)


@rule
def kind_of(state: State, face: int) -> int:
    return printed(state, face).kind


@rule
def ability_of(state: State, face: int, option: int) -> Ability:
    return state.tables.abilities[printed(state, face).first + option]


@rule
def trade_of(state: State, ability: Ability) -> Effect:
    """The effect that asks for tokens, where `ability` has one."""
    return state.tables.effects[ability.first + ability.trade]


@rule
def bans_on(state: State, seat: int) -> int:
    """H10: what a Restriction forbids `seat` just now."""
    restriction = state.players[seat].restriction
    if restriction.size == 0 or (
        state.rules.restriction_scope == RestrictionScope.OWN_TURN and seat != state.turn
    ):
        return 0
    return printed(state, top_face(state, restriction)).bans


@rule
def may_receive(state: State, seat: int, colour: int) -> bool:
    return not bans_on(state, seat) >> colour & 1


@rule
def tokens_of(player: Player, what: int) -> int:
    """The tokens of one colour, of the largest pile, or of all colours."""
    tokens = player.tokens
    if what < COLOURS:
        return tokens[what]
    if what == Count.LARGEST_PILE:
        return max(tokens[Colour.YELLOW], tokens[Colour.BLUE], tokens[Colour.RED])
    return tokens[Colour.YELLOW] + tokens[Colour.BLUE] + tokens[Colour.RED]


@rule
def count_for(state: State, seat: int, what: int) -> int:
    """What an `If` or a `for each` in `seat`'s card counts. NONE counts as 1."""
    player = state.players[seat]
    if what == NONE:
        return 1
    if what < GOAL_COUNTS:
        return tokens_of(player, what)
    if what == Count.OWN_HOARDERS:
        return player.hoarders.size
    if what == Count.CARDS_IN_HAND:
        return player.hand.size
    if what == Count.OTHER_PLAYERS:
        return state.seats - 1
    in_play = 0
    for owner in range(state.seats):
        in_play += state.players[owner].hoarders.size
    return in_play


@rule
def condition_holds(state: State, seat: int, what: int, least: int) -> bool:
    """Whether `seat` has what an `If` asks for. A `what` of NONE stands for no `If`."""
    return what == NONE or count_for(state, seat, what) >= least


@rule
def shortfall(state: State, seat: int, goal: int) -> int:
    """How far `seat` is from the Goal whose face is `goal`, in tokens."""
    missing = 0
    for what in range(GOAL_COUNTS):
        need = printed(state, goal).needs[what]
        if need:
            missing += max(0, need - tokens_of(state.players[seat], what))
    return missing
