"""The text of one cell."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from workbench.names import whole_number

SPREADSHEET_ERROR = re.compile(r"#(?:NAME\?|N/A|(?:REF|VALUE|DIV/0|NUM|NULL|SPILL|ERROR)!)")

_PLAIN = str.maketrans("‘’‚“”„", "'''\"\"\"", "\u00ad\u200b\u2060\ufeff")
_EMPTY_LINES = re.compile(r"\n{3,}")
_SCIENTIFIC = re.compile(r"-?[0-9](?:[.,][0-9]{1,18})?[Ee]\+[0-9]{2}")
_DECIMAL_COMMA = re.compile(r",(?=0{1,2}$)")


@dataclass(frozen=True)
class Unreadable:
    """A cell that has no value, and why."""

    cause: str


def _text(value: object) -> str:
    if isinstance(value, str):
        return str(value)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value)


def tidy(value: object) -> str:
    """A cell's text, without curly quotes, odd spaces and line breaks."""
    text = _text(value)
    if text.isascii():
        return " ".join(text.split())
    return unicodedata.normalize("NFC", " ".join(text.translate(_PLAIN).split()))


def tidy_lines(value: object) -> str:
    """As `tidy`, but line breaks stay, and so does one empty line between paragraphs."""
    return _EMPTY_LINES.sub("\n\n", "\n".join(map(tidy, _text(value).splitlines()))).strip()


def as_typed(value: object) -> str:
    """The text of a cell that no rule reads, without what a file could not hold. It never fails."""
    if isinstance(value, Unreadable):
        return ""
    if isinstance(value, list | tuple):
        value = ", ".join(map(_text, value))
    text = "\n".join(_text(value).splitlines())
    if not text.isprintable():
        text = "".join(c for c in text if c in "\n\t" or not _is_control(c))
    return text.strip()


def plain_number(text: str) -> str:
    """A whole number in digits, if a spreadsheet's format has made it `3,0` or `3.00E+00`."""
    if _SCIENTIFIC.fullmatch(text) and (number := Decimal(text.replace(",", "."))) == int(number):
        return str(int(number))
    return _DECIMAL_COMMA.sub(".", text)


def number_in(value: object) -> int | None:
    """The whole number that a cell holds, if it holds one."""
    return whole_number(plain_number(tidy(value)))


def defect(value: object, longest: int) -> str | None:
    """Why a cell cannot be used, as the end of a sentence about it."""
    if isinstance(value, Unreadable):
        return value.cause
    if not isinstance(value, str) and isinstance(value, list | tuple | Mapping):
        return "must be plain text. Put it in quotes."
    if len(text := tidy(value)) > longest:
        return f"is over the limit of {longest:,} characters."
    if SPREADSHEET_ERROR.fullmatch(text):
        return f"is the spreadsheet error {text}"
    if not text.isprintable() and (odd := next(filter(_is_control, text), None)):
        return f"holds the control character U+{ord(odd):04X}."
    return None


def _is_control(character: str) -> bool:
    """Joiners are part of some scripts, and a code point may be newer than this Python."""
    if character in "\u200c\u200d":
        return False
    return unicodedata.category(character) in ("Cc", "Cf", "Cs") or character in "\ufffe\uffff"
