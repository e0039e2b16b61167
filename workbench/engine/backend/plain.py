"""Running hooks and kernels as plain Python. This needs no compiler, threads or C callbacks."""

import itertools
from collections.abc import Callable
from typing import Any
from weakref import WeakValueDictionary

from workbench.engine.model.records import at_address, is_numpy, layout_with, to_bytes
from workbench.engine.model.state import BaseState

Body = Callable[[Any, Any, int], int]

_addresses = itertools.count(-1, -1)  # no real address is negative
_hooks = WeakValueDictionary[int, "PlainHook"]()


class PlainHook:
    """A Python function behind a made-up `address`, which is valid while this object lives."""

    def __init__(self, body: Body) -> None:
        self.body, self.address = body, next(_addresses)
        _hooks[self.address] = self


def call_plain(address: int, state: BaseState, record: Any, number: int) -> int:
    """Call a `PlainHook`. As in compiled code, an error sets `state.fault` and gives 0."""
    body = _hooks[address].body
    try:
        return int(body(state, record, number))
    except Exception:
        state.fault = True
        return 0


class _Array:
    """A NumPy array whose items are Python's numbers, and records on the array's own memory.

    NumPy's scalars would not do: the narrow ones overflow where compiled code widens them.
    """

    def __init__(self, array: Any) -> None:
        self._array, self.shape, self.size = array, array.shape, array.size

    def __len__(self) -> int:
        return len(self._array)

    def __getitem__(self, index: Any) -> Any:
        return as_plain(self._array[index])

    def __setitem__(self, index: Any, value: Any) -> None:
        if self._array.dtype.names:
            memoryview(self[index]).cast("B")[:] = to_bytes(value)
        else:
            self._array[index] = value


def as_plain(value: Any) -> Any:
    """A kernel's argument in the form that plain rules expect. Writes reach the original."""
    if not is_numpy(value):
        return value
    if value.shape:
        return _Array(value)
    if value.dtype.names:
        return at_address(layout_with(value.dtype), value.__array_interface__["data"][0])
    return value.item()
