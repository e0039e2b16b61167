"""The deal (H4), the draft (H20) and the opening of a turn."""

from workbench.games.hoarders.model import events
from workbench.games.hoarders.model.enums import CardKind, Phase
from workbench.games.hoarders.model.queries import kind_of, mover
from workbench.games.hoarders.model.state import State
from workbench.kit import (
    NONE,
    card_at,
    emit,
    face_at,
    give_turn,
    move_all,
    put,
    rule,
    shuffle,
    take,
    take_at,
    take_top,
)


@rule
def begin_turn(state: State) -> None:
    """Clear what the last turn left behind, once the turn has been given to a player."""
    state.hoarded = state.hoarders_played = state.turn_moves = 0
    state.uses = state.plays = 0
    for owner in range(state.seats):
        state.players[owner].gained = 0
        if state.tables.restrictions_act and state.players[owner].restriction.size:
            state.cards[card_at(state.players[owner].restriction, 0)].marks = 0
        hoarders = state.players[owner].hoarders
        for index in range(hoarders.size):
            state.cards[card_at(hoarders, index)].marks = 0
    emit(state, events.TURN_BEGAN, state.turn)


@rule
def _deal_hands(state: State) -> None:
    """Shuffle, fill each hand, and begin the first turn."""
    shuffle(state, state.draw)
    for seat in range(state.seats):
        hand = state.players[seat].hand
        count = min(state.rules.hand_size - hand.size, state.draw.size)
        for _ in range(count):
            put(state, hand, take_top(state, state.draw))
        if count > 0 and state.phase == Phase.DRAFT:
            emit(state, events.DEALT, seat, amount=count)
    give_turn(state, state.turn, Phase.DRAW)
    begin_turn(state)


@rule
def next_picker(state: State) -> int:
    """Whose pick it is, or NONE, as the holding areas tell. The order reverses each round."""
    picker, fewest = NONE, state.rules.holding_size
    for seat in range(state.seats if state.draft.size else 0):
        held = state.players[seat].holding.size
        if held < fewest or (picker != NONE and held == fewest and held % 2 == 1):
            picker, fewest = seat, held
    return picker


@rule
def continue_draft(state: State) -> None:
    picker = next_picker(state)
    if picker != NONE:
        state.to_move = picker
        return
    left = state.draft.size
    move_all(state, state.draft, state.draw)
    emit(state, events.DRAFT_ENDED, state.turn, amount=left)
    _deal_hands(state)


@rule
def pick_hoarder(state: State, face: int) -> None:
    card = take(state, state.draft, face)
    put(state, mover(state).holding, card)
    emit(state, events.PICKED, state.to_move, card)
    continue_draft(state)


@rule
def deal(state: State) -> None:
    index = 0
    while state.rules.holding and index < state.draw.size:
        if kind_of(state, face_at(state, state.draw, index)) == CardKind.HOARDER:
            put(state, state.draft, take_at(state, state.draw, index))
        else:
            index += 1
    shuffle(state, state.draw)
    index = state.draw.size
    for seat in range(state.seats):
        index -= 1
        while kind_of(state, face_at(state, state.draw, index)) != CardKind.GOAL:
            index -= 1
        put(state, state.players[seat].goal, take_at(state, state.draw, index))
    if state.rules.holding:
        state.phase = Phase.DRAFT
    else:
        _deal_hands(state)
