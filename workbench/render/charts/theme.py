"""One look for every chart, legible on a light page and on a dark one."""

from typing import Any

INK = "#777d87"  # a stored chart cannot know the theme, and this grey reads on both
GRID = "rgba(128,134,144,0.22)"
SLATE = "#454b55"  # behind white text
MUTED = "#9298a2"
COLOURS = ("#2f7fd1", "#e0701a", "#1f9e78", "#c9549b", "#8a6fdf", "#b08d0e", "#1ea3bd", "#d9504d")
DASHES = ("solid", "dash", "dot", "dashdot", "longdash", "longdashdot", "2px,6px", "10px,2px")
MARKERS = ("circle", "square", "diamond", "triangle-up", "x", "star", "triangle-down", "cross")

LEGEND_ON_TOP = {"orientation": "h", "x": 1, "xanchor": "right", "y": 1, "yanchor": "bottom"}

_CLEAR = "rgba(0,0,0,0)"
_AXIS: dict[str, Any] = {
    "gridcolor": GRID,
    "linecolor": GRID,
    "zeroline": False,
    "automargin": True,
}
_AXIS |= {"title": {"font": {"size": 13}, "standoff": 8}}
THEME = {
    "font": {"family": "system-ui, sans-serif", "size": 13, "color": INK},
    "title": {"x": 0, "xref": "container", "pad": {"l": 8}, "font": {"size": 15, "weight": 600}},
    "paper_bgcolor": _CLEAR,
    "plot_bgcolor": _CLEAR,
    "colorway": COLOURS,
    "xaxis": _AXIS,
    "yaxis": _AXIS,
    "margin": {"l": 8, "r": 16, "t": 44, "b": 36},
    "hoverlabel": {"bgcolor": SLATE, "bordercolor": INK, "font": {"color": "#ffffff"}},
    "modebar": {
        "bgcolor": _CLEAR,
        "color": MUTED,
        "activecolor": COLOURS[0],
        "remove": ["sendChartToCloud", "select2d", "lasso2d"],
    },
}


def colour(seat: int, opacity: float = 1) -> str:
    """The colour of a seat, or of any other numbered series."""
    code = COLOURS[seat % len(COLOURS)]
    if opacity == 1:
        return code
    return "rgba({},{},{},{})".format(*bytes.fromhex(code[1:]), opacity)


def line_style(seat: int) -> dict[str, Any]:
    return {"color": colour(seat), "dash": DASHES[seat % len(DASHES)], "width": 2}


def marker_style(seat: int) -> dict[str, Any]:
    return {"color": colour(seat), "symbol": MARKERS[seat % len(MARKERS)], "size": 8}
