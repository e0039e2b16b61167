"""Reading a file within a size limit, whatever its encoding, and encoding one for Excel."""

import codecs
import os
import warnings
from pathlib import Path

from workbench.errors import InvalidInput, Problem
from workbench.formats.files.codepages import code_page

MAX_BYTES = 5_000_000

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def refusal(message: str, line: int | None = None, source: object = "") -> InvalidInput:
    return InvalidInput([Problem(message, line)], str(source))


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise refusal(
            f"The file cannot be read: {cause}.{_whereabouts(path)}", source=path
        ) from None
    if len(data) > MAX_BYTES:
        raise refusal(f"The file is over the limit of {MAX_BYTES // 10**6} MB.", source=path)
    return data


def _whereabouts(path: Path) -> str:
    """A notebook works in its own folder, which is often one below the folder that was meant."""
    above = Path("..", path)
    lost = not os.path.exists(path) and os.path.isfile(above)  # noqa: PTH110, PTH113 (never raise)
    return f' Did you mean "{above.as_posix()}"?' if lost else ""


def decode(data: bytes, source: object = "", advice: str = "Save it as UTF-8.") -> str:
    """Text with `\\n` line ends. `advice` is for a file whose code page is unclear."""
    encoding = _unicode_encoding(data)
    if encoding is None and b"\0" in data:
        raise refusal("This is not a text file.", source=source)
    try:
        try:
            text = data.decode(encoding or "utf-8")
        except UnicodeDecodeError:
            if encoding:
                raise
            text = data.decode(code_page(data, source, advice))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise refusal(
            "Some characters here cannot be read. Save the file as UTF-8.", line, source
        ) from None
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x1a")


def exact_encoding(data: bytes, named: str | None = None) -> str:
    """An encoding in which a text that `decode` has read gives back the same bytes.

    In it, a byte order mark is a character like any other.
    """
    encoding = codecs.lookup(named or _unicode_encoding(data) or "utf-8").name
    if encoding in ("utf-16", "utf-32"):
        is_big = data.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE))
        return f"{encoding}-{'be' if is_big else 'le'}"
    try:
        data.decode(encoding)
    except UnicodeDecodeError:
        with warnings.catch_warnings(action="ignore"):  # `decode` has given them
            return code_page(data, "", "")
    return encoding.removesuffix("-sig")


def encode_for_spreadsheets(text: str) -> bytes:
    """UTF-8, with the byte order mark that Excel needs for anything but ASCII."""
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def _unicode_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:200]
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 8:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None
