"""Charts: their look, their parts, and how a notebook shows them."""

from workbench.render.charts.display import PLOTLY_MIME, bundle, display_chart, with_picture
from workbench.render.charts.parts import (
    band,
    error_bars,
    labelled_rows,
    new_figure,
    plain,
    rounded,
    share_bars,
)
from workbench.render.charts.theme import (
    COLOURS,
    INK,
    LEGEND_ON_TOP,
    MUTED,
    SLATE,
    colour,
    line_style,
    marker_style,
)

__all__ = [
    "COLOURS",
    "INK",
    "LEGEND_ON_TOP",
    "MUTED",
    "PLOTLY_MIME",
    "SLATE",
    "band",
    "bundle",
    "colour",
    "display_chart",
    "error_bars",
    "labelled_rows",
    "line_style",
    "marker_style",
    "new_figure",
    "plain",
    "rounded",
    "share_bars",
    "with_picture",
]
