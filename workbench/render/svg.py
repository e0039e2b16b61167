"""Writing SVG: elements, text that fits its room, and definitions that are written once."""

import base64
import hashlib
import unicodedata
from functools import lru_cache

from workbench.markup import Content, Html, attribute, join
from workbench.render.icons import ICON_WIDTH, is_icon
from workbench.render.layout import fill_lines

FONT = "Helvetica,Arial,'Liberation Sans',sans-serif"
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


def number(value: float) -> str:
    return f"{round(value, 1):g}"


def tag(name: str, /, *children: Content, **attributes: object) -> Html:
    """An SVG element. See `markup.attribute` for the attributes."""
    written = "".join(map(_attribute, attributes, attributes.values()))
    inner = join(*children) if children else ""
    return Html(f"<{name}{written}>{inner}</{name}>" if inner else f"<{name}{written}/>")


@lru_cache(maxsize=8192, typed=True)  # a picture repeats most of its attributes many times
def _attribute(keyword: str, value: object) -> str:
    return attribute(keyword, f"{round(value, 2):g}" if isinstance(value, float) else value)


@lru_cache(maxsize=1024)
def rect(
    x: float, y: float, width: float, height: float, radius: float, /, **style: object
) -> Html:
    return tag("rect", x=x or None, y=y or None, width=width, height=height, rx=radius, **style)


@lru_cache(maxsize=1024, typed=True)
def label(text: str, x: float, y: float, size: float, **style: object) -> Html:
    return tag("text", text, x=x, y=y, font_size=size, **style)


@lru_cache(maxsize=1024)
def translate(x: float, y: float) -> str:
    return f"translate({number(x)} {number(y)})"


def document(width: float, height: float, *children: Content, **attributes: object) -> Html:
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
    """An SVG document as the `src` of an image."""
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"


def _letter_width(letter: str) -> float:
    if unicodedata.combining(letter):
        return 0
    if is_icon(letter):
        return ICON_WIDTH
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


def fitted_label(
    text: str, x: float, y: float, size: float, room: float, *, bold: bool = False, **style: object
) -> Html:
    """A label within `room`. If it has to be cut short, a tooltip gives all of it."""
    shown = shorten(text, size, room, bold=bold)
    drawn = label(shown, x, y, size, font_weight=700 if bold else None, **style)
    return drawn if shown == text else tag("g", tag("title", text), drawn)


def wrap(text: str, size: float, room: float, *, bold: bool = False) -> list[str]:
    """`text` broken at spaces into lines. A single word may still be wider than `room`."""
    return fill_lines(text.split(), lambda line: text_width(line, size, bold=bold) <= room)


class Definitions:
    """Drawings that are written once and used often.

    An id is a digest of its drawing, so pictures that share a page cannot disturb each other.
    """

    def __init__(self) -> None:
        self._ids: dict[Html, str] = {}

    def use(self, drawing: Html, **attributes: object) -> Html:
        self._ids[drawing], element = _use(drawing, **attributes)
        return element

    def symbol(self, path: str, x: float, y: float, size: float, **style: object) -> Html:
        """A path from `suits`, centred on `x`, `y`."""
        place = f"{translate(x - size / 2, y - size / 2)}scale({number(size)})"
        return self.use(_path(path), transform=place, **style)

    def include(self, other: "Definitions") -> None:
        self._ids.update(other._ids)

    def markup(self) -> Html:
        return tag("defs", map(_definition, self._ids, self._ids.values()))


@lru_cache(maxsize=256)
def _path(data: str) -> Html:
    return tag("path", d=data)


@lru_cache(maxsize=2048, typed=True)
def _use(drawing: Html, **attributes: object) -> tuple[str, Html]:
    """The id of `drawing`, and an element that uses it."""
    name = f"w{hashlib.blake2s(drawing.encode(), digest_size=5).hexdigest()}"
    return name, tag("use", href=f"#{name}", **attributes)


@lru_cache(maxsize=1024)
def _definition(drawing: Html, name: str) -> Html:
    return tag("g", drawing, id=name)
