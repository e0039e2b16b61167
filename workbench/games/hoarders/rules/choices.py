"""Checks on an ability's cost, target and tokens (H7). Each returns the reasons against."""

from workbench.games.hoarders.chain.readiness import readiness_refusals
from workbench.games.hoarders.model import reasons
from workbench.games.hoarders.model.card_tables import Ability
from workbench.games.hoarders.model.costs import count_of_kinds
from workbench.games.hoarders.model.enums import COLOURS, CardKind, Flow, Subject, Target
from workbench.games.hoarders.model.moves import GIVING, MAX_DISCARDS, TAKING, given, taken
from workbench.games.hoarders.model.queries import (
    has_bit,
    kind_of,
    mover,
    printed,
    trade_of,
)
from workbench.games.hoarders.model.standing import bans_on, can_restrict, may_receive
from workbench.games.hoarders.model.state import State
from workbench.kit import (
    ALLOWED,
    NONE,
    UNLIMITED,
    Move,
    contains,
    copies,
    face_at,
    refuse_unless,
    rule,
)


@rule
def _tokens_due(state: State, ability: Ability, colour: int) -> int:
    return 0 if state.waived else ability.pay[colour]


@rule
def discards_due(state: State, ability: Ability) -> int:
    return 0 if state.waived else ability.discards


@rule
def spare_tokens(state: State, ability: Ability, colour: int) -> int:
    """The mover's tokens of `colour`, once the cost is paid."""
    return mover(state).tokens[colour] - _tokens_due(state, ability, colour)


@rule
def spare_copies(state: State, ability: Ability, source: int, face: int) -> int:
    """How many copies of `face` could pay for an ability of the card `source`."""
    player = mover(state)
    if not has_bit(ability.discard_kinds, kind_of(state, face)):
        return 0
    spare = copies(state, player.hand, face)
    if ability.from_holding:
        spare += copies(state, player.holding, face)
    return spare - (face == source and _spends_itself(state, ability, source))


@rule
def _spends_itself(state: State, ability: Ability, source: int) -> bool:
    """Whether the card that is played is among those that could pay for it."""
    if not (ability.is_play and has_bit(ability.discard_kinds, kind_of(state, source))):
        return False
    return ability.from_holding or not contains(state, mover(state).holding, source)


@rule
def cost_refusals(state: State, ability: Ability, source: int) -> int:
    """Whether the ability can be used at all, whatever is chosen."""
    player, refusals = mover(state), ALLOWED
    for colour in range(COLOURS):
        refusals |= refuse_unless(spare_tokens(state, ability, colour) >= 0, reasons.CANNOT_PAY)
    if discards_due(state, ability):
        cards = count_of_kinds(state, player.hand, ability.discard_kinds)
        if ability.from_holding:
            cards += count_of_kinds(state, player.holding, ability.discard_kinds)
        cards -= _spends_itself(state, ability, source)
        refusals |= refuse_unless(cards >= ability.discards, reasons.TOO_FEW_CARDS)
    if ability.involved:
        refusals |= readiness_refusals(state, ability, source)
    if ability.steals:
        refusals |= refuse_unless(
            not bans_on(state, state.to_move) & ability.steals, reasons.CANNOT_RECEIVE
        )
    return refusals


@rule
def restrict_refusals(state: State, face: int, seat: int) -> int:
    """H9: whether the Restriction `face` may be played on `seat`."""
    may_be_own = state.rules.restrict_self and not printed(state, face).opponents_only
    refusals = refuse_unless(may_be_own or seat != state.to_move, reasons.NOT_ON_ONESELF)
    if state.players[seat].restriction.size:
        return refusals | reasons.ALREADY_RESTRICTED
    return refusals | refuse_unless(can_restrict(state, state.to_move, seat), reasons.IS_PROTECTED)


@rule
def seat_refusals(state: State, ability: Ability, source: int, seat: int) -> int:
    """Whether `seat` may be the target of an ability of the card `source` that asks for one."""
    if ability.is_play and kind_of(state, source) == CardKind.RESTRICTION:
        return restrict_refusals(state, source, seat)
    target, refusals = state.players[seat], ALLOWED
    if ability.targets & Target.OPPONENT and seat == state.to_move:
        refusals |= reasons.NEEDS_ANOTHER
    if ability.targets & Target.RESTRICTION and target.restriction.size == 0:
        refusals |= reasons.NOT_RESTRICTED
    for colour in range(COLOURS if ability.must_hold else 0):
        if ability.must_hold >> colour & 1 and target.tokens[colour] == 0:
            refusals |= reasons.TARGET_HAS_NONE
    return refusals


@rule
def names_itself(state: State, source: int, seat: int, face: int) -> bool:
    """H18: whether `seat`'s Hoarder `face` could only be the card in use, of the face `source`."""
    return (
        face == source and seat == state.to_move and copies(state, mover(state).hoarders, face) == 1
    )


@rule
def _hoarder_refusals(state: State, source: int, seat: int, face: int) -> int:
    if names_itself(state, source, seat, face):
        return reasons.NOT_ITSELF
    return refuse_unless(contains(state, state.players[seat].hoarders, face), reasons.NEEDS_HOARDER)


@rule
def give_refusals(state: State, ability: Ability, seat: int, colour: int, amount: int) -> int:
    """Whether these tokens may be given in a conversion or exchange."""
    enough = spare_tokens(state, ability, colour) >= amount
    if trade_of(state, ability).flow == Flow.CONVERSION:
        return refuse_unless(enough, reasons.TOO_FEW_TO_CONVERT)
    refusals = refuse_unless(enough, reasons.TOO_FEW_TO_EXCHANGE)
    return refusals | refuse_unless(may_receive(state, seat, colour), reasons.CANNOT_HAND_OVER)


@rule
def _may_take(state: State, ability: Ability, colour: int) -> bool:
    """H10: whether the mover may name `colour` with `taking`."""
    flow = trade_of(state, ability).flow
    return flow in (Flow.GAIN, Flow.LOSS, Flow.UNKNOWN) or may_receive(state, state.to_move, colour)


@rule
def _supply(state: State, ability: Ability, seat: int, colour: int) -> int:
    """The tokens of `colour` that there are to take, where that limits the choice."""
    trade = trade_of(state, ability)
    if trade.flow == Flow.CONVERSION:
        return state.pool[colour] + _tokens_due(state, ability, colour)
    if trade.subject == Subject.TARGET and trade.flow not in (Flow.GAIN, Flow.UNKNOWN):
        return state.players[seat].tokens[colour]
    return UNLIMITED


@rule
def most_to_take(state: State, ability: Ability, seat: int, colour: int) -> int:
    """How many tokens of `colour` can be taken, up to the number on the card."""
    most = min(trade_of(state, ability).amount, _supply(state, ability, seat, colour))
    return most if _may_take(state, ability, colour) else 0


@rule
def _take_refusals(state: State, ability: Ability, seat: int, colour: int, amount: int) -> int:
    """Whether these tokens may be named with `taking`."""
    flow, supply = trade_of(state, ability).flow, _supply(state, ability, seat, colour)
    refusals = refuse_unless(_may_take(state, ability, colour), reasons.CANNOT_RECEIVE)
    if flow == Flow.CONVERSION:
        return refusals | refuse_unless(supply >= amount, reasons.POOL_HAS_TOO_FEW)
    if flow == Flow.EXCHANGE:
        return refusals | refuse_unless(supply >= amount, reasons.TARGET_HAS_TOO_FEW)
    return refusals | refuse_unless(supply > 0, reasons.TARGET_HAS_NONE)


@rule
def _can_trade(state: State, ability: Ability, seat: int) -> bool:
    trade = trade_of(state, ability)
    least = 1 if trade.flow == Flow.CONVERSION else trade.amount
    gives = takes = on_offer = 0
    for colour in range(COLOURS):
        amount = most_to_take(state, ability, seat, colour)
        takes, on_offer = takes | (amount > 0) << colour, on_offer + amount
        if trade.flow in (Flow.CONVERSION, Flow.EXCHANGE):
            gives |= (not give_refusals(state, ability, seat, colour, least)) << colour
        elif amount:
            return True
    if trade.flow == Flow.EXCHANGE:
        return gives != 0 and on_offer >= trade.amount
    for colour in range(COLOURS):
        if gives >> colour & 1 and takes & ~(1 << colour):
            return True
    return False


@rule
def _has_hoarder(state: State, source: int, seat: int) -> bool:
    hoarders = state.players[seat].hoarders
    for index in range(hoarders.size):
        if not names_itself(state, source, seat, face_at(state, hoarders, index)):
            return True
    return False


@rule
def can_choose(state: State, ability: Ability, source: int) -> bool:
    """Whether the cost can be paid, and some choice of target and tokens is legal."""
    if cost_refusals(state, ability, source):
        return False
    if ability.targets & Target.DISCARDED and state.discard.size == 0:
        return False
    for seat in range(state.seats):
        if (
            not seat_refusals(state, ability, source, seat)
            and (not ability.targets & Target.HOARDER or _has_hoarder(state, source, seat))
            and (ability.trade == NONE or _can_trade(state, ability, seat))
        ):
            return True
    return False


@rule
def _summary(move: Move, side: int) -> tuple[int, int, int]:
    """How many tokens one side of `move` names, in how many colours, and the last colour."""
    total, colours, last = 0, 0, NONE
    for colour in range(COLOURS):
        if move.numbers[side + colour]:
            total, colours, last = total + move.numbers[side + colour], colours + 1, colour
    return total, colours, last


@rule
def _shape_refusals(state: State, ability: Ability, move: Move) -> int:
    """Whether the numbers after `giving` and `taking` are those that the card asks for."""
    trade = trade_of(state, ability)
    given, colours_given, given_colour = _summary(move, GIVING)
    taken, colours_taken, taken_colour = _summary(move, TAKING)
    if trade.flow == Flow.EXCHANGE:
        return refuse_unless(
            colours_given == 1 and given == taken == trade.amount, reasons.BAD_EXCHANGE
        )
    if trade.flow == Flow.CONVERSION:
        one_for_another = colours_given == colours_taken == 1 and given_colour != taken_colour
        return refuse_unless(
            one_for_another and given == taken <= trade.amount, reasons.BAD_CONVERSION
        )
    in_full = colours_taken == 1 and taken == trade.amount
    return refuse_unless(in_full, reasons.NAME_THE_COLOUR) | refuse_unless(
        given == 0, reasons.NO_SUCH_CHOICE
    )


@rule
def names_tokens(move: Move) -> bool:
    return _summary(move, GIVING)[0] + _summary(move, TAKING)[0] > 0


@rule
def _trade_refusals(state: State, ability: Ability, move: Move) -> int:
    if ability.trade == NONE:
        return refuse_unless(not names_tokens(move), reasons.NO_SUCH_CHOICE)
    trade, refusals = trade_of(state, ability), _shape_refusals(state, ability, move)
    if trade.subject == Subject.TARGET and move.seat == NONE:
        return refusals
    for colour in range(COLOURS):
        if given(move, colour) and trade.flow in (Flow.CONVERSION, Flow.EXCHANGE):
            refusals |= give_refusals(state, ability, move.seat, colour, given(move, colour))
        if taken(move, colour):
            refusals |= _take_refusals(state, ability, move.seat, colour, taken(move, colour))
    return refusals


@rule
def _target_refusals(state: State, ability: Ability, move: Move) -> int:
    if not ability.targets & Target.SEAT:
        return refuse_unless(move.seat == NONE, reasons.NO_SUCH_CHOICE)
    if move.seat == NONE and ability.is_play and kind_of(state, move.card) == CardKind.RESTRICTION:
        return reasons.RESTRICT_WHOM
    if move.seat == NONE:
        return reasons.NEEDS_HOARDER if ability.targets & Target.HOARDER else reasons.NEEDS_PLAYER
    refusals = seat_refusals(state, ability, move.card, move.seat)
    if ability.targets & Target.HOARDER:
        return refusals | _hoarder_refusals(state, move.card, move.seat, move.first)
    return refusals | refuse_unless(move.first == NONE, reasons.NO_SUCH_CHOICE)


@rule
def _discard_refusals(state: State, ability: Ability, move: Move) -> int:
    refusals = named = alike = 0
    while named < MAX_DISCARDS and move.cards[named]:
        face = move.cards[named] - 1
        alike = alike + 1 if named and move.cards[named - 1] == move.cards[named] else 1
        if alike > spare_copies(state, ability, move.card, face):
            held = not ability.from_holding and contains(state, mover(state).holding, face)
            refusals |= reasons.NOT_TO_SPARE | refuse_unless(not held, reasons.HELD_STAYS)
        named += 1
    return refusals | refuse_unless(named == discards_due(state, ability), reasons.WRONG_DISCARDS)


@rule
def choice_refusals(state: State, ability: Ability, move: Move) -> int:
    """Every reason against the cost and the choices of `move`."""
    if ability.targets & Target.DISCARDED:
        refusals = refuse_unless(
            contains(state, state.discard, move.second), reasons.NEEDS_DISCARDED
        )
    else:
        refusals = refuse_unless(move.second == NONE, reasons.NO_SUCH_CHOICE)
    refusals |= cost_refusals(state, ability, move.card) | _discard_refusals(state, ability, move)
    return refusals | _target_refusals(state, ability, move) | _trade_refusals(state, ability, move)
