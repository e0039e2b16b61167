"""Whose turn it is, rounds, and who is still in the game."""

from workbench.engine.backend.compiling import rule
from workbench.engine.model.state import NONE, BaseState
from workbench.engine.ops.events import clear_fired
from workbench.engine.ops.results import are_partners


@rule
def left_of(state: BaseState, seat: int) -> int:
    """The next seat in playing order."""
    return seat + 1 if seat + 1 < state.seats else 0


@rule
def give_turn(state: BaseState, seat: int, phase: int) -> None:
    state.turn = state.to_move = seat
    state.phase, state.resume = phase, NONE
    state.turns += 1


@rule
def end_follow_up(state: BaseState, phase: int) -> None:
    """After the further decision that a card asked for, go back to the turn player in `phase`.

    If the card was fired on the bench, it is the decision at which that was done.
    """
    state.phase = phase if state.resume == NONE else state.resume
    has_seat = state.resume != NONE and state.resume_seat != NONE
    state.to_move = state.resume_seat if has_seat else state.turn
    state.resume = state.resume_seat = NONE


@rule
def eliminate(state: BaseState, seat: int) -> None:
    """Put `seat` out of the game. Turns and sealed moves then pass it by."""
    if not state.engine_tables.eliminates:
        raise ValueError("a game that eliminates players must declare eliminates = True")
    state.seat_eliminated[seat] = 1


@rule
def reinstate(state: BaseState, seat: int) -> None:
    """Bring `seat` back into the game, as for a new round. It need not be eliminated."""
    state.seat_eliminated[seat] = 0


@rule
def is_eliminated(state: BaseState, seat: int) -> bool:
    return state.seat_eliminated[seat] != 0


@rule
def players_left(state: BaseState) -> int:
    """How many players are not eliminated."""
    count = state.seats
    for seat in range(state.seats):
        count -= state.seat_eliminated[seat]
    return count


@rule
def next_player(state: BaseState, seat: int) -> int:
    """The next seat in playing order that is not eliminated."""
    for _ in range(state.seats):
        seat = left_of(state, seat)
        if not is_eliminated(state, seat):
            return seat
    raise ValueError("every player is eliminated, so there is no next player")


@rule
def is_opponent(state: BaseState, seat: int, other: int) -> bool:
    """Whether `other` is still in the game, and is not on `seat`'s team."""
    return not are_partners(state, seat, other) and not is_eliminated(state, other)


@rule
def is_last_of_round(state: BaseState) -> bool:
    """Whether `pass_turn` would go past the last seat, and so start a round."""
    return next_player(state, state.turn) <= state.turn


@rule
def pass_turn(state: BaseState, phase: int) -> None:
    """Give the turn to the next player. A round starts each time that it passes the last seat."""
    state.round += is_last_of_round(state)
    give_turn(state, next_player(state, state.turn), phase)


@rule
def start_round(state: BaseState, seat: int, phase: int) -> None:
    """Start the next round with `seat`'s turn, in a game where any player may begin one."""
    state.round += 1
    give_turn(state, seat, phase)


@rule
def count_decision(state: BaseState) -> None:
    """Open the next move, before the game applies it."""
    state.decisions += 1
    state.event_depth = 0
    state.decided[state.to_move] += 1
    clear_fired(state)
