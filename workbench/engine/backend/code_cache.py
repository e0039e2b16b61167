"""The folders in which machine code is kept between runs.

Numba keeps a function's code beside its source file. So each entry is a folder, named by a
fingerprint, with a stand-in for that file, and none of Numba's settings has to be changed.
"""

import contextlib
import hashlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import platformdirs
from filelock import FileLock

_SOURCE, _CHECKSUM = "source.py", "checksum"


@cache
def cache_folder() -> Path:
    """Where machine code is kept: `WORKBENCH_CACHE`, or the user's cache folder."""
    folder = Path(
        os.environ.get("WORKBENCH_CACHE") or platformdirs.user_cache_dir("card-workbench")
    )
    with contextlib.suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder if os.access(folder, os.W_OK) else Path(tempfile.mkdtemp(prefix="workbench-"))


@contextlib.contextmanager
def cache_entry(digest: str) -> Iterator[Path]:
    """The source file to compile under, for one process at a time. Damaged entries are emptied."""
    folder = cache_folder() / digest
    with FileLock(folder.with_suffix(".lock")):
        if not _is_sealed(folder, _checksum(folder)):
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(exist_ok=True)
            (folder / _SOURCE).write_text("# Machine code for the card workbench.\n", "utf-8")
        yield folder / _SOURCE
        if not _is_sealed(folder, checksum := _checksum(folder)):
            (folder / _CHECKSUM).write_bytes(checksum)


def _is_sealed(folder: Path, checksum: bytes) -> bool:
    return (folder / _CHECKSUM).is_file() and (folder / _CHECKSUM).read_bytes() == checksum


def _checksum(folder: Path) -> bytes:
    """Numba runs whatever it finds, so a changed byte could give a wrong result or a crash."""
    files = sorted(path for path in folder.rglob("*") if path.is_file() and path.name != _CHECKSUM)
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).digest()
