"""Following who leads a game. A player without a partner is a team of one."""

from typing import Annotated

from workbench.engine.backend import calls
from workbench.engine.backend.compiling import rule
from workbench.engine.model.records import Record, Small
from workbench.engine.model.state import BaseState
from workbench.engine.ops.turns import is_eliminated

_HISTORY_SIZE = 1024  # a game with more turns keeps every second one, and so on


class LeadTracker(Record):
    """The lead of one game so far. Teams and other sets of seats are bit masks."""

    turns: int  # played since tracking began
    leader: int  # the team that leads alone, or 0
    last_leader: int  # the last team that did, or 0
    changes: int
    since_turn: int  # when `leader` took the lead
    since_move: int
    stride: int  # the turns between two entries of `history`
    history: Annotated[list[Small], _HISTORY_SIZE]  # the seats in the lead


@rule
def _leading_seats(state: BaseState) -> int:
    """The teams of the players who stand best, among those who are not eliminated."""
    best, leaders = 0, 0
    for seat in range(state.seats):
        if not is_eliminated(state, seat):
            standing = calls.score_position(state, seat)
            if not leaders or standing > best:
                best, leaders = standing, 0
            if standing == best:
                leaders |= state.engine_tables.teams[seat]
    return leaders


@rule
def _record_lead(state: BaseState, tracker: LeadTracker, moves_made: int) -> None:
    leaders, leader = _leading_seats(state), 0
    for seat in range(state.seats):
        if leaders == state.engine_tables.teams[seat]:
            leader = leaders
    if leader and leader != tracker.leader:
        tracker.changes += tracker.last_leader != 0 and tracker.last_leader != leader
        tracker.since_turn, tracker.since_move = tracker.turns, moves_made
        tracker.last_leader = leader
    tracker.leader = leader
    if tracker.turns == _HISTORY_SIZE * tracker.stride:
        for index in range(_HISTORY_SIZE // 2):
            tracker.history[index] = tracker.history[2 * index]
        tracker.stride *= 2
    if tracker.turns & (tracker.stride - 1) == 0:
        tracker.history[tracker.turns // tracker.stride] = leaders


@rule
def start_tracking(state: BaseState, tracker: LeadTracker) -> None:
    tracker.turns = tracker.leader = tracker.last_leader = tracker.changes = 0
    tracker.stride = 1
    _record_lead(state, tracker, 0)


@rule
def track_turn(state: BaseState, tracker: LeadTracker, moves_made: int) -> None:
    """Record the lead after a move that ended a turn or the game."""
    tracker.turns += 1
    _record_lead(state, tracker, moves_made)


@rule
def halfway_leaders(tracker: LeadTracker) -> int:
    return tracker.history[tracker.turns // 2 // tracker.stride]
