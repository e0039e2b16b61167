"""Effects and cards that last for a time, skipped parts of a turn, and extra turns (H35)."""

from workbench.games.hoarders.model import events
from workbench.games.hoarders.model.state import State
from workbench.games.hoarders.ops.permanents import remove_now
from workbench.kit import card_at, emit, rule, wipe


@rule
def count_turn(state: State, at_start: bool) -> None:
    """Count the start or the end of the turn against the lasting effects that wait for it."""
    kept = 0
    for index in range(state.lasting_count):
        lasting = state.lasting[index]
        lasting.turns -= lasting.whose == state.turn and lasting.until_start == at_start
        if lasting.turns:
            state.lasting[kept] = lasting
            kept += 1
        else:
            emit(state, events.LASTING_ENDED, lasting.seat, lasting.card)
    for index in range(kept, state.lasting_count):
        wipe(state.lasting[index])
    state.lasting_count = kept


@rule
def age_cards(state: State) -> None:
    """Take a turn off each of the turn player's cards that has some left."""
    seat, player = state.turn, state.players[state.turn]
    for index in range(player.hoarders.size - 1, -1 - player.restriction.size, -1):
        card = card_at(player.restriction, 0) if index < 0 else card_at(player.hoarders, index)
        if state.on_cards[card].turns == 1:
            remove_now(state, seat, seat, card, events.EXPIRED, False)
        elif state.on_cards[card].turns:
            state.on_cards[card].turns -= 1


@rule
def skips(state: State, what: int) -> bool:
    """Whether the turn player must skip this, which is then counted off."""
    due = state.players[state.turn].skips
    if due[what] == 0:
        return False
    due[what] -= 1
    emit(state, events.SKIPPED, state.turn, word=what)
    return True


@rule
def takes_extra_turn(state: State) -> bool:
    """Whether the turn player goes again. One extra turn never follows another."""
    player = state.players[state.turn]
    state.in_extra_turn = player.extra_turns > 0 and not state.in_extra_turn
    if state.in_extra_turn:
        player.extra_turns -= 1
        emit(state, events.EXTRA_TURN, state.turn)
    return state.in_extra_turn != 0
