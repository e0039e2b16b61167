"""Many drawings in little room. They differ in few of their parts, so each part is stored once."""

import base64
import itertools
import json
import re
import zlib
from collections.abc import Iterable, Iterator

REEL = 250  # drawings that the page unpacks together

_GROUP_TAG = re.compile(r"(<(?:g|defs)\b[^>]*(?<!/)>|</(?:g|defs)>)")


def wind(drawings: Iterable[str]) -> Iterator[str]:
    """Each `REEL` drawings as compressed JSON, which `static/reels.js` reads."""
    waiting = iter(drawings)
    while reel := list(itertools.islice(waiting, REEL)):
        parts: dict[str | tuple[int, ...], int] = {}
        wholes = [_take_apart(drawing, parts) for drawing in reel]
        written = json.dumps({"parts": list(parts), "wholes": wholes}, separators=(",", ":"))
        yield base64.b64encode(zlib.compress(written.encode())).decode()


def _take_apart(svg: str, parts: dict[str | tuple[int, ...], int]) -> int:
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
