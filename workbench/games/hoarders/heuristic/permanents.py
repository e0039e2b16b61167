"""What playing a Goal, a Hoarder or a Restriction is worth to the mover."""

from workbench.games.hoarders.effects.worth import (
    CARD,
    NEEDED_TOKEN,
    card_worth,
    denial_worth,
    lead_of,
    needed_colours,
)
from workbench.games.hoarders.heuristic.abilities import cost_worth
from workbench.games.hoarders.model.enums import ALL_COLOURS, CardKind
from workbench.games.hoarders.model.queries import (
    goal_of,
    kind_of,
    mover,
    printed,
)
from workbench.games.hoarders.model.scope import new_scope, shortfall
from workbench.games.hoarders.model.standing import bans_on
from workbench.games.hoarders.model.state import State
from workbench.kit import NONE, Move, face_at, rule

_LOCKED_OUT = 8  # in tokens: what a Restriction on a needed colour adds to a Goal's distance
_TURNS_AHEAD = 3


@rule
def _goal_distance(state: State, goal: int) -> int:
    """The mover's shortfall for `goal`, allowing for their Restriction and their Hoarders."""
    player, needed = mover(state), needed_colours(state, goal)
    missing = shortfall(state, state.to_move, goal)
    helpers = 0
    for index in range(player.hoarders.size):
        helpers += printed(state, face_at(state, player.hoarders, index)).yields & needed != 0
    locked = _LOCKED_OUT if bans_on(state, state.to_move) & needed else 0
    return NEEDED_TOKEN * missing * 6 // (6 + min(helpers, 4)) + NEEDED_TOKEN * locked


@rule
def permanent_worth(state: State, move: Move) -> int:
    worth, row = _worth_in_play(state, move), printed(state, move.card)
    if row.play == NONE or not state.tables.abilities[row.play].costs:
        return worth
    # A Hoarder or a Restriction pays off in each of the turns to come.
    worth *= 1 if row.kind == CardKind.GOAL else _TURNS_AHEAD
    return worth - cost_worth(
        state, new_scope(state.to_move), state.tables.abilities[row.play], move
    )


@rule
def _worth_in_play(state: State, move: Move) -> int:
    face, seat = move.card, move.seat
    if kind_of(state, face) == CardKind.HOARDER:
        return card_worth(state, face)
    if kind_of(state, face) == CardKind.GOAL:
        present = goal_of(state, state.to_move)
        if face == present:
            return 0
        return _goal_distance(state, present) - _goal_distance(state, face)
    if seat == state.to_move:
        return 0
    row = printed(state, face)
    is_general = row.bans & ~ALL_COLOURS or row.standing_count or row.automatic
    general = CARD + 5 * lead_of(state, seat) if is_general else 0
    return general + denial_worth(state, seat, row.bans)
