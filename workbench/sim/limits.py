"""Stopping a game before its end."""

from workbench.engine.backend.compiling import rule
from workbench.engine.model.records import Record, blank
from workbench.engine.model.state import NONE, UNLIMITED, BaseState
from workbench.engine.ops.events import any_fired
from workbench.engine.ops.piles import pile_number, put, take_top

_NO_EVENT = -(2**63)  # the one bit of `fired` that stands for no kind of event


class Limit(Record):
    """Play stops when the state reaches any of the first three fields."""

    decisions: int
    turns: int
    round: int
    source: int  # the pile from which cards are turned up in place of play, or NONE
    target: int  # the pile to which they go
    bottom: int  # the size of `source` at which that stops


def decision_limit(decisions: int = UNLIMITED) -> Limit:
    """A limit on `BaseState.decisions` alone. By default games are played to their end."""
    limit = blank(Limit)
    limit.decisions, limit.turns, limit.round, limit.source = decisions, UNLIMITED, UNLIMITED, NONE
    return limit


@rule
def is_past(state: BaseState, limit: Limit) -> bool:
    if limit.source != NONE:
        return pile_number(state, limit.source).size <= limit.bottom
    return (
        state.ending != NONE
        or state.decisions >= limit.decisions
        or state.turns >= limit.turns
        or state.round >= limit.round
    )


@rule
def turn_up(state: BaseState, limit: Limit) -> None:
    """Draw a card outside the rules. All cards so drawn count as part of one move."""
    if not any_fired(state):
        state.decisions += 1
        state.fired[0] = _NO_EVENT
    card = take_top(state, pile_number(state, limit.source))
    put(state, pile_number(state, limit.target), card)
    state.cards[card].touched = state.decisions
