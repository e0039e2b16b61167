"""The parts that charts are made of."""

import html
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

import plotly.graph_objects as go

from workbench.render.charts.display import Chart
from workbench.render.charts.theme import INK, THEME, colour
from workbench.render.numbers import percent


def plain(text: object, width: int | None = None) -> str:
    """A user's text, safe from being read as Plotly's markup, in lines of at most `width`."""
    lines = textwrap.wrap(str(text), width) if width else [str(text)]
    return "<br>".join(html.escape(line, quote=False).replace("%{", "%&#123;") for line in lines)


def rounded(values: Iterable[float]) -> list[float]:
    """Numbers for a trace: short in a stored notebook, and the same on every machine.

    A share just below 1 stays below it, or its label would call it certain.
    """
    return [0.99999 if 0.99999 < value < 1 else float(f"{value:.5g}") for value in values]


def new_figure(title: str, *, height: int = 320, **layout: Any) -> go.Figure:
    """An empty chart in the theme. `title` is plain text."""
    figure = Chart(layout={"template": {"layout": THEME}, "height": height})
    figure.update_layout(title_text=plain(title), **layout)
    return figure


def error_bars(
    values: Iterable[float], lows: Iterable[float], highs: Iterable[float]
) -> dict[str, Any]:
    """Intervals as a trace's `error_x` or `error_y`."""
    rows = list(zip(values, lows, highs, strict=True))
    return {
        "array": rounded(high - value for value, _, high in rows),
        "arrayminus": rounded(value - low for value, low, _ in rows),
        "color": INK,
        "thickness": 1.5,
        "width": 4,
    }


def band(x: Iterable[Any], lows: Iterable[float], highs: Iterable[float], seat: int) -> go.Scatter:
    """The shaded interval round a line."""
    places = list(x)
    return go.Scatter(
        x=places + places[::-1],
        y=rounded(highs) + rounded(lows)[::-1],
        mode="none",
        fill="toself",
        fillcolor=colour(seat, 0.16),
        hoverinfo="skip",
        showlegend=False,
    )


def labelled_rows(title: str, labels: Iterable[object]) -> go.Figure:
    """An empty chart with a row for each label. The top row is at y = 0."""
    names = [plain(label, 30) for label in labels]
    lines = max((name.count("<br>") + 1 for name in names), default=1)
    figure = new_figure(title, height=90 + (16 + 16 * lines) * len(names), showlegend=False)
    return figure.update_yaxes(
        tickvals=list(range(len(names))),
        ticktext=names,
        range=[len(names) - 0.5, -0.5],
        showgrid=False,
        ticklabelstandoff=8,
    )


def share_bars(
    title: str,
    labels: Iterable[object],
    shares: Iterable[float],
    lows: Iterable[float],
    highs: Iterable[float],
    colours: Sequence[str] | None = None,
) -> go.Figure:
    """A labelled bar for each share, top to bottom, with its interval and its percentage."""
    shares, lows, highs = rounded(shares), rounded(lows), rounded(highs)
    figure, rows = labelled_rows(title, labels), list(range(len(shares)))
    figure.add_bar(
        x=shares,
        y=rows,
        orientation="h",
        width=0.62,
        marker={"color": colours or colour(0), "opacity": 0.85, "line": {"width": 0}},
        error_x=error_bars(shares, lows, highs) if lows != highs else None,
        hovertext=[
            plain(f"{percent(low)} to {percent(high)}")
            for low, high in zip(lows, highs, strict=True)
        ],
        hoverinfo="text",
    )
    figure.add_scatter(
        x=highs,
        y=rows,
        mode="text",
        text=[f"\u2002{plain(percent(share))}" for share in shares],
        textposition="middle right",
        cliponaxis=False,
        hoverinfo="skip",
    )
    widest = min(1, max([*highs, 0.01]) * 1.1)
    figure.update_xaxes(tickformat=".0%" if widest > 0.1 else ".1%", range=[0, widest])
    figure.update_layout(margin_r=68)
    return figure
