"""Drawing on PDF pages, in millimetres from the top left corner. Font sizes are in points."""

import io
import re
import unicodedata
import weakref
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import resources
from typing import Any, Literal

from fpdf import FPDF
from fpdf.enums import PathPaintRule

from workbench.names import Names
from workbench.render import icons, suits
from workbench.render.cards.art import Art
from workbench.render.layout import Box, fill_lines

POINT = 25.4 / 72
PAPERS = Names("paper", {"A4": (210.0, 297.0), "Letter": (215.9, 279.4)})
WHITE, GREY, PALE = "#ffffff", "#6b6e76", "#c4c6cb"

Style = Literal["", "B", "I"]

_FAMILY = "DejaVuSerifCondensed"
_FONT_FILES: dict[Style, str] = {"": "", "B": "-Bold", "I": "-Italic"}
_CAP_HEIGHT = 0.73
_LOW_INK_OPACITY = 0.4
_EMOJI_JOINERS = "\ufe0f\u200d"


@dataclass(frozen=True)
class Font:
    size: float
    style: Style = ""
    ink: str = suits.INK


def tint(ink: str, strength: float) -> str:
    """`ink` thinned with white."""
    return "#" + bytes(round(255 - (255 - n) * strength) for n in bytes.fromhex(ink[1:])).hex()


class Canvas:
    """A PDF that is being drawn. With `low_ink`, symbols are outlined and art is pale.

    Text may hold icons for the tokens of `colours`.
    """

    def __init__(
        self, title: str, paper: tuple[float, float], colours: tuple[str, ...], *, low_ink: bool
    ) -> None:
        self.low_ink, self._colours = low_ink, colours
        self.pdf = FPDF(unit="mm", format=paper)
        self.pdf.set_title(title)
        self.pdf.set_auto_page_break(False)
        for style, ending in _FONT_FILES.items():
            file = resources.files(__package__).joinpath("fonts", f"{_FAMILY}{ending}.ttf")
            self.pdf.add_font(_FAMILY, style, str(file))
        self._fonts: dict[Style, Any] = {
            style: self.pdf.fonts[_FAMILY.lower() + style] for style in _FONT_FILES
        }
        for font in self._fonts.values():  # fpdf closes their files only if the PDF is written
            weakref.finalize(self.pdf, font.ttfont.close)

    def new_page(self, *, landscape: bool) -> Box:
        self.pdf.add_page(orientation="landscape" if landscape else "portrait")
        return Box(0, 0, self.pdf.w, self.pdf.h)

    def printable(self, text: str) -> str:
        """`text` with an icon for each token that it names, and the name of any other emoji."""
        return self.spelt(icons.with_icons(text, self._colours))

    def spelt(self, text: str) -> str:
        return text.translate(self.emoji_names(text))

    def emoji_names(self, text: str) -> dict[int, str]:
        """A table that turns each emoji of `text` that the font lacks into `[game die]` or so."""
        names = {
            ord(letter): f"[{unicodedata.name(letter, 'emoji').lower()}]"
            for letter in self.lacks(text)
            if icons.is_emoji(letter) or f"{letter}\ufe0f" in text
        }
        return names and names | dict.fromkeys(map(ord, _EMOJI_JOINERS), "")

    def lacks(self, text: str) -> list[str]:
        """The characters of `text` that cannot be printed."""
        known = [font.cmap for font in self._fonts.values()]
        letters = dict.fromkeys(c for c in "".join(text.split()) if not icons.is_icon(c))
        return [letter for letter in letters if any(ord(letter) not in cmap for cmap in known)]

    def width(self, text: str, font: Font) -> float:
        widths, icon = self._fonts[font.style].cw, icons.ICON_WIDTH * 1000
        total = sum(icon if icons.is_icon(letter) else widths[ord(letter)] for letter in text)
        return float(total) * font.size * POINT / 1000

    def fits(self, text: str, font: Font, room: float) -> bool:
        return self.width(text, font) <= room

    def wrap(self, text: str, font: Font, room: float) -> list[str]:
        """`text` broken at spaces. A single word may still be wider than `room`."""
        return fill_lines(text.split(), lambda line: self.fits(line, font, room))

    def shorten(self, text: str, font: Font, room: float) -> str:
        cuts = (f"{text[:length].rstrip()}…" for length in range(min(len(text), 300), -1, -1))
        if self.width(text, font) <= room:
            return text
        return next((cut for cut in cuts if self.width(cut, font) <= room), "")

    def text(self, text: str, x: float, y: float, font: Font, *, anchor: float = 0.5) -> None:
        """One line, with the middle of its capitals at `y`. `anchor` is 0 for left, 1 for right."""
        self.pdf.set_font(_FAMILY, font.style, font.size)
        self.pdf.set_text_color(font.ink)
        left = x - anchor * self.width(text, font)
        for run, colour in icons.runs(text, self._colours):
            width, em = self.width(run, font), font.size * POINT
            if colour:
                self._icon(colour, left + width / 2, y, em * icons.ICON_SIZE)
            else:
                self.pdf.text(left, y + em * _CAP_HEIGHT / 2, run)
            left += width

    def _icon(self, colour: str, x: float, y: float, size: float) -> None:
        """It is filled even with `low_ink`, and its dark edge shows its shape in grey print."""
        shape = suits.token_path(colour)
        self._trace(shape, x, y, size, PathPaintRule.STROKE, suits.INK, size * 0.07)
        self._trace(shape, x, y, size, PathPaintRule.FILL_NONZERO, suits.token_ink(colour))

    def art(self, art: Art, box: Box) -> None:
        """All of `art`, centred in `box`. The PDF holds each picture once."""
        (width, height), (x, y) = art.size_within(box.width, box.height), box.centre
        with self.pdf.local_context(fill_opacity=_LOW_INK_OPACITY if self.low_ink else 1):
            self.pdf.image(io.BytesIO(art.for_print), x - width / 2, y - height / 2, width, height)

    def line(
        self, start: tuple[float, float], end: tuple[float, float], ink: str, weight: float = 0.2
    ) -> None:
        self.pdf.set_draw_color(ink)
        self.pdf.set_line_width(weight)
        self.pdf.line(*start, *end)

    def panel(
        self, box: Box, radius: float, *, fill: str = "", edge: str = "", weight: float = 0.3
    ) -> None:
        with self.pdf.new_path() as path:
            path.style.fill_color, path.style.stroke_color = fill or None, edge or None
            path.style.stroke_width = weight
            path.rectangle(box.x, box.y, box.width, box.height, radius, radius)

    def symbol(self, shape: str, x: float, y: float, size: float, ink: str) -> None:
        """A path from `suits`, centred on `x`, `y`. A negative `size` turns it upside down."""
        if self.low_ink:
            # The white fill hides the inner half of the stroke, and where the parts overlap.
            self._trace(shape, x, y, size, PathPaintRule.STROKE, ink)
            ink = WHITE
        self._trace(shape, x, y, size, PathPaintRule.FILL_NONZERO, ink)

    def _trace(
        self,
        shape: str,
        x: float,
        y: float,
        size: float,
        rule: PathPaintRule,
        ink: str,
        weight: float = 0.55,
    ) -> None:
        with self.pdf.new_path(paint_rule=rule) as path:
            path.style.fill_color = path.style.stroke_color = ink
            path.style.stroke_width, path.style.stroke_join_style = weight, "round"
            pens = {"M": path.move_to, "L": path.line_to, "C": path.curve_to, "Z": path.close}
            for command, numbers in _commands(shape):
                pens[command](*((x, y)[i % 2] + (n - 0.5) * size for i, n in enumerate(numbers)))  # type: ignore[operator]


def _commands(shape: str) -> Iterator[tuple[str, list[float]]]:
    for command, numbers in re.findall("([MLCZ])([^MLCZ]*)", shape):
        yield command, [float(number) for number in numbers.split()]
