"""Telling the cards that wait for something that it has happened, or is about to (H30, H31)."""

from workbench.games.hoarders.model.chain import MAX_QUEUED, Happening, Listeners, Task
from workbench.games.hoarders.model.enums import Moment
from workbench.games.hoarders.model.queries import has_bit, kind_of, top_frame
from workbench.games.hoarders.model.scope import colour_of
from workbench.games.hoarders.model.state import State
from workbench.kit import NONE, face_of, rule, wipe


@rule
def _add(state: State, moment: int, listeners: int, before: bool, by: int, on: int) -> Happening:
    chain = state.chain
    happening = chain.queue[chain.queued]
    chain.queued += 1
    happening.moment, happening.listeners, happening.before = moment, listeners, before
    happening.by, happening.on = by, on
    happening.depth, happening.level = chain.depth, state.event_depth
    happening.card = happening.kind = happening.ability = NONE
    return happening


@rule
def _same(state: State, moment: int, listeners: int, before: bool, by: int, on: int) -> int:
    """The index of a happening that further tokens would be part of, or NONE."""
    for index in range(state.chain.queued):
        other = state.chain.queue[index]
        if (
            (other.moment == moment and other.listeners == listeners and other.before == before)
            and (other.by == by and other.on == on and other.card == NONE)
            and (not before or other.depth == state.chain.depth)
        ):
            return index
    return NONE


@rule
def unqueue(state: State, index: int) -> None:
    chain = state.chain
    chain.queued -= 1
    for later in range(index, chain.queued):
        chain.queue[later] = chain.queue[later + 1]
    wipe(chain.queue[chain.queued])


@rule
def single_gain(happening: Happening) -> int:
    """The tokens in one gain that automatic abilities will hear of, or 0 for any other happening.

    An `amount` that is several times this stands for so many equal gains.
    """
    if happening.moment != Moment.GAIN or happening.listeners != Listeners.TRIGGERS:
        return 0
    return happening.tokens[max(colour_of(happening), 0)]


@rule
def _make_room(state: State) -> bool:
    """H24: every gain counts, so in a full queue two equal ones share a place, if there are any."""
    queue = state.chain.queue
    for index in range(state.chain.queued):
        one = queue[index]
        for earlier in range(index if single_gain(one) else 0):
            other = queue[earlier]
            is_alike = other.by == one.by and colour_of(other) == colour_of(one)
            if is_alike and single_gain(other) == single_gain(one):
                other.amount += one.amount
                unqueue(state, index)
                return True
    return False


@rule
def _queue(
    state: State,
    moment: int,
    listeners: int,
    before: bool,
    by: int,
    on: int,
    card: int,
    colour: int,
    amount: int,
) -> bool:
    """Add to the queue. False if it is full. A response answers the tokens of all colours."""
    joins = colour != NONE and (before or listeners == Listeners.RESPONSES)
    index = _same(state, moment, listeners, before, by, on) if joins else NONE
    if index == NONE and state.chain.queued == MAX_QUEUED and not _make_room(state):
        state.chain.overflowed = True
        return False
    if index == NONE:
        happening = _add(state, moment, listeners, before, by, on)
    else:
        happening = state.chain.queue[index]
    happening.amount += amount
    if colour != NONE:
        happening.tokens[colour] += amount
    if card != NONE:
        happening.card, happening.kind = card, kind_of(state, face_of(state, card))
    return True


@rule
def _queue_for_each(
    state: State, moment: int, by: int, on: int, card: int, colour: int, amount: int, ability: int
) -> None:
    for listeners in range(Listeners.TRIGGERS, Listeners.RESPONSES + 1):
        tables = state.tables
        awaited = (
            tables.triggers_after if listeners == Listeners.TRIGGERS else tables.responses_after
        )
        if has_bit(awaited, moment):
            is_queued = _queue(state, moment, listeners, False, by, on, card, colour, amount)
            if is_queued and ability != NONE:
                newest(state).ability = ability


@rule
def happened(
    state: State,
    moment: int,
    by: int,
    on: int = NONE,
    card: int = NONE,
    colour: int = NONE,
    amount: int = 0,
    ability: int = NONE,
) -> None:
    """Cards that wait for this hear of it once all that is resolving has resolved."""
    if has_bit(state.tables.triggers_after | state.tables.responses_after, moment):
        _queue_for_each(state, moment, by, on, card, colour, amount, ability)


@rule
def postponed(
    state: State,
    moment: int,
    by: int,
    on: int = NONE,
    card: int = NONE,
    colour: int = NONE,
    amount: int = 0,
) -> bool:
    """Queue what is about to happen, if a card might interrupt it. The chain carries it out."""
    if not has_bit(state.tables.triggers_before | state.tables.responses_before, moment):
        return False
    both = Listeners.TRIGGERS | Listeners.RESPONSES
    return _queue(state, moment, both, True, by, on, card, colour, amount)


@rule
def newest(state: State) -> Happening:
    return state.chain.queue[state.chain.queued - 1]


@rule
def count_moved(state: State, amount: int) -> None:
    """Add to "that many" of the ability whose effect this is. It is done if anything has moved."""
    depth = state.chain.depth
    if depth and top_frame(state).task >= Task.TRIGGERS:
        depth -= 1
    if depth:
        frame = state.chain.frames[depth - 1]
        frame.number = amount + (frame.number if frame.counted else 0)
        frame.counted, frame.done = True, frame.number > 0
