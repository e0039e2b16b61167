"""A state in which a hidden card gets its face only when a rule first reads it.

So a card that nobody looks at makes no fork, and a shuffle makes none of its own. An undecided card
belongs to a *bag*, and its `face` holds the bag's number, which is negative. A bag holds faces, and
numbers of other bags, each of which stands for one card drawn from that bag.
"""

import hashlib
import itertools
import zlib
from collections import Counter
from collections.abc import Iterable
from types import FrameType
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from workbench.engine.model.records import address_of, ctype_of, dtype_of, to_bytes
from workbench.engine.model.state import NONE, BaseState, CardState, Pile
from workbench.engine.model.zones import owner
from workbench.engine.ops.observer import Emitted, attach
from workbench.engine.play.position import Position
from workbench.odds.exact.branching import Branch

Bag = tuple[int, ...]  # sorted


class SavedState(NamedTuple):
    packed: bytes
    bags: dict[int, Bag]


class _Undecided:
    """Stands in for a `CardState`, and asks the world for a face when one is needed."""

    def __init__(self, world: "LazyState", card: CardState) -> None:
        vars(self).update(_world=world, _card=card)

    def __getattr__(self, name: str) -> Any:
        if name in ("face", "kind"):
            self._world.decide(self._card)
        return getattr(self._card, name)

    def __setattr__(self, name: str, value: int) -> None:
        setattr(self._card, name, value)


class LazyState:
    """One working state, which is also its own observer. `branch` makes its choices."""

    def __init__(self, position: Position) -> None:
        self.branch = Branch()
        self.bags: dict[int, Bag] = {}
        layout = ctype_of(cast(type, position.setup.game.layout))
        # The subclass hides the field `cards`, so that a list of stand-ins can take its place.
        self._lot = next((c.field for c in position.setup.game.counters if c.shuffled), "")
        hidden = dict.fromkeys(["cards", "players"] if self._lot else ["cards"])
        lazy: Any = type(layout.__name__, (layout,), hidden)
        real: Any = position.copy_state()
        self.state = cast(BaseState, lazy.from_buffer(real))
        self._players = real.players[: real.seats] if self._lot else []
        if self._lot:
            cast(Any, self.state).players = [self._with_lazy_lot(player) for player in real.players]
        self.cards: list[CardState] = real.cards[: real.card_count]
        self.piles = [place.pile(real) for place in position.setup.places]
        self._stand_ins = [cast(CardState, _Undecided(self, card)) for card in self.cards]
        self._kinds = {card.face: card.kind for card in self.cards}
        self._bytes = np.frombuffer(real, np.uint8)
        self._table = np.frombuffer(real.cards, dtype_of(CardState), real.card_count)
        self._kept, self._compared = _byte_maps(position, real, self.piles)
        self.state.cards = list(self.cards)
        attach(self.state, self)

    def _with_lazy_lot(self, player: Any) -> Any:
        def lot(_: object) -> int:
            if getattr(player, self._lot) == NONE:
                taken = {getattr(other, self._lot) for other in self._players}
                free = [place for place in range(len(self._players)) if place not in taken]
                setattr(player, self._lot, free[self.branch.choose([1] * len(free))])
            return int(getattr(player, self._lot))

        lazy: Any = type(type(player).__name__, (type(player),), {self._lot: property(lot)})
        return lazy.from_buffer(player)

    def forget_lots(self) -> None:
        """Let each player's lot be drawn when a rule first reads it."""
        for player in self._players:
            setattr(player, self._lot, NONE)

    def snapshot(self) -> SavedState:
        return SavedState(zlib.compress(self._bytes[self._kept].tobytes(), 1), dict(self.bags))

    def restore(self, snapshot: SavedState, branch: Branch) -> None:
        self._bytes[self._kept] = np.frombuffer(zlib.decompress(snapshot.packed), np.uint8)
        self.bags, self.branch = dict(snapshot.bags), branch
        undecided = (self._table["face"] < 0).tolist()
        self.state.cards = [
            stand_in if lazy else card
            for card, stand_in, lazy in zip(self.cards, self._stand_ins, undecided, strict=True)
        ]

    def key(self) -> bytes:
        """The same for two states with the same future, whichever copy of a card lies where."""
        order = [card for pile in self.piles for card in pile.cards[: pile.size]]
        digest = hashlib.blake2b(self._bytes[self._compared].tobytes(), digest_size=16)
        for field in ("face", "seen", "marks"):
            digest.update(self._table[field][order].tobytes())
        digest.update(repr(sorted(self.bags.items())).encode())
        return digest.digest()

    def new_bag(self, tokens: Iterable[int], cards: Iterable[int]) -> int:
        """Put `tokens` in a bag, and let the cards with these ids be draws from it."""
        number = next(n for n in itertools.count(-1, -1) if n not in self.bags)
        self.bags[number] = tuple(sorted(tokens))
        for card in cards:
            self.assign(card, number)
        return number

    def assign(self, card: int, token: int) -> None:
        self.cards[card].face = token
        self.cards[card].kind = self._kinds.get(token, 0)
        self.state.cards[card] = self._stand_ins[card]

    def decide(self, card: CardState) -> None:
        while card.face < 0:
            bag = self.bags.pop(card.face)
            counts = Counter(bag)
            token = list(counts)[self.branch.choose(list(counts.values()))]
            if len(bag) > 1:
                index = bag.index(token)
                self.bags[card.face] = bag[:index] + bag[index + 1 :]
            card.face, card.kind = token, self._kinds.get(token, 0)

    def mix(self, cards: list[int]) -> None:
        """Forget which of these cards is which."""
        tokens: list[int] = []
        for token, count in Counter(self.cards[card].face for card in cards).items():
            whole_bag = len(self.bags.get(token, ())) == count
            tokens += self.bags.pop(token) if whole_bag else [token] * count
        if cards:
            self.new_bag(tokens, cards)

    def shuffled(self, state: BaseState, pile: Pile) -> None:
        self.mix(pile.cards[: pile.size])

    def picked(self, state: BaseState, result: int, bound: int) -> int:
        return self.branch.choose([1] * bound)

    def drawing(self, state: BaseState, pile: Pile) -> None:
        """A card may change hands without anybody reading it."""

    def event(self, state: BaseState, emitted: Emitted, caller: FrameType) -> None:
        """Events are found in the state."""


def _byte_maps(
    position: Position, state: Any, piles: list[Pile]
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The bytes that a snapshot keeps, and those beside the cards that tell two states apart."""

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
    kept = compared.copy()
    for record in (state, *piles):
        kept[span(record.cards, state.card_count)] = True
    for name in ("rolls", "picked"):
        field = getattr(type(state), name)
        compared[field.offset : field.offset + field.size] = False
    return np.flatnonzero(kept), np.flatnonzero(compared)
