"""Turning an even deal into a weighted one, by swapping hidden cards and values at random.

A swap is made with the chance new / (old + new), where those are the weights of the two deals
(Barker's rule). After a few sweeps a deal comes up in proportion to its weight. Each playout starts
again from its own even deal, so the worlds are independent and all count the same.
"""

from functools import cache
from typing import Annotated, Any

from workbench.engine.backend.compiling import Addressed, allocating_rule, compile_hook, rule
from workbench.engine.backend.primitives import mix, new_records, number_at, set_number_at
from workbench.engine.model.records import Record, at_address, blank
from workbench.engine.model.state import MAX_CARDS, MAX_PILES, NONE, BaseState, Secret
from workbench.engine.ops.chance import below
from workbench.engine.ops.hidden_cards import HiddenCards, Weighting, is_hidden, last_shuffle_before
from workbench.engine.ops.piles import has_seen, pile_number
from workbench.inference.slots import MAX_COUNTERS, MAX_SLOTS, MAX_VALUES, FirstSlots

SWAPS_A_GROUP = 8  # that `list_swaps` lists, on average and at most

_SWEEPS = 12
_STREAM = -300  # of chance; neither games nor bots use it
_FIRST_COUNTER_KIND = 1 << 16  # beyond the kinds of card
_FRACTION = 2**32


class WeightTable(Record):
    """A deal's weight is the product of `values` over the slots that it fills."""

    first: FirstSlots
    values: Annotated[list[float], MAX_SLOTS]


class Spot(Record):
    """A place for one hidden card or value. The fields from `value` on are of what lies there."""

    first_slot: int
    holds: int  # the kinds that may lie there, as a bit mask
    since: int  # the last shuffle whose lost cards may lie there
    card: int  # its id, or NONE for a counter
    offset: int  # of a counter within the state
    value: int  # a face, or a counter's value
    column: int  # its slot, counted from a first slot
    kind: int
    lost: int


class SpotGroup(Record):
    """The spots of one zone or counter. Unless it is dealt, it has `span` values from `low`."""

    start: int
    size: int
    low: int
    span: int  # 0 for all that is dealt


class Spots(Record):
    count: int
    items: Annotated[list[Spot], MAX_CARDS + MAX_COUNTERS]
    group_count: int
    groups: Annotated[list[SpotGroup], MAX_PILES + MAX_COUNTERS]


@rule
def _close_group(spots: Spots, start: int, low: int, span: int) -> None:
    if spots.count > start:
        group = spots.groups[spots.group_count]
        group.start, group.size, group.low, group.span = start, spots.count - start, low, span
        spots.group_count += 1


@rule
def _column_in_range(value: int, low: int, span: int) -> int:
    return min(max(value - low, 0), span - 1) * min(span, MAX_VALUES) // span


@rule
def _first_slot_at(first: FirstSlots, offset: int) -> int:
    number = 0
    while first.counter_offsets[number] != offset:
        number += 1
    return first.counters[number]


@rule
def _list_counter(
    state: BaseState, secret: Secret, holder: int, kind: int, first_slot: int, spots: Spots
) -> None:
    spot, span = spots.items[spots.count], secret.high - secret.low + 1
    spot.first_slot, spot.card, spot.offset = first_slot, NONE, secret.offsets[holder]
    spot.value, spot.since, spot.lost = number_at(state, spot.offset), 0, 0
    if secret.shuffled:
        # The few values in play may lie close together in a wide range, and must be told apart.
        spot.column = (spot.value - secret.low) % min(span, MAX_VALUES)
    else:
        spot.column = _column_in_range(spot.value, secret.low, span)
    spot.holds = spot.kind = kind if secret.shuffled else 0
    spots.count += 1
    _close_group(spots, spots.count - 1, secret.low, 0 if secret.shuffled else span)


@rule
def list_spots(state: BaseState, seat: int, first: FirstSlots, spots: Spots) -> None:
    """List all that `seat` has not seen, as it lies in `state`."""
    spots.count = spots.group_count = 0
    for number in range(state.pile_count):
        pile, start = pile_number(state, number), spots.count
        for index in range(0 if pile.audience >> seat & 1 else pile.size):
            if not has_seen(state, seat, pile.cards[index]):
                spot, card = spots.items[spots.count], state.cards[pile.cards[index]]
                spot.first_slot, spot.card = first.piles[number], pile.cards[index]
                spot.holds, spot.since = pile.holds, last_shuffle_before(pile, card)
                spot.value = spot.column = card.face
                spot.kind, spot.lost = card.kind, card.lost[seat]
                spots.count += 1
        _close_group(spots, start, 0, 0)
    for number in range(state.engine_tables.secret_count):
        secret, kind = state.engine_tables.secrets[number], _FIRST_COUNTER_KIND << number
        for holder in range(secret.count):
            if is_hidden(secret, holder, seat):
                first_slot = _first_slot_at(first, secret.offsets[holder])
                _list_counter(state, secret, holder, kind, first_slot, spots)


@rule
def _write_back(state: BaseState, seat: int, spots: Spots) -> None:
    for index in range(spots.count):
        spot = spots.items[index]
        if spot.card == NONE:
            set_number_at(state, spot.offset, spot.value)
        else:
            card = state.cards[spot.card]
            card.face, card.kind, card.lost[seat] = spot.value, spot.kind, spot.lost


@rule
def _can_swap(one: Spot, other: Spot) -> bool:
    kinds_fit = one.kind & other.holds != 0 and other.kind & one.holds != 0
    return kinds_fit and one.lost <= other.since and other.lost <= one.since


@rule
def _is_taken(old: float, new: float, random_bits: int) -> bool:
    """It reads the low bits, which `below` leaves alone."""
    return random_bits % _FRACTION * (old + new) < new * _FRACTION


@rule
def _sweep_values(spot: Spot, group: SpotGroup, weights: list[float], key: int) -> None:
    """Offer a counter as many other values as it has slots."""
    for attempt in range(min(group.span, MAX_VALUES)):
        random_bits = mix(key, attempt)
        value = group.low + below(random_bits, group.span)
        column = _column_in_range(value, group.low, group.span)
        old, new = weights[spot.first_slot + spot.column], weights[spot.first_slot + column]
        if _is_taken(old, new, random_bits):
            spot.value, spot.column = value, column


@rule
def _sweep_swaps(spots: Spots, group: SpotGroup, weights: list[float], key: int) -> None:
    """Offer each spot outside `group` a swap with one inside."""
    holds = spots.items[group.start].holds
    for index in range(spots.count):
        other = spots.items[index]
        if not other.kind & holds or group.start <= index < group.start + group.size:
            continue
        random_bits = mix(key, index)
        one = spots.items[group.start + below(random_bits, group.size)]
        old = weights[one.first_slot + one.column] * weights[other.first_slot + other.column]
        new = weights[one.first_slot + other.column] * weights[other.first_slot + one.column]
        if _can_swap(one, other) and _is_taken(old, new, random_bits):
            one.value, other.value = other.value, one.value
            one.column, other.column = other.column, one.column
            one.kind, other.kind = other.kind, one.kind
            one.lost, other.lost = other.lost, one.lost


@rule
def _largest_dealt(spots: Spots) -> int:
    """The largest group that is dealt. It needs no sweep, since all others swap with it."""
    largest, size = NONE, 0
    for number in range(spots.group_count):
        if not spots.groups[number].span and spots.groups[number].size > size:
            largest, size = number, spots.groups[number].size
    return largest


@rule
def _reweigh_in(state: BaseState, seat: int, table: WeightTable, scratch: list[Spots]) -> None:
    spots, stream = scratch[0], mix(state.seed, _STREAM)
    list_spots(state, seat, table.first, spots)
    largest = _largest_dealt(spots)
    for sweep in range(_SWEEPS):
        for number in range(spots.group_count):
            group, key = spots.groups[number], mix(stream, sweep * spots.group_count + number)
            if group.span:
                _sweep_values(spots.items[group.start], group, table.values, key)
            elif number != largest:
                _sweep_swaps(spots, group, table.values, key)
    _write_back(state, seat, spots)


@allocating_rule
def _reweigh(state: BaseState, hidden: HiddenCards, table: int) -> int:
    # The list is passed whole: Numba would free one that is reached only through a record.
    _reweigh_in(state, hidden.seat, at_address(WeightTable, table), new_records(Spots, 1))
    return 0


@cache
def _hook() -> Addressed:
    return compile_hook(_reweigh, BaseState, HiddenCards, allocates=True)


def weighting_at(table: int) -> Weighting:
    """Deal by the `WeightTable` at this address. The first call compiles."""
    weighting = blank(Weighting)
    weighting.hook, weighting.weights = _hook().address, table
    return weighting


@rule
def _note(swap: Any, old: int, other_old: int, new: int, other_new: int) -> None:
    swap[0], swap[1], swap[2], swap[3] = old, other_old, new, other_new


@rule
def list_swaps(spots: Spots, key: int, swaps: Any) -> None:
    """Write some of a sweep's swaps as rows of two slots that are emptied and two that are filled.

    A swap is as likely to be listed as the one that would undo it, or the odds learned from them
    would be wrong. The rows that are left over keep their zeros, which weigh the same either way.
    """
    count, largest = 0, _largest_dealt(spots)
    for number in range(spots.group_count):
        group, stream = spots.groups[number], mix(key, number)
        first = spots.items[group.start]
        for attempt in range(min(group.span, SWAPS_A_GROUP, len(swaps) - count)):
            value = group.low + below(mix(stream, attempt), group.span)
            new = first.first_slot + _column_in_range(value, group.low, group.span)
            _note(swaps[count], first.first_slot + first.column, 0, new, 0)
            count += 1
        if group.span or number == largest:
            continue
        fitting = 0
        for index in range(spots.count):
            fitting += spots.items[index].kind & first.holds != 0
        for index in range(spots.count):
            random_bits = mix(stream, index)
            one, other = (
                spots.items[group.start + below(random_bits, group.size)],
                spots.items[index],
            )
            differ = one.first_slot != other.first_slot and one.column != other.column
            is_drawn = random_bits % _FRACTION * fitting < SWAPS_A_GROUP * _FRACTION
            if is_drawn and differ and _can_swap(one, other) and count < len(swaps):
                here, there, mine, its = one.first_slot, other.first_slot, one.column, other.column
                _note(swaps[count], here + mine, there + its, here + its, there + mine)
                count += 1
