"""The table's colours, and its small labelled shapes: pills and tokens."""

from workbench.markup import Html, join
from workbench.render import suits
from workbench.render.svg import Definitions, label, rect, tag, text_width

GROUND = "fill:var(--jp-layout-color1,#fff)"  # a style, since it follows JupyterLab's theme
FELT, ACCENT = "#2e8b62", "#1f7a55"
GOLD, ALARM, SLATE = "#f0a500", "#d32f2f", "#3d4450"
MUTED = 0.72  # the opacity of lesser text
PILL_TEXT, PILL_PADDING = 10, 14


def pill_width(text: str) -> float:
    return text_width(text, PILL_TEXT) + PILL_PADDING


def pill(text: str, x: float, y: float, fill: str | None) -> Html:
    """`text` in a solid lozenge, or without `fill` in a faint outline."""
    width = pill_width(text)
    style: dict[str, object]
    if fill:
        shape = rect(x, y, width, 15, 7.5, fill=fill)
        style = {"fill": suits.INK if fill == GOLD else "#fff", "font_weight": 700}
    else:
        shape = rect(x, y, width, 15, 7.5, fill="none", stroke="currentColor", opacity=0.25)
        style = {"opacity": MUTED}
    return join(shape, label(text, x + width / 2, y + 11, PILL_TEXT, text_anchor="middle", **style))


def token(
    definitions: Definitions, colour: str, count: str, x: float, y: float, size: float
) -> Html:
    """A token's symbol, with `count` to its right."""
    style = {"fill": suits.token_ink(colour), "stroke": "currentColor", "stroke_width": 0.03}
    return tag(
        "g",
        tag("title", f"{count} {colour}"),
        definitions.symbol(suits.token_path(colour), x + size / 2, y, size, **style),
        label(count, x + size + 2, y + size * 0.33, size * 0.92, font_weight=700),
    )
