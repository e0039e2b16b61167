"""Writing SVG: elements, text that fits its room, and definitions that are written once."""

import base64
import hashlib
import html
import re
import unicodedata
from functools import lru_cache

FONT = "Helvetica,Arial,'Liberation Sans',sans-serif"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_UNSAFE = re.compile(f"[&<>\"']|{_NOT_XML.pattern}")
_WIDTHS = {
    **dict.fromkeys("ijl'|", 0.23),
    **dict.fromkeys(" .,:;!/Ift", 0.28),
    **dict.fromkeys("r()-", 0.34),
    **dict.fromkeys("cksvxyzJ", 0.5),
    **dict.fromkeys("w", 0.73),
    **dict.fromkeys("mM%", 0.84),
    **dict.fromkeys("W@…—", 1.0),
}
_BOLDER = 1.08


def escape(text: object) -> str:
    """`text` as it may stand in markup, between tags or in an attribute."""
    text = str(text)
    return html.escape(_NOT_XML.sub("\ufffd", text)) if _UNSAFE.search(text) else text


def number(value: float) -> str:
    return f"{round(value, 1):g}"


def tag(name: str, *children: str, **attributes: object) -> str:
    """An element. `children` are markup. `stroke_width` is written `stroke-width`, and `class_`
    is written `class`. An attribute of None is left out.
    """
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_attribute(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    inner = "".join(children)
    return f"<{name}{written}>{inner}</{name}>" if inner else f"<{name}{written}/>"


def _attribute(value: object) -> str:
    if isinstance(value, float):
        return f"{round(value, 2):g}"
    return str(value) if isinstance(value, int) else escape(value)


def rect(x: float, y: float, width: float, height: float, radius: float, /, **style: object) -> str:
    return tag("rect", x=x or None, y=y or None, width=width, height=height, rx=radius, **style)


def label(text: str, x: float, y: float, size: float, **style: object) -> str:
    return tag("text", escape(text), x=x, y=y, font_size=size, **style)


def moved(x: float, y: float) -> str:
    return f"translate({number(x)} {number(y)})"


def document(width: float, height: float, *children: str, **attributes: object) -> str:
    return tag(
        "svg",
        *children,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {number(width)} {number(height)}",
        width=width,
        height=height,
        font_family=FONT,
        **attributes,
    )


def data_uri(svg: str) -> str:
    """A document as the `src` of an image."""
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"


def _letter_width(letter: str) -> float:
    if unicodedata.combining(letter):
        return 0
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.1
    return _WIDTHS.get(letter) or (0.7 if letter.isupper() else 0.56)


@lru_cache(maxsize=4096)
def text_width(text: str, size: float = 1, *, bold: bool = False) -> float:
    """About how wide `text` is in `FONT`. SVG cannot wrap text, so this must be estimated."""
    return sum(map(_letter_width, text)) * size * (_BOLDER if bold else 1)


def shorten(text: str, size: float, room: float, *, bold: bool = False) -> str:
    """`text`, cut short with an ellipsis if it is wider than `room`."""
    if text_width(text, size, bold=bold) <= room:
        return text
    used = text_width("…", size, bold=bold)
    for length, letter in enumerate(text):
        used += text_width(letter, size, bold=bold)
        if used > room:
            return text[:length].rstrip() + "…"
    return text


def wrap(text: str, size: float, room: float, *, bold: bool = False) -> list[str]:
    """`text` broken at spaces into lines. A single word may still be wider than `room`."""
    lines: list[str] = []
    for word in text.split():
        if lines and text_width(f"{lines[-1]} {word}", size, bold=bold) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


class Definitions:
    """Drawings that are written once and used often.

    An id is a digest of its drawing, so pictures that share a page cannot disturb each other.
    """

    def __init__(self) -> None:
        self._ids: dict[str, str] = {}

    def use(self, drawing: str, **attributes: object) -> str:
        if drawing not in self._ids:
            digest = hashlib.blake2s(drawing.encode(), digest_size=5).hexdigest()
            self._ids[drawing] = f"w{digest}"
        return tag("use", href=f"#{self._ids[drawing]}", **attributes)

    def symbol(self, path: str, x: float, y: float, size: float, **style: object) -> str:
        """A path from `suits`, centred on `x`, `y`."""
        place = f"{moved(x - size / 2, y - size / 2)}scale({number(size)})"
        return self.use(f'<path d="{path}"/>', transform=place, **style)

    def include(self, other: "Definitions") -> None:
        self._ids.update(other._ids)

    def markup(self) -> str:
        return tag("defs", *(f'<g id="{name}">{body}</g>' for body, name in self._ids.items()))
