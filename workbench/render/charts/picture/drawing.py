"""A whole chart: its panels, title and legend."""

import functools
import io
import textwrap
import warnings
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib as mpl
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.patches import Patch
from PIL import Image

from workbench.render.charts.picture import marks
from workbench.render.charts.picture.panels import LETTER, add_panels, axis_names
from workbench.render.charts.picture.reading import Settings, Undrawable, read, words
from workbench.render.charts.picture.traces import draw_bars, draw_cells, draw_scatter
from workbench.render.charts.theme import INK, colour

WIDTH = 900  # pixels. JupyterLab shows a chart's picture at its own size, however large.

_DOTS_AN_INCH = 72  # so that Matplotlib's points are Plotly's pixels
_USUAL_HEIGHT, _TALLEST, _MOST_POINTS = 400, 8_000, 100_000
_TITLE_LETTERS, _TITLE_LINE, _MARGIN = 95, 20, 8
_LEGEND_KEY = 56  # the room for the sign before a name, in pixels
# Matplotlib brings DejaVu Sans. It has no Chinese, Japanese or Korean.
_FONTS = (
    *("DejaVu Sans", "Noto Sans CJK JP"),
    *("PingFang SC", "Hiragino Sans", "Apple SD Gothic Neo", "Microsoft YaHei", "Malgun Gothic"),
)
_STYLE = {
    "font.size": 12.5,
    "text.parse_math": False,
    **dict.fromkeys(("text.color", "axes.labelcolor", "xtick.color", "ytick.color"), INK),
    **dict.fromkeys(("figure.facecolor", "axes.facecolor"), "none"),
    **{f"axes.spines.{side}": False for side in ("left", "right", "top", "bottom")},
    **dict.fromkeys(("xtick.major.width", "ytick.major.width"), 0),
    "legend.frameon": False,
    "axes.axisbelow": True,
    "axes.titlesize": 12.5,
    "axes.titleweight": "bold",
    "axes.titley": 1,
    "axes.ymargin": 0.08,
}


def png(chart: Mapping[str, Any]) -> bytes | None:
    """A picture of a chart's JSON on a clear ground, or None if it cannot be drawn faithfully."""
    # A letter that no font has is drawn as a box, and is not worth a warning in the notebook.
    with mpl.rc_context(_style()), warnings.catch_warnings(action="ignore"):
        try:
            canvas = FigureCanvasAgg(draw(chart))
            canvas.draw()  # type: ignore[no-untyped-call]
        except (Undrawable, ValueError, TypeError, KeyError):  # a designer may put in any value
            return None
    pixels = canvas.buffer_rgba()  # type: ignore[no-untyped-call]
    Image.frombuffer("RGBA", canvas.get_width_height(), pixels).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


@functools.cache
def _style() -> dict[Any, Any]:
    """All of Matplotlib's settings, so that a designer's own change no picture."""
    usual = {name: mpl.rcParamsDefault[name] for name in mpl.rcParamsDefault if name != "backend"}
    installed = set(fontManager.get_font_names())
    return usual | _STYLE | {"font.family": [font for font in _FONTS if font in installed]}


def draw(chart: Mapping[str, Any]) -> Figure:
    """A chart's JSON as a Matplotlib figure. Raises `Undrawable`."""
    layout = read("layout", chart.get("layout", {}))
    traces = [read(trace.get("type", "scatter"), trace) for trace in chart["data"]]
    height = layout.get("height", _USUAL_HEIGHT)
    points = sum(len(trace.get("x", ())) for trace in traces)
    if chart.get("frames") or height > _TALLEST or points > _MOST_POINTS:
        raise Undrawable("too much for one picture")
    figure = Figure((WIDTH / _DOTS_AN_INCH, height / _DOTS_AN_INCH), _DOTS_AN_INCH)
    FigureCanvasAgg(figure)
    panels = add_panels(figure, traces, chart.get("layout", {}))
    keys = _draw_traces(panels, traces, layout)
    for shape in layout.get("shapes", ()):
        marks.draw_line(panels, read("shape", shape))
    for note in layout.get("annotations", ()):
        marks.draw_note(panels, read("annotation", note))
    _arrange_axes(panels, height)
    top = _add_title(figure, layout, height - _MARGIN)
    if layout.get("showlegend", len(keys) > 1 or any(t.get("showlegend") for t in traces)):
        top = _add_legend(figure, layout, keys, top)
    figure.tight_layout(pad=0.6, h_pad=1.2, w_pad=2, rect=(0, 0, 1, top / height))
    return figure


def _draw_traces(
    panels: marks.Panels, traces: Sequence[Settings], layout: Settings
) -> list[tuple[Artist, str]]:
    """Returns the legend's entries."""
    is_stacked = layout.get("barmode") in ("stack", "relative")
    bars = Counter(axis_names(trace) for trace in traces if trace.get("type") == "bar")
    stacks = {names: defaultdict[float, float](float) for names, n in bars.items() if n > 1}
    if stacks and not is_stacked:
        raise Undrawable("bars side by side")
    keys = []
    for number, trace in enumerate(traces):
        panel = panels[axis_names(trace)]
        if trace.get("type") == "heatmap":
            draw_cells(panel, trace)
            continue
        if trace.get("type") == "bar":
            key = draw_bars(panel, trace, colour(number), stacks.get(axis_names(trace)))
        else:
            key = draw_scatter(panel, trace, colour(number))
        if trace.get("showlegend", True) and trace["x"]:
            keys.append((key, words(trace.get("name", f"trace {number}"))))
    return keys


def _arrange_axes(panels: marks.Panels, height: float) -> None:
    for (_, y), panel in panels.items():
        for axis, room in ((panel.x, 0.85 * WIDTH), (panel.y, 0.75 * height)):
            axis.arrange(panel.axes, room * (axis.domain[1] - axis.domain[0]))
        is_shared = sum(other.x is panel.x for other in panels.values()) > 1
        if is_shared and panel.x.settings.get("anchor", "y") != y:
            panel.axes.xaxis.set_visible(False)


def _add_title(figure: Figure, layout: Settings, top: float) -> float:
    """`top` is where the free room ends, in pixels from the bottom. Returns where it ends now."""
    lines = textwrap.wrap(words(layout.get("title.text", "")), _TITLE_LETTERS)
    place = _MARGIN / WIDTH, top / figure.bbox.height
    figure.text(*place, "\n".join(lines), va="top", size=14, weight="bold")
    return top - _TITLE_LINE * len(lines)


def _add_legend(
    figure: Figure, layout: Settings, keys: Sequence[tuple[Artist, str]], top: float
) -> float:
    """The legend goes under the title, in as few rows as it needs."""
    if not keys:
        return top
    signs, names = zip(*keys, strict=True)
    if title := layout.get("legend.title.text"):
        signs, names = (Patch(visible=False), *signs), (words(title), *names)
    widest = _LEGEND_KEY + LETTER * max(map(len, names))
    legend = figure.legend(
        signs,
        names,
        loc="upper right",
        bbox_to_anchor=(1, top / figure.bbox.height),
        ncols=max(1, int(WIDTH / widest)),
        borderaxespad=0,
        handlelength=2.4,
        columnspacing=1,
    )
    return top - legend.get_window_extent().height
