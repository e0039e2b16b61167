"""Moving tokens (H3, H10). Each function does as much as it still can.

`gain`, `lose` and `steal` wait for any card that might interrupt them. The chain then calls the
function whose name ends in `_now`.
"""

from workbench.games.hoarders.model import events
from workbench.games.hoarders.model.enums import Moment
from workbench.games.hoarders.model.standing import (
    banning_card,
    changed_gain,
    may_receive,
    room_for,
)
from workbench.games.hoarders.model.state import State
from workbench.games.hoarders.ops.happenings import count_moved, happened, postponed
from workbench.kit import NONE, emit, rule


@rule
def _receive(state: State, seat: int, colour: int, amount: int) -> None:
    state.players[seat].tokens[colour] += amount
    if state.tables.counts_gains:
        state.players[seat].gained += amount
    happened(state, Moment.GAIN, seat, NONE, NONE, colour, amount)


@rule
def transfer(state: State, giver: int, taker: int, colour: int, amount: int) -> None:
    state.players[giver].tokens[colour] -= amount
    _receive(state, taker, colour, amount)


@rule
def return_to_pool(state: State, seat: int, colour: int, amount: int, event: int) -> None:
    state.players[seat].tokens[colour] -= amount
    state.pool[colour] += amount
    emit(state, event, seat, amount=amount, word=colour)


@rule
def _blocked(state: State, seat: int, colour: int, amount: int) -> bool:
    if may_receive(state, seat, colour):
        return False
    card = banning_card(state, seat, 1 << colour)
    emit(state, events.BLOCKED, seat, card, amount=amount, word=colour)
    return True


@rule
def _changed(state: State, seat: int, colour: int, amount: int, changed: int) -> int:
    if changed != amount:
        emit(state, events.GAIN_CHANGED, seat, amount=changed, word=colour)
    return changed


@rule
def gain_now(state: State, seat: int, colour: int, amount: int) -> None:
    if _blocked(state, seat, colour, amount):
        return
    if state.tables.modifiers:
        amount = _changed(state, seat, colour, amount, changed_gain(state, seat, colour, amount))
    gained = min(amount, state.pool[colour])
    if gained:
        state.pool[colour] -= gained
        _receive(state, seat, colour, gained)
        emit(state, events.GAINED, seat, amount=gained, word=colour)
        count_moved(state, gained)
    if gained < amount:
        emit(state, events.POOL_SHORT, seat, amount=amount - gained, word=colour)


@rule
def gain(state: State, seat: int, colour: int, amount: int) -> None:
    count_moved(state, 0)
    if not postponed(state, Moment.GAIN, seat, NONE, NONE, colour, amount):
        gain_now(state, seat, colour, amount)


@rule
def lose_now(state: State, actor: int, seat: int, colour: int, amount: int) -> None:
    lost = min(amount, state.players[seat].tokens[colour])
    return_to_pool(state, seat, colour, lost, events.LOST if lost else events.HAS_NONE)
    if lost:
        count_moved(state, lost)
        happened(state, Moment.LOSS, actor, seat, NONE, colour, lost)


@rule
def lose(state: State, actor: int, seat: int, colour: int, amount: int) -> None:
    """`actor`'s effect makes `seat` return tokens to the pool."""
    count_moved(state, 0)
    lost = min(amount, state.players[seat].tokens[colour])
    if not (lost and postponed(state, Moment.LOSS, actor, seat, NONE, colour, lost)):
        lose_now(state, actor, seat, colour, lost)


@rule
def hand_over(state: State, giver: int, taker: int, colour: int, amount: int) -> int:
    """Move as many tokens as the giver has and the taker may receive, and return that number."""
    moved = min(amount, state.players[giver].tokens[colour])
    if moved == 0:
        emit(state, events.HAS_NONE, giver, amount=moved, word=colour)
        return 0
    if _blocked(state, taker, colour, moved):
        return 0
    if state.tables.modifiers:
        moved = _changed(state, taker, colour, moved, min(moved, room_for(state, taker, colour)))
    if moved:
        transfer(state, giver, taker, colour, moved)
        count_moved(state, moved)
    return moved


@rule
def steal_now(state: State, thief: int, victim: int, colour: int, amount: int) -> None:
    stolen = hand_over(state, victim, thief, colour, amount)
    if stolen:
        emit(state, events.STOLE, thief, other=victim, amount=stolen, word=colour)
        happened(state, Moment.THEFT, thief, victim, NONE, colour, stolen)


@rule
def steal(state: State, thief: int, victim: int, colour: int, amount: int) -> None:
    count_moved(state, 0)
    stolen = min(amount, state.players[victim].tokens[colour])
    if not (stolen and postponed(state, Moment.THEFT, thief, victim, NONE, colour, stolen)):
        steal_now(state, thief, victim, colour, stolen)
