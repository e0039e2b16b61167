"""The course of a turn of Hoarders: draw, hoard, play, react and end."""

from workbench.games.hoarders import card_tables as b
from workbench.games.hoarders import cards, events
from workbench.games.hoarders import state as s
from workbench.games.hoarders.checks import can_react
from workbench.games.hoarders.dealing import begin_turn, pick_hoarder
from workbench.games.hoarders.effects import activate, answer_cues
from workbench.games.hoarders.state import State, mover
from workbench.kit import (
    EVERYONE,
    NONE,
    Move,
    card_at,
    contains,
    emit,
    find,
    finish,
    is_over,
    left_of,
    put,
    rule,
    show,
    take,
    top_face,
)


@rule
def end_turn(state: State) -> None:
    """H15, H16: once the hand is within the limit, the player wins or the turn passes."""
    player, seat = state.players[state.turn], state.turn
    if player.hand.size > state.rules.hand_limit:
        return
    if s.shortfall(state, seat, top_face(state, player.goal)) == 0:
        show(state, player.goal, EVERYONE)
        finish(state, s.GOAL_MET, seat)
        emit(state, events.GOAL_MET, seat, card_at(player.goal, 0))
    elif seat == state.seats - 1 and state.round >= state.rules.round_limit:
        finish(state, s.STALLED, NONE)
        emit(state, events.STALLED, seat, amount=state.round)
    else:
        state.round += seat == state.seats - 1
        begin_turn(state, left_of(state, seat))


@rule
def open_window(state: State) -> bool:
    """H13: move on to the next player who can react. False if it is back at the turn player."""
    state.phase, state.to_move = s.REACTING, left_of(state, state.to_move)
    while state.to_move != state.turn and not can_react(state):
        state.to_move = left_of(state, state.to_move)
    return state.to_move != state.turn


@rule
def _finish_phase(state: State) -> None:
    if state.phase == s.HOARDING:
        state.phase = s.PLAYING
        emit(state, events.HOARDING_DONE, state.to_move)
        return
    event = events.PLAYING_DONE if state.phase == s.PLAYING else events.REACTING_DONE
    emit(state, event, state.to_move)
    if not open_window(state):
        state.phase = s.ENDING


@rule
def _play_permanent(state: State, move: Move) -> None:
    player, seat, face = mover(state), state.to_move, move.card
    if s.kind_of(state, face) == b.GOAL:
        cards.play_goal(state, seat, face)
        return
    held = contains(state, player.holding, face)
    card = take(state, player.holding if held else player.hand, face)
    if s.kind_of(state, face) == b.RESTRICTION:
        put(state, state.players[move.seat].restriction, card)
        emit(state, events.RESTRICTED, seat, card, move.seat)
    else:
        cards.bring_into_play(state, seat, card)
        state.hoarders_played += not state.triggered
        emit(state, events.PLAYED_HELD if held else events.PLAYED_HOARDER, seat, card)


@rule
def _draw_for_turn(state: State, move: Move) -> None:
    if state.book.cues >> b.TURN_START & 1:
        mover(state).cued[b.TURN_START] = 1
        answer_cues(state, move)
    cards.draw(state, state.to_move, 1, False)
    state.phase = s.HOARDING


@rule
def apply(state: State, move: Move) -> None:
    if move.verb == s.PICK:
        pick_hoarder(state, move.card)
        return
    state.turn_moves += not state.triggered
    if move.verb == s.DONE:
        _finish_phase(state)
    elif move.verb == s.DRAW:
        _draw_for_turn(state, move)
    elif move.verb == s.DISCARD:
        hand = mover(state).hand
        card = cards.discard_at(state, hand, find(state, hand, move.card))
        emit(state, events.DISCARDED, state.to_move, card)
    elif move.verb == s.PLAY and s.kind_of(state, move.card) < b.ACTION:
        _play_permanent(state, move)
    else:
        activate(state, move)
        if state.book.cues:
            answer_cues(state, move)
    if state.phase == s.ENDING:
        end_turn(state)
    if state.turn_moves >= state.rules.turn_limit and not (is_over(state) or state.triggered):
        finish(state, s.STALLED, NONE)
        emit(state, events.TURN_STALLED, state.turn, amount=state.turn_moves)
