"""Putting the cards that someone has not seen into bags, with the chances of `determinize`."""

import itertools
from collections.abc import Callable, Sequence
from typing import NamedTuple

from workbench.engine.ops.hidden_cards import HiddenCard, HiddenPlace
from workbench.odds.exact.branching import Uncountable
from workbench.odds.exact.lazy_state import LazyState

# Gives a face itself, or one face for all those that a query cannot tell apart.
Coarsening = Callable[[int], int]


class _Item(NamedTuple):
    """A face or a bag, and each kind and shuffle of loss that the card behind it may have."""

    value: int
    traits: frozenset[tuple[int, int]]

    def fits(self, place: HiddenPlace) -> set[bool]:
        """Whether it may lie there. For a bag, the answer can be both."""
        return {bool(kind & place.holds) and lost <= place.since for kind, lost in self.traits}


def hide_from_designer(lazy: LazyState, coarsen: Coarsening) -> None:
    """Put the unpinned cards of each face-down pile in a bag."""
    for pile in lazy.piles:
        free = [card for card in pile.cards[: pile.size] if not lazy.cards[card].pinned]
        if free and pile.audience == 0:
            lazy.new_bag([coarsen(lazy.cards[card].face) for card in free], free)


def hide_from_seat(
    lazy: LazyState, places: Sequence[HiddenPlace], pool: Sequence[HiddenCard], coarsen: Coarsening
) -> None:
    """Deal `pool` to `places`, each run of like places at once."""
    left = [_Item(coarsen(card.face), frozenset([(card.kind, card.lost)])) for card in pool]
    left.sort(key=lambda item: (item.value, sorted(item.traits)))
    runs = [list(run) for _, run in itertools.groupby(places, lambda p: (p.holds, p.since))]
    for index, run in enumerate(runs):
        fitting = [item for item in left if True in item.fits(run[0])]
        left = [item for item in left if True not in item.fits(run[0])]
        later = [other[0] for other in runs[index + 1 :]]
        left += _deal(lazy, fitting, [place.card for place in run], later)


def _deal(
    lazy: LazyState, items: list[_Item], cards: list[int], later: list[HiddenPlace]
) -> list[_Item]:
    """Deal `items` to `cards`, and return those left over."""
    if len(items) < len(cards):
        raise Uncountable("Some deals do not fit what this player remembers of the shuffles.")
    any_one = _Item(0, frozenset().union(*(item.traits for item in items)))
    if len(items) == len(cards) or all(len(any_one.fits(place)) == 1 for place in later):
        values = [item.value for item in items]
        if len(set(values)) == 1:  # a bag would only make branches that end alike
            value = values[0]
            for card in cards:
                lazy.assign(card, value)
        else:
            value = lazy.new_bag(values, cards)
        return [any_one._replace(value=value)] * (len(items) - len(cards))
    # A later place takes only some of these, so it matters now which are left.
    for card in cards:
        groups = [(item, len(list(same))) for item, same in itertools.groupby(items)]
        item, _ = groups[lazy.branch.choose([size for _, size in groups])]
        items.remove(item)
        lazy.assign(card, item.value)
    return items
