"""Writing a file so that a kill or a full disk leaves the old one whole."""

import contextlib
import os
import shutil
import uuid
from pathlib import Path

from workbench.errors import WorkbenchError


class FileExists(WorkbenchError, FileExistsError):
    """Writing would replace a file that the user did not offer up."""


def write_atomically(path: Path, data: bytes) -> None:
    """Write beside `path`, then rename over it. A link is followed, and permissions are kept."""
    target = path.resolve()
    scratch = target.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with scratch.open("xb") as file:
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
