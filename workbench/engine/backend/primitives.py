"""The few operations that need one form for Python and another for compiled code.

These are the Python forms; `jit.primitives` holds the compiled ones.
"""

import ctypes

from workbench.engine.backend.plain import call_plain
from workbench.engine.model.records import (
    R,
    Record,
    address_of,
    at_address,
    blank,
    layout_of,
    size_of,
)
from workbench.engine.model.state import BaseState, Pile

HOOK_TYPE = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int64)
GOLDEN, MIX_1, MIX_2 = 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB
_WORD = 2**64 - 1


def _split_mix(value: int) -> int:
    value = (value ^ (value >> 30)) * MIX_1 & _WORD
    value = (value ^ (value >> 27)) * MIX_2 & _WORD
    return value ^ (value >> 31)


def mix(key: int, index: int) -> int:
    """Number `index` of the SplitMix64 stream named `key`, as 63 random bits."""
    return _split_mix((_split_mix((int(key) + GOLDEN) & _WORD) + int(index) * GOLDEN) & _WORD) >> 1


def wipe(record: Record) -> None:
    """Set every field to zero."""
    ctypes.memset(address_of(record), 0, size_of(record))


def copy_bytes(target: Record, source: Record, start: int, count: int) -> None:
    ctypes.memmove(address_of(target) + start, address_of(source) + start, count)


def pile_at(state: BaseState, offset: int) -> Pile:
    """The pile that lies `offset` bytes into the game's whole record."""
    return at_address(Pile, address_of(state) + offset)


def number_at(state: BaseState, offset: int) -> int:
    """The `int` field that lies `offset` bytes into the game's whole record."""
    return ctypes.c_int64.from_address(address_of(state) + offset).value


def set_number_at(state: BaseState, offset: int, value: int) -> None:
    ctypes.c_int64.from_address(address_of(state) + offset).value = value


def new_records(layout: type[R], count: int) -> list[R]:
    """Scratch space for an allocating rule. Compiled, it holds junk until it is written to."""
    return [blank(layout) for _ in range(count)]


def local_record(layout: type[R]) -> R:
    """Small scratch space that lasts until the calling rule returns. Compiled, it holds junk."""
    return blank(layout)


def new_states(state: BaseState, count: int) -> list[BaseState]:
    """Like `new_records`, with room in each for the game's whole record."""
    return new_records(layout_of(state), count)


def call(address: int, state: BaseState, record: Record, number: int) -> int:
    """Call the hook at `address`."""
    if address < 0:
        return call_plain(address, state, record, number)
    return int(HOOK_TYPE(address)(address_of(state), address_of(record), number))
