"""Writing a file so that a kill or a full disk leaves the old one whole."""

import contextlib
import os
import secrets
import shutil
import stat
from pathlib import Path

from workbench.errors import WorkbenchError

_WRITABLE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


class FileExists(WorkbenchError, FileExistsError):
    """Writing would replace a file that the user did not ask to replace."""


def is_read_only(path: Path) -> bool:
    """Whether the file `path` is locked against changes. The mode counts even for the superuser."""
    return path.is_file() and not (path.stat().st_mode & _WRITABLE and os.access(path, os.W_OK))


def check_target(path: Path, *sources: Path | None) -> None:
    """Refuse a `path` that cannot take a file, or that is one of the files it is made from."""
    if path.is_dir():
        cause = "it is a folder"
    elif not path.parent.is_dir():
        cause = f"there is no folder {path.parent}"
    elif not path.exists():
        return
    elif not path.is_file():  # a rename would replace the pipe or device itself
        cause = "it is not an ordinary file"
    elif any(source and source.exists() and path.samefile(source) for source in sources):
        cause = "it is the file being read. Choose another name"
    elif is_read_only(path):  # a rename would replace it all the same
        cause = "it is read-only. Choose another name"
    else:
        return
    raise WorkbenchError(f"Cannot write {path}: {cause}.")


def write_atomically(path: Path, data: bytes, *, private: bool = False) -> None:
    """Write beside `path`, then rename over it. A link is followed, and permissions are kept.

    A new file that is `private` can be read only by its owner.
    """
    target = path.resolve()
    scratch = target.with_name(f".{secrets.token_hex(16)}.tmp")
    try:
        check_target(path)
        scratch.touch(0o600 if private else 0o666, exist_ok=False)
        with scratch.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, scratch)
        scratch.replace(target)
    except OSError as error:
        raise WorkbenchError(f"Cannot write {path}: {error.strerror or error}.") from None
    finally:
        with contextlib.suppress(OSError):
            scratch.unlink()
