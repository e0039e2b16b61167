"""Symbols and inks, shared by the screen and the printer.

A symbol is SVG path data in the unit box, with y downwards. It uses only absolute M, L, C and Z,
and is filled by the non-zero rule.
"""

import math
import zlib
from collections.abc import Iterable

from workbench.engine.model.cards import Card

PAPER = "#fffdf7"
INK = "#23252b"
INKS = {
    "red": "#c0272d",
    "blue": "#1c5fb8",
    "black": INK,
    "green": "#1d7a3e",
    "yellow": "#a87400",
    "orange": "#c2570c",
    "purple": "#7440a8",
    "white": "#6b7078",
}
_BRIGHT = {"yellow": "#eab308", "red": "#dc3d43", "blue": "#3584e4", "green": "#2f9e55"}
_SPARE_INKS = (
    *("#5b4a9e", "#7a5c14", "#8a4b1f", "#84343c", "#0f6f73", "#4f6b22"),
    *("#9c2f6b", "#46586e", "#6d3a8c", "#37606b", "#2f6a50"),
)
_QUARTER = 0.5523  # how far a Bezier handle reaches for a quarter circle


def _points(points: Iterable[tuple[float, float]]) -> str:
    return " ".join(f"{round(x, 3):g} {round(y, 3):g}" for x, y in points)


def _polygon(points: Iterable[tuple[float, float]]) -> str:
    return "M" + "L".join(_points([point]) for point in points) + "Z"


def _circle(x: float, y: float, radius: float, *, hole: bool = False) -> str:
    turn = -1 if hole else 1
    path, (dx, dy) = f"M{_points([(x + radius, y)])}", (radius, 0.0)
    for _ in range(4):
        nx, ny = -dy * turn, dx * turn
        handles = (dx + nx * _QUARTER, dy + ny * _QUARTER), (nx + dx * _QUARTER, ny + dy * _QUARTER)
        path += "C" + _points((x + a, y + b) for a, b in (*handles, (nx, ny)))
        dx, dy = nx, ny
    return path + "Z"


def _spoke(turns: float, radius: float) -> tuple[float, float]:
    return 0.5 + radius * math.sin(math.tau * turns), 0.5 - radius * math.cos(math.tau * turns)


def _star(points: int, inner: float) -> str:
    steps = 2 * points
    return _polygon(_spoke(step / steps, inner if step % 2 else 0.5) for step in range(steps))


def _flower(petals: int) -> str:
    path = f"M{_points([_spoke(-0.5 / petals, 0.24)])}"
    for petal in range(petals):
        curve = ((-0.45, 0.6), (0.45, 0.6), (0.5, 0.24))
        path += "C" + _points(_spoke((petal + at) / petals, radius) for at, radius in curve)
    return path + "Z"


def _cog(teeth: int) -> str:
    tooth = ((-0.3, 0.35), (-0.18, 0.5), (0.18, 0.5), (0.3, 0.35))
    return _polygon(_spoke((n + at) / teeth, radius) for n in range(teeth) for at, radius in tooth)


_STEM = "M0.46 0.55L0.54 0.55C0.54 0.8 0.6 0.92 0.7 1L0.3 1C0.4 0.92 0.46 0.8 0.46 0.55Z"
SUITS = {
    "hearts": "M0.5 0.96C0.3 0.74 0.02 0.56 0.02 0.31C0.02 0.03 0.4 -0.04 0.5 0.25"
    "C0.6 -0.04 0.98 0.03 0.98 0.31C0.98 0.56 0.7 0.74 0.5 0.96Z",
    "diamonds": "M0.5 0C0.61 0.18 0.74 0.35 0.9 0.5C0.74 0.65 0.61 0.82 0.5 1"
    "C0.39 0.82 0.26 0.65 0.1 0.5C0.26 0.35 0.39 0.18 0.5 0Z",
    "clouds": _circle(0.2, 0.62, 0.2)
    + _circle(0.45, 0.42, 0.27)
    + _circle(0.77, 0.59, 0.23)
    + "M0.2 0.55L0.77 0.55L0.77 0.82L0.2 0.82Z",
    "knives": "M0.5 0C0.63 0.16 0.67 0.36 0.64 0.6L0.82 0.6L0.82 0.71L0.57 0.71L0.57 0.88"
    "L0.62 0.94L0.56 1L0.44 1L0.38 0.94L0.43 0.88L0.43 0.71L0.18 0.71L0.18 0.6L0.36 0.6"
    "C0.33 0.36 0.37 0.16 0.5 0Z",
    "clubs": _circle(0.5, 0.24, 0.23)
    + _circle(0.25, 0.57, 0.23)
    + _circle(0.75, 0.57, 0.23)
    + _circle(0.5, 0.5, 0.12)
    + _STEM,
    "spades": "M0.5 0C0.68 0.22 0.96 0.38 0.96 0.6C0.96 0.84 0.62 0.9 0.5 0.65"
    "C0.38 0.9 0.04 0.84 0.04 0.6C0.04 0.38 0.32 0.22 0.5 0Z" + _STEM,
    "acorns": "M0.08 0.45C0.08 0.24 0.26 0.14 0.45 0.13L0.47 0L0.58 0.02L0.55 0.13"
    "C0.74 0.14 0.92 0.24 0.92 0.45Z"
    "M0.18 0.51L0.82 0.51C0.82 0.76 0.68 0.9 0.5 1C0.32 0.9 0.18 0.76 0.18 0.51Z",
    "planets": _circle(0.5, 0.5, 0.33)
    + "M0 0.74C0.08 0.52 0.7 0.2 1 0.26C0.92 0.48 0.3 0.8 0 0.74Z",
}
TOKENS = {
    "yellow": _circle(0.5, 0.5, 0.46),
    "blue": "M0.5 0C0.64 0.24 0.86 0.42 0.86 0.65C0.86 0.85 0.7 1 0.5 1"
    "C0.3 1 0.14 0.85 0.14 0.65C0.14 0.42 0.36 0.24 0.5 0Z",
    "red": _polygon([(0.24, 0.1), (0.76, 0.1), (1, 0.4), (0.5, 0.96), (0, 0.4)]),
    "green": _polygon([(0.5, 0.04), (1, 0.92), (0, 0.92)]),
    "black": _polygon([(0.1, 0.1), (0.9, 0.1), (0.9, 0.9), (0.1, 0.9)]),
    "white": _circle(0.5, 0.5, 0.46) + _circle(0.5, 0.5, 0.24, hole=True),
    "orange": _star(3, 0.5),
    "purple": _star(5, 0.24),
}


def emblem_path(name: str) -> str:
    """A rosette that depends only on `name`, for whatever has no symbol of its own."""
    number = zlib.crc32(name.encode("utf-8", "replace"))
    number, family = divmod(number, 4)
    number, points = divmod(number, 5)
    points += 4
    outline = (_star(points, 0.25), _flower(points), _cog(points + 1), _star(2 * points, 0.37))
    centre = _circle(0.5, 0.5, 0.17, hole=True) + _circle(0.5, 0.5, 0.09)
    return outline[family] + ("", _circle(0.5, 0.5, 0.13, hole=True), centre)[number % 3]


def suit_path(suit: str) -> str:
    return SUITS.get(suit.lower()) or emblem_path(suit.lower())


def token_path(colour: str) -> str:
    """Each colour has its own shape, so that colour is never the only cue."""
    return TOKENS.get(colour.lower()) or emblem_path(colour.lower())


def ink(colour: str) -> str:
    """A colour's name as `#rrggbb`, dark enough to read on paper. Any other word gets one too."""
    return INKS.get(colour.lower()) or _SPARE_INKS[sum(map(ord, colour)) % len(_SPARE_INKS)]


def token_ink(colour: str) -> str:
    """The fill of a token, which is brighter than ink for text."""
    return _BRIGHT.get(colour.lower()) or ink(colour)


def card_ink(card: Card) -> str:
    """The ink of a card's colour, or else of its kind."""
    return ink(card.colour or card.kind)


def card_symbols(card: Card) -> list[str]:
    """What is pictured on a card: its suits, the token that it is about, or its emblem."""
    if card.suits:
        return [suit_path(suit) for suit in card.suits]
    return [token_path(card.colour) if card.colour else emblem_path(card.name)]
