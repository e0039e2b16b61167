"""Moving tokens (H3, H10). Each function does as much as it still can."""

from workbench.games.hoarders.model import events
from workbench.games.hoarders.model.queries import may_receive
from workbench.games.hoarders.model.state import State
from workbench.kit import card_at, emit, rule


@rule
def _receive(state: State, seat: int, colour: int, amount: int) -> None:
    state.players[seat].tokens[colour] += amount
    state.players[seat].cued[colour] += state.tables.cues >> colour & 1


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
    restriction = card_at(state.players[seat].restriction, 0)
    emit(state, events.BLOCKED, seat, restriction, amount=amount, word=colour)
    return True


@rule
def gain(state: State, seat: int, colour: int, amount: int) -> None:
    if _blocked(state, seat, colour, amount):
        return
    gained = min(amount, state.pool[colour])
    if gained:
        state.pool[colour] -= gained
        _receive(state, seat, colour, gained)
        emit(state, events.GAINED, seat, amount=gained, word=colour)
    if gained < amount:
        emit(state, events.POOL_SHORT, seat, amount=amount - gained, word=colour)


@rule
def lose(state: State, seat: int, colour: int, amount: int) -> None:
    lost = min(amount, state.players[seat].tokens[colour])
    return_to_pool(state, seat, colour, lost, events.LOST if lost else events.HAS_NONE)


@rule
def steal(state: State, thief: int, victim: int, colour: int, amount: int) -> None:
    stolen = min(amount, state.players[victim].tokens[colour])
    if stolen == 0:
        emit(state, events.HAS_NONE, victim, amount=stolen, word=colour)
    elif not _blocked(state, thief, colour, stolen):
        transfer(state, victim, thief, colour, stolen)
        emit(state, events.STOLE, thief, other=victim, amount=stolen, word=colour)
