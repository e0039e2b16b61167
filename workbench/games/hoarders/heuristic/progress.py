"""How near a player is to winning."""

from workbench.games.hoarders.model.queries import goal_of, printed
from workbench.games.hoarders.model.scope import shortfall
from workbench.games.hoarders.model.state import State
from workbench.kit import rule


@rule
def progress(state: State, seat: int) -> int:
    """How much of their Goal `seat` holds, from 0 to 100."""
    goal = goal_of(state, seat)
    asked = printed(state, goal).asked
    return 100 * max(0, asked - shortfall(state, seat, goal)) // asked
