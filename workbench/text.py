"""Wording messages, and comparing text as people mean it."""

import unicodedata
from collections.abc import Iterable

_LOOKALIKES = str.maketrans("‘’‚“”„–—−", "'''\"\"\"---", "\u200b\ufeff")
_LONGEST_QUOTE = 80


def fold(text: str) -> str:
    """`text` without the differences that people don't mean: case, spacing and curly quotes."""
    plain = unicodedata.normalize("NFKC", text).translate(_LOOKALIKES)
    return " ".join(plain.casefold().split())


def plain_key(key: object) -> str:
    """A key or a switch's name as we spell it: `Round-Limit` gives `round_limit`."""
    return fold(str(key)).replace(" ", "_").replace("-", "_")


def quote(value: object) -> str:
    """`value` in quotes for a message, cut short if it is long."""
    text = str(value)
    return f'"{text[:_LONGEST_QUOTE]}…"' if len(text) > _LONGEST_QUOTE else f'"{text}"'


def listing(words: Iterable[object], last: str = "and") -> str:
    """`a, b and c`."""
    *most, final = [str(word) for word in words] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def plural(count: int, noun: str) -> str:
    """`1 card`, `2 cards`."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
