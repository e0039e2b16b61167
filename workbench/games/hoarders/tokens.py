"""Effects on tokens (H3, H10). Each does as much as it still can."""

from workbench.games.hoarders import events
from workbench.games.hoarders.card_tables import COLOURS
from workbench.games.hoarders.moves import colour_given, colour_taken, given, taken
from workbench.games.hoarders.state import State, may_receive
from workbench.kit import Move, card_at, emit, rule


@rule
def _receive(state: State, seat: int, colour: int, amount: int) -> None:
    state.players[seat].tokens[colour] += amount
    state.players[seat].cued[colour] += state.book.cues >> colour & 1


@rule
def _pass(state: State, giver: int, taker: int, colour: int, amount: int) -> None:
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
        _pass(state, victim, thief, colour, stolen)
        emit(state, events.STOLE, thief, other=victim, amount=stolen, word=colour)


@rule
def convert(state: State, seat: int, move: Move) -> None:
    old, new = colour_given(move), colour_taken(move)
    amount = min(given(move, old), state.players[seat].tokens[old], state.pool[new])
    if amount == 0:
        emit(state, events.FIZZLED, seat)
        return
    return_to_pool(state, seat, old, amount, events.CONVERTED)
    gain(state, seat, new, amount)


@rule
def exchange(state: State, seat: int, other: int, move: Move) -> None:
    """H19: all or nothing. Only an earlier effect of the same card can make it nothing."""
    for colour in range(COLOURS):
        if state.players[seat].tokens[colour] < given(move, colour) or state.players[other].tokens[
            colour
        ] < taken(move, colour):
            emit(state, events.FIZZLED, seat)
            return
    old = colour_given(move)
    _pass(state, seat, other, old, given(move, old))
    emit(state, events.GAVE, seat, other=other, amount=given(move, old), word=old)
    for colour in range(COLOURS):
        amount = taken(move, colour)
        if amount:
            _pass(state, other, seat, colour, amount)
            emit(state, events.TOOK, seat, other=other, amount=amount, word=colour)
