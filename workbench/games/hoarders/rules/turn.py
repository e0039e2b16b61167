"""The course of a turn of Hoarders: draw, hoard, play, react and end."""

from workbench.games.hoarders.model import events
from workbench.games.hoarders.model.enums import CardKind, Cue, Ending, Phase, Verb
from workbench.games.hoarders.model.queries import goal_of, kind_of, mover, shortfall
from workbench.games.hoarders.model.state import State
from workbench.games.hoarders.ops.cards import bring_into_play, discard_at, draw, play_goal
from workbench.games.hoarders.rules.abilities import activate, run_automatic_abilities
from workbench.games.hoarders.rules.checks import can_react
from workbench.games.hoarders.rules.dealing import begin_turn, pick_hoarder
from workbench.kit import (
    EVERYONE,
    NONE,
    Move,
    card_at,
    contains,
    emit,
    find,
    finish,
    is_last_of_round,
    is_over,
    left_of,
    pass_turn,
    put,
    rule,
    show,
    take,
)


@rule
def end_turn(state: State) -> None:
    """H15, H16: once the hand is within the limit, the player wins or the turn passes."""
    player, seat = state.players[state.turn], state.turn
    if player.hand.size > state.rules.hand_limit:
        return
    if shortfall(state, seat, goal_of(state, seat)) == 0:
        show(state, player.goal, EVERYONE)
        finish(state, Ending.GOAL_MET, seat)
        emit(state, events.GOAL_MET, seat, card_at(player.goal, 0))
    elif is_last_of_round(state) and state.round >= state.rules.round_limit:
        finish(state, Ending.STALLED, NONE)
        emit(state, events.STALLED, seat, amount=state.round)
    else:
        pass_turn(state, Phase.DRAW)
        begin_turn(state)


@rule
def open_window(state: State) -> bool:
    """H13: move on to the next player who can react. False if it is back at the turn player."""
    state.phase, state.to_move = Phase.REACT, left_of(state, state.to_move)
    while state.to_move != state.turn and not can_react(state):
        state.to_move = left_of(state, state.to_move)
    return state.to_move != state.turn


@rule
def _finish_phase(state: State) -> None:
    if state.phase == Phase.HOARD:
        state.phase = Phase.PLAY
        emit(state, events.HOARDING_DONE, state.to_move)
        return
    event = events.PLAYING_DONE if state.phase == Phase.PLAY else events.REACTING_DONE
    emit(state, event, state.to_move)
    if not open_window(state):
        state.phase = Phase.END


@rule
def _play_permanent(state: State, move: Move) -> None:
    player, seat, face = mover(state), state.to_move, move.card
    if kind_of(state, face) == CardKind.GOAL:
        play_goal(state, seat, face)
        return
    held = contains(state, player.holding, face)
    card = take(state, player.holding if held else player.hand, face)
    if kind_of(state, face) == CardKind.RESTRICTION:
        put(state, state.players[move.seat].restriction, card)
        emit(state, events.RESTRICTED, seat, card, move.seat)
    else:
        bring_into_play(state, seat, card)
        state.hoarders_played += not state.triggered
        emit(state, events.PLAYED_HELD if held else events.PLAYED_HOARDER, seat, card)


@rule
def _draw_for_turn(state: State, move: Move) -> None:
    if state.tables.cues >> Cue.TURN_START & 1:
        mover(state).cued[Cue.TURN_START] = 1
        run_automatic_abilities(state, move)
    draw(state, state.to_move, 1, False)
    state.phase = Phase.HOARD


@rule
def apply(state: State, move: Move) -> None:
    if move.verb == Verb.PICK:
        pick_hoarder(state, move.card)
        return
    state.turn_moves += not state.triggered
    if move.verb == Verb.DONE:
        _finish_phase(state)
    elif move.verb == Verb.DRAW:
        _draw_for_turn(state, move)
    elif move.verb == Verb.DISCARD:
        hand = mover(state).hand
        card = discard_at(state, hand, find(state, hand, move.card))
        emit(state, events.DISCARDED, state.to_move, card)
    elif move.verb == Verb.PLAY and kind_of(state, move.card) < CardKind.ACTION:
        _play_permanent(state, move)
    else:
        activate(state, move)
        if state.tables.cues:
            run_automatic_abilities(state, move)
    if state.phase == Phase.END:
        end_turn(state)
    if state.turn_moves >= state.rules.turn_limit and not (is_over(state) or state.triggered):
        finish(state, Ending.STALLED, NONE)
        emit(state, events.TURN_STALLED, state.turn, amount=state.turn_moves)
