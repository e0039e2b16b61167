"""Any bytes give a bot or a clear error."""

import json
import pickle
import random
import struct
import zlib

import pytest

import workbench as wb
from tests.bots.learning.conftest import SAMPLE
from workbench.bots.learning.file_format import MOST_BYTES
from workbench.lab.results.learning_curve import BotWithCurve

ODD_VALUES = [None, True, -1, 0, 3, 2**63 - 1, 10**400, 0.5, 1e999, "", "x" * 300, "\0", {}, []]


def rewritten(data, rows=None, **fields):
    """A file with other contents, and the right checksum."""
    first, header, old_rows = data[:-4].split(b"\n", 2)
    header = json.dumps(json.loads(header) | fields).encode()
    body = b"\n".join([first, header, old_rows if rows is None else rows])
    return body + struct.pack("<I", zlib.crc32(body))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: b"", "not a saved bot"),
        (lambda data: pickle.dumps(print), "not a saved bot"),
        (lambda data: data[:-100], "damaged"),
        (lambda data: data[:30], "damaged"),
        (lambda data: data[:-50] + bytes([data[-50] ^ 1]) + data[-49:], "damaged"),
        (lambda data: data + bytes(MOST_BYTES), "at most 2,000,000 bytes"),
        (lambda data: rewritten(data, version=2), "format 2, and this release reads format 1"),
        (lambda data: rewritten(data, players="3"), "damaged"),
        (lambda data: rewritten(data, players=10**9), "damaged"),
        (lambda data: rewritten(data, game="\ud800"), "damaged"),
        (lambda data: rewritten(data, checkpoints=[[10**18, 1, 1]]), "damaged"),
        (lambda data: data.replace(b"\n", b"\r\n"), "text editor"),
        (lambda data: rewritten(data, checkpoints=[]), "damaged"),
        (lambda data: rewritten(data, greedy=[0, 0, 0]), "damaged"),
        (lambda data: rewritten(data, rows=struct.pack("<I32e", 2**31, *[0] * 32)), "damaged"),
        (lambda data: rewritten(data, rows=struct.pack("<I32e", 1, *[1e999] * 32)), "damaged"),
        (lambda data: rewritten(data, rows=b"123"), "damaged"),
    ],
)
def test_a_spoilt_file_is_refused(tmp_path, spoil, message):
    (tmp_path / "odd.bot").write_bytes(spoil(SAMPLE.read_bytes()))
    with pytest.raises(wb.WorkbenchError, match=rf"odd\.bot: .*{message}"):
        wb.load_bot(tmp_path / "odd.bot")


def odd_value(chance, depth=2):
    if depth and chance.random() < 0.4:
        return [odd_value(chance, depth - 1) for _ in range(chance.choice([1, 3]))]
    return chance.choice(ODD_VALUES)


def spoilt(data, chance):
    """Most have the right checksum, so that the checks behind it are reached."""
    kind, body = chance.randrange(4), bytearray(data[:-4])
    if kind == 0:
        names = [*json.loads(data.split(b"\n")[1]), "stamp", "unknown"]
        return rewritten(data, **{chance.choice(names): odd_value(chance)})
    if kind == 1:
        counts = [chance.choice([0, 1, 50, 2**63 - 1]) for _ in range(3)]
        return rewritten(data, **chance.choice([{"greedy": counts}, {"checkpoints": [counts]}]))
    at, size = chance.randrange(len(body)), chance.randrange(4)
    body[at : at + chance.choice([size, 68, len(body)])] = chance.randbytes(size)
    return bytes(body) + (data[-4:] if kind == 2 else struct.pack("<I", zlib.crc32(body)))


@pytest.mark.slow
def test_random_damage_gives_a_clear_error_or_a_bot_that_plays():
    rows = struct.pack("<4I128e", *range(4), *[0.5] * 128)
    data, chance, bots, errors = rewritten(SAMPLE.read_bytes(), rows), random.Random(0), [], []
    for _ in range(1500):
        try:
            bots.append(BotWithCurve.from_bytes(spoilt(data, chance)))
        except wb.WorkbenchError as error:
            errors.append(str(error))
    assert all(e.startswith(("It is damaged", "It is not a", "It has format")) for e in errors)
    assert 50 < len(bots) < 500
    assert all(bot.caption.encode() for bot in bots)
    position = wb.deal("pairs", 3).position
    for bot in bots[:10]:
        assert bot.choose(position) in range(len(position.codes()))
