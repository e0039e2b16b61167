"""Whether the costs among an ability's instructions can be paid (H7, H27)."""

from workbench.games.hoarders.model.card_tables import Ability
from workbench.games.hoarders.model.enums import ALL_COLOURS, COLOURS, Colour, Colours, Count
from workbench.games.hoarders.model.instructions import Among, Op, Question
from workbench.games.hoarders.model.queries import has_bit, holder_of, index_in, kind_of, tokens_of
from workbench.games.hoarders.model.scope import Scope, amount_of, holds, seat_of
from workbench.games.hoarders.model.standing import bans_on
from workbench.games.hoarders.model.state import State
from workbench.kit import NONE, Pile, face_at, rule


@rule
def count_of_kinds(state: State, pile: Pile, kinds: int) -> int:
    count = 0
    for index in range(pile.size):
        count += has_bit(kinds, kind_of(state, face_at(state, pile, index)))
    return count


@rule
def _has_cards(state: State, scope: Scope, index: int) -> bool:
    row = state.tables.instructions[index]
    seat = seat_of(state, scope, row.subject)
    player = state.players[seat]
    if row.asks & Question.HAND_CARD:
        return count_of_kinds(state, player.hand, row.kinds) >= row.amount
    if row.asks & Question.HOARDER:
        return player.hoarders.size > (index_in(player.hoarders, scope.card) != NONE)
    return holder_of(state, scope.card) != NONE


@rule
def can_pay(state: State, scope: Scope, first: int, count: int, checked: int = 0) -> bool:
    """Whether `count` costs can all be paid. The cards for the first `checked` are there.

    Printed colours come first among them, then one colour, and then any mix.
    """
    yellow = blue = red = unnamed = 0
    for index in range(first, first + count):
        row = state.tables.instructions[index]
        seat = seat_of(state, scope, row.subject)
        if seat < 0:
            return False
        if row.colour == NONE:
            if index >= first + checked and not _has_cards(state, scope, index):
                return False
            continue
        player = state.players[seat]
        colour = scope.colour if row.colour == Colours.THAT else row.colour
        pile = Count.LARGEST_PILE if colour == Colours.ONE else Count.ALL_TOKENS
        held = player.tokens[colour] if 0 <= colour < COLOURS else tokens_of(player, pile)
        due = 0 if row.up_to else amount_of(state, scope, row, seat, held)
        yellow += due if colour == Colour.YELLOW else 0
        blue += due if colour == Colour.BLUE else 0
        red += due if colour == Colour.RED else 0
        unnamed += due if colour >= COLOURS else 0
        tokens = player.tokens
        spare = tokens[Colour.YELLOW] - yellow, tokens[Colour.BLUE] - blue, tokens[Colour.RED] - red
        if min(spare) < 0 or spare[0] + spare[1] + spare[2] < unnamed:
            return False
        if colour == NONE or (colour == Colours.ONE and max(spare) < due):
            return False
    return True


@rule
def may_trade(state: State, scope: Scope, first: int, count: int) -> bool:
    """H10: false if these instructions open with a trade for a banned colour."""
    for index in range(first, first + count):
        row = state.tables.instructions[index]
        if row.op != Op.EFFECT and row.op != Op.ANNOUNCE:
            break
        seat = seat_of(state, scope, row.subject)
        if row.among == Among.TRADED and seat >= 0:
            colours = 1 << row.colour if row.colour < COLOURS else ALL_COLOURS
            if not colours & ~bans_on(state, seat):
                return False
    return True


@rule
def can_begin(state: State, scope: Scope, ability: Ability) -> bool:
    """Whether an ability that no move begins may resolve. A copy of a card is not paid for."""
    is_paid = ability.is_play or can_pay(state, scope, ability.first, ability.costs)
    is_allowed = may_trade(state, scope, ability.first, ability.count)
    return is_paid and is_allowed and holds(state, scope, ability.test)
