"""Scores, teams, and how a game ends."""

from functools import cache

from workbench.engine.backend.compiling import rule
from workbench.engine.model.state import MAX_SEATS, NONE, UNLIMITED, BaseState

# An outcome is the set of seats that won, as a bit mask, or one of the last two.
DRAWN, STALLED, UNFINISHED = 0, 1 << MAX_SEATS, 2 << MAX_SEATS
OUTCOME_COUNT = UNFINISHED + 1


@cache
def seats_in(mask: int) -> tuple[int, ...]:
    """The seats of a bit mask. For an outcome those are the winners. This is not for rules."""
    return tuple(seat for seat in range(MAX_SEATS) if mask >> seat & 1)


@rule
def are_partners(state: BaseState, seat: int, other: int) -> bool:
    """Whether the two are on one team. A seat is on its own team."""
    return state.engine_tables.teams[seat] >> other & 1 == 1


@rule
def add_score(state: BaseState, seat: int, points: int) -> None:
    """Add `points`, which may be negative, to the seat's own score."""
    if not state.engine_tables.scored:
        raise ValueError("a game that keeps scores must declare scored = True")
    state.seat_scores[seat] += points


@rule
def score_of(state: BaseState, seat: int) -> int:
    return state.seat_scores[seat]


@rule
def team_score(state: BaseState, seat: int) -> int:
    """The scores of the seat and its partners, added up."""
    total = 0
    for other in range(state.seats):
        if are_partners(state, seat, other):
            total += state.seat_scores[other]
    return total


@rule
def winners_of(state: BaseState) -> int:
    """The seats that won, as a bit mask. In a stalled game they were only ahead."""
    return state.joint_winners if state.winner == NONE else 1 << state.winner


@rule
def set_winners(state: BaseState, winners: int) -> None:
    state.winner, state.joint_winners = NONE, winners
    for seat in range(state.seats):
        if winners == 1 << seat:
            state.winner, state.joint_winners = seat, 0


@rule
def has_won(state: BaseState, seat: int) -> bool:
    return winners_of(state) >> seat & 1 == 1


@rule
def finish(state: BaseState, ending: int, winner: int) -> None:
    """End the game, as a win for `winner` and any partners, or for NONE.

    The turn, round and phase stay as they were.
    """
    state.ending, state.to_move = ending, NONE
    set_winners(state, 0 if winner == NONE else state.engine_tables.teams[winner])


@rule
def share_win(state: BaseState, seat: int) -> None:
    """After `finish`, let `seat` and any partners win too."""
    if not state.engine_tables.shares_wins:
        raise ValueError("a game that shares wins must declare shares_wins = True")
    if state.ending == NONE:
        raise ValueError("share_win must come after finish")
    set_winners(state, winners_of(state) | state.engine_tables.teams[seat])


@rule
def finish_by_score(state: BaseState, ending: int) -> None:
    """End the game. The teams with the highest score share the win, unless they are eliminated."""
    if not state.engine_tables.scored:
        raise ValueError("a game that keeps scores must declare scored = True")
    best, winners = -UNLIMITED, 0
    for seat in range(state.seats):
        score = team_score(state, seat)
        if not state.seat_eliminated[seat] and score >= best:
            winners = state.engine_tables.teams[seat] | (winners if score == best else 0)
            best = score
    finish(state, ending, NONE)
    set_winners(state, winners)


@rule
def is_over(state: BaseState) -> bool:
    return state.ending != NONE


@rule
def outcome_of(state: BaseState) -> int:
    """A stalled game is nobody's win, even where the rules score it."""
    if state.ending == NONE:
        return UNFINISHED
    return STALLED if state.engine_tables.stalled_endings >> state.ending & 1 else winners_of(state)


@rule
def result_of(state: BaseState, seat: int) -> int:
    """What a finished game gave `seat`: its team's score, or without scores 1 for a win."""
    return team_score(state, seat) if state.engine_tables.scored else outcome_of(state) >> seat & 1
