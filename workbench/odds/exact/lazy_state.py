"""A state in which a hidden card gets its face only when a rule first reads it.

So a card that nobody reads makes no branch, and neither does a shuffle. An undecided card belongs
to a bag, and its `face` holds the bag's number, which is negative. A bag's items are faces, and
numbers of other bags, each of which stands for one card drawn from that bag.
"""

import hashlib
import itertools
import zlib
from collections import Counter
from collections.abc import Iterable
from functools import partial
from types import FrameType
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from workbench.engine.model.records import address_of, dtype_of, to_bytes
from workbench.engine.model.state import BaseState, CardState, Pile
from workbench.engine.model.zones import owner
from workbench.engine.ops.observer import Emitted, attach
from workbench.engine.play.lazy_cards import LazyCard, overlay
from workbench.engine.play.lazy_counters import Bag, LazyCounters
from workbench.engine.play.position import Position
from workbench.odds.exact.branching import Branch


class SavedState(NamedTuple):
    packed: bytes
    bags: dict[int, Bag]
    pools: dict[int, Bag]


class _UnpackedState(NamedTuple):
    saved: SavedState
    record: NDArray[np.uint8]
    cards: list[CardState]


class LazyState:
    """One working state, which is also its own observer. `branch` makes its choices."""

    def __init__(self, position: Position) -> None:
        self.branch = Branch()
        self.bags: dict[int, Bag] = {}
        real: Any = position.copy_state()
        self.counters = LazyCounters(position.setup, real, lambda _: self.branch)
        self.state = overlay(real, **self.counters.state_attributes())
        self.cards: list[CardState] = real.cards[: real.card_count]
        self.piles = [place.pile(real) for place in position.setup.places]
        self._lazy_cards = [
            cast(CardState, LazyCard(c, partial(self.decide, c))) for c in self.cards
        ]
        self._kinds = {card.face: card.kind for card in self.cards}
        self._bytes = np.frombuffer(real, np.uint8)
        self._table = np.frombuffer(real.cards, dtype_of(CardState), real.card_count)
        self._on_cards = _on_cards(position, real)
        self._kept, self._compared = _byte_maps(position, real, self.piles)
        self._unpacked: _UnpackedState | None = None
        self.state.cards = list(self.cards)
        attach(self.state, self)

    def save(self) -> SavedState:
        packed = zlib.compress(self._bytes[self._kept].tobytes(), 1)
        return SavedState(packed, dict(self.bags), dict(self.counters.pools))

    def restore(self, saved: SavedState, branch: Branch) -> None:
        """Go back to `saved`, and let `branch` make the choices from there."""
        # Every branch of a move starts from the same state, so it is unpacked only once.
        if self._unpacked is None or self._unpacked.saved is not saved:
            self._unpacked = self._unpack(saved)
        self._bytes[:] = self._unpacked.record
        self.state.cards = self._unpacked.cards.copy()
        self.bags, self.counters.pools, self.branch = dict(saved.bags), dict(saved.pools), branch

    def _unpack(self, saved: SavedState) -> _UnpackedState:
        self._bytes[self._kept] = np.frombuffer(zlib.decompress(saved.packed), np.uint8)
        undecided = (self._table["face"] < 0).tolist()
        cards = zip(self.cards, self._lazy_cards, undecided, strict=True)
        shown = [lazy_card if is_lazy else card for card, lazy_card, is_lazy in cards]
        return _UnpackedState(saved, self._bytes.copy(), shown)

    def key(self) -> bytes:
        """The same for two states with the same future, whichever copy of a card lies where."""
        order = [card for pile in self.piles for card in pile.cards[: pile.size]]
        digest = hashlib.blake2b(self._bytes[self._compared].tobytes(), digest_size=16)
        for field in ("face", "seen", "marks"):
            digest.update(self._table[field][order].tobytes())
        if self._on_cards is not None:
            digest.update(self._on_cards[order].tobytes())
        if self.state.engine_tables.chain_phases >> self.state.phase & 1:
            # A chain may hold the ids of cards, so here copies are told apart.
            digest.update(repr([card for card in order if self.cards[card].face >= 0]).encode())
        digest.update(repr((sorted(self.bags.items()), self.counters.pools)).encode())
        return digest.digest()

    def new_bag(self, items: Iterable[int], cards: Iterable[int]) -> int:
        """Put `items` in a bag, and let the cards with these ids be draws from it."""
        number = next(n for n in itertools.count(-1, -1) if n not in self.bags)
        self.bags[number] = tuple(sorted(items))
        for card in cards:
            self.assign(card, number)
        return number

    def assign(self, card: int, item: int) -> None:
        """Give the card with this id a face, or the number of a bag to draw one from."""
        self.cards[card].face = item
        self.cards[card].kind = self._kinds.get(item, 0)
        self.state.cards[card] = self._lazy_cards[card]

    def decide(self, card: CardState) -> None:
        """Draw from bags until `card` has a face."""
        while card.face < 0:
            item, rest = self.branch.draw(self.bags.pop(card.face))
            if rest:
                self.bags[card.face] = rest
            card.face, card.kind = item, self._kinds.get(item, 0)

    def _forget_order(self, cards: list[int]) -> None:
        """Forget which of these cards is which."""
        items: list[int] = []
        for item, count in Counter(self.cards[card].face for card in cards).items():
            whole_bag = len(self.bags.get(item, ())) == count
            items += self.bags.pop(item) if whole_bag else [item] * count
        if cards:
            self.new_bag(items, cards)

    def shuffled(self, state: BaseState, pile: Pile) -> None:
        self._forget_order(pile.cards[: pile.size])

    def picked(self, state: BaseState, result: int, bound: int) -> int:
        return self.branch.pick(bound)

    def drawing(self, state: BaseState, pile: Pile) -> None:
        """A draw decides nothing, since a card may change hands without being read."""

    def event(self, state: BaseState, emitted: Emitted, caller: FrameType) -> None:
        """Events need no record, since conditions read them from the state."""


def _on_cards(position: Position, state: Any) -> NDArray[np.uint8] | None:
    """The bytes of the counters on cards, with a row for each card, if the set-up has any."""
    if not position.setup.card_counters:
        return None
    return np.frombuffer(state.on_cards, np.uint8).reshape(len(state.on_cards), -1)


def _byte_maps(
    position: Position, state: Any, piles: list[Pile]
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The bytes that are saved, and those beside the cards that tell two states apart."""

    def span(field: Any, count: int | None = None) -> slice:
        start = address_of(field) - address_of(state)
        size = len(to_bytes(field))
        return slice(start, start + (size if count is None else size // len(field) * count))

    compared = np.ones(state.bytes, bool)
    own_zones = [zone.name for zone in position.setup.game.zones if zone.per_player]
    empty_seats = range(state.seats, len(state.players) if own_zones else 0)
    spare = [getattr(owner(state, seat), zone) for seat in empty_seats for zone in own_zones]
    for record in (state, *piles, *spare):
        compared[span(record.cards)] = False
    by_card = [record.cards for record in (state, *piles)]
    if position.setup.game.card_counters:
        by_card.append(state.on_cards)
        compared[span(state.on_cards)] = False
    kept = compared.copy()
    for field in by_card:
        kept[span(field, state.card_count)] = True
    for name in ("rolls", "picked", "event_depth"):
        field = getattr(type(state), name)
        compared[field.offset : field.offset + field.size] = False
    return np.flatnonzero(kept), np.flatnonzero(compared)
