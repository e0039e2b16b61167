"""Walking a document while collecting every problem, each with its line."""

import contextlib
import dataclasses
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from workbench.errors import InvalidInput, Problem, WorkbenchError
from workbench.formats.files.yaml_reader import Document, Path, is_null
from workbench.names import Names, number_between, truth, unknown
from workbench.text import fold, plain_key, quote

T = TypeVar("T")

_MOST_PROBLEMS = 200


class DocumentReader:
    """The problems of one document. Those within `lenient_keys` go to `excused` instead."""

    def __init__(self, document: Document, source: str = "", opens_files: bool = True) -> None:
        self.document, self.source, self.opens_files = document, source, opens_files
        self.problems = list(document.problems)
        self.lenient_keys: set[str] = set()
        self.excused: list[Problem] = []

    @property
    def root(self) -> "Value":
        return Value(self, self.document.data, ())

    def add(self, problem: Problem) -> None:
        line = problem.line or self.document.line_of(problem.path)
        if line is None and problem.path:
            where = ".".join(map(str, problem.path))
            problem = dataclasses.replace(problem, message=f"{where}: {problem.message}")
        found = self.excused if self.lenient_keys.intersection(problem.path) else self.problems
        found.append(dataclasses.replace(problem, line=line))
        if len(self.problems) >= _MOST_PROBLEMS:
            raise TooManyProblems(self.problems, self.source)

    @contextlib.contextmanager
    def trying(self) -> Iterator[list[Problem]]:
        """Collect the problems of the block apart, for the caller to judge."""
        earlier, self.problems = self.problems, []
        try:
            yield self.problems
        finally:
            self.problems = earlier

    def finish(self) -> None:
        if self.problems:
            raise InvalidInput(dict.fromkeys(self.problems), self.source)


class TooManyProblems(InvalidInput):
    """So many problems that reading on would only waste time."""


@dataclass(frozen=True)
class Value:
    """One value of a document. A method that finds it wrong says so, and returns a stand-in."""

    reader: DocumentReader
    raw: Any
    path: Path

    @property
    def is_null(self) -> bool:
        return is_null(self.raw)

    @property
    def is_list(self) -> bool:
        return isinstance(self.raw, Sequence) and not isinstance(self.raw, str | bytes)

    @property
    def is_mapping(self) -> bool:
        return isinstance(self.raw, Mapping)

    @property
    def line(self) -> int | None:
        return self.reader.document.line_of(self.path)

    @property
    def key(self) -> str:
        return next((part for part in reversed(self.path) if isinstance(part, str)), "the file")

    def report(self, message: str) -> None:
        self.reader.add(Problem(message, path=self.path))

    @contextlib.contextmanager
    def checking(self) -> Iterator[None]:
        """Turn an error within the block into a problem at this value."""
        try:
            yield
        except TooManyProblems:
            raise
        except InvalidInput as error:
            for problem in error.problems:
                where = f"{error.source}: {problem}" if error.source else problem.message
                self.reader.add(Problem(where, path=self.path + problem.path))
        except WorkbenchError as error:
            self.report(str(error))

    def items(self) -> list["Value"]:
        if self.is_list:
            return [Value(self.reader, raw, (*self.path, n)) for n, raw in enumerate(self.raw)]
        if not self.is_null:
            self.report(f"{self.key} must be a list.")
        return []

    def entries(self) -> dict[str, "Value"]:
        if self.is_mapping:
            pairs = ((str(key), raw) for key, raw in self.raw.items())
            return {key: Value(self.reader, raw, (*self.path, key)) for key, raw in pairs}
        if not self.is_null:
            self.report(f"{self.key} must be a mapping, such as {{key: value}}.")
        return {}

    def fields(self, allowed: Iterable[str], what: str = "key") -> dict[str, "Value"]:
        """The entries, under their proper spellings in `allowed`."""
        proper = {plain_key(name): name for name in allowed}
        found: dict[str, Value] = {}
        for key, value in self.entries().items():
            name = proper.get(plain_key(key))
            if name is None:
                value.report(unknown(what, key, proper.values()) + _why_a_key(key, value))
            elif name in found:
                value.report(f"The {what} {quote(name)} is given twice.")
            else:
                found[name] = value
        return found

    def text(self) -> str:
        if self.is_list or self.is_mapping:
            self.report(f"{self.key} must be text. Put it in quotes.")
            return ""
        return "" if self.raw is None else str(self.raw)

    def optional_text(self) -> str:
        """As `text`, but an unquoted null is no text."""
        return "" if self.is_null else self.text()

    def number(self, low: int, high: int) -> int:
        with self.checking():
            return number_between(self.key, self.raw, low, high)
        return low

    def flag(self) -> bool:
        value = truth(self.raw)
        if value is None:
            self.report(f"{self.key} must be true or false, not {quote(self.raw)}.")
        return bool(value)

    def says_none(self, names: Names[Any]) -> bool:
        """Whether this is the word "none", and that is not one of `names`."""
        return isinstance(self.raw, str) and fold(self.raw) == "none" and self.raw not in names

    def among(self, names: Names[T]) -> T | None:
        with self.checking():
            return names[self.raw]
        return None


def _why_a_key(key: str, value: Value) -> str:
    """Within braces, wrong punctuation turns part of a value into a key."""
    if ":" in key:
        return " Put a space after the colon."
    return " Put text that holds a comma in quotes." if value.is_null and " " in key else ""


def as_text(raw: Any) -> Any:
    """`raw` as it reads back from a file, where every scalar is a string."""
    if isinstance(raw, Mapping):
        return {key: as_text(value) for key, value in raw.items()}
    if isinstance(raw, list):
        return [as_text(value) for value in raw]
    return None if is_null(raw) else str(raw).lower() if isinstance(raw, bool) else str(raw)
