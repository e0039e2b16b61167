"""Setting a passage in lines, with its title in bold before it."""

import itertools
import textwrap
from collections.abc import Iterator

from workbench.engine.model.book import Passage
from workbench.output.printing.canvas import POINT, Canvas, Font

LEADING = 1.28

TextLine = list[tuple[str, Font]]


def line_height(size: float) -> float:
    return size * POINT * LEADING


def set_passage(canvas: Canvas, passage: Passage, font: Font, room: float) -> list[TextLine]:
    """The lines of `passage`, none wider than `room`, each as its runs of one font."""
    bold = Font(font.size, "B", font.ink)
    lines, used = list[TextLine](), room
    for text, style in ((canvas.spelt(passage.lead), bold), (canvas.printable(passage.text), font)):
        for word in _words(canvas, text, style, room):
            width = canvas.width(word, style)
            if used + width > room:
                lines.append([])
                used = 0
            lines[-1].append((word, style))
            used += width + canvas.width(" ", style)
    return [
        [
            (" ".join(word for word, _ in run), style)
            for style, run in itertools.groupby(line, _font)
        ]
        for line in lines
    ]


def _font(word: tuple[str, Font]) -> Font:
    return word[1]


def _words(canvas: Canvas, text: str, font: Font, room: float) -> Iterator[str]:
    """A word that is wider than a whole line comes in pieces."""
    for word in text.split():
        if canvas.fits(word, font, room):
            yield word
        else:
            widest = max(canvas.width(letter, font) for letter in word)
            yield from textwrap.wrap(word, max(1, int(room / widest)))


def draw_line(canvas: Canvas, line: TextLine, x: float, y: float) -> None:
    for text, font in line:
        canvas.text(text, x, y, font, anchor=0)
        x += canvas.width(f"{text} ", font)
