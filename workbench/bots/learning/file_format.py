"""A learned bot as bytes. They hold numbers and text, and nothing that is run.

A file has a line that says what it is, a line of JSON, each row's slot in 32 bits, the rows in half
precision, and a CRC-32 of all that. Numbers are little-endian.
"""

import dataclasses
import itertools
import json
import math
import struct
import zlib
from dataclasses import dataclass
from typing import Any, NamedTuple

from workbench.bots.learning.weights import MAX_ROWS, SLOTS, Weights
from workbench.engine.backend.vectors import WIDTH, blank_aligned
from workbench.engine.model.state import MAX_SEATS
from workbench.errors import WorkbenchError

VERSION = 1  # it also covers the features and the network, without which the rows mean nothing
MOST_BYTES = 2_000_000
MOST_DECISIONS = 10**10  # of one training

_SIGNATURE = b"card-workbench bot\n"
_SLOT, _ROW, _CHECKSUM = struct.Struct("<I"), struct.Struct(f"<{WIDTH}e"), struct.Struct("<I")
_LARGEST_HALF = 65_504.0
_LONGEST_HEADER, _LONGEST_TEXT, _LAST_VERSION = 10_000, 200, 999
_DAMAGED = (
    "It is damaged, as happens when a text editor saves it or a download stops. Copy it again, or"
    " train the bot again."
)


class Checkpoint(NamedTuple):
    """How one seat did against `greedy` after so many decisions of training."""

    decisions: int
    games: int
    wins: int


@dataclass(frozen=True)
class BotHeader:
    """What a bot was trained for. Its texts other than `game` are digests, to be compared."""

    game: str
    players: int
    rules: str
    deck: str
    seed: int
    game_length: int  # in decisions that have a choice, on average
    greedy: Checkpoint  # `greedy` itself, in the same test
    checkpoints: tuple[Checkpoint, ...]
    stamp: str = ""  # the game's `version_stamp`, which also covers a designer's Python
    start: str = ""  # of the bot that it was trained on from, if any


def pack_rows(weights: Weights) -> bytes:
    numbers = range(1, weights.count + 1)
    rows = (
        _ROW.pack(
            *(max(-_LARGEST_HALF, min(lane, _LARGEST_HALF)) for lane in weights.rows[n].lanes)
        )
        for n in numbers
    )
    return b"".join([*(_SLOT.pack(weights.slot_of[number]) for number in numbers), *rows])


def _split_rows(packed: bytes) -> tuple[list[int], list[tuple[float, ...]]]:
    end = len(packed) // (_SLOT.size + _ROW.size) * _SLOT.size
    return [slot for (slot,) in _SLOT.iter_unpack(packed[:end])], [*_ROW.iter_unpack(packed[end:])]


def unpack_rows(packed: bytes) -> Weights:
    weights = blank_aligned(Weights)
    for number, (slot, row) in enumerate(zip(*_split_rows(packed), strict=True), start=1):
        weights.count, weights.row_of[slot], weights.slot_of[number] = number, number, slot
        weights.rows[number].lanes[:] = row
    return weights


def write(header: BotHeader, rows: bytes) -> bytes:
    line = json.dumps({"version": VERSION, **dataclasses.asdict(header)})
    body = b"".join([_SIGNATURE, line.encode(), b"\n", rows])
    return body + _CHECKSUM.pack(zlib.crc32(body))


def read(data: bytes) -> tuple[BotHeader, bytes]:
    """The header and the packed rows. An error says what is wrong, but not with which file."""
    if not data.startswith(_SIGNATURE.rstrip()):
        raise WorkbenchError("It is not a saved bot.")
    if len(data) > MOST_BYTES:
        raise WorkbenchError(f"A saved bot has at most {MOST_BYTES:,} bytes.")
    body, checksum = data[: -_CHECKSUM.size], data[-_CHECKSUM.size :]
    line, _, rows = body.removeprefix(_SIGNATURE).partition(b"\n")
    try:
        fields = json.loads(line[:_LONGEST_HEADER])
        version = fields.pop("version")
        _require(type(version) is int and 0 < version <= _LAST_VERSION)
    except (ValueError, RecursionError, AttributeError, KeyError, TypeError):
        raise WorkbenchError(_DAMAGED) from None
    if version != VERSION:
        raise WorkbenchError(
            f"It has format {version}, and this release reads format {VERSION}. Update the"
            " workbench, or train the bot again."
        )
    try:
        _require(checksum == _CHECKSUM.pack(zlib.crc32(body)))
        _check_rows(rows)
        return _header_of(fields), rows
    except (ValueError, KeyError, TypeError, struct.error):
        raise WorkbenchError(_DAMAGED) from None


def _require(holds: bool) -> None:
    if not holds:
        raise ValueError


def _check_rows(packed: bytes) -> None:
    slots, rows = _split_rows(packed)
    _require(len(rows) == len(slots) == len(set(slots)) < MAX_ROWS)
    _require(all(slot < SLOTS for slot in slots) and math.isfinite(sum(map(sum, rows))))


def _header_of(fields: dict[str, Any]) -> BotHeader:
    tests = [Checkpoint(*each) for each in (fields.pop("greedy"), *fields.pop("checkpoints"))]
    header = BotHeader(**fields, greedy=tests[0], checkpoints=tuple(tests[1:]))
    counts = header.players, header.seed, header.game_length, *itertools.chain(*tests)
    _require(all(type(count) is int and 0 <= count < 2**63 for count in counts))
    _require(len(tests) > 1 and all(test.games >= max(1, test.wins) for test in tests))
    # Adapting takes a share of this, which training has rounded up to whole batches.
    _require(tests[-1].decisions <= 2 * MOST_DECISIONS and 1 <= header.players <= MAX_SEATS)
    for text in header.game, header.rules, header.deck, header.stamp, header.start:
        _require(isinstance(text, str) and len(text) <= _LONGEST_TEXT and text.isprintable())
    return header
