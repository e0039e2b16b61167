"""Writing YAML that people can read, and carrying their comments over."""

import contextlib
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any

import yaml

from workbench.errors import InvalidInput, WorkbenchError
from workbench.formats.files.yaml_reader import Document, Path, events, parse
from workbench.text import quote

_Comment = tuple[Path | None, str, bool]

_NO_WRAP = 2**30
_COMMENT = re.compile(r"(?<!\S)#.*")
_CONTROL = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]")
# PyYAML quotes only what it would misread itself. Other readers of YAML 1.1 and 1.2 see more.
_NOT_TEXT = re.compile(
    r"""[yn]
    | [-+]? (?: [\d_.][\d_.:]* (?:e[-+]?\d+)? | e[-+]?\d+ | 0[box][\da-f_]+ | \.inf | \.nan )
    | \d{4}-\d\d?-\d\d? (?:[t\s]\s*\d\d?:.*)?""",
    re.ASCII | re.IGNORECASE | re.VERBOSE,
)


class Block(list[Any]):
    """A list that is written one entry to a line."""


class Inline(dict[str, Any]):
    """A mapping that is written on one line."""


def _text(dumper: Any, text: str) -> Any:
    if half := re.search("[\ud800-\udfff]", text):
        start = quote(text[: half.start()][-30:])
        raise WorkbenchError(f"The text after {start} holds half a character, U+{ord(half[0]):X}.")
    style = None
    if re.search("[\r\x85\u2028\u2029\xa0\ufeff]|^[“„‘]", text):
        style = '"'
    elif "\n" in text:
        style = "|"
    elif _NOT_TEXT.fullmatch(text):
        style = "'"
    return dumper.represent_scalar("tag:yaml.org,2002:str", str(text), style)


def _collection(tag: str, inline: bool) -> Any:
    method = "represent_mapping" if tag == "map" else "represent_sequence"
    return lambda dumper, data: getattr(dumper, method)(f"tag:yaml.org,2002:{tag}", data, inline)


@cache
def _dumper() -> Any:
    """It is made at the first use, so that a playtest page starts without PyYAML."""

    class Dumper(getattr(yaml, "CSafeDumper", yaml.SafeDumper)):  # type: ignore[misc]
        def ignore_aliases(self, data: object) -> bool:
            return True

    Dumper.add_representer(str, _text)
    Dumper.add_multi_representer(str, _text)
    Dumper.add_representer(list, _collection("seq", inline=True))
    Dumper.add_representer(Block, _collection("seq", inline=False))
    Dumper.add_representer(Inline, _collection("map", inline=True))
    return Dumper


def dump(data: object) -> str:
    """Plain lists go on one line, and plain mappings one entry to a line."""
    return yaml.dump(data, Dumper=_dumper(), sort_keys=False, allow_unicode=True, width=_NO_WRAP)


def keep_comments(old: str, new: str) -> str:
    """`new` with each comment of `old` beside the same key, or the nearest that holds it.

    If `old` is not YAML, or that would change what `new` says, the comments go at the top.
    """
    if "#" not in old:
        return new
    try:
        comments = list(_comments(old))
    except InvalidInput:
        return _with_heading(new, _COMMENT.findall(old))
    with contextlib.suppress(InvalidInput):
        target = parse(new)
        if parse(merged := _merge(new, target, comments)).data == target.data:
            return merged
    return _with_heading(new, [comment for _, comment, _ in comments])


def _merge(text: str, document: Document, comments: list[_Comment]) -> str:
    lines = text.removesuffix("\n").split("\n")
    above: defaultdict[int, list[str]] = defaultdict(list)
    for path, comment, trailing in comments:
        index = len(lines) if path is None else (document.line_of(path) or 1) - 1
        if trailing and path in document.lines:
            lines[index] += f"  {comment}"
        else:
            above[index].append(comment)
    return "\n".join(
        each
        for index, line in enumerate([*lines, ""])
        for each in (*(_indent(line) + comment for comment in above[index]), line)
    )


def _with_heading(text: str, comments: list[str]) -> str:
    """A control character would end its comment, or make the file unreadable."""
    return "".join(f"{_CONTROL.sub(' ', comment)}\n" for comment in comments) + text


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" "))]


def _comments(text: str) -> Iterator[_Comment]:
    """Each comment, what it stands beside (None at the end), and whether it trails its line."""
    owners: dict[int, Path] = {}
    for path, line in parse(text).lines.items():
        if path:
            owners.setdefault(line, path)
    masked = list(text)
    for event in events(text):
        if isinstance(event, yaml.ScalarEvent):
            start, end = event.start_mark.index, event.end_mark.index  # type: ignore[union-attr]
            if event.style in ("|", ">"):
                start = text.find("\n", start) % (len(text) + 1)
            masked[start:end] = re.sub("#", "x", text[start:end])
    waiting: list[str] = []
    first = min(owners, default=0)
    for number, code in enumerate("".join(masked).split("\n"), start=1):
        comment = _COMMENT.search(code)
        if number in owners:
            yield from ((owners[number] if number > first else (), c, False) for c in waiting)
            waiting.clear()
        if comment and number in owners:
            yield owners[number], comment[0].rstrip(), True
        elif comment:
            waiting.append(comment[0].rstrip())
    yield from ((None, comment, False) for comment in waiting)
