"""Handing out specials at the end of a round (P15 to P18)."""

from workbench.games.pairs import events
from workbench.games.pairs.enums import Award, AwardShows, AwardTie
from workbench.games.pairs.rules import checks
from workbench.games.pairs.rules.drawing import draw_card
from workbench.games.pairs.state import (
    AWARD_SLOT,
    State,
    is_older,
    pair_count,
    rank_of,
)
from workbench.kit import EVERYONE, NONE, card_at, emit, face_at, pick, put, rule, show, take_top
from workbench.kit.custom import Request, ask

NO_CLAIM = -(2**62)


@rule
def _compares_hands(state: State) -> bool:
    return state.rules.award <= Award.LOWEST


@rule
def _claim(state: State, seat: int) -> int:
    """How strong a seat's claim is, under an award that ranks players."""
    player = state.players[seat]
    if _compares_hands(state):
        if player.hand.size == 0:
            return NO_CLAIM
        rank = rank_of(state, face_at(state, player.hand, 0))
        return rank if state.rules.award == Award.HIGHEST else -rank
    if state.rules.award == Award.FEWEST_PAIRS:
        return -pair_count(state, seat)
    if state.rules.award == Award.CUSTOM:
        return ask(state, AWARD_SLOT, Request.SCORE, seat)
    return player.table.size


@rule
def _show_hand(state: State, seat: int) -> None:
    hand = state.players[seat].hand
    if hand.size:
        show(state, hand, EVERYONE)
        emit(state, events.SHOWED, seat, card_at(hand, 0))


@rule
def _best_claimants(state: State) -> int:
    """The seats that win a ranked award, as a bit mask, once P16 has settled a tie."""
    best, winners, count, oldest = NO_CLAIM, 0, 0, NONE
    for seat in range(state.seats):
        claim = _claim(state, seat)
        if claim > best:
            best, winners, count, oldest = claim, 0, 0, seat
        if claim == best and claim != NO_CLAIM:
            winners, count = winners | 1 << seat, count + 1
            if state.rules.award_tie == AwardTie.OLDEST and is_older(state, seat, oldest):
                oldest = seat
    if count == 0:
        emit(state, events.NOBODY_COMPETES, NONE)
    if count <= 1:
        return winners
    emit(state, events.TIED, NONE, amount=count, word=state.rules.award_tie)
    if state.rules.award_tie == AwardTie.OLDEST:
        return 1 << oldest
    return winners if state.rules.award_tie == AwardTie.ALL else 0


@rule
def _winners(state: State) -> int:
    if state.rules.award == Award.EVERYONE:
        return EVERYONE
    if state.rules.award == Award.RANDOM:
        return 1 << pick(state, state.seats)
    if _compares_hands(state) and state.rules.award_shows == AwardShows.ALL:
        for seat in range(state.seats):
            _show_hand(state, seat)
    return _best_claimants(state)


@rule
def _spend_hand_card(state: State, seat: int) -> None:
    card = take_top(state, state.players[seat].hand)
    put(state, state.discard, card)
    emit(state, events.SPENT, seat, card)
    if checks.can_draw(state):
        draw_card(state, seat, events.REPLACED)
    else:
        emit(state, events.NOTHING_TO_TAKE, seat)


@rule
def _give_special(state: State, seat: int) -> None:
    if _compares_hands(state) and state.rules.award_shows == AwardShows.WINNER:
        _show_hand(state, seat)
    special = take_top(state, state.stock)
    put(state, state.players[seat].specials, special)
    emit(state, events.AWARDED, seat, special)
    if state.rules.award_spends_card and state.players[seat].hand.size:
        _spend_hand_card(state, seat)


@rule
def award_specials(state: State) -> None:
    if state.rules.award == Award.NONE or state.round % state.rules.award_every:
        return
    winners = _winners(state)
    for seat in range(state.seats):
        if winners >> seat & 1:
            if state.stock.size == 0:
                emit(state, events.STOCK_EMPTY, seat)
                return
            _give_special(state, seat)
