"""The course of a turn of Hoarders: draw, hoard, play, react and end."""

from workbench.games.hoarders.chain.asking import (
    answer_in,
    current_prompt,
    note_answer,
    stop_waiting,
)
from workbench.games.hoarders.chain.running import run_chain
from workbench.games.hoarders.model import events
from workbench.games.hoarders.model.chain import Sequel
from workbench.games.hoarders.model.enums import Ending, Modifier, Moment, Phase, Skip, Verb
from workbench.games.hoarders.model.queries import goal_of, has_bit, mover, top_frame
from workbench.games.hoarders.model.scope import shortfall
from workbench.games.hoarders.model.standing import hand_limit, standing
from workbench.games.hoarders.model.state import State
from workbench.games.hoarders.ops.cards import discard_from_hand, draw
from workbench.games.hoarders.ops.happenings import happened, postponed
from workbench.games.hoarders.rules import time
from workbench.games.hoarders.rules.abilities import play_card, use_card
from workbench.games.hoarders.rules.checks import can_react
from workbench.games.hoarders.rules.dealing import begin_turn, pick_hoarder
from workbench.kit import (
    EVERYONE,
    NONE,
    Move,
    card_at,
    emit,
    end_follow_up,
    find,
    finish,
    give_turn,
    is_last_of_round,
    is_over,
    left_of,
    pass_turn,
    rule,
    show,
    wipe,
)


@rule
def _next_turn(state: State) -> None:
    """H16, H35: give the turn to whoever has the next, unless the game has stalled."""
    if state.tables.keeps_time:
        time.count_turn(state, False)
        time.age_cards(state)
    if state.tables.keeps_time and time.takes_extra_turn(state):
        give_turn(state, state.turn, Phase.DRAW)
    else:
        while True:
            if is_last_of_round(state) and state.round >= state.rules.round_limit:
                finish(state, Ending.STALLED, NONE)
                emit(state, events.STALLED, state.turn, amount=state.round)
                return
            pass_turn(state, Phase.DRAW)
            if not time.skips(state, Skip.TURN):
                break
    begin_turn(state)
    if state.lasting_count:
        time.count_turn(state, True)


@rule
def _end_turn(state: State, sequel: int) -> None:
    """H15: the player wins, or the turn passes. `sequel` tells of any responses to the win."""
    goal, seat = state.players[state.turn].goal, state.turn
    if sequel == Sequel.NO_WIN or shortfall(state, seat, goal_of(state, seat)):
        if sequel != Sequel.NOTHING:
            emit(state, events.NO_WIN, seat)
        _next_turn(state)
        return
    show(state, goal, EVERYONE)
    if sequel == Sequel.NOTHING and postponed(state, Moment.WIN, seat):
        emit(state, events.WOULD_WIN, seat, card_at(goal, 0))
    else:
        finish(state, Ending.GOAL_MET, seat)
        emit(state, events.GOAL_MET, seat, card_at(goal, 0))


@rule
def open_window(state: State) -> bool:
    """H13: move on to the next player who can react. False if it is back at the turn player."""
    state.phase, state.to_move = Phase.REACT, left_of(state, state.to_move)
    while state.to_move != state.turn and not can_react(state):
        state.to_move = left_of(state, state.to_move)
    return state.to_move != state.turn


@rule
def _next_phase(state: State) -> None:
    """Leave the phase at hand for the next one that is not skipped."""
    if state.phase == Phase.DRAW and not time.skips(state, Skip.HOARDING):
        state.phase = Phase.HOARD
    elif state.phase <= Phase.HOARD and not time.skips(state, Skip.PLAYING):
        state.phase = Phase.PLAY
    elif not open_window(state):
        state.phase = Phase.END
        happened(state, Moment.TURN_END, state.turn)


@rule
def _draw_for_turn(state: State) -> None:
    change = standing(state, state.turn, Modifier.DRAW_CHANGE)
    if not time.skips(state, Skip.DRAW):
        if change.total < 0:
            emit(state, events.DRAW_BLOCKED, state.turn, change.card)
        else:
            draw(state, state.turn, 1 + change.total, False)
    _next_phase(state)


@rule
def run_on(state: State) -> None:
    """Resolve what waits, and go on with the turn, up to the next decision."""
    chain = state.chain
    while not is_over(state):
        if (chain.depth or chain.queued) and not run_chain(state):
            return
        if state.resume != NONE:
            end_follow_up(state, Phase.DRAW)
        sequel, chain.sequel = chain.sequel, Sequel.NOTHING
        if sequel == Sequel.DRAW:
            _draw_for_turn(state)
        elif state.phase != Phase.END or state.triggered:
            return
        elif sequel or state.players[state.turn].hand.size <= hand_limit(state, state.turn):
            _end_turn(state, sequel)
        else:
            return
    for index in range(chain.queued):  # a game that has stalled leaves these unheard
        wipe(chain.queue[index])
    chain.queued = 0


@rule
def _take_turn(state: State, move: Move) -> None:
    """Make a move that is no card's play or use."""
    seat = state.to_move
    if move.verb == Verb.DRAW:
        if has_bit(state.tables.responses_after, Moment.TURN_START):  # the draw may have to wait
            emit(state, events.WOULD_DRAW, seat)
        happened(state, Moment.TURN_START, seat)
        state.chain.sequel = Sequel.DRAW
    elif move.verb == Verb.DISCARD:
        discard_from_hand(state, seat, find(state, mover(state).hand, move.card), events.DISCARDED)
    elif move.verb == Verb.DONE:
        done = events.PLAYING_DONE if state.phase == Phase.PLAY else events.REACTING_DONE
        emit(state, events.HOARDING_DONE if state.phase == Phase.HOARD else done, seat)
        _next_phase(state)
    elif move.verb == Verb.CHOOSE:
        note_answer(state, current_prompt(state), answer_in(move))
    else:
        top_frame(state).waiting &= ~(1 << seat)
        emit(state, events.PASSED, seat)


@rule
def apply(state: State, move: Move) -> None:
    if move.verb == Verb.PICK:
        pick_hoarder(state, move.card)
        return
    is_in_chain = state.chain.depth > 0
    state.turn_moves += not (state.triggered or is_in_chain)
    state.event_depth = top_frame(state).level if is_in_chain else 0
    if move.verb == Verb.USE:
        use_card(state, move)
    elif move.verb == Verb.PLAY:
        play_card(state, move)
    else:
        _take_turn(state, move)
    if is_in_chain:
        stop_waiting(state)
    run_on(state)
    has_stopped = is_over(state) or state.triggered or state.chain.depth > 0
    if state.turn_moves >= state.rules.turn_limit and not has_stopped:
        finish(state, Ending.STALLED, NONE)
        emit(state, events.TURN_STALLED, state.turn, amount=state.turn_moves)
