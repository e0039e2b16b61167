"""A place for one Plotly chart after another.

Plotly's own `FigureWidget` sends 5 MB of script for each chart, and on a busy machine that takes
longer to start than anywidget allows, after which it ignores every update. This one starts at
once, and fetches the library a single time for the whole page.
"""

from collections.abc import Callable
from typing import Any

import anywidget
import plotly.graph_objects as go
import traitlets
from plotly.offline import get_plotlyjs

from workbench.render import charts
from workbench.widgets.core.assets import static


class ChartView(anywidget.AnyWidget):
    """`on_click` gets a clicked point's `customdata`, or else its x. `cursor` draws a line."""

    _esm = static("ui/input.js", "core/kernel.js", "analysis/form.js", "analysis/chart.js")
    chart: "traitlets.Dict[str, Any]" = traitlets.Dict().tag(sync=True)
    cursor = traitlets.Int(None, allow_none=True).tag(sync=True)

    def __init__(self, on_click: Callable[[Any], None] | None = None) -> None:
        super().__init__()
        self._on_click = on_click
        self.add_class("wb-chart")
        self.on_msg(self._receive)

    def show(self, figure: go.Figure) -> None:
        self.chart = charts.bundle(figure)[charts.PLOTLY_MIME]

    def hide(self) -> None:
        self.chart = {}

    def _receive(self, _: object, message: dict[str, Any], buffers: object) -> None:
        if message.get("wants") == "plotly":
            self.send({"sends": "plotly"}, [get_plotlyjs().encode()])
        elif "clicked" in message and self._on_click:
            self._on_click(message["clicked"])

    def __repr__(self) -> str:
        return "<chart>"
