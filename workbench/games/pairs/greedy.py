"""The `greedy` bot's order of preference. It is fixed, so that figures stay comparable."""

from enum import auto

from workbench.games.pairs.cards import Role
from workbench.games.pairs.enums import Phase, Verb
from workbench.games.pairs.rules import checks
from workbench.games.pairs.state import (
    State,
    mover,
    own_count,
    own_face,
    rank_of,
    role_of,
    slot_of,
)
from workbench.kit import Enum, Move, contains, face_at, rule, top_face
from workbench.kit.custom import Request, ask


class Score(Enum):
    """From the least liked move to the best."""

    NEVER = auto()
    DISCARD_HIGHER = auto()
    END_TURN = auto()
    PAIRING_SPECIAL = auto()
    PLAY_DARKNESS = auto()
    PLAY_WATCHER = auto()
    TAKE_ANYWAY = auto()
    DRAW = auto()
    TAKE_TO_PAIR = auto()
    MATCH_IN_HAND = auto()
    MATCH_ON_TABLE = auto()
    MATCH_ACROSS = auto()


@rule
def _pairs_with_own(state: State, face: int, given_away: int) -> bool:
    player = mover(state)
    for index in range(own_count(player)):
        own = own_face(state, player, index)
        if rank_of(state, own) == rank_of(state, face) and own != given_away:
            return True
    return False


@rule
def _score_take(state: State, face: int) -> int:
    if face != top_face(state, state.discard):
        return Score.NEVER
    return Score.TAKE_TO_PAIR if _pairs_with_own(state, face, face) else Score.TAKE_ANYWAY


@rule
def _score_match(state: State, move: Move) -> int:
    if state.phase == Phase.SEARCH:
        return Score.MATCH_ACROSS
    hand = mover(state).hand
    first, second = contains(state, hand, move.first), contains(state, hand, move.second)
    if first != second:
        return Score.MATCH_ACROSS
    return Score.MATCH_IN_HAND if first else Score.MATCH_ON_TABLE


@rule
def _score_custom(state: State, move: Move) -> int:
    """A designer's special is played on a target where it is worth most, if it is worth any."""
    slot, seat = slot_of(state, move.card), state.to_move
    worth = ask(state, slot, Request.WORTH, seat, move.seat)
    for rival in range(state.seats):
        allowed = not checks.custom_refusals(state, move.card, rival)
        if allowed and ask(state, slot, Request.WORTH, seat, rival) > worth:
            return Score.NEVER
    return Score.PAIRING_SPECIAL if worth > 0 else Score.NEVER


@rule
def _score_special(state: State, move: Move) -> int:
    role = role_of(state, move.card)
    if role == Role.CUSTOM:
        return _score_custom(state, move)
    if role == Role.TRAVELLER:
        pairs = _pairs_with_own(state, move.second, move.first)
        return Score.PAIRING_SPECIAL if pairs else Score.NEVER
    if role == Role.WATCHER:
        return Score.PLAY_WATCHER
    if role == Role.DARKNESS:
        return Score.PLAY_DARKNESS
    return Score.NEVER if role == Role.OMNIHEDRON else Score.PAIRING_SPECIAL


@rule
def _score_discard(state: State, face: int) -> int:
    hand = mover(state).hand
    lowest = min(rank_of(state, face_at(state, hand, 0)), rank_of(state, face_at(state, hand, 1)))
    return Score.END_TURN if rank_of(state, face) == lowest else Score.DISCARD_HIGHER


@rule
def score_move(state: State, move: Move) -> int:
    if move.verb == Verb.PLAY:
        return _score_special(state, move)
    if move.verb == Verb.DRAW:
        return Score.DRAW
    if move.verb == Verb.TAKE:
        return _score_take(state, move.card)
    if move.verb == Verb.MATCH:
        return _score_match(state, move)
    if move.verb == Verb.DISCARD:
        return _score_discard(state, move.card)
    return Score.END_TURN
