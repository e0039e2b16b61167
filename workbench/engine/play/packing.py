"""A state in few bytes. Most of one is the same all game long, and is left to its set-up."""

import zlib
from typing import Any

from workbench.engine.model.setup import Setup
from workbench.engine.model.state import BaseState


def pack(setup: Setup, state: BaseState) -> bytes:
    """The parts that a move can change, or the whole record if anything else has changed too."""
    whole, empty, parts, start = _bytes_of(state), setup.empty_bytes, [], 0
    for span in (*setup.spans, slice(len(whole), len(whole))):
        if not empty.startswith(whole[start : span.start], start):
            return zlib.compress(whole, 1)
        parts.append(whole[span])
        start = span.stop
    return zlib.compress(b"".join(parts), 1)


def unpack(setup: Setup, packed: bytes) -> BaseState:
    state, data = setup.empty_state(), memoryview(zlib.decompress(packed))
    whole, start = _bytes_of(state), 0
    for span in [slice(0, len(whole))] if len(data) == len(whole) else setup.spans:
        end = start + span.stop - span.start
        whole[span], start = data[start:end], end
    return state


def _bytes_of(state: Any) -> memoryview:
    return memoryview(state).cast("B")
