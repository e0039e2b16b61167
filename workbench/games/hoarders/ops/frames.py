"""Beginning and ending the frames of the chain."""

from workbench.games.hoarders.model import events
from workbench.games.hoarders.model.chain import MAX_DEPTH, Frame
from workbench.games.hoarders.model.queries import top_frame
from workbench.games.hoarders.model.state import State
from workbench.kit import NONE, emit, rule, wipe


@rule
def has_room(state: State) -> bool:
    """H33: whether an ability may begin. One frame is kept for what it might postpone."""
    return state.chain.depth < MAX_DEPTH - 1


@rule
def push(state: State, task: int, actor: int, card: int, ability: int) -> Frame:
    """Begin a frame, whose events are nested under the last one."""
    state.chain.depth += 1
    state.event_depth += 1
    frame = top_frame(state)
    frame.task, frame.actor, frame.card, frame.ability = task, actor, card, ability
    frame.level, frame.done = state.event_depth, True
    frame.target = frame.owner = frame.each = frame.colour = NONE
    cause = frame.cause
    cause.by = cause.on = cause.kind = cause.card = cause.ability = NONE
    frame.move.first = frame.move.second = NONE
    return frame


@rule
def pop(state: State) -> None:
    wipe(top_frame(state))
    state.chain.depth -= 1


@rule
def fizzle(state: State, actor: int) -> None:
    """Report that the effect at hand does nothing."""
    top_frame(state).done = False
    emit(state, events.FIZZLED, actor)
