"""A place for one chart after another."""

from collections.abc import Callable
from typing import Any

import ipywidgets
import plotly.graph_objects as go

from workbench.render import charts


class ChartHolder(ipywidgets.Box):  # type: ignore[misc]
    """A browser never frees a `FigureWidget`, so this makes one on first need and redraws it."""

    def __init__(self, on_click: Callable[[Any], None] | None = None) -> None:
        super().__init__(layout={"display": "none", "flex": "none", "overflow": "hidden"})
        self.add_class("wb-chart")
        self.figure: go.FigureWidget | None = None
        self._on_click = on_click

    def show(self, chart: go.Figure) -> None:
        """`on_click` gets the x of any point of it that is clicked."""
        if self.figure is None:
            self.figure = go.FigureWidget(chart)
            self.figure._config = {**self.figure._config, **charts.CONFIG}
            self.children = [self.figure]
        else:
            self.figure.data = ()
            self.figure.layout = chart.layout
            self.figure.add_traces(chart.data)
        for trace in self.figure.data if self._on_click else ():
            trace.on_click(self._clicked)
        self.layout.display = "block"

    def hide(self) -> None:
        self.layout.display = "none"

    def mark(self, x: float | None) -> None:
        """Draw the one upright line at `x`."""
        if self.figure is not None:
            line = {"color": charts.INK, "width": 1.5, "dash": "dot"}
            shape = {"type": "line", "x0": x, "x1": x, "y0": 0, "y1": 1, "yref": "paper"}
            self.figure.layout.shapes = [] if x is None else [{**shape, "line": line}]

    def _clicked(self, trace: Any, points: Any, device: Any) -> None:
        if points.xs and self._on_click:
            self._on_click(points.xs[0])
