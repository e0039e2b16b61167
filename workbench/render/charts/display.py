"""Showing a chart in a notebook, with a picture for wherever scripts do not run."""

import base64
import html
import json
from collections.abc import Callable, Mapping
from typing import Any

import plotly.graph_objects as go
import plotly.io

PLOTLY_MIME = "application/vnd.plotly.v1+json"

_CONFIG = {"showSendToCloud": False, "displaylogo": False, "responsive": True}
_NOTEBOOK_RENDERERS = ("plotly_mimetype", "jupyterlab", "vscode", "nteract")


class Chart(go.Figure):  # type: ignore[misc]
    """A Plotly figure that leaves a picture of itself in the notebook that shows it."""

    def show(self, *args: Any, **options: Any) -> Any:
        """As for any Plotly figure. A cell that ends with the figure calls this too."""
        if args or options or plotly.io.renderers.default not in _NOTEBOOK_RENDERERS:
            return super().show(*args, **options)
        return display_chart(self._repr_mimebundle_())

    def _ipython_display_(self) -> None:
        self.show()


def bundle(figure: go.Figure) -> dict[str, Any]:
    """A chart as a notebook output, without its picture."""
    title = html.unescape(figure.layout.title.text or "")
    chart = json.loads(figure.to_json())
    return {PLOTLY_MIME: {**chart, "config": _CONFIG}, "text/plain": f"<chart: {title}>"}


def with_picture(output: Mapping[str, Any]) -> dict[str, Any]:
    """A chart's output with a PNG added, if the chart can be drawn faithfully."""
    from workbench.render.charts.picture.drawing import png  # Matplotlib is slow to import

    picture = png(output[PLOTLY_MIME])
    return {**output, "image/png": base64.b64encode(picture).decode()} if picture else {**output}


def display_chart(output: Mapping[str, Any]) -> None:
    """Show a chart's output under the running cell."""
    import IPython.display

    from workbench.render.front_end import has_kernel, is_served

    display: Callable[..., Any] = IPython.display.display
    if is_served():  # a served page stores nothing
        display(output, raw=True)
    elif has_kernel():
        # Given both at once, JupyterLab would show only the picture until it is pointed at.
        display(output, raw=True, display_id=True).update(with_picture(output), raw=True)
    else:
        display(with_picture(output), raw=True)
