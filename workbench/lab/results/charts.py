"""The lab's charts. A point's `customdata` is the place of the row whose game it stands for."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from workbench.lab.origins import value_text
from workbench.lab.results.findings import Findings
from workbench.lab.results.wording import format_estimate, format_value
from workbench.render import charts
from workbench.render.charts import plain, rounded
from workbench.render.wording import spaced
from workbench.sim.statistics.intervals import Estimate

_MOST_BARS = 100
_PATTERNS = ("", "/", ".", "x", "-", "|")
_ROW_HEIGHT, _PANEL_GAP = 22, 68  # pixels
_UP, _DOWN = charts.colour(0), charts.colour(1)
_MARKERS = {
    "confirmed": {"color": charts.colour(2), "symbol": "diamond"},
    "contradicted": {"color": charts.colour(7), "symbol": "x"},
    "unsettled": {"color": charts.colour(5), "symbol": "diamond-open"},
}
_BELOW_ROW = 0.3  # how far a second bot's point lies below the first's, in rows


def lengths(games: pd.DataFrame) -> go.Figure:
    """How many games ended in each round, and how."""
    figure = charts.new_figure("How long the games last", barmode="stack", showlegend=True)
    rounds = games["rounds"].to_numpy()
    width = 1 + int(rounds.max(initial=1) - 1) // _MOST_BARS
    for number, ending in enumerate(games["ending"].cat.categories):
        places = np.flatnonzero(games["ending"] == ending)
        bins, first, counts = np.unique(
            (rounds[places] - 1) // width * width + 1, return_index=True, return_counts=True
        )
        pattern = {"shape": _PATTERNS[number % len(_PATTERNS)], "fillmode": "overlay"}
        figure.add_bar(
            x=bins.tolist(),
            y=counts.tolist(),
            width=0.9 * width,
            customdata=places[first].tolist(),
            name=plain(spaced(ending)),
            marker={"color": charts.colour(number), "pattern": pattern},
        )
    figure.update_layout(xaxis_title="rounds", yaxis_title="games", legend=charts.LEGEND_ON_TOP)
    return figure


def _panels(title: str, names: Sequence[str], rows: Sequence[int], across: int) -> go.Figure:
    """Titled panels, `across` to a line, each tall enough for its number of `rows`."""
    across = min(across, len(names))
    lines = [max(rows[at : at + across]) * _ROW_HEIGHT for at in range(0, len(names), across)]
    height = sum(lines) + _PANEL_GAP * (len(lines) - 1)
    figure = charts.new_figure(title, height=height + 116, showlegend=False, margin_t=72)
    figure.update_layout(margin_b=44)
    figure.set_subplots(
        len(lines),
        across,
        row_heights=lines,
        vertical_spacing=_PANEL_GAP / height if len(lines) > 1 else 0,
        horizontal_spacing=0.07,
        subplot_titles=[plain(name) for name in names],
    )
    return figure.update_annotations(font={"size": 13, "weight": 600}, yshift=2)


def _axis_format(unit: str, signed: bool = False) -> dict[str, Any]:
    sign = "+" if signed or unit == "points" else ""
    return {"tickformat": f"{sign}.4~g" if unit == "mean" else f"{sign}.2~%", "nticks": 6}


def _label_rows(figure: go.Figure, labels: Sequence[object], **panel: int) -> None:
    figure.update_yaxes(
        tickvals=list(range(len(labels))),
        ticktext=[plain(_short(value_text(label))) for label in labels],
        range=[len(labels) - 0.5, -0.5],
        ticklabelstandoff=8,
        showgrid=False,
        **panel,
    )


def _short(text: str) -> str:
    return text if len(text) <= 36 else f"{text[:35]}…"


def _finite(values: Any) -> list[float]:
    return rounded(np.where(np.isfinite(values), values, np.nan))


def _hover(rows: pd.DataFrame, column: str, unit: str, signed: bool = False) -> list[str]:
    estimates = map(Estimate, rows[column], rows["low"], rows["high"])
    return [plain(format_estimate(each, unit, signed)) for each in estimates]


def _numbered(findings: Findings) -> pd.DataFrame:
    return pd.DataFrame(findings).reset_index().assign(place=range(len(findings)))


def _bars(rows: pd.DataFrame, column: str, unit: str, colours: Any) -> go.Bar:
    return go.Bar(
        x=_finite(rows[column]),
        y=list(range(len(rows))),
        orientation="h",
        width=0.66,
        marker={"color": colours, "opacity": 0.85, "line": {"width": 0}},
        error_x=charts.error_bars(*(_finite(rows[name]) for name in (column, "low", "high"))),
        customdata=rows["place"].tolist(),
        hovertext=_hover(rows, column, unit),
        hoverinfo="text",
    )


def _add_second_points(
    figure: go.Figure,
    rows: pd.DataFrame,
    ys: Sequence[int],
    unit: str,
    signed: bool = False,
    **panel: int,
) -> None:
    """A second bot's figures, if there are any, each with the sign of its mark."""
    if "holds" not in rows:
        return
    second = rows.assign(y=ys, low=rows["second_low"], high=rows["second_high"])
    for mark, marker in _MARKERS.items():
        part = second[second["holds"] == mark]
        values = [_finite(part[name]) for name in ("second_value", "low", "high")]
        figure.add_scatter(
            x=values[0],
            y=(part["y"] + _BELOW_ROW).tolist(),
            mode="markers",
            marker={"size": 8, **marker},
            error_x=charts.error_bars(*values) | {"color": marker["color"], "width": 0},
            customdata=part["place"].tolist(),
            hovertext=_hover(part, "second_value", unit, signed),
            hoverinfo="text+name",
            name=mark,
            **panel,
        )


def _with_key_to_marks(figure: go.Figure, findings: Findings) -> go.Figure:
    """The figure with a legend below it, if a second bot has checked the findings."""
    if findings.second is None:
        return figure
    figure.update_traces(showlegend=False)
    for mark, marker in _MARKERS.items():
        figure.add_scatter(x=[None], y=[None], mode="markers", marker=marker, name=mark)
    legend = {"orientation": "h", "x": 0, "xref": "container", "y": 0, "yref": "container"}
    title = plain(f"With {findings.second.attrs['lineup']}:")
    return figure.update_layout(
        showlegend=True,
        legend=legend | {"title": title, "itemclick": False, "itemdoubleclick": False},
        height=figure.layout.height + 2 * _ROW_HEIGHT,
    )


def health_rows(report: Findings) -> pd.DataFrame:
    """The rows that `health` draws. Cards and rules are too many, and stay a table."""
    rows = _numbered(report)
    return rows[(rows["unit"] == "share") & ~rows["section"].isin(["cards", "rules"])]


def health(report: Findings) -> go.Figure:
    """A panel of bars for each section's shares."""
    sections = dict(iter(health_rows(report).groupby("section", sort=False)))
    names, sizes = [str(name) for name in sections], [len(part) for part in sections.values()]
    figure = _panels("The game's health", names, sizes, across=2)
    for number, part in enumerate(sections.values()):
        panel = {"row": number // 2 + 1, "col": number % 2 + 1}
        figure.add_trace(_bars(part, "value", "share", _UP), **panel)
        _add_second_points(figure, part, range(len(part)), "share", False, **panel)
        _label_rows(figure, part["figure"].tolist(), **panel)
    figure.update_xaxes(rangemode="tozero", **_axis_format("share"))
    if len(sections) > 1:
        figure.update_xaxes(domain=[0, 0.39], col=1).update_xaxes(domain=[0.61, 1], col=2)
    for number, title in enumerate(figure.layout.annotations):
        title.update(x=0.61 * (number % 2), xanchor="left")
    return _with_key_to_marks(figure, report)


def differences(comparison: Findings) -> go.Figure:
    """A panel for each figure, with each variant's difference from the baseline."""
    rows = _numbered(comparison)
    variants = list(dict.fromkeys(rows["variant"]))
    parts = dict(iter(rows.groupby("figure", sort=False)))
    title = f"Against “{_short(comparison.attrs['baseline'])}” (filled where a difference is found)"
    sizes = [max(2, len(variants))] * len(parts)
    figure = _panels(title, [_short(str(name)) for name in parts], sizes, across=3)
    for number, part in enumerate(parts.values()):
        panel, unit = {"row": number // 3 + 1, "col": number % 3 + 1}, part["unit"].iloc[0]
        values = [_finite(part[name]) for name in ("difference", "low", "high")]
        ys = [variants.index(variant) for variant in part["variant"]]
        figure.add_scatter(
            x=values[0],
            y=ys,
            mode="markers",
            marker={
                "size": 10,
                "color": [_UP if found else charts.MUTED for found in part["found"]],
                "symbol": ["circle" if found else "circle-open" for found in part["found"]],
            },
            error_x=charts.error_bars(*values),
            customdata=part["place"].tolist(),
            hovertext=_hover(part, "difference", unit, signed=True),
            hoverinfo="text",
            **panel,
        )
        _add_second_points(figure, part, ys, unit, True, **panel)
        _label_rows(figure, variants, **panel)
        figure.update_yaxes(showticklabels=number % 3 == 0, showgrid=True, **panel)
        figure.update_xaxes(**_axis_format(unit, signed=True) | {"nticks": 4}, **panel)
    figure.update_xaxes(
        zeroline=True, zerolinecolor=charts.INK, zerolinewidth=1, rangemode="tozero"
    )
    return _with_key_to_marks(figure, comparison)


def lines(sweep: Findings) -> go.Figure:
    """A panel for each figure, along the first setting, with a line for each value of the rest."""
    rows, (along, *others) = _numbered(sweep), sweep.index.names[:-1]
    stops = list(dict.fromkeys(rows[along]))
    rows["x"] = [stops.index(value) for value in rows[along]]
    rows["line"] = [value_text(list(values)) for values in rows[others].to_numpy()]
    names, parts = list(dict.fromkeys(rows["line"])), dict(iter(rows.groupby("figure", sort=False)))
    titles = [str(name) for name in parts]
    figure = _panels(f"By {spaced(str(along))}", titles, [8] * len(parts), across=2)
    for number, part in enumerate(parts.values()):
        panel, unit = {"row": number // 2 + 1, "col": number % 2 + 1}, part["unit"].iloc[0]
        for name, line in part.groupby("line", sort=False):
            style, values = names.index(name), [_finite(line[n]) for n in ("value", "low", "high")]
            figure.add_scatter(
                x=line["x"].tolist(),
                y=values[0],
                mode="lines+markers",
                line=charts.line_style(style),
                marker=charts.marker_style(style),
                error_y=charts.error_bars(*values),
                name=plain(name),
                legendgroup=str(style),
                showlegend=number == 0,
                customdata=line["place"].tolist(),
                hovertext=_hover(line, "value", unit),
                hoverinfo="text+name",
                **panel,
            )
        figure.update_yaxes(**_axis_format(unit), **panel)
    figure.update_xaxes(tickvals=list(range(len(stops))), ticktext=list(map(plain, stops)))
    return figure.update_layout(showlegend=bool(others), legend_title=plain(value_text(others)))


def heat_map(sweep: Findings, name: str) -> go.Figure:
    """One figure, with the first setting across and the others down. Each cell is labelled."""
    rows, (along, *others) = _numbered(sweep), sweep.index.names[:-1]
    rows = rows[rows["figure"] == name]
    unit, stops = rows["unit"].iloc[0], list(dict.fromkeys(rows[along]))
    rows["line"] = [value_text(list(values)) for values in rows[others].to_numpy()]
    rows["text"] = [plain(format_value(value, unit)) for value in rows["value"]]
    rows["hover"], rows["value"] = _hover(rows, "value", unit), _finite(rows["value"])
    names = list(dict.fromkeys(rows["line"]))

    def cells(column: str) -> Any:
        grid = rows.pivot(index="line", columns=str(along), values=column)
        return grid.reindex(index=names, columns=stops).to_numpy().tolist()

    figure = charts.new_figure(name, height=120 + 36 * len(names))
    figure.add_heatmap(
        z=cells("value"),
        text=cells("text"),
        texttemplate="%{text}",
        hovertext=cells("hover"),
        hoverinfo="text",
        customdata=cells("place"),
        colorscale=[[0, "#dbeaf8"], [1, "#17508c"]],
        showscale=False,
        xgap=2,
        ygap=2,
    )
    _label_rows(figure, names)
    figure.update_xaxes(tickvals=list(range(len(stops))), ticktext=list(map(plain, stops)))
    figure.update_xaxes(title=plain(spaced(str(along))), showgrid=False)
    return figure.update_yaxes(title=plain(spaced(value_text(others))))


def ranking(title: str, column: str, unit: str, findings: Findings) -> go.Figure:
    """A bar for each row. Those that cannot be told from nothing are grey."""
    rows = _numbered(findings)
    figure = charts.new_figure(title, height=96 + _ROW_HEIGHT * len(rows), showlegend=False)
    signs = zip(rows["found"], rows[column], strict=True)
    colours = [(_UP if value > 0 else _DOWN) if found else charts.MUTED for found, value in signs]
    figure.add_trace(_bars(rows, column, unit, colours))
    _add_second_points(figure, rows, range(len(rows)), unit)
    _label_rows(figure, list(findings.index))
    figure.update_xaxes(zeroline=True, zerolinecolor=charts.INK, **_axis_format(unit))
    return _with_key_to_marks(figure, findings)


def effects(importance: pd.DataFrame) -> go.Figure:
    """A panel for each figure, with a bar for each setting. Those that may do nothing are grey."""
    rows = importance.reset_index().assign(place=None)
    parts = dict(iter(rows.groupby("figure", sort=False)))
    title = "Which settings matter: how far each can move a figure"
    sizes = [max(2, len(part)) for part in parts.values()]
    figure = _panels(title, [_short(str(name)) for name in parts], sizes, across=3)
    for number, part in enumerate(parts.values()):
        panel, unit = {"row": number // 3 + 1, "col": number % 3 + 1}, part["unit"].iloc[0]
        colours = [_UP if low > 0 else charts.MUTED for low in part["low"]]
        bars = _bars(part, "effect", unit, colours)
        ends = zip(bars.hovertext, part["lowest_at"], part["highest_at"], strict=True)
        bars.hovertext = [f"{text}, {plain(f'from {a} to {b}')}" for text, a, b in ends]
        figure.add_trace(bars, **panel)
        _label_rows(figure, part["setting"].tolist(), **panel)
        figure.update_yaxes(showticklabels=number % 3 == 0, **panel)
        figure.update_xaxes(**_axis_format(unit) | {"nticks": 4}, **panel)
    return figure.update_xaxes(zeroline=True, zerolinecolor=charts.INK, rangemode="tozero")
