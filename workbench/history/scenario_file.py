"""The file that a table is saved in, and the checks that keep a save from losing other work."""

import contextlib
import hashlib
from pathlib import Path
from typing import Any

from workbench.bundled import is_example
from workbench.errors import InvalidInput, WorkbenchError
from workbench.formats.files import yaml_writer
from workbench.formats.files.atomic import FileExists, check_target, is_read_only, write_atomically
from workbench.formats.files.paths import PathLike, anchored, user_path
from workbench.formats.files.text import MAX_BYTES, decode, read_bytes
from workbench.history.loading import Scenario
from workbench.history.tree import MAX_MOVES, Node


class ScenarioFile:
    """Where a table is saved. `last_saved` is the document that `save` last wrote."""

    def __init__(self) -> None:
        self.last_saved: dict[str, Any] | None = None
        self._paths: tuple[Path, Path] | None = None  # as it was given, and in full
        self._digests: dict[Path, bytes] = {}  # of the files that may be replaced unasked

    @property
    def path(self) -> Path | None:
        """The file last opened or saved to: as it was given, or in full from another folder."""
        if self._paths is None:
            return None
        given, full = self._paths
        with contextlib.suppress(OSError):  # the working folder may be gone
            if anchored(given) == full:
                return given
        return full

    @path.setter
    def path(self, path: PathLike | None) -> None:
        self._paths = None if path is None else (user_path(path), anchored(user_path(path)))

    def opened(self, scenario: Scenario) -> None:
        """Start afresh with the file that `scenario` was read from, if any."""
        self.path, self.last_saved, self._digests = scenario.path, None, {}
        if scenario.path and not (is_example(scenario.path) or scenario.outdated):
            self._digests[scenario.path.resolve()] = _digest(read_bytes(scenario.path))

    def resumed(self, path: Path | None) -> None:
        """Go on with unsaved work on `path`. Unless that is the present file, saving will ask."""
        if not (path and self._is_at(path)):
            self._digests = {}
        self.path, self.last_saved = path, None

    def save(self, path: PathLike | None, document: dict[str, Any], overwrite: bool) -> None:
        """Write `document` to `path`, by default the present file, whose comments are kept."""
        target = self.path if path is None else user_path(path)
        if target is None:
            raise WorkbenchError('This table has no file yet. Give one: save("mine.yaml").')
        text, old = yaml_writer.dump(document), _contents(target)
        is_ours = old is not None and self._digests.get(target.resolve()) == _digest(old)
        if not (is_ours or overwrite):
            _refuse_to_replace(target, old, text)
        if old is not None and (is_ours or self._is_at(target)):
            with contextlib.suppress(InvalidInput):  # what is no longer text has no comments
                text = yaml_writer.keep_comments(decode(old), text)
        _write(target, text)
        self._digests[target.resolve()] = _digest(text.encode())
        self.path, self.last_saved = target, document

    def _is_at(self, path: Path) -> bool:
        return self.path is not None and self.path.resolve() == path.resolve()


def write_copy(path: PathLike, document: dict[str, Any], overwrite: bool) -> None:
    """Write `document` to a file that does not become the table's own."""
    target, text = user_path(path), yaml_writer.dump(document)
    old = _contents(target)
    if not overwrite:
        _refuse_to_replace(target, old, text)
    _write(target, text)


def check_length(root: Node) -> None:
    """Refuse a history that has too many moves for a file."""
    if sum(1 for _ in root.walk()) > MAX_MOVES:
        raise _too_large()


def why_protected(path: Path) -> str | None:
    """Why a table should be saved under another name than `path`, if it should."""
    if is_read_only(path):
        return f"{path.name} is read-only."
    if is_example(path):
        return f"{path.name} is an example that the notebooks rely on."
    return None


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()


def _contents(path: Path) -> bytes | None:
    check_target(path)
    return path.read_bytes() if path.is_file() else None


def _refuse_to_replace(path: Path, old: bytes | None, text: str) -> None:
    if old not in (None, text.encode()):
        cause = why_protected(path) or f"{path} already exists with other contents."
        raise FileExists(f"{cause} Give another name, or use overwrite=True to replace it.")


def _write(path: Path, text: str) -> None:
    if len(data := text.encode()) > MAX_BYTES:
        raise _too_large()
    write_atomically(path, data)


def _too_large() -> WorkbenchError:
    limits = f"{MAX_BYTES // 10**6} MB or {MAX_MOVES:,} moves"
    return WorkbenchError(
        f"Nothing was saved, because a file of over {limits} could not be opened again."
        " Save one line of play with branch_off(), or this position alone with as_code()."
    )
