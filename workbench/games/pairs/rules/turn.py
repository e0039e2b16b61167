"""The course of a game of Pairs: the deal, a move, the end of a turn and the final score."""

from workbench.games.pairs import events
from workbench.games.pairs.enums import Ending, GameEnds, Phase, Verb
from workbench.games.pairs.rules.awards import award_specials
from workbench.games.pairs.rules.drawing import draw_card, skip_empty_draw
from workbench.games.pairs.rules.specials import end_search, lay_pair, play_special
from workbench.games.pairs.state import State, is_older, mover, pair_count, pure_pairs, take_own
from workbench.kit import (
    NONE,
    Move,
    emit,
    finish,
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
def _score(state: State, seat: int) -> tuple[int, int]:
    return pair_count(state, seat), pure_pairs(state, seat)


@rule
def _end_game(state: State, ending: int) -> None:
    """P13: most pairs, then most pure pairs, then age."""
    best, winner, level, tied = _score(state, 0), NONE, 0, 0
    for seat in range(1, state.seats):
        if _score(state, seat) > best:
            best = _score(state, seat)
    for seat in range(state.seats):
        level += pair_count(state, seat) == best[0]
        if _score(state, seat) == best:
            tied += 1
            winner = seat if winner == NONE or is_older(state, seat, winner) else winner
    finish(state, ending, winner)
    if level == 1:
        emit(state, events.WON_ON_PAIRS, winner, amount=best[0], word=ending)
    elif tied == 1:
        emit(state, events.WON_ON_PURITY, winner, amount=best[1], word=ending)
    else:
        emit(state, events.WON_ON_AGE, winner, word=ending)


@rule
def _check_tables(state: State) -> None:
    """P12, after a whole move."""
    for seat in range(state.seats):
        if state.players[seat].table.size == 0 and not state.gone_out:
            state.gone_out = 1
            emit(state, events.WENT_OUT, seat, word=state.rules.ending)
    if state.gone_out and state.rules.ending == GameEnds.AT_ONCE:
        _end_game(state, Ending.WENT_OUT)


@rule
def _end_turn(state: State) -> None:
    last_seat = state.turn == state.seats - 1
    if state.gone_out and (last_seat or state.rules.ending == GameEnds.END_OF_TURN):
        _end_game(state, Ending.WENT_OUT)
        return
    if last_seat:
        award_specials(state)
        if state.round >= state.rules.round_limit:
            emit(state, events.STALLED, state.turn, amount=state.round)
            _end_game(state, Ending.STALLED)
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
        _check_tables(state)
    if ends_turn and not is_over(state):
        _end_turn(state)
