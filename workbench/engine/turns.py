"""The bookkeeping that all games share: whose turn it is, and how a game ends."""

from workbench.engine.compiling import rule
from workbench.engine.state import NONE, Common


@rule
def left_of(state: Common, seat: int) -> int:
    """The next seat in playing order."""
    return seat + 1 if seat + 1 < state.seats else 0


@rule
def give_turn(state: Common, seat: int, phase: int) -> None:
    state.turn = state.to_move = seat
    state.phase = phase
    state.turns += 1


@rule
def finish(state: Common, ending: int, winner: int) -> None:
    """End the game. The turn, round and phase stay as they were."""
    state.ending, state.winner, state.to_move = ending, winner, NONE


@rule
def is_over(state: Common) -> bool:
    return state.ending != NONE


@rule
def count_decision(state: Common) -> None:
    """Open the next move, before the game applies it."""
    state.decisions += 1
    state.decided[state.to_move] += 1
    state.fired = 0
