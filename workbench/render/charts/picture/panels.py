"""The panels of a chart, each with its two axes."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from workbench.render.charts.picture.reading import Settings, Undrawable, choose, paint, read, words
from workbench.render.charts.theme import GRID, INK

_DATE = re.compile(r"\d{4}-\d\d")
_NUMBER_FORMAT = re.compile(r"(\+?,?(\.\d+)?~?[%dfg])?")
LETTER, _LINE = 7.5, 15  # the room for a letter and for a line of a label, in pixels
_TICK_GAP = {"x": 90, "y": 36}  # the least room between numbered ticks, in pixels


class ChartAxis:
    """One of Plotly's axes, which several panels may share. `name` is like "x" or "y2"."""

    def __init__(self, name: str, layout: Mapping[str, Any], values: Sequence[Any]) -> None:
        self.letter = name[0]
        self.settings = read("axis", layout.get(f"{name[0]}axis{name[1:]}", {}))
        self.domain: tuple[float, float] = tuple(self.settings.get("domain", (0, 1)))
        given = [value for value in values if value is not None]
        texts = [value for value in given if isinstance(value, str)]
        if any(map(_DATE.match, texts)) or not _NUMBER_FORMAT.fullmatch(self._format):
            raise Undrawable(name)
        # An axis of words has them in the order in which they first appear.
        self.categories = {v: n for n, v in enumerate(dict.fromkeys(given))} if texts else {}

    @property
    def _format(self) -> str:
        return str(self.settings.get("tickformat", ""))

    def places(self, values: Iterable[Any]) -> np.ndarray[Any, Any]:
        """Where `values` lie on this axis. A missing one becomes NaN, which leaves a gap."""
        return np.array([self.categories.get(value, value) for value in values], dtype=float)

    def arrange(self, axes: Axes, pixels: float) -> None:
        """Give `axes` this axis's range, ticks and lines, for a length of about `pixels`."""
        settings, is_x = self.settings, self.letter == "x"
        axis = axes.xaxis if is_x else axes.yaxis
        limits = axes.get_xlim() if is_x else axes.get_ylim()
        if "rangemode" in settings:
            limits = min(limits[0], 0), max(limits[1], 0)
        limits = settings.get("range", limits)
        axes.set(**{f"{self.letter}lim": limits})
        if not settings.get("visible", True):
            axis.set_visible(False)
            return
        self._add_ticks(axes, pixels, abs(limits[1] - limits[0]))
        axis.set_label_text(words(settings.get("title.text", "")))
        if settings.get("showgrid", not self.categories):
            axis.grid(True, color=paint(GRID))
        if settings.get("zeroline"):
            line = axes.axvline if is_x else axes.axhline
            line(0, color=paint(settings.get("zerolinecolor", INK)), linewidth=1, zorder=1)
            axes.set(**{f"{self.letter}lim": limits})
        if not settings.get("showticklabels", True):
            axis.set_tick_params(label1On=False)

    def _add_ticks(self, axes: Axes, pixels: float, span: float) -> None:
        settings, axis = self.settings, axes.xaxis if self.letter == "x" else axes.yaxis
        if self.categories or "ticktext" in settings:
            places = self.places(settings.get("tickvals", self.categories))
            labels = [words(label) for label in settings.get("ticktext", self.categories)]
            step = 1 + int(len(labels) * _LINE / pixels) if self.categories else 1
            axis.set_ticks(places[::step], labels[::step])
            if self.letter == "x" and LETTER * max(map(len, labels)) * len(labels) > pixels:
                axes.set_xticks(places[::step], labels[::step], rotation=30, ha="right")
            return
        most = max(3, int(pixels / _TICK_GAP[self.letter]))
        if "tickvals" in settings:
            axis.set_ticks(settings["tickvals"])
        elif "dtick" in settings and span / settings["dtick"] < 3 * most:
            axis.set_major_locator(ticker.MultipleLocator(settings["dtick"]))
        else:
            bins = min(most, settings.get("nticks", most))
            axis.set_major_locator(ticker.MaxNLocator(bins, steps=[1, 2, 5, 10]))
        axis.set_major_formatter(lambda value, _: self._number(value))

    def _number(self, value: float) -> str:
        """A tick's label, with all the digits that it has."""
        scale, unit = (100, "%") if self._format.endswith("%") else (1, "")
        sign = "+" if self._format.startswith("+") and round(value, 12) else ""
        return f"{round(value * scale, 10) + 0:{sign},.10g}{unit}".replace("-", "−")


@dataclass
class ChartPanel:
    axes: Axes
    x: ChartAxis
    y: ChartAxis


def axis_names(trace: Settings) -> tuple[str, str]:
    """The axes that a trace is drawn on."""
    return trace.get("xaxis", "x"), trace.get("yaxis", "y")


def add_panels(
    figure: Figure, traces: Sequence[Settings], layout: Mapping[str, Any]
) -> dict[tuple[str, str], ChartPanel]:
    """A panel for each pair of axes that a trace uses. They must lie in a grid."""
    values: dict[str, list[Any]] = {}
    for trace in traces:
        for name in axis_names(trace):
            values.setdefault(name, []).extend(trace.get(name[0], ()))
    axes = {name: ChartAxis(name, layout, given) for name, given in values.items()}
    pairs = list(dict.fromkeys(map(axis_names, traces)))
    overlays = [(x, y) for x, y in pairs if "overlaying" in axes[y].settings]
    plain = [pair for pair in pairs if pair not in overlays]
    columns, rows = _strips(axes[x] for x, _ in plain), _strips(axes[y] for _, y in plain)[::-1]
    cells = [(rows.index(axes[y].domain), columns.index(axes[x].domain)) for x, y in plain]
    if not cells or len(set(cells)) < len(cells):
        raise Undrawable("no panel, or two in one place")
    widths, heights = ([end - start for start, end in strips] for strips in (columns, rows))
    grid = figure.add_gridspec(len(rows), len(columns), width_ratios=widths, height_ratios=heights)
    panels: dict[tuple[str, str], ChartPanel] = {}
    for (x, y), cell in zip(plain, cells, strict=True):
        shared = next((panel.axes for panel in panels.values() if panel.x is axes[x]), None)
        panels[x, y] = ChartPanel(figure.add_subplot(grid[cell], sharex=shared), axes[x], axes[y])
    for x, y in overlays:
        under = choose(panels, (x, axes[y].settings["overlaying"]))
        panels[x, y] = ChartPanel(under.axes.twinx(), axes[x], axes[y])
    return panels


def _strips(axes: Iterable[ChartAxis]) -> list[tuple[float, float]]:
    """The columns or rows of the grid, as shares of the chart."""
    strips = sorted({axis.domain for axis in axes})
    if any(one[1] > other[0] for one, other in pairwise(strips)):
        raise Undrawable("panels that overlap")
    return strips
