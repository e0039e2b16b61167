"""Drawing a chart's points, lines, bars and coloured cells."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from workbench.render.charts.picture.panels import ChartPanel
from workbench.render.charts.picture.reading import Settings, Undrawable, choose, paint, words
from workbench.render.charts.theme import DASHES, INK, MARKERS, SLATE

_DASH_PATTERNS = ((), (4, 4), (1.5, 1.5), (4, 2, 1, 2), (7, 7), (7, 3, 1, 3), (1, 3), (5, 1))
_DASHES = {name: (0, pattern) for name, pattern in zip(DASHES, _DASH_PATTERNS, strict=True)}
_MARKERS = dict(zip(MARKERS, "osD^X*vP", strict=True))
_STEPS = {"linear": "default", "hv": "steps-post"}
_HATCHES = {"": "", "/": "//", ".": "..", "x": "xx", "-": "--", "|": "||"}
_TEXT_PLACES = {"middle center": "center", "middle right": "left"}
_FEW_POINTS = 20  # Plotly marks the points of a line that has fewer


def line_look(settings: Settings, colour: str) -> dict[str, Any]:
    """How the line of a trace or a shape looks."""
    return {
        "color": paint(settings.get("line.color", colour)),
        "linestyle": choose(_DASHES, settings.get("line.dash", "solid")),
        "linewidth": settings.get("line.width", 2),
    }


def draw_scatter(panel: ChartPanel, trace: Settings, colour: str) -> Artist:
    """Returns what stands for the trace in a legend. `colour` is for a trace without its own."""
    x, y = _places(panel, trace)
    modes = trace.get("mode", "lines+markers" if len(x) < _FEW_POINTS else "lines").split("+")
    colour = trace.get("line.color", colour)
    look = line_look(trace, colour) if "lines" in modes else {"linestyle": "none"}
    if "fill" in trace:
        known = np.isfinite(x + y)
        panel.axes.fill(x[known], y[known], color=paint(trace.get("fillcolor")), linewidth=0)
    if "lines" in modes:
        panel.axes.plot(x, y, drawstyle=choose(_STEPS, trace.get("line.shape", "linear")), **look)
    _draw_error_bars(panel, trace, x, y)
    if "markers" in modes:
        look |= _draw_markers(panel, trace, x, y, colour)
    if "text" in modes:
        side = choose(_TEXT_PLACES, trace.get("textposition", "middle center"))
        panel.axes.update_datalim(np.column_stack([x, y]))
        for across, up, text in zip(x, y, _each(trace.get("text", ""), len(x)), strict=True):
            if np.isfinite(across + up):
                panel.axes.text(across, up, words(text), ha=side, va="center")
    return Line2D([], [], **look)


def _draw_markers(
    panel: ChartPanel, trace: Settings, x: Any, y: Any, colour: str
) -> dict[str, Any]:
    """Returns the look of the first, for a legend."""
    styles = trace.get("marker.symbol", "circle"), trace.get("marker.color", colour)
    points = defaultdict(list)
    step = -(-len(x) // (trace.get("marker.maxdisplayed") or len(x) or 1)) or 1
    for number, style in enumerate(zip(*(_each(each, len(x)) for each in styles), strict=True)):
        if number % step == 0:
            points[style].append(number)
    looks = [_marker_look(trace, *style) for style in points]
    for look, numbers in zip(looks, points.values(), strict=True):
        is_clipped = trace.get("cliponaxis", True)
        panel.axes.plot(x[numbers], y[numbers], ls="none", clip_on=is_clipped, zorder=3, **look)
    return looks[0] if looks else {}


def _marker_look(trace: Settings, symbol: str, colour: object) -> dict[str, Any]:
    shape = str(symbol).removesuffix("-open")
    return {
        "marker": choose(_MARKERS, shape),
        "markersize": float(trace.get("marker.size", 6)) * (1.3 if shape == "star" else 0.9),
        "markeredgecolor": paint(colour),
        "markerfacecolor": paint(colour) if shape == symbol else "none",
        "alpha": trace.get("marker.opacity"),
    }


def draw_bars(
    panel: ChartPanel, trace: Settings, colour: str, stacks: defaultdict[float, float] | None
) -> Artist:
    """`stacks` holds how high the bars at each place reach so far, if they are stacked."""
    x, y = _places(panel, trace)
    lies_flat = trace.get("orientation") == "h"
    places, lengths = (y, x) if lies_flat else (x, y)
    if (panel.x if lies_flat else panel.y).categories or len(set(places)) < len(places):
        raise Undrawable("bars that Plotly adds up or counts")
    starts = np.zeros(len(places))
    if stacks is not None:
        if (lengths < 0).any():
            raise Undrawable("a stack below zero")
        starts = np.array([stacks[place] for place in places])
        stacks.update(zip(places, starts + np.nan_to_num(lengths), strict=True))
    gaps = np.diff(np.sort(places))
    width = trace.get("width", 0.85 * (gaps.min() if gaps.size else 1))
    colours = [paint(each) for each in _each(trace.get("marker.color", colour), len(places))]
    look = {
        "alpha": trace.get("marker.opacity"),
        "hatch": choose(_HATCHES, trace.get("marker.pattern.shape", "")),
        "edgecolor": "white",
        "linewidth": 0,
    }
    (panel.axes.barh if lies_flat else panel.axes.bar)(
        places, lengths, width, starts, facecolor=colours or colour, **look
    )
    _draw_error_bars(panel, trace, *((starts + x, y) if lies_flat else (x, starts + y)))
    return Patch(facecolor=(colours or [colour])[0], **look)


def draw_cells(panel: ChartPanel, trace: Settings) -> None:
    """A heat map, with each cell's text on it."""
    values = np.ma.masked_invalid(np.array(trace["z"], dtype=float))
    stops = [(share, paint(colour)) for share, colour in trace["colorscale"]]
    across, down = (np.arange(size + 1) - 0.5 for size in values.shape[::-1])
    scale = LinearSegmentedColormap.from_list("cells", stops)
    cells = panel.axes.pcolormesh(across, down, values, cmap=scale)
    shades = cells.to_rgba(values)
    for (row, column), value in np.ndenumerate(values.filled(np.nan)):
        if "texttemplate" in trace and np.isfinite(value):
            ink = SLATE if shades[row, column, :3].mean() > 0.6 else "white"
            text = words(trace["text"][row][column])
            panel.axes.text(column, row, text, color=ink, ha="center", va="center")


def _draw_error_bars(panel: ChartPanel, trace: Settings, x: Any, y: Any) -> None:
    for letter in "xy":
        prefix = f"error_{letter}."
        bars = {name.removeprefix(prefix): trace[name] for name in trace if name.startswith(prefix)}
        if not (bars.get("array") and bars.get("visible", True)):
            continue
        above = np.array(bars["array"], float)
        below = np.array(bars.get("arrayminus", above), float)
        ends = np.array([-below, above]) + (x if letter == "x" else y)
        level = np.array([y, y] if letter == "x" else [x, x])
        # One line with gaps is drawn far faster than a line for each bar.
        ends, level = (np.vstack([e, np.full(len(x), np.nan)]).T.ravel() for e in (ends, level))
        panel.axes.plot(
            *((ends, level) if letter == "x" else (level, ends)),
            color=paint(bars.get("color", INK)),
            linewidth=bars.get("thickness", 2),
            marker="|" if letter == "x" else "_",
            markersize=2 * bars.get("width", 4),
            markeredgewidth=bars.get("thickness", 2),
            solid_capstyle="butt",
        )


def _places(panel: ChartPanel, trace: Settings) -> tuple[Any, Any]:
    x, y = panel.x.places(choose(trace, "x")), panel.y.places(choose(trace, "y"))
    if len(x) != len(y):
        raise Undrawable("more of x than of y, or fewer")
    return x, y


def _each(value: Any, count: int) -> Sequence[Any]:
    """Plotly takes one value for all of a trace's points, or a list."""
    return value if isinstance(value, list) else [value] * count
