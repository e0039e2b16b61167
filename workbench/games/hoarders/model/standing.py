"""The standing effects on a player: those of cards in play, and lasting ones (H34)."""

from typing import NamedTuple

from workbench.games.hoarders.model.card_tables import StandingEffect
from workbench.games.hoarders.model.enums import (
    ALL_COLOURS,
    COLOURS,
    Count,
    Modifier,
    Protection,
    RestrictionScope,
    Subject,
)
from workbench.games.hoarders.model.queries import has_bit, printed, tokens_of
from workbench.games.hoarders.model.state import State
from workbench.kit import NONE, UNLIMITED, card_at, face_of, rule, top_face

ANY = -1  # a mask with every bit
_LARGEST_FACTOR = 1000


class Combined(NamedTuple):
    """The numbers of all the standing effects of one sort, in each way of putting them together."""

    total: int
    least: int
    product: int
    bits: int
    card: int  # the last that has one, or NONE


@rule
def _combined(total: int, least: int, product: int, bits: int, card: int) -> Combined:
    return Combined(total, least, product, bits, card)


@rule
def _with(found: Combined, number: int, card: int) -> Combined:
    product = min(found.product * max(number, 0), _LARGEST_FACTOR)
    total, least = found.total + number, min(found.least, number)
    return _combined(total, least, product, found.bits | number, card)


@rule
def _concerns(effect: StandingEffect, modifier: int, own_mask: int, mask: int) -> bool:
    if effect.modifier != modifier:
        return False
    if modifier == Modifier.BAN or modifier == Modifier.PROTECTION:
        return effect.number & mask != 0
    return own_mask == mask if modifier == Modifier.TOKEN_LIMIT else own_mask & mask != 0


@rule
def includes(who: int, owner: int, seat: int) -> bool:
    """Whether `seat` is among YOU, OTHERS or EVERYBODY on a card of `owner`'s."""
    return who == Subject.EVERYBODY or (seat != NONE and (seat == owner) == (who == Subject.YOU))


@rule
def restriction_holds(state: State, seat: int) -> bool:
    """H10: whether `seat` has a Restriction that is in force just now."""
    return state.players[seat].restriction.size != 0 and (
        state.rules.restriction_scope == RestrictionScope.ALWAYS or seat == state.turn
    )


@rule
def _search(state: State, seat: int, modifier: int, mask: int) -> Combined:
    found = _combined(0, UNLIMITED, 1, 0, NONE)
    for owner in range(state.seats):
        player = state.players[owner]
        for index in range(-1 if restriction_holds(state, owner) else 0, player.hoarders.size):
            card = card_at(player.restriction, 0) if index < 0 else card_at(player.hoarders, index)
            face = printed(state, face_of(state, card))
            for row in range(face.standing, face.standing + face.standing_count):
                effect = state.tables.standing[row]
                applies = includes(effect.who, owner, seat)
                if applies and _concerns(effect, modifier, effect.mask, mask):
                    found = _with(found, effect.number, card)
    for index in range(state.lasting_count):
        lasting = state.lasting[index]
        effect = state.tables.standing[lasting.standing]
        if lasting.seat == seat and _concerns(effect, modifier, lasting.mask, mask):
            found = _with(found, effect.number, lasting.card)
    return found


@rule
def standing(state: State, seat: int, modifier: int, mask: int = ANY) -> Combined:
    """The effects on `seat` that concern some of the colours, kinds or bits in `mask`."""
    if has_bit(state.tables.modifiers, modifier):
        return _search(state, seat, modifier, mask)
    return _combined(0, UNLIMITED, 1, 0, NONE)


@rule
def _restriction_bans(state: State, seat: int) -> int:
    if not restriction_holds(state, seat):
        return 0
    return printed(state, top_face(state, state.players[seat].restriction)).bans


@rule
def bans_on(state: State, seat: int) -> int:
    """H10, H25: what `seat` is forbidden just now."""
    return _restriction_bans(state, seat) | standing(state, seat, Modifier.BAN).bits


@rule
def banning_card(state: State, seat: int, ban: int) -> int:
    if _restriction_bans(state, seat) & ban:
        return card_at(state.players[seat].restriction, 0)
    return standing(state, seat, Modifier.BAN, ban).card


@rule
def may_receive(state: State, seat: int, colour: int) -> bool:
    return not bans_on(state, seat) >> colour & 1


@rule
def protector(state: State, actor: int, seat: int, guard: int) -> int:
    """The card that protects `seat` from `actor`'s effect, or NONE."""
    return NONE if seat == actor else standing(state, seat, Modifier.PROTECTION, guard).card


@rule
def can_restrict(state: State, actor: int, seat: int) -> bool:
    is_free = state.players[seat].restriction.size == 0
    return is_free and protector(state, actor, seat, Protection.RESTRICTIONS) == NONE


@rule
def protects_itself(state: State, face: int) -> bool:
    row = printed(state, face)
    for index in range(row.standing, row.standing + row.standing_count):
        if _concerns(state.tables.standing[index], Modifier.PROTECTION, 0, Protection.THIS_CARD):
            return True
    return False


@rule
def hand_limit(state: State, seat: int) -> int:
    limit = standing(state, seat, Modifier.HAND_LIMIT).least
    limit = state.rules.hand_limit if limit == UNLIMITED else limit
    return max(0, limit + standing(state, seat, Modifier.HAND_LIMIT_CHANGE).total)


@rule
def room_for(state: State, seat: int, colour: int) -> int:
    """How many tokens of `colour` the limits on `seat` still let in. COLOURS asks for any."""
    player = state.players[seat]
    in_all = standing(state, seat, Modifier.TOKEN_LIMIT, ALL_COLOURS).least
    room = in_all - tokens_of(player, Count.ALL_TOKENS)
    if colour < COLOURS:
        of_colour = standing(state, seat, Modifier.TOKEN_LIMIT, 1 << colour).least
        at_a_time = standing(state, seat, Modifier.GAIN_LIMIT, 1 << colour).least
        room = min(room, of_colour - player.tokens[colour], at_a_time)
    return max(0, min(room, standing(state, seat, Modifier.TURN_GAIN_LIMIT).least - player.gained))


@rule
def changed_gain(state: State, seat: int, colour: int, amount: int) -> int:
    """What a gain from the pool comes to: first additions, then factors, then limits."""
    amount = max(0, amount + standing(state, seat, Modifier.GAIN_CHANGE, 1 << colour).total)
    amount *= standing(state, seat, Modifier.GAIN_FACTOR, 1 << colour).product
    return min(amount, room_for(state, seat, colour))
