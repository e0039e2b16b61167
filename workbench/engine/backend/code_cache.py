"""The folders in which machine code is kept between runs.

Numba keeps a function's code beside its source file. So each entry is a folder, named by a
fingerprint, with a stand-in for that file, and none of Numba's settings has to be changed.
"""

import contextlib
import hashlib
import os
import re
import shutil
import tempfile
import time
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import platformdirs
from filelock import FileLock

_SOURCE, _CHECKSUM = "source.py", "checksum"
_ENTRY_NAME = re.compile(r"[0-9a-f]{20}")  # nothing else in the folder is ours to remove
_DAY = 24 * 3600

MOST_DAYS, MOST_BYTES = 30, 200_000_000


@cache
def cache_folder() -> Path:
    """Where machine code is kept: `WORKBENCH_CACHE`, or the user's cache folder."""
    chosen = os.environ.get("WORKBENCH_CACHE") or platformdirs.user_cache_dir("card-workbench")
    folder = Path(chosen).expanduser().absolute()
    with contextlib.suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder if os.access(folder, os.W_OK) else Path(tempfile.mkdtemp(prefix="workbench-"))


@contextlib.contextmanager
def cache_entry(digest: str) -> Iterator[Path]:
    """The source file to compile under, for one process at a time. Damaged entries are emptied."""
    folder = cache_folder() / digest
    with FileLock(folder.with_suffix(".lock")):
        if not _is_intact(folder, _checksum(folder)):
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(exist_ok=True)
            (folder / _SOURCE).write_text("# Machine code for the card workbench.\n", "utf-8")
        os.utime(folder)
        yield folder / _SOURCE
        if not _is_intact(folder, checksum := _checksum(folder)):
            (folder / _CHECKSUM).write_bytes(checksum)
            _prune_once()


def prune(folder: Path) -> None:
    """Remove entries unused for `MOST_DAYS`, and the oldest past `MOST_BYTES` but not today's."""
    entries = [path for path in folder.iterdir() if _ENTRY_NAME.fullmatch(path.name)]
    ages = {entry: time.time() - entry.stat().st_mtime for entry in entries}
    total = 0
    for entry in sorted(entries, key=ages.__getitem__):
        total += sum(path.stat().st_size for path in entry.rglob("*"))
        is_surplus = total > MOST_BYTES and ages[entry] > _DAY
        if (is_surplus or ages[entry] > MOST_DAYS * _DAY) and (entry / _SOURCE).is_file():
            lock = entry.with_suffix(".lock")
            with contextlib.suppress(OSError):  # another process is using it
                with FileLock(lock, timeout=0):
                    shutil.rmtree(entry)
                lock.unlink(missing_ok=True)


@cache
def _prune_once() -> None:
    with contextlib.suppress(OSError):  # another process may be pruning too
        prune(cache_folder())


def _is_intact(folder: Path, checksum: bytes) -> bool:
    return (folder / _CHECKSUM).is_file() and (folder / _CHECKSUM).read_bytes() == checksum


def _checksum(folder: Path) -> bytes:
    """Numba runs whatever it finds, so a changed byte could give a wrong result or a crash."""
    files = sorted(path for path in folder.rglob("*") if path.is_file() and path.name != _CHECKSUM)
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).digest()
