"""The loop that resolves a chain, until it is over or a player must decide."""

from workbench.games.hoarders.chain.reacting import step_responses, step_triggers
from workbench.games.hoarders.chain.steps import step_ability
from workbench.games.hoarders.model import events
from workbench.games.hoarders.model.chain import MAX_CHAIN, Listeners, Task
from workbench.games.hoarders.model.enums import COLOURS, Moment
from workbench.games.hoarders.model.queries import top_frame
from workbench.games.hoarders.model.scope import colour_of
from workbench.games.hoarders.model.state import State
from workbench.games.hoarders.ops.frames import push
from workbench.games.hoarders.ops.happenings import single_gain, unqueue
from workbench.kit import NONE, emit, rule


@rule
def _next_postponed(state: State) -> int:
    """The first thing that the last instruction postponed, unless the next one adds to it."""
    chain = state.chain
    if chain.depth and top_frame(state).task < Task.TRIGGERS:
        frame = top_frame(state)
        ability = state.tables.abilities[frame.ability]
        if (
            frame.step < ability.count
            and state.tables.instructions[ability.first + frame.step].joined
        ):
            return NONE
    for index in range(chain.queued):
        if chain.queue[index].before and chain.queue[index].depth == chain.depth:
            return index
    return NONE


@rule
def _next_happened(state: State) -> int:
    """H30: the mover's happenings come first, and a player's gains in the order of the colours."""
    found, lowest = 0, 0
    for index in range(state.chain.queued):
        happening = state.chain.queue[index]
        is_gain = happening.moment == Moment.GAIN and happening.listeners == Listeners.TRIGGERS
        rank = (happening.by - state.to_move + state.seats) % state.seats * (COLOURS + 1)
        rank += colour_of(happening) if is_gain else COLOURS
        if index == 0 or rank < lowest:
            found, lowest = index, rank
    return found


@rule
def _take_up(state: State, index: int) -> None:
    """Move a happening from the queue to a frame of its own."""
    happening = state.chain.queue[index]
    task = Task.TRIGGERS if happening.listeners & Listeners.TRIGGERS else Task.RESPONSES
    frame = push(state, task, happening.by, NONE, NONE)
    frame.cause = happening
    frame.level, frame.waiting = happening.level, (1 << state.seats) - 1
    gained = single_gain(happening)
    if 0 < gained < happening.amount:  # gains beyond the longest chain could set nothing off
        frame.cause.amount = gained
        happening.amount = min(happening.amount - gained, gained * MAX_CHAIN)
    else:
        unqueue(state, index)


@rule
def _close(state: State) -> None:
    chain = state.chain
    state.event_depth = 0
    if chain.length > MAX_CHAIN:
        emit(state, events.CHAIN_STOPPED, state.to_move, amount=MAX_CHAIN)
    elif chain.overflowed:
        emit(state, events.TOO_DEEP, state.to_move)
    chain.length, chain.overflowed = 0, False


@rule
def run_chain(state: State) -> bool:
    """Resolve all that waits. False if a player must first choose or respond."""
    chain = state.chain
    while chain.depth or chain.queued:
        if chain.queued:
            index = _next_postponed(state)
            if index != NONE or not chain.depth:
                _take_up(state, _next_happened(state) if index == NONE else index)
        frame = top_frame(state)
        state.event_depth = frame.level
        if frame.task < Task.TRIGGERS:
            if step_ability(state, frame):
                return False
        elif frame.task == Task.TRIGGERS:
            step_triggers(state, frame)
        elif step_responses(state, frame):
            return False
    _close(state)
    return True
