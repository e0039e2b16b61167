"""Fitting a worded card's name, cost, values, picture, text and flavour into a given size."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from workbench.engine.model.cards import Card
from workbench.render.cards.face import CardFace
from workbench.render.layout import fill_lines
from workbench.render.svg import shorten, text_width, wrap

SMALLEST_PICTURE, PICTURE_SHARE = 9, 0.76  # the share is of the room that text leaves
LEADING = 1.14

_SMALLEST_TEXT = 6.5
_LOW_CARD, _NARROWEST_FOR_FLAVOUR = 60, 120
_ART_SHARES = (0.36, 0.28, 0.2)  # of a card's height
_SMALLEST_BESIDE_ART = 9  # on a large card; on a small one, text shrinks as far as it ever does


class TextLines(NamedTuple):
    """The lines of each paragraph, at one size. It is `whole` unless some were cut off."""

    paragraphs: list[list[str]]
    size: float
    whole: bool = True

    @property
    def gap(self) -> float:
        """The room for the rule between two paragraphs."""
        return self.size * (0.5 if self.size > _SMALLEST_TEXT else 0.2)

    @property
    def height(self) -> float:
        lines, gaps = sum(map(len, self.paragraphs)), max(0, len(self.paragraphs) - 1)
        return lines * self.size * LEADING + gaps * self.gap


class WordedLayout(NamedTuple):
    """How a worded card's height is shared. `room` is for the picture and the body.

    `values` begins with the cost, and `measure` is the width of a line.
    """

    title: list[str]
    title_size: float
    band: float
    measure: float
    values: TextLines
    room: float
    body: TextLines
    flavour: TextLines
    foot: float


_NO_TEXT = TextLines([], _SMALLEST_TEXT)


def text_fits(face: CardFace, width: int, height: int) -> bool:
    """Whether all of a card's text, cost and values are drawn at this size."""
    if face.card.rank:
        return True
    layout = worded_layout(face, width, height)
    return layout.body.whole and layout.values.whole


@lru_cache(maxsize=4096)
def worded_layout(face: CardFace, width: int, height: int) -> WordedLayout:
    """The flavour gives way first, then the kind at the foot, the text, and the values.

    Suits always show.
    """
    title, title_size = _title(face.card, width, height)
    band = title_size * (len(title) * 1.05 + 0.6)
    measure, room = width - max(4, width * 0.08), height - band - 4
    listed = _value_lines(face, measure)
    while listed.height > room and listed.paragraphs[0]:
        listed = TextLines([listed.paragraphs[0][:-1]], listed.size, whole=False)
    room -= listed.height
    top = title, title_size, band, measure, listed
    foot = max(7.0, min(width, height) * 0.075) if height >= _LOW_CARD else 0
    flavour = _flavour(face, width, measure)
    for extra in (flavour, _NO_TEXT) if flavour.paragraphs else (_NO_TEXT,):
        left = room - foot * 1.4 - extra.height
        if foot and (body := _beside_picture(face, width, height, measure, left)).whole:
            return WordedLayout(*top, left, body, extra, foot)
    return WordedLayout(
        *top, room, _beside_picture(face, width, height, measure, room), _NO_TEXT, 0
    )


def _title(card: Card, width: int, height: int) -> tuple[list[str], float]:
    """The name on one line or two. Suits in brackets are left to the picture."""
    name, room = card.name.partition(" (")[0] if card.suits else card.name, width - 5
    size = min(17.0, max(9.0, min(width, height) * 0.155))
    longest = max(text_width(word, bold=True) for word in name.split() or ["?"])
    size = max(6.0, min(size, room / max(longest, 0.5)))
    least = size * 0.88 if height >= _LOW_CARD else 6.0  # a low card cannot spare a second line
    if text_width(name, least, bold=True) <= room:
        size = min(size, room / max(text_width(name, bold=True), 0.5) - 0.01)
    first, *rest = wrap(name, size, room, bold=True) or [""]
    lines = [first, " ".join(rest)] if rest else [first]
    return [shorten(line, size, room + 0.5, bold=True) for line in lines], size


def _beside_picture(
    face: CardFace, width: int, height: int, measure: float, room: float
) -> TextLines:
    """The text, which shrinks for the sake of art as long as it stays easy to read."""
    texts = [paragraph.text for paragraph in face.paragraphs]
    for share in _ART_SHARES if face.art else ():
        body = _fit(texts, measure, room - height * share)
        if body.whole and body.size >= min(_SMALLEST_BESIDE_ART, width * 0.06):
            return body
    kept = SMALLEST_PICTURE / PICTURE_SHARE + 1 if face.card.suits else 0
    return _fit(texts, measure, room - kept)


def _broken(text: str, size: float, width: float, *, bold: bool = False) -> list[str]:
    """`text` broken where the designer broke it, and wherever it is too wide."""
    return [line for part in text.split("\n") for line in wrap(part, size, width, bold=bold)]


def _fit(texts: Sequence[str], width: float, height: float) -> TextLines:
    """The paragraphs at the largest size that fits, or else as much of them as does."""
    size = min(15.0, max(8.5, round(width * 0.155 * 4) / 4))
    while size >= _SMALLEST_TEXT:
        body = TextLines([_broken(text, size, width) for text in texts], size)
        lines = (line for paragraph in body.paragraphs for line in paragraph)
        if body.height <= height and all(text_width(line, size) <= width for line in lines):
            return body
        size -= 0.25
    return _cut_off(texts, width, height)


def _cut_off(texts: Sequence[str], width: float, height: float) -> TextLines:
    size = _SMALLEST_TEXT
    shown = [[shorten(line, size, width) for line in _broken(text, size, width)] for text in texts]
    shown = [lines for lines in shown if lines]
    while shown and TextLines(shown, size).height > height:
        shown[-1].pop()
        shown = [lines for lines in shown if lines]
        if shown:
            shown[-1][-1] = shorten(f"{shown[-1][-1].removesuffix('…')}…", size, width)
    return TextLines(shown, size, whole=False)


def _flavour(face: CardFace, width: int, measure: float) -> TextLines:
    if not face.flavour or width < _NARROWEST_FOR_FLAVOUR:
        return _NO_TEXT
    size = width * 0.058
    lines = _broken(face.flavour, size, measure)
    return TextLines([[shorten(line, size, measure) for line in lines]], size)


def _value_lines(face: CardFace, width: float) -> TextLines:
    """The cost, and then the values, several to a line where they fit."""
    labels = face.value_labels
    widest = max(text_width(text or " ", bold=True) for text in (face.cost, *labels))
    size = max(_SMALLEST_TEXT, min(12.0, width * 0.12, width / widest - 0.01))

    def fits(line: str) -> bool:
        return text_width(line, size, bold=True) <= width

    cost = _broken(face.cost, size, width, bold=True)
    # Where both do not fit, the value matters more than its name.
    shown = [
        text if fits(text) else shorten(str(value), size, width, bold=True)
        for text, (_, value) in zip(labels, face.values, strict=True)
    ]
    lines = [shorten(line, size, width, bold=True) for line in cost]
    whole = shown == labels and lines == cost
    return TextLines([lines + fill_lines(shown, fits, " · ")], size, whole)
