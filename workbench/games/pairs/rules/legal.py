"""Listing the legal moves of Pairs."""

from workbench.games.pairs.cards import Role
from workbench.games.pairs.enums import Phase, Verb
from workbench.games.pairs.rules import checks
from workbench.games.pairs.state import (
    State,
    in_suits_of,
    is_wild,
    mover,
    own_count,
    own_face,
    rank_of,
    ranks_in,
    role_of,
)
from workbench.kit import NONE, Moves, face_at, find, offer, rule


@rule
def _offer_takes(state: State, moves: Moves) -> None:
    if checks.can_draw(state):
        offer(moves, Verb.DRAW)
    if checks.discard_pile_refusals(state):
        return
    for depth in range(state.discard.size):
        face = face_at(state, state.discard, state.discard.size - 1 - depth)
        if checks.pick_refusals(state, face):
            return
        offer(moves, Verb.TAKE, face)


@rule
def _offer_matches(state: State, moves: Moves) -> None:
    player = mover(state)
    for index in range(own_count(player)):
        one, both_on_table = own_face(state, player, index), index >= player.hand.size
        for later in range(index + 1, own_count(player)):
            other = own_face(state, player, later)
            if not checks.match_refusals(state, one, other, both_on_table):
                offer(moves, Verb.MATCH, NONE, min(one, other), max(one, other))


@rule
def _offer_finds(state: State, moves: Moves) -> None:
    player = mover(state)
    for index in range(own_count(player)):
        own = own_face(state, player, index)
        rank = rank_of(state, own)
        for found in range(rank << state.suit_bits, rank + 1 << state.suit_bits):
            if find(state, state.draw, found) != NONE:
                offer(moves, Verb.MATCH, NONE, own, found)


@rule
def _offer_wild(state: State, moves: Moves, wild: int) -> None:
    player = mover(state)
    for index in range(own_count(player)):
        own = own_face(state, player, index)
        if in_suits_of(state, wild, own):
            offer(moves, Verb.PLAY, wild, own, NONE)


@rule
def _offer_hunts(state: State, moves: Moves, hunter: int, prey: int) -> None:
    player = mover(state)
    for index in range(own_count(player)):
        own = own_face(state, player, index)
        if not checks.rank_refusals(state, prey, own):
            offer(moves, Verb.PLAY, hunter, prey, own)


@rule
def _offer_raids(state: State, moves: Moves, special: int) -> None:
    """The moves of a Hunter or Traveller, on each card of each other table."""
    player, role = mover(state), role_of(state, special)
    own_ranks = ranks_in(state, player.hand) | ranks_in(state, player.table)
    for seat in range(state.seats):
        table = state.players[seat].table
        for index in range(table.size if seat != state.to_move else 0):
            target = face_at(state, table, index)
            if role == Role.HUNTER:
                if own_ranks >> rank_of(state, target) & 1 and in_suits_of(state, special, target):
                    _offer_hunts(state, moves, special, target)
            elif not checks.swap_refusals(state, special, target):
                for own in range(player.table.size):
                    offer(moves, Verb.PLAY, special, face_at(state, player.table, own), target)


@rule
def _offer_specials(state: State, moves: Moves) -> None:
    specials = mover(state).specials
    for index in range(specials.size):
        special = face_at(state, specials, index)
        if find(state, specials, special) < index:
            continue
        role = role_of(state, special)
        if is_wild(state, special):
            _offer_wild(state, moves, special)
        elif role == Role.HUNTER or role == Role.TRAVELLER:
            _offer_raids(state, moves, special)
        elif role == Role.CUSTOM:
            for target in range(NONE, state.seats):
                if not checks.custom_refusals(state, special, target):
                    offer(moves, Verb.PLAY, special).seat = target
        elif not checks.idle_refusals(state, special):
            offer(moves, Verb.PLAY, special)


@rule
def _offer_endings(state: State, moves: Moves) -> None:
    hand = mover(state).hand
    if checks.must_discard(state):
        for index in range(hand.size):
            offer(moves, Verb.DISCARD, face_at(state, hand, index))
    else:
        offer(moves, Verb.DONE)


@rule
def legal(state: State, moves: Moves) -> None:
    if state.phase == Phase.SEARCH:
        _offer_finds(state, moves)
        offer(moves, Verb.DONE)
        return
    if not checks.refill_refusals(state):
        _offer_takes(state, moves)
    if state.phase == Phase.ACT:
        match_waits = checks.can_match(state)
        if match_waits:
            _offer_matches(state, moves)
        _offer_specials(state, moves)
        if not checks.duty_refusals(state, match_waits):
            _offer_endings(state, moves)
