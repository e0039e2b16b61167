"""The `greedy` bot's order of preference. It is fixed, so that figures stay comparable."""

from workbench.games.pairs import cards, checks
from workbench.games.pairs import state as s
from workbench.games.pairs.cards import rank_of
from workbench.games.pairs.state import State, mover, own_count, own_face
from workbench.kit import Move, contains, face_at, rule, top_face
from workbench.kit.custom import WORTH, ask

(
    NEVER,
    DISCARD_HIGHER,
    END_TURN,
    PAIRING_SPECIAL,
    PLAY_DARKNESS,
    PLAY_WATCHER,
    TAKE_ANYWAY,
    DRAW,
    TAKE_TO_PAIR,
    MATCH_IN_HAND,
    MATCH_ON_TABLE,
    MATCH_ACROSS,
) = range(12)


@rule
def _pairs_with_own(state: State, face: int, given_away: int) -> bool:
    player = mover(state)
    for index in range(own_count(player)):
        own = own_face(state, player, index)
        if rank_of(own) == rank_of(face) and own != given_away:
            return True
    return False


@rule
def _prefer_take(state: State, face: int) -> int:
    if face != top_face(state, state.discard):
        return NEVER
    return TAKE_TO_PAIR if _pairs_with_own(state, face, face) else TAKE_ANYWAY


@rule
def _prefer_match(state: State, move: Move) -> int:
    if state.phase == s.SEARCHING:
        return MATCH_ACROSS
    hand = mover(state).hand
    first, second = contains(state, hand, move.first), contains(state, hand, move.second)
    if first != second:
        return MATCH_ACROSS
    return MATCH_IN_HAND if first else MATCH_ON_TABLE


@rule
def _prefer_custom(state: State, move: Move) -> int:
    """A designer's special is played on a target where it is worth most, if it is worth any."""
    slot, seat = s.slot_of(move.card), state.to_move
    worth = ask(state, slot, WORTH, seat, move.seat)
    for rival in range(state.seats):
        allowed = not checks.custom_refusals(state, move.card, rival)
        if allowed and ask(state, slot, WORTH, seat, rival) > worth:
            return NEVER
    return PAIRING_SPECIAL if worth > 0 else NEVER


@rule
def _prefer_special(state: State, move: Move) -> int:
    if move.card >= cards.FIRST_CUSTOM:
        return _prefer_custom(state, move)
    if cards.is_traveller(move.card):
        pairs = _pairs_with_own(state, move.second, move.first)
        return PAIRING_SPECIAL if pairs else NEVER
    if move.card == cards.WATCHER:
        return PLAY_WATCHER
    if move.card == cards.DARKNESS:
        return PLAY_DARKNESS
    return NEVER if move.card == cards.OMNIHEDRON else PAIRING_SPECIAL


@rule
def _prefer_discard(state: State, face: int) -> int:
    hand = mover(state).hand
    lowest = min(rank_of(face_at(state, hand, 0)), rank_of(face_at(state, hand, 1)))
    return END_TURN if rank_of(face) == lowest else DISCARD_HIGHER


@rule
def score_move(state: State, move: Move) -> int:
    if move.verb == s.PLAY:
        return _prefer_special(state, move)
    if move.verb == s.DRAW:
        return DRAW
    if move.verb == s.TAKE:
        return _prefer_take(state, move.card)
    if move.verb == s.MATCH:
        return _prefer_match(state, move)
    if move.verb == s.DISCARD:
        return _prefer_discard(state, move.card)
    return END_TURN
