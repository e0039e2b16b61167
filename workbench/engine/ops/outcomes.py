"""How a game came out, as one number: the winner's seat, or one of the three below."""

from typing import Any

from workbench.engine.backend.compiling import rule
from workbench.engine.model.game import Game
from workbench.engine.model.state import MAX_SEATS, NONE, BaseState

STALLED, DRAWN, UNFINISHED, OUTCOME_COUNT = range(MAX_SEATS, MAX_SEATS + 4)


def stalled_mask(game: Game[Any]) -> int:
    """The endings that count as stalled, as a bit mask."""
    return sum(ending.stalled << index for index, ending in enumerate(game.endings))


@rule
def outcome_of(state: BaseState, stalled: int) -> int:
    """A stalled game is nobody's win, even where the rules score it."""
    if state.ending == NONE:
        return UNFINISHED
    if stalled >> state.ending & 1:
        return STALLED
    return DRAWN if state.winner == NONE else state.winner
