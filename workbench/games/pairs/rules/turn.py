"""The course of a game of Pairs: the deal, a move and the end of a turn."""

from workbench.games.pairs import events
from workbench.games.pairs.enums import Ending, Phase, Verb
from workbench.games.pairs.rules.awards import award_specials
from workbench.games.pairs.rules.drawing import draw_card, skip_empty_draw
from workbench.games.pairs.rules.endings import check_endings_of_turn, check_tables
from workbench.games.pairs.rules.scoring import end_game
from workbench.games.pairs.rules.specials import end_search, lay_pair, play_special
from workbench.games.pairs.state import State, mover, take_own
from workbench.kit import (
    Move,
    emit,
    give_turn,
    is_over,
    left_of,
    pick,
    put,
    rule,
    shuffle,
    take,
    take_top,
)


@rule
def draw_lots(state: State) -> None:
    """P4: put the players with no age in a random order."""
    for seat in range(state.seats):
        other = pick(state, seat + 1)
        state.players[seat].lot = state.players[other].lot
        state.players[other].lot = seat


@rule
def _begin_turn(state: State, seat: int) -> None:
    give_turn(state, seat, Phase.DRAW)
    emit(state, events.TURN_BEGAN, seat)
    skip_empty_draw(state)


@rule
def deal(state: State) -> None:
    shuffle(state, state.draw)
    for seat in range(state.seats):
        player = state.players[seat]
        for _ in range(state.rules.table_size):
            put(state, player.table, take_top(state, state.draw))
        put(state, player.hand, take_top(state, state.draw))
    draw_lots(state)
    # The stock comes last, so that other specials leave the rest of the deal as it is.
    shuffle(state, state.stock)
    _begin_turn(state, 0)


@rule
def _end_turn(state: State) -> None:
    check_endings_of_turn(state)
    if is_over(state):
        return
    if state.turn == state.seats - 1:
        award_specials(state)
        if state.round >= state.rules.round_limit:
            emit(state, events.STALLED, state.turn, amount=state.round)
            end_game(state, Ending.STALLED)
            return
        state.round += 1
    _begin_turn(state, left_of(state, state.turn))


@rule
def _take_a_card(state: State, move: Move) -> None:
    again = state.phase == Phase.ACT
    state.phase = Phase.ACT
    if move.verb == Verb.DRAW:
        draw_card(state, state.to_move, events.DREW_AGAIN if again else events.DREW)
    else:
        card = take(state, state.discard, move.card)
        put(state, mover(state).hand, card)
        emit(state, events.TOOK_AGAIN if again else events.TOOK, state.to_move, card)


@rule
def _match(state: State, move: Move) -> None:
    first = take_own(state, mover(state), move.first)
    second = take_own(state, mover(state), move.second)
    lay_pair(state, first, second)
    emit(state, events.MATCHED, state.to_move, first, second=second)


@rule
def _discard(state: State, face: int) -> None:
    card = take(state, mover(state).hand, face)
    put(state, state.discard, card)
    emit(state, events.DISCARDED, state.to_move, card)


@rule
def apply(state: State, move: Move) -> None:
    ends_turn = state.phase == Phase.ACT and (move.verb == Verb.DISCARD or move.verb == Verb.DONE)
    if state.phase == Phase.SEARCH:
        end_search(state, move)
        skip_empty_draw(state)
    elif move.verb == Verb.MATCH:
        _match(state, move)
    elif move.verb == Verb.PLAY:
        play_special(state, move)
    elif move.verb == Verb.DISCARD:
        _discard(state, move.card)
    elif move.verb == Verb.DONE:
        emit(state, events.PASSED, state.to_move)
    else:
        _take_a_card(state, move)
    if state.phase != Phase.SEARCH:
        check_tables(state)
    if ends_turn and not is_over(state):
        _end_turn(state)
