"""Secret counters that get their values only when a rule first reads them.

An undecided counter holds a placeholder, which says which of the game's secrets it is. The chances
are those of `determinize`.
"""

import ctypes
from collections.abc import Callable, Collection, Iterable
from typing import Any, Protocol

from workbench.engine.backend.primitives import number_at, set_number_at
from workbench.engine.model.records import address_of
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import BaseState
from workbench.engine.ops.hidden_cards import is_hidden

_FIRST_PLACEHOLDER = -(2**63)

Bag = tuple[int, ...]  # a multiset, sorted


class ValueSource(Protocol):
    """Chooses a counter's value: from a bag, which is returned without it, or below a bound."""

    def draw(self, bag: Bag) -> tuple[int, Bag]: ...

    def pick(self, bound: int) -> int: ...


class LazyCounters:
    """The secret counters of `state`. `source` gives what chooses for the one at an offset."""

    def __init__(
        self, setup: Setup, state: BaseState, source: Callable[[int], ValueSource]
    ) -> None:
        self.pools: dict[int, Bag] = {}  # for each shuffled secret, the values still to be dealt
        self._state, self._source = state, source
        self._declared = [c for c in setup.game.all_counters if c.seen_by != "everyone"]
        self._secrets = state.engine_tables.secrets[: state.engine_tables.secret_count]
        self.offsets = [at for secret in self._secrets for at in secret.offsets[: secret.count]]

    def hide(self, viewer: int) -> None:
        """Leave undecided each value that `viewer`, a seat or `DESIGNER`, does not see."""
        holders = ((secret, seat) for secret in self._secrets for seat in range(secret.count))
        self.hide_at([s.offsets[seat] for s, seat in holders if is_hidden(s, seat, viewer)])

    def hide_at(self, hidden: Collection[int]) -> None:
        """Leave undecided the values at these offsets in the state."""
        for number, secret in enumerate(self._secrets):
            offsets = [offset for offset in secret.offsets[: secret.count] if offset in hidden]
            if secret.shuffled:
                self.pools[number] = tuple(sorted(number_at(self._state, at) for at in offsets))
            for offset in offsets:
                set_number_at(self._state, offset, _FIRST_PLACEHOLDER + number)

    def is_decided(self, offset: int) -> bool:
        return number_at(self._state, offset) - _FIRST_PLACEHOLDER >= len(self._secrets)

    def decide(self, offset: int) -> None:
        """Give a value to the number at `offset` in the state, if it is undecided."""
        if self.is_decided(offset):
            return
        number = number_at(self._state, offset) - _FIRST_PLACEHOLDER
        secret = self._secrets[number]
        if secret.shuffled:
            value, self.pools[number] = self._source(offset).draw(self.pools[number])
        else:
            value = secret.low + self._source(offset).pick(secret.high - secret.low + 1)
        set_number_at(self._state, offset, value)

    def state_attributes(self) -> dict[str, Any]:
        """What a subclass of the state's type overrides, so that reading a counter decides it."""
        state: Any = self._state
        shared = {counter.field for counter in self._declared if not counter.per_player}
        attributes = self._properties(type(state), shared)
        if own := {counter.field for counter in self._declared if counter.per_player}:
            player = type(state.players[0])
            lazy: Any = type(player.__name__, (player,), self._properties(player, own))
            attributes["players"] = tuple(map(lazy.from_buffer, state.players))
        return attributes

    def _properties(self, record_type: type, fields: Iterable[str]) -> dict[str, Any]:
        return {name: self._deciding(getattr(record_type, name)) for name in fields}

    def _deciding(self, field: Any) -> property:
        """A property in place of a ctypes field. In a list, reading it decides every entry."""

        base = address_of(self._state)

        def get(record: ctypes.Structure) -> Any:
            start = ctypes.addressof(record) - base + field.offset
            for offset in self.offsets:
                if start <= offset < start + field.size:
                    self.decide(offset)
            return field.__get__(record)

        return property(get, field.__set__)
