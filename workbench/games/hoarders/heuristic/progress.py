"""How near a player is to winning."""

from workbench.games.hoarders.model.enums import GOAL_COUNTS
from workbench.games.hoarders.model.queries import goal_of, printed, shortfall
from workbench.games.hoarders.model.state import State
from workbench.kit import rule


@rule
def progress(state: State, seat: int) -> int:
    """How much of their Goal `seat` holds, from 0 to 100."""
    goal, asked = goal_of(state, seat), 0
    for what in range(GOAL_COUNTS):
        asked += printed(state, goal).needs[what]
    return 100 * (asked - shortfall(state, seat, goal)) // asked
