"""Putting what someone has not seen into bags, with the same chances as `knowledge.determinize`."""

import itertools
import math
from collections.abc import Callable
from typing import NamedTuple

from workbench.odds.exact.branching import Uncountable
from workbench.odds.exact.lazy_state import LazyState

Coarsening = Callable[[int], int]


class _Need(NamedTuple):
    """What a hidden place takes. Places are filled in this order."""

    choosiness: int
    since: float
    holds: int


class _Token(NamedTuple):
    """A face or a bag, and each kind and shuffle of loss that the card behind it may have."""

    value: int
    traits: frozenset[tuple[int, int]]

    def fits(self, need: _Need) -> set[bool]:
        return {bool(kind & need.holds) and lost <= need.since for kind, lost in self.traits}


def hide_from_designer(world: LazyState, coarsen: Coarsening) -> None:
    for pile in world.piles:
        free = [card for card in pile.cards[: pile.size] if not world.cards[card].pinned]
        if free and pile.audience == 0:
            world.new_bag([coarsen(world.cards[card].face) for card in free], free)


def hide_from_seat(world: LazyState, seat: int, coarsen: Coarsening) -> None:
    places: dict[_Need, list[int]] = {}
    left: list[_Token] = []
    for pile in world.piles:
        for place in pile.cards[: pile.size]:
            card = world.cards[place]
            if not (card.seen | pile.audience) >> seat & 1:
                since = card.arrived if pile.private else math.inf
                need = _Need(pile.holds.bit_count(), since, pile.holds)
                places.setdefault(need, []).append(place)
                left.append(_Token(coarsen(card.face), frozenset([(card.kind, card.lost[seat])])))
    left.sort(key=lambda token: (token.value, sorted(token.traits)))
    needs = sorted(places)
    for index, need in enumerate(needs):
        fitting = [token for token in left if True in token.fits(need)]
        left = [token for token in left if True not in token.fits(need)]
        left += _deal(world, fitting, places[need], needs[index + 1 :])


def _deal(
    world: LazyState, tokens: list[_Token], cards: list[int], later: list[_Need]
) -> list[_Token]:
    """Deal `tokens` to `cards`, and return those left over."""
    if len(tokens) < len(cards):
        raise Uncountable("What the seat remembers leaves some deals unfinished.")
    any_one = _Token(0, frozenset().union(*(token.traits for token in tokens)))
    if len(tokens) == len(cards) or all(len(any_one.fits(need)) == 1 for need in later):
        values = [token.value for token in tokens]
        if len(set(values)) == 1:  # a bag would only make branch that end alike
            value = values[0]
            for card in cards:
                world.assign(card, value)
        else:
            value = world.new_bag(values, cards)
        return [any_one._replace(value=value)] * (len(tokens) - len(cards))
    # A later place takes only some of these, so it matters now which are left.
    for card in cards:
        groups = [(token, len(list(same))) for token, same in itertools.groupby(tokens)]
        token, _ = groups[world.branch.choose([size for _, size in groups])]
        tokens.remove(token)
        world.assign(card, token.value)
    return tokens
