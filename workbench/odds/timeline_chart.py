"""The timeline as a stack of charts over the same steps: win odds, and then each kind of fact."""

import math
from typing import Any

import pandas as pd
import plotly.graph_objects as go

from workbench.engine.query.facts import UNSEEN
from workbench.render import charts
from workbench.render.results import Result

_ODDS_HEIGHT, _FACT_HEIGHT, _GAP, _MARGINS = 230, 110, 22, 110
_MARKERS_TO_A_LINE = 8


def draw(result: Result) -> go.Figure:
    groups, with_odds = _groups(result), bool(result.attrs["playouts"])
    heights = [_ODDS_HEIGHT] * with_odds + [_FACT_HEIGHT] * len(groups) or [_FACT_HEIGHT]
    total = sum(heights) + _GAP * (len(heights) - 1)
    figure = charts.new_figure(
        "How the game went",
        height=total + _MARGINS,
        legend=charts.LEGEND_ON_TOP,
        hovermode="closest",
        hoverdistance=40,
        margin_t=64,
    )
    top = total
    for row, (title, height) in enumerate(
        zip(["win"] * with_odds + [*groups], heights, strict=False)
    ):
        domain = charts.rounded([(top - height) / total, top / total])
        figure.update_layout(
            {f"yaxis{row + 1}": {"domain": domain, "title_text": charts.plain(title)}}
        )
        top -= height + _GAP
    figure.update_xaxes(title_text="step", anchor=f"y{len(heights)}", showgrid=False)
    figure.update_xaxes(dtick=1 if len(result) < 12 else None)
    if with_odds:
        _add_odds(figure, result)
    for row, columns in enumerate(groups.values(), start=1 + with_odds):
        _add_facts(figure, result, columns, row)
    _add_notable(figure, result)
    return figure


def _groups(result: Result) -> dict[str, dict[str, int | None]]:
    """Facts that share a chart, such as each player's `pairs`, with the seat of each."""
    groups: dict[str, dict[str, int | None]] = {}
    seats = {name: seat for seat, name in enumerate(result.attrs["players"])}
    for fact in result.attrs["facts"]:
        owner, _, name = fact.rpartition(".")
        groups.setdefault(name if owner in seats else fact, {})[fact] = seats.get(owner)
    return groups


def _add_line(figure: go.Figure, result: Result, seat: int | None, **trace: Any) -> None:
    """A seat's line looks the same in every chart, and has one entry in the legend."""
    line: dict[str, Any] = {"color": charts.INK, "width": 2}
    if seat is not None:
        name = charts.plain(result.attrs["players"][seat])
        line = charts.line_style(seat)
        trace["marker"] = {
            **charts.marker_style(seat),
            "size": 6,
            "maxdisplayed": _MARKERS_TO_A_LINE,
        }
        trace |= {"name": name, "legendgroup": name, "mode": "lines+markers"}
    listed = any(other.showlegend and other.name == trace.get("name") for other in figure.data)
    line["shape"] = trace.pop("shape", "linear")
    figure.add_scatter(
        **{"mode": "lines", **trace},
        x=result["step"].tolist(),
        line=line,
        showlegend=seat is not None and not listed,
    )


def _add_odds(figure: go.Figure, result: Result) -> None:
    for seat, name in enumerate(result.attrs["players"]):
        known = result.dropna(subset=[f"{name}.win"])
        figure.add_trace(
            charts.band(known["step"], known[f"{name}.low"], known[f"{name}.high"], seat)
        )
        figure.data[-1].legendgroup = charts.plain(name)
    moves = [
        charts.plain(f"{p} {m}".strip())
        for p, m in zip(result["player"], result["move"], strict=True)
    ]
    for seat, name in enumerate(result.attrs["players"]):
        hover = f"step %{{x}}: %{{text}}<br>{charts.plain(name)} wins %{{y:.1%}}<extra></extra>"
        shares = charts.rounded(result[f"{name}.win"])
        _add_line(figure, result, seat, y=shares, text=moves, hovertemplate=hover)
    if result["stalled"].max() >= 0.005:
        line = {"color": charts.MUTED, "width": 1}
        figure.add_scatter(
            x=result["step"].tolist(),
            y=charts.rounded(result["stalled"]),
            name="(stalled)",
            mode="lines",
            line=line,
            hovertemplate="step %{x}: %{y:.1%} stall<extra></extra>",
        )
    figure.update_layout(yaxis={"tickformat": ".0%", "range": [-0.03, 1.09], "dtick": 0.25})
    for number, swing in enumerate(result.attrs["swings"], start=1):
        share = result.loc[result["step"] == swing["step"], f"{swing['player']}.win"].iloc[0]
        figure.add_annotation(
            x=swing["step"],
            y=round(float(share), 4),
            text=f" {number} ",
            hovertext=f"swing {number}",
            arrowcolor=charts.INK,
            arrowwidth=1,
            ax=-16,
            ay=20 if share > 0.85 else -22,
            font={"size": 11, "color": "#ffffff"},
            bgcolor=charts.SLATE,
        )


def _add_facts(figure: go.Figure, result: Result, columns: dict[str, int | None], row: int) -> None:
    numbers = result[list(columns)].select_dtypes("number")
    for fact, seat in columns.items():
        hover = f"step %{{x}}<br>{charts.plain(fact)}: %{{y}}<extra></extra>"
        values = [_plotted(value) for value in result[fact].tolist()]
        if not numbers.empty:  # a secret would turn the axis into one of words
            values = [None if value == UNSEEN else value for value in values]
        _add_line(figure, result, seat, y=values, yaxis=f"y{row}", shape="hv", hovertemplate=hover)
    if not numbers.empty:
        small = numbers.abs().max().max() <= 4
        figure.update_layout(
            {f"yaxis{row}": {"rangemode": "tozero", "dtick": 1 if small else None}}
        )


def _plotted(value: Any) -> str | float | None:
    if isinstance(value, str):
        return charts.plain(value)
    return None if pd.isna(value) or math.isinf(value) else value


def _add_notable(figure: go.Figure, result: Result) -> None:
    """A flag above the top chart for each notable event, on an axis of its own."""
    rows = result[result["notable"] != ""]
    axis = len(result.attrs["facts"]) + 2
    figure.update_layout(
        {f"yaxis{axis}": {"overlaying": "y", "range": [0, 1], "visible": False, "fixedrange": True}}
    )
    figure.add_scatter(
        x=rows["step"].tolist(),
        y=[1] * len(rows),
        yaxis=f"y{axis}",
        name="notable",
        mode="markers",
        cliponaxis=False,
        marker={"symbol": "triangle-down-open", "size": 8, "color": charts.INK},
        text=[charts.plain(text, 50) for text in rows["notable"]],
        hovertemplate="step %{x}: %{text}<extra></extra>",
    )
