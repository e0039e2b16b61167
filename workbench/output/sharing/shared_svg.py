"""Packing many drawings. They differ in few of their parts, so each part is stored once."""

import base64
import itertools
import json
import re
import zlib
from collections.abc import Iterable, Iterator

BUNDLE_SIZE = 250  # drawings that the page unpacks together

_GROUP_TAG = re.compile(r"(<(?:g|defs)\b[^>]*(?<!/)>|</(?:g|defs)>)")


def pack(drawings: Iterable[str]) -> Iterator[str]:
    """Each `BUNDLE_SIZE` drawings as compressed JSON, which `static/drawings.js` reads."""
    waiting = iter(drawings)
    while bundle := list(itertools.islice(waiting, BUNDLE_SIZE)):
        parts: dict[str | tuple[int, ...], int] = {}
        wholes = [_add_parts(drawing, parts) for drawing in bundle]
        written = json.dumps({"parts": list(parts), "wholes": wholes}, separators=(",", ":"))
        yield base64.b64encode(zlib.compress(written.encode())).decode()


def _add_parts(svg: str, parts: dict[str | tuple[int, ...], int]) -> int:
    """The number of `svg` in `parts`. A part is text, or the numbers of the parts of a group."""
    groups: list[list[int]] = [[]]
    for index, text in enumerate(_GROUP_TAG.split(svg)):
        is_tag, closes = index % 2, text.startswith("</")
        if is_tag and not closes:
            groups.append([])
        if text:
            groups[-1].append(parts.setdefault(text, len(parts)))
        if is_tag and closes:
            group = tuple(groups.pop())
            groups[-1].append(parts.setdefault(group, len(parts)))
    return parts.setdefault(tuple(groups[0]), len(parts))
