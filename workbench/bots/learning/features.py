"""Positions and moves as lists of features: a key and a scale for each thing that is so."""

import math
from collections.abc import Callable
from enum import auto
from typing import Annotated, Any

from workbench.bots.learning.plan import (
    FACE_KEYS,
    MAX_TRAITS,
    MAX_VALUES,
    TRAIT_STRIDE,
    FeaturePlan,
    PlannedZone,
)
from workbench.bots.learning.weights import KEYS
from workbench.bots.observation import MAX_FACTS, counter_on
from workbench.engine.backend.compiling import rule
from workbench.engine.backend.primitives import number_at, pile_at, wipe
from workbench.engine.backend.vectors import (
    Single,
)
from workbench.engine.model.moves import Move
from workbench.engine.model.records import Enum, Medium, Record
from workbench.engine.model.state import MAX_CARDS, MAX_PILES, MAX_SEATS, NONE, BaseState, Pile
from workbench.engine.ops.results import are_partners
from workbench.engine.ops.turns import left_of
from workbench.engine.query.probes import Op

Measurer = Callable[[BaseState, int, int], int]

MAX_POSITION_FEATURES = 2**13  # for every card with every counter, and every number
MAX_MOVE_FEATURES = 32

_EXACT = 24  # numbers up to this have a feature each
_EXACT_AMOUNT, _AMOUNT_UNIT, _AMOUNT_KNEE, _LARGEST_AMOUNT = 100, 8, 20, 200


class Feature(Record):
    key: Medium
    scale: Single


class Features(Record):
    """Room for one position and one move. Any record with these fields will do in its place."""

    count: int
    items: Annotated[list[Feature], MAX_POSITION_FEATURES]  # their number is a power of 2


class Groups(Record):
    """Where each seat's features start in a list. The table counts as a further seat."""

    seats: int
    viewer: int
    rivals: int  # the viewer's, as a bit mask
    starts: Annotated[list[int], MAX_SEATS + 2]


class Whereabouts(Enum):
    """Where a card lies, for the mover."""

    OWN = auto()
    NEXT = auto()  # with the player on the left
    ELSEWHERE = auto()
    SPENT = auto()  # in a stack, or in a set


_WHEREABOUTS = len(Whereabouts)


class Census(Record):
    """How many cards of each rank, suit and so on the mover has seen, by their whereabouts."""

    counts: Annotated[list[Medium], _WHEREABOUTS * MAX_VALUES]


class Tag(Enum):
    """Tells apart features that are made from the same numbers."""

    OWN = auto()
    PARTNER = auto()
    RIVAL = auto()
    PLACE = auto()
    SIZE = auto()
    AMOUNT = auto()
    COUNTER = auto()
    ACTION = auto()
    SCORE = auto()
    SHORTFALL = auto()
    CHOICES = auto()
    FIRST = auto()
    SECOND = auto()
    PAID = auto()
    AIMED = auto()
    TRAIT = auto()
    STANDING = auto()
    GREEDY = auto()
    OUTPUT = auto()


@rule
def combined(key: int, number: int) -> int:
    """A key for `key` together with `number`. Neighbouring numbers get neighbouring keys."""
    return ((key + 1) * 0x2F0B4C47 >> 11) + number & KEYS - 1


@rule
def bucket(number: int) -> int:
    """A small number as it is, and a large one to within about a quarter."""
    size, doublings = abs(number), 0
    if size <= _EXACT:
        return number
    while size >= 8:
        size, doublings = size >> 1, doublings + 1
    step = _EXACT + 4 * doublings + size - 13
    return step if number > 0 else -step


@rule
def add(features: Any, count: int, key: int, scale: float = 1.0) -> int:
    """Write a feature after the first `count`, and return their new number."""
    feature = features.items[count & len(features.items) - 1]
    feature.key, feature.scale = key & KEYS - 1, scale
    return count + 1


@rule
def add_amount(features: Any, count: int, key: int, amount: int) -> int:
    """One feature is for just that amount, and one grows with it, so that near ones are alike."""
    size = abs(amount)
    scale = min(size, _AMOUNT_KNEE) / _AMOUNT_UNIT
    if size > _AMOUNT_KNEE:
        scale *= math.sqrt(min(size, _LARGEST_AMOUNT) / _AMOUNT_KNEE)
    scale = scale if amount > 0 else -scale
    exact = max(-_EXACT_AMOUNT, min(amount, _EXACT_AMOUNT))
    count = add(features, count, key + exact + bucket(amount - exact))
    return add(features, count, combined(key, Tag.AMOUNT), scale)


@rule
def _face_key(plan: FeaturePlan, face: int) -> int:
    return plan.face_keys[face + 1 & FACE_KEYS - 1]


@rule
def _add_zone(
    features: Any,
    count: int,
    state: BaseState,
    plan: FeaturePlan,
    zone: PlannedZone,
    key: int,
    viewer: int,
) -> int:
    pile = pile_at(state, zone.offset)
    size = pile.size
    if size and zone.has_size:
        count = add(features, count, key + bucket(size))
    for depth in range(min(size, zone.depth)):
        number = pile.cards[size - 1 - depth & MAX_CARDS - 1] & MAX_CARDS - 1
        card = state.cards[number]
        detail = card.marks + (depth << 8) * zone.is_stack
        if viewer == NONE:
            if zone.is_stack and not card.seen:
                break
            detail += (card.seen & ~pile.audience != 0) << 12
        elif not card.seen >> viewer & 1:
            continue
        count = add(features, count, key + _face_key(plan, card.face) + detail)
        for which in range(plan.observation.counter_count):
            value = counter_on(state, plan.observation, which, number)
            if value:
                counter = combined(combined(key, Tag.COUNTER), which << 8)
                count = add(features, count, counter + bucket(value))
    return count


@rule
def add_owned(
    features: Any,
    count: int,
    state: BaseState,
    plan: FeaturePlan,
    owner: int,
    viewer: int,
    measure: Measurer,
) -> int:
    """Add what `viewer` sees of a seat's or the table's zones and numbers. NONE sees everything."""
    role = Tag.OWN
    if viewer not in (NONE, owner) and owner < state.seats:
        role = Tag.PARTNER if are_partners(state, viewer, owner) else Tag.RIVAL
    salt = combined(role, 0)
    for index in range(plan.zone_starts[owner], plan.zone_starts[owner + 1]):
        zone = plan.zones[index & MAX_PILES - 1]
        count = _add_zone(features, count, state, plan, zone, zone.key + salt, viewer)
    for index in range(plan.number_starts[owner], plan.number_starts[owner + 1]):
        number = plan.numbers[index & MAX_FACTS - 1]
        if viewer != NONE and not number.audience >> viewer & 1:
            continue
        if number.op == Op.MEASURE:
            value = measure(state, number.left, number.right)
        else:
            value = number_at(state, number.left)
        if number.is_amount:
            count = add_amount(features, count, number.key + salt, value)
        else:
            count = add(features, count, number.key + salt + value)
    return count


@rule
def add_place(features: Any, count: int, state: BaseState, seat: int, origin: int) -> int:
    """Add how far after `origin` a seat sits, and whether it has the turn and the move."""
    distance = seat - origin + (state.seats if seat < origin else 0)
    place = 4 * distance + 2 * (seat == state.turn) + (seat == state.to_move)
    return add(features, count, combined(Tag.PLACE, place + 32 * state.phase))


@rule
def add_view(
    features: Any, groups: Groups, state: BaseState, plan: FeaturePlan, measure: Measurer
) -> None:
    """Add what the mover sees."""
    count, viewer, seats = features.count, state.to_move, state.seats
    groups.seats, groups.viewer = seats, viewer
    groups.rivals = ~state.engine_tables.teams[viewer] & (1 << seats) - 1
    for owner in range(seats + 1):
        groups.starts[owner] = count
        count = add_owned(features, count, state, plan, owner, viewer, measure)
        if owner < seats:
            count = add_place(features, count, state, owner, viewer)
    features.count = groups.starts[seats + 1] = count


@rule
def take_census(census: Census, state: BaseState, plan: FeaturePlan) -> None:
    wipe(census)
    viewer = state.to_move
    for owner in range(state.seats + 1 if plan.traits.count else 0):
        held = Whereabouts.NEXT if owner == left_of(state, viewer) else Whereabouts.ELSEWHERE
        held = Whereabouts.OWN if owner == viewer else held
        for index in range(plan.zone_starts[owner], plan.zone_starts[owner + 1]):
            zone = plan.zones[index & MAX_PILES - 1]
            pile = pile_at(state, zone.offset)
            if pile.audience or not zone.is_stack:
                where = Whereabouts.SPENT if zone.is_stack or not zone.depth else held
                _count_traits(census, where, pile, state, plan)


@rule
def _census_index(plan: FeaturePlan, where: int, face: int, trait: int) -> int:
    value = plan.traits.values[(face + 1 & FACE_KEYS - 1) * TRAIT_STRIDE + trait]
    return where * MAX_VALUES + value & _WHEREABOUTS * MAX_VALUES - 1


@rule
def _count_traits(
    census: Census, where: int, pile: Pile, state: BaseState, plan: FeaturePlan
) -> None:
    viewer, traits = state.to_move, plan.traits.count
    for index in range(pile.size):
        card = state.cards[pile.cards[index & MAX_CARDS - 1] & MAX_CARDS - 1]
        face, is_seen = card.face, card.seen >> viewer & 1
        for trait in range(MAX_TRAITS):
            if trait < traits:
                census.counts[_census_index(plan, where, face, trait)] += is_seen


@rule
def add_traits(features: Any, count: int, plan: FeaturePlan, census: Census, move: Move) -> int:
    """Add what the move's card is like, and how many such cards the mover has seen, and where."""
    face, traits = move.first if move.card == NONE else move.card, plan.traits
    for trait in range(0 if face == NONE else traits.count):
        value = _census_index(plan, 0, face, trait) & MAX_VALUES - 1
        key = combined(traits.keys[trait] + Tag.TRAIT, move.verb << 9)
        count = add(features, count, combined(key, traits.value_keys[value]))
        for where in range(_WHEREABOUTS):
            seen = min(census.counts[where * MAX_VALUES + value], _EXACT)
            count = add(features, count, key + (where << 5) + seen)
    return count


@rule
def _choices_key(move: Move) -> int:
    """0 for a move without numbers."""
    key = 0
    for index in range(len(move.numbers)):
        key += move.numbers[index] * (0x9E37 * (index + 1) * (index + 3) + 1)
    return key + move.amount


@rule
def _action_key(plan: FeaturePlan, move: Move) -> int:
    return combined(combined(Tag.ACTION, move.verb) + _face_key(plan, move.card), move.option)


@rule
def aimed_key(plan: FeaturePlan, move: Move) -> int:
    """The key of a feature that all moves of this form have, if they name a seat."""
    form = 2 * (move.first != NONE) + (_choices_key(move) != 0)
    return combined(_action_key(plan, move) + Tag.AIMED, form)


@rule
def add_move(
    features: Any, count: int, plan: FeaturePlan, move: Move, score: int, shortfall: int
) -> int:
    """Add a move, with its `score_move` and by how much that falls short of the best."""
    action, verb, level = _action_key(plan, move), move.verb << 9, bucket(score)
    count = add(features, count, action)
    count = add(features, count, combined(Tag.SCORE, verb + level))
    count = add(features, count, combined(Tag.SHORTFALL, verb + bucket(shortfall)))
    count = add(features, count, combined(action + Tag.SCORE, 2 * (score > 0) + (shortfall == 0)))
    choices = _choices_key(move)
    if choices:
        count = add(features, count, combined(Tag.CHOICES, verb + choices))
        count = add(features, count, combined(action + Tag.CHOICES, choices))
    if move.first != NONE:
        count = add(features, count, combined(Tag.FIRST, verb + _face_key(plan, move.first)))
    if move.second != NONE:
        count = add(features, count, combined(Tag.SECOND, verb + _face_key(plan, move.second)))
    for index in range(len(move.cards)):
        if not move.cards[index]:
            break
        count = add(features, count, combined(Tag.PAID, _face_key(plan, move.cards[index] - 1)))
    return count
