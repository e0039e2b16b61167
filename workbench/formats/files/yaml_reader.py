"""YAML as lists, mappings and strings, with the line of each.

Every scalar stays a string, so that a player may be called `No` or `7`, and no tag is obeyed.
"""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml

from workbench.errors import InvalidInput, Problem
from workbench.formats.files.text import MAX_BYTES, refusal
from workbench.text import quote

Path = tuple[str | int, ...]

DEEPEST = 30
LONGEST_LIST = 100_000
MOST_KEYS = 1_000
_CURLY = re.compile("[“„‘](.*)[”“’]", re.DOTALL)
_ODD_SPACES = re.compile("(?m)^[ \xa0]*(?:-[ \xa0]+)*|:\xa0")
_SURROGATE = "u([dD][89a-fA-F][0-9a-fA-F]{2})"
_MASK = "\ufdd0"  # Unicode keeps this code for a program's own use
_QUOTE_THE_MARK = 'Put a question mark in quotes: "?".'
_QUOTE_THE_SIGN = "Put text that starts with a sign, as Markdown may, in quotes."
_HINTS = {  # for a line that is not YAML, by what it holds
    r"\t": "The line holds a tab; indent with spaces.",
    r"[“”„]": 'The line holds curly quotes; use straight ones (").',
    r"[\[,:]\s*\?\s*(?:[,\]}]|$)": _QUOTE_THE_MARK,
    r"^```": "Remove the lines that start with ```.",
    r"^ *\* ": 'Start each entry of a list with "- ".',
    r"""\w: +(?:[*`@%]|[>|] +\w|\[[^]]*\]\(|"[^"]*" +\w)""": _QUOTE_THE_SIGN,
}


class Null(str):
    """An unquoted `null`, `~` or nothing. It keeps its text, for where a name is expected."""


def is_null(value: object) -> bool:
    return value is None or isinstance(value, Null)


@dataclass
class Document:
    """`problems` holds the duplicate keys, for the caller to report along with its own."""

    data: Any = None
    lines: dict[Path, int] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)

    def line_of(self, path: Path) -> int | None:
        """The line of `path`, or of the nearest thing that holds it."""
        holders = (path[:length] for length in range(len(path), -1, -1))
        return next((self.lines[holder] for holder in holders if holder in self.lines), None)


def events(text: str) -> Iterator[Any]:
    """The parser's events, with JSON's way of escaping an emoji understood.

    JSON escapes one as two surrogates, which the parser refuses. So the backslash of each is
    masked until the parser has told whether it stands within double quotes.
    """
    masked = re.sub(rf"(\\\\)|\\(?={_SURROGATE})", lambda match: match[1] or _MASK, text)
    for event in yaml.parse(masked, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
        if isinstance(event, yaml.ScalarEvent) and _MASK in event.value:
            event.value = _unmasked(event)
        yield event


def _unmasked(event: Any) -> str:
    if event.style != '"':
        return re.sub(_MASK + _SURROGATE, r"\\u\1", event.value)
    halves = re.sub(_MASK + _SURROGATE, lambda match: chr(int(match[1], 16)), event.value)
    try:
        return halves.encode("utf-16-le", "surrogatepass").decode("utf-16-le")
    except UnicodeDecodeError:
        raise refusal(
            "A code that starts with \\u is only half a character. Type the character itself.",
            _line(event),
        ) from None


def parse(text: str, source: object = "") -> Document:
    if "\xa0" in text:
        text = _ODD_SPACES.sub(lambda match: match[0].replace("\xa0", " "), text)
    try:
        return _Builder(text).build()
    except InvalidInput as error:
        raise InvalidInput(error.problems, str(source)) from None
    except yaml.YAMLError as error:
        raise InvalidInput([_syntax_problem(text, error)], str(source)) from None


def _syntax_problem(text: str, error: yaml.YAMLError) -> Problem:
    mark = getattr(error, "problem_mark", None)
    if mark is None:
        odd = next((char for char in text if not (char.isprintable() or char.isspace())), "\0")
        line = text.count("\n", 0, text.find(odd)) + 1
        return Problem(f"The file holds the control character U+{ord(odd):04X}.", line)
    lines = text.split("\n")
    index = min(mark.line, len(lines) - 1)
    cause, opening = str(getattr(error, "problem", "")), getattr(error, "context_mark", None)
    hints = [hint for sign, hint in _HINTS.items() if re.search(sign, lines[index][:1000])]
    if "mapping values" in cause:
        hints.append("Check the indentation, and put text that holds a colon in quotes.")
    if opening and opening.line != mark.line:
        hints.append(f"It is within what starts on line {opening.line + 1}.")
    return Problem(" ".join([f"This is not valid YAML: {cause}.", *hints[:1]]), index + 1)


class _Builder:
    def __init__(self, text: str) -> None:
        self._events = events(text)
        self._document = Document()
        self._anchors: dict[str, tuple[Any, int, int]] = {}  # with its size and its height
        self._size = 0  # of all that was read, with aliases written out
        self._depth = 0  # the greatest within the node that is being read

    def build(self) -> Document:
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                if self._document.lines and getattr(event, "value", None) != "":
                    raise refusal(
                        'A second YAML document starts here. Remove it, or the "---" above it.',
                        _line(event),
                    )
                if not self._document.lines:
                    self._document.data = self._node(event, ())
        return self._document

    def _node(self, event: Any, path: Path) -> Any:
        self._reach(len(path), event)
        self._document.lines.setdefault(path, _line(event))
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event, path)
        if event.tag and not re.fullmatch(r"!|tag:yaml.org,2002:(str|int|bool|seq|map)", event.tag):
            cause = f"The tag {quote(event.tag)} is not allowed."
            raise refusal(f"{cause} {_QUOTE_THE_SIGN}", _line(event))
        before, outer_depth, self._depth = self._size, self._depth, len(path)
        self._size += 1
        if isinstance(event, yaml.ScalarEvent):
            value: Any = _scalar(event)
            self._size += len(value)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = self._sequence(path)
        else:
            value = self._mapping(path)
        if event.anchor:
            self._anchors[event.anchor] = value, self._size - before, self._depth - len(path)
        self._depth = max(self._depth, outer_depth)
        return value

    def _reach(self, depth: int, event: Any) -> None:
        if depth > DEEPEST:
            raise refusal(
                f"The file has lists or mappings nested more than {DEEPEST} levels deep.",
                _line(event),
            )
        self._depth = max(self._depth, depth)

    def _alias(self, event: Any, path: Path) -> Any:
        if event.anchor not in self._anchors:
            cause = f"The alias {quote(event.anchor)} has no anchor above it."
            raise refusal(f"{cause} {_QUOTE_THE_SIGN}", _line(event))
        value, size, height = self._anchors[event.anchor]
        self._reach(len(path) + height, event)
        self._size += size
        if self._size > MAX_BYTES:
            limit = f"{MAX_BYTES // 10**6} MB"
            raise refusal(f"Aliases take the file over the limit of {limit}.", _line(event))
        return value

    def _sequence(self, path: Path) -> list[Any]:
        items: list[Any] = []
        while not isinstance(event := next(self._events), yaml.SequenceEndEvent):
            if len(items) == LONGEST_LIST:
                what = "moves" if path[-1:] == ("moves",) else "entries"
                raise refusal(
                    f"The list is over the limit of {LONGEST_LIST:,} {what}.", _line(event)
                )
            items.append(self._node(event, (*path, len(items))))
        return items

    def _mapping(self, path: Path) -> dict[str, Any]:
        entries: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        keys = itertools.count()
        while not isinstance(event := next(self._events), yaml.MappingEndEvent):
            if next(keys) == MOST_KEYS:
                raise refusal(f"The mapping is over the limit of {MOST_KEYS:,} keys.", _line(event))
            if not isinstance(event, yaml.ScalarEvent):
                raise refusal("A key must be a plain word.", _line(event))
            if not (event.value or event.style):  # what YAML makes of a bare question mark
                raise refusal(_QUOTE_THE_MARK, _line(event))
            key = str(_scalar(event))
            self._size += len(key)
            if key == "<<" and not event.style:
                merged |= _merged(self._node(next(self._events), (*path, key)), _line(event))
                continue
            if key in entries:
                message = f"The key {quote(key)} is given twice."
                self._document.problems.append(Problem(message, _line(event)))
            self._document.lines[(*path, key)] = _line(event)
            entries[key] = self._node(next(self._events), (*path, key))
        return merged | entries if merged else entries


def _merged(value: object, line: int) -> dict[str, Any]:
    """What the merge key `<<` brings. Of several mappings, an earlier one outranks a later one."""
    mappings = value if isinstance(value, list) else [value]
    if not all(isinstance(mapping, dict) for mapping in mappings):
        raise refusal('The key "<<" takes a mapping, as in "<<: *common", or a list of them.', line)
    return {key: entry for mapping in reversed(mappings) for key, entry in mapping.items()}


def _scalar(event: Any) -> str:
    text = str(event.value)
    if event.style:
        return text
    if text in ("", "~", "null", "Null", "NULL"):
        return Null(text)
    quoted = _CURLY.fullmatch(text)
    return quoted[1] if quoted and not re.search("[“”„‘]", quoted[1]) else text


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1
