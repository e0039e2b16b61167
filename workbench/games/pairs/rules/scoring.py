"""Who wins (P13, P35). A set of seats is a bit mask."""

from enum import auto

from workbench.games.pairs import events
from workbench.games.pairs.enums import Ending, TieBreak
from workbench.games.pairs.state import TIE_BREAK_SLOT, State, is_older, pair_count, pure_pairs
from workbench.kit import EVERYONE, NONE, Enum, emit, finish, rule
from workbench.kit.custom import Request, ask


class Criterion(Enum):
    PAIRS = auto()
    PURE_PAIRS = auto()
    TIE_BREAK = auto()


@rule
def _score(state: State, seat: int, criterion: int) -> int:
    if criterion == Criterion.PAIRS:
        return pair_count(state, seat)
    if criterion == Criterion.PURE_PAIRS:
        return pure_pairs(state, seat)
    return ask(state, TIE_BREAK_SLOT, Request.SCORE, seat)


@rule
def _best_of(state: State, seats: int, criterion: int) -> int:
    """Those of `seats` with the highest score."""
    leaders, best = 0, 0
    for seat in range(state.seats):
        if seats >> seat & 1:
            score = _score(state, seat, criterion)
            if not leaders or score > best:
                leaders, best = 0, score
            if score == best:
                leaders |= 1 << seat
    return leaders


@rule
def _is_tie(seats: int) -> bool:
    return seats & (seats - 1) != 0


@rule
def _oldest_of(state: State, seats: int) -> int:
    oldest = NONE
    for seat in range(state.seats):
        if seats >> seat & 1 and (oldest == NONE or is_older(state, seat, oldest)):
            oldest = seat
    return oldest


@rule
def end_game(state: State, ending: int) -> None:
    """Most pairs wins, then most pure pairs, then any tie-break in Python, then the oldest."""
    leaders, verdict = _best_of(state, EVERYONE, Criterion.PAIRS), events.WON_ON_PAIRS
    if _is_tie(leaders):
        leaders, verdict = _best_of(state, leaders, Criterion.PURE_PAIRS), events.WON_ON_PURITY
    if _is_tie(leaders) and state.rules.tie_break == TieBreak.CUSTOM:
        leaders, verdict = _best_of(state, leaders, Criterion.TIE_BREAK), events.WON_ON_TIE_BREAK
    if _is_tie(leaders):
        verdict = events.WON_ON_AGE
    winner = _oldest_of(state, leaders)
    finish(state, ending, winner)
    on_purity = verdict == events.WON_ON_PURITY
    pairs = pure_pairs(state, winner) if on_purity else pair_count(state, winner)
    emit(state, verdict, winner, amount=pairs, word=int(ending == Ending.STALLED))
