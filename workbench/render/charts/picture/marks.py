"""Drawing the lines and words that are laid over a chart."""

from collections.abc import Mapping
from typing import Any

from matplotlib.transforms import Transform, blended_transform_factory

from workbench.render.charts.picture.panels import ChartPanel
from workbench.render.charts.picture.reading import Settings, Undrawable, choose, paint, words
from workbench.render.charts.picture.traces import line_look
from workbench.render.charts.theme import INK

Panels = Mapping[tuple[str, str], ChartPanel]

_ANCHORS = {"middle": "center", "auto": "center"}


def draw_line(panels: Panels, shape: Settings) -> None:
    """A line across the first panel, such as `add_hline` and `add_vline` make."""
    axes, look = choose(panels, ("x", "y")).axes, line_look(shape, INK)
    references = shape.get("xref"), shape.get("yref")
    if references == ("x", "y domain") and shape["x0"] == shape["x1"]:
        axes.axvline(float(shape["x0"]), shape["y0"], shape["y1"], **look)
    elif references == ("x domain", "y") and shape["y0"] == shape["y1"]:
        axes.axhline(float(shape["y0"]), shape["x0"], shape["x1"], **look)
    else:
        raise Undrawable("a slanting or shortened line")


def draw_note(panels: Panels, note: Settings) -> None:
    """A panel's title, or words at a point of the first panel."""
    text = words(note.get("text", ""))
    if note.get("xref") == note.get("yref") == "paper":
        side: Any = "left" if note.get("xanchor") == "left" else "center"
        _panel_under(panels, note).axes.set_title(text, loc=side)
        return
    panel = choose(panels, ("x", "y"))
    has_arrow = note.get("showarrow", True)
    offset = (note.get("ax", -10), -note.get("ay", -30)) if has_arrow else (0, 0)
    at_right = note.get("xref") == "paper" and note["x"] == 1
    across, up = note.get("xanchor", "right" if at_right else "auto"), note.get("yanchor", "auto")
    box = {"facecolor": paint(note.get("bgcolor", "none")), "linewidth": 0, "pad": 1}
    panel.axes.annotate(
        text,
        (float(note["x"]), float(note["y"])),
        (offset[0] + note.get("xshift", 0), offset[1] + note.get("yshift", 0)),
        xycoords=_coordinates(panel, note),
        textcoords="offset points",
        ha=_ANCHORS.get(across, across),
        va=_ANCHORS.get(up, up),
        color=paint(note.get("font.color", INK)),
        fontsize=note.get("font.size"),
        bbox=box,
        arrowprops={"arrowstyle": "-", "color": INK, "shrinkB": 0} if has_arrow else None,
    )


def _panel_under(panels: Panels, title: Settings) -> ChartPanel:
    for panel in panels.values():
        (left, right), top = panel.x.domain, panel.y.domain[1]
        if left <= title["x"] <= right and abs(title["y"] - top) < 1e-6:
            return panel
    raise Undrawable("words that belong to no panel")


def _coordinates(panel: ChartPanel, note: Settings) -> Transform:
    """Each of a note's coordinates is a value on its axis, or a share of the axis's length."""
    transforms = []
    for axis in (panel.x, panel.y):
        options = {axis.letter: panel.axes.transData, f"{axis.letter} domain": panel.axes.transAxes}
        if axis.domain == (0, 1):
            options["paper"] = panel.axes.transAxes
        transforms.append(choose(options, note.get(f"{axis.letter}ref", axis.letter)))
    return blended_transform_factory(*transforms)
