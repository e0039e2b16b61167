"""Writing a set of files into a folder, in place of the set that we wrote there before."""

import contextlib
import hashlib
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from workbench.errors import WorkbenchError
from workbench.formats.files.atomic import FileExists, write_atomically

RECORD = ".workbench-images"  # a line for each file that we wrote: its digest and its name

_HEADING = "Written by card-workbench, which replaces these files unless they were changed."


def check_folder(folder: Path) -> None:
    """Refuse, before the work begins, a path that cannot become the folder."""
    if folder.exists() and not folder.is_dir():
        raise WorkbenchError(f"Cannot write into {folder}: it is not a folder.")
    if not folder.parent.is_dir():
        raise WorkbenchError(f"Cannot write into {folder}: there is no folder {folder.parent}.")


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """No file of ours is replaced until all are written, and none of the user's ever is."""
    is_new = not folder.exists()
    try:
        folder.mkdir(exist_ok=True)
        _replace_files(folder, files)
    except OSError as error:
        raise WorkbenchError(f"Cannot write into {folder}: {error.strerror or error}.") from None
    finally:
        if is_new:
            with contextlib.suppress(OSError):
                folder.rmdir()  # which succeeds only if nothing was written


def _replace_files(folder: Path, files: Mapping[str, bytes]) -> None:
    earlier = _earlier_files(folder)
    for path in (folder / name for name in files if name not in earlier):
        if path.exists() or path.is_symlink():
            raise _in_the_way(path)
    lines = [_line(name, content) for name, content in files.items()]
    with tempfile.TemporaryDirectory(prefix=".", dir=folder) as scratch:
        for name, content in files.items():
            Path(scratch, name).write_bytes(content)
        _record(folder, [*earlier.values(), *lines])  # both sets, in case we are stopped halfway
        for name in files:
            Path(scratch, name).replace(folder / name)
    for name in earlier.keys() - files.keys():
        (folder / name).unlink()
    _record(folder, lines)


def _earlier_files(folder: Path) -> dict[str, str]:
    """The record's line for each file that is still as we wrote it, by the file's name."""
    record = folder / RECORD
    if not record.exists() and not record.is_symlink():
        return {}
    text = record.read_text("utf-8", errors="replace") if _is_plain_file(record) else ""
    heading, *lines = text.split("\n")
    if heading != _HEADING:
        raise _in_the_way(record)
    named = ((line.partition(" ")[2], line) for line in lines)
    return {
        name: line
        for name, line in named
        if name == Path(name).name
        and _is_plain_file(folder / name)
        and line == _line(name, (folder / name).read_bytes())
    }


def _is_plain_file(path: Path) -> bool:
    return path.is_file() and not path.is_symlink()


def _line(name: str, content: bytes) -> str:
    return f"{hashlib.sha256(content).hexdigest()} {name}"


def _record(folder: Path, lines: Iterable[str]) -> None:
    write_atomically(folder / RECORD, "\n".join([_HEADING, *lines]).encode())


def _in_the_way(path: Path) -> FileExists:
    return FileExists(
        f"{path} was not written by workbench, or has been changed since."
        " Move it away, or choose another folder."
    )
