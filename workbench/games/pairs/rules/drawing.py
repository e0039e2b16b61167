"""Drawing a card (P5, P6)."""

from workbench.games.pairs import events
from workbench.games.pairs.enums import Phase
from workbench.games.pairs.rules import checks
from workbench.games.pairs.state import State
from workbench.kit import emit, move_all, put, rule, shuffle, take_top


@rule
def draw_from_pile(state: State, seat: int) -> int:
    """Take the top card for `seat`, where `checks.can_draw` holds."""
    if state.draw.size == 0:
        move_all(state, state.discard, state.draw)
        shuffle(state, state.draw)
        emit(state, events.RESHUFFLED, seat, amount=state.draw.size)
    return take_top(state, state.draw)


@rule
def draw_card(state: State, seat: int, event: int) -> None:
    card = draw_from_pile(state, seat)
    put(state, state.players[seat].hand, card)
    emit(state, event, seat, card)


@rule
def skip_empty_draw(state: State) -> None:
    """With nothing to take at the start of a turn, the turn opens in `act`."""
    if state.phase == Phase.DRAW and not checks.can_take_a_card(state):
        state.phase = Phase.ACT
        emit(state, events.NOTHING_TO_TAKE, state.turn)
