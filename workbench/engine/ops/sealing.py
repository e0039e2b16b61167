"""Simultaneous moves: each player in turn seals one, and the game then reveals them all."""

from collections.abc import Callable
from typing import Any

from workbench.engine.backend.compiling import rule
from workbench.engine.backend.primitives import wipe
from workbench.engine.model.moves import Move
from workbench.engine.model.state import NONE, BaseState
from workbench.engine.ops.turns import next_player


@rule
def has_sealed(state: BaseState, seat: int) -> bool:
    return state.sealed_seats >> seat & 1 == 1


@rule
def seal(state: BaseState, move: Move) -> bool:
    """Keep the mover's `move` secret, and ask the next player. Return whether all have sealed."""
    if not state.engine_tables.sealed_phases >> state.phase & 1:
        raise ValueError("a move can be sealed only in a Phase with sealed=True")
    seat = state.to_move
    if has_sealed(state, seat):
        raise ValueError("that player has already sealed a move; call clear_sealed after a reveal")
    state.sealed_moves[seat] = move
    state.sealed_seats |= 1 << seat
    for _ in range(state.seats):
        seat = next_player(state, seat)
        if not has_sealed(state, seat):
            state.to_move = seat
            return False
    state.to_move = state.turn
    return True


@rule
def sealed_move(state: BaseState, seat: int) -> Move:
    """The move that `seat` has sealed. Until all have, only that seat may know of it."""
    if not has_sealed(state, seat) or is_blanked(state, seat):
        raise ValueError("that player has sealed no move that can be read")
    return state.sealed_moves[seat]


@rule
def clear_sealed(state: BaseState) -> None:
    """Drop the sealed moves, once they have been revealed and made."""
    state.sealed_seats = 0
    for seat in range(state.seats):
        wipe(state.sealed_moves[seat])


@rule
def blank_sealed(state: BaseState, viewer: int) -> None:
    """Erase what the other seats have sealed, but not that they have."""
    for seat in range(state.seats if state.sealed_seats else 0):
        if seat != viewer and has_sealed(state, seat):
            wipe(state.sealed_moves[seat])
            state.sealed_moves[seat].verb = NONE


@rule
def is_blanked(state: BaseState, seat: int) -> bool:
    return state.sealed_moves[seat].verb == NONE


@rule
def reseal(state: BaseState, moves: Any, choose_move: Callable[[BaseState, Any], Move]) -> None:
    """Fill each blanked move with the one that `choose_move` gives while its seat is to move."""
    mover, sealed = state.to_move, state.sealed_seats
    for seat in range(state.seats if sealed else 0):
        if is_blanked(state, seat):
            state.to_move, state.sealed_seats = seat, sealed & ~(1 << seat)
            state.sealed_moves[seat] = choose_move(state, moves)
            state.decided[seat] += 1
    state.to_move, state.sealed_seats = mover, sealed
