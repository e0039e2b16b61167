"""A table that can be opened and saved."""

import contextlib
import copy
import hashlib
import os
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Self

from workbench.bundled import is_example
from workbench.engine.play.position import Position
from workbench.errors import InvalidInput, Problem, WorkbenchError
from workbench.formats.files import yaml_writer
from workbench.formats.files.atomic import FileExists, check_target, is_read_only, write_atomically
from workbench.formats.files.paths import anchored, user_path
from workbench.formats.files.text import MAX_BYTES, decode, read_bytes
from workbench.formats.scenario.expectations import expectations_of
from workbench.history import code, loading, saving
from workbench.history.debugging import Debugging
from workbench.history.locking import locked
from workbench.history.tree import Node

PathLike = str | os.PathLike[str]
Source = PathLike | Mapping[str, Any]


class BaseTable(Debugging):
    """Everything that a table does without bots, odds or drawing.

    `failures` lists what did not hold in the scenario that it was opened from. `last_saved` is the
    document that `save` last wrote.
    """

    def __init__(self, position: Position) -> None:
        super().__init__(Node(position))
        self.title = self.notes = ""
        self.path = None
        self.failures: tuple[Problem, ...] = ()
        self.last_saved: dict[str, Any] | None = None
        self._own_files: dict[Path, bytes] = {}

    @property
    def path(self) -> Path | None:
        """The file last opened or saved to: as it was given, or in full from another folder."""
        if self._path is None:
            return None
        given, full = self._path
        with contextlib.suppress(OSError):  # the working folder may be gone
            if anchored(given) == full:
                return given
        return full

    @path.setter
    def path(self, path: PathLike | None) -> None:
        self._path = None if path is None else (user_path(path), anchored(user_path(path)))

    @classmethod
    def read(cls, source: Source) -> Self:
        """A table from a scenario file, or from a mapping of the same shape."""
        loaded, path = _read(source)
        table = cls(loaded.root.position)
        table._take(loaded, path)
        return table

    def open(self, source: Source) -> None:
        """Replace all that is on this table, so that its widgets show the other scenario."""
        opened = _read(source)
        with self.lock:
            self._own_files = {}
            self._take(*opened)

    @locked
    def resume(self, document: Mapping[str, Any], path: Path | None) -> None:
        """Take up unsaved work on `path`. Unless that is this table's file, saving will ask."""
        own_files = self._own_files if path and self._is_at(path) else {}
        with self.as_one_change():
            self.open(document)
            self.path, self._own_files = path, own_files

    def _is_at(self, path: Path) -> bool:
        return self.path is not None and self.path.resolve() == path.resolve()

    def _take(self, loaded: loading.Loaded, path: Path | None) -> None:
        self.root = self.node = loaded.root
        self.title, self.notes, self.failures = loaded.title, loaded.notes, tuple(loaded.failures)
        self.breakpoints.entries = tuple(loaded.breakpoints)
        self.watch.entries = tuple(loaded.watch)
        self.path, self.last_saved = path, None
        if path and not (is_example(path) or loaded.outdated):
            self._own_files[path.resolve()] = _digest(read_bytes(path))
        self.arrive(loaded.tip)

    @locked
    def branch_off(self, node: Node | None = None) -> Self:
        """A separate table with the line up to `node`, by default the present step."""
        first, *line = (node or self.node).line()
        return self.of_line(_copy_line(first, line), self.title, self.notes)

    @locked
    def __copy__(self) -> Self:
        """A separate table with the whole tree. No widget follows it."""
        table, copies = type(self)(self.position), self.root.copies()
        lists = list(self.breakpoints.entries), list(self.watch.entries)
        ends = copies[self.root], copies[self.node]
        table._take(loading.Loaded(*ends, self.title, self.notes, *lists), None)
        vars(table).update(self._beside_the_history())
        return table

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self.__copy__()  # the positions that the two share never change

    @locked
    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle holds the scenario, so it is read under the rules that are then defined."""
        return type(self)._unpickle, (self.document(), self._beside_the_history())

    @classmethod
    def _unpickle(cls, document: dict[str, Any], attributes: dict[str, Any]) -> Self:
        table = cls.read(document)
        if table.failures:  # the step may have become an edit, with other events
            attributes |= {"failures": table.failures, "_focus": None}
        vars(table).update(attributes)
        return table

    def _beside_the_history(self) -> dict[str, Any]:
        names = ("failures", "last_saved", "_path", "_own_files", "_focus")
        return {name: copy.deepcopy(getattr(self, name)) for name in names}

    @classmethod
    def of_line(cls, tip: Node, title: str = "", notes: str = "") -> Self:
        """A table that takes over the history ending at `tip`."""
        table = cls(tip.position)
        table._take(loading.Loaded(tip.line()[0], tip, title, notes), None)
        return table

    @locked
    def document(self) -> dict[str, Any]:
        """The whole history, as the mapping that `save` writes and `load` reads."""
        header = {"title": self.title, "notes": self.notes}
        lists = {"breakpoints": list(self.breakpoints), "watch": list(self.watch)}
        return saving.document(self.node, header | lists)

    def as_yaml(self) -> str:
        return yaml_writer.dump(self.document())

    @locked
    def as_code(self) -> str:
        """Python that makes the present position again."""
        return code.as_code(self.node)

    @locked
    def save(self, path: PathLike | None = None, *, overwrite: bool = False) -> None:
        """Write the whole history, so that it opens at the present step.

        Comments in an earlier version of the file are kept. A file that this table did not come
        from, one that has changed since, and a bundled example are replaced only with
        `overwrite=True`. A read-only file is never replaced.
        """
        target = self.path if path is None else user_path(path)
        if target is None:
            raise WorkbenchError('This table has no file yet. Give one: save("mine.yaml").')
        document = self.document()
        self._write(target, document, overwrite)
        self.path, self.last_saved = target, document
        self.changed()

    @locked
    def save_as_test(
        self, path: PathLike, facts: Iterable[str], *, overwrite: bool = False
    ) -> None:
        """Write the line up to here, with `facts` expected to be what they are now."""
        self.need_whole_move()
        expect = expectations_of(self.position, facts)
        if not expect:
            raise WorkbenchError("A test needs at least one fact to expect.")
        header = {"title": self.title, "notes": self.notes}
        test = saving.as_test(self.node, header, expect)
        self._write(user_path(path), test, overwrite, own=False)

    def _write(
        self, path: Path, document: dict[str, Any], overwrite: bool, own: bool = True
    ) -> None:
        text = yaml_writer.dump(document)
        check_target(path)
        if path.is_file():
            old = path.read_bytes()
            ours = own and self._own_files.get(path.resolve()) == _digest(old)
            if not (ours or overwrite or old == text.encode()):
                cause = why_protected(path) or f"{path} already exists with other contents."
                raise FileExists(f"{cause} Give another name, or use overwrite=True to replace it.")
            if ours or (own and self._is_at(path)):
                with contextlib.suppress(InvalidInput):  # what is no longer text has no comments
                    text = yaml_writer.keep_comments(decode(old), text)
        data = text.encode()
        if len(data) > MAX_BYTES or sum(1 for _ in self.root.walk()) > loading.MAX_MOVES:
            limits = f"{MAX_BYTES // 10**6} MB or {loading.MAX_MOVES:,} moves"
            raise WorkbenchError(f"The history is over {limits}, so it could not be opened again.")
        write_atomically(path, data)
        if own:
            self._own_files[path.resolve()] = _digest(data)


def why_protected(path: Path) -> str | None:
    """Why a table should be saved under another name than `path`, if it should."""
    if is_read_only(path):
        return f"{path.name} is read-only."
    if is_example(path):
        return f"{path.name} is an example that the notebooks rely on."
    return None


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()


def _read(source: Source) -> tuple[loading.Loaded, Path | None]:
    if isinstance(source, Mapping):
        loaded, path = loading.read_mapping(source), None
    elif isinstance(source, str | os.PathLike):
        path = user_path(source)
        loaded = loading.read_file(path)
    else:
        raise WorkbenchError(f"A scenario is a path or a mapping, not {type(source).__name__}.")
    if loaded.illegal:
        raise InvalidInput([*loaded.failures, *loaded.illegal], str(path or ""))
    if loaded.failures:
        warnings.warn(str(InvalidInput(loaded.failures, str(path or ""))), stacklevel=4)
    return loaded, path


def _copy_line(first: Node, line: list[Node]) -> Node:
    tip = Node(first.position, first.change, first.events, note=first.note)
    for node in line:
        child = Node(
            node.position, node.change, node.events, node.chance, tip, node.step, note=node.note
        )
        tip.children.append(child)
        tip.next, tip = child, child
    return tip
