"""The chart for each kind of answer."""

import pandas as pd
import plotly.graph_objects as go

from workbench.render import charts
from workbench.render.numbers import value_label
from workbench.render.results import Result

_MOST_MOVES_SHOWN, _MOST_BELIEFS_SHOWN = 12, 4


def _bars(title: str, labels: list[str], rows: pd.DataFrame, column: str) -> go.Figure:
    return charts.share_bars(title, labels, rows[column], rows["low"], rows["high"])


def win_odds(result: Result) -> go.Figure:
    rows = result[["player", "win", "low", "high"]].to_numpy().tolist()
    colours = [charts.colour(seat) for seat in result.index]
    if result.attrs["stalled"]:
        rows.append(
            ["(stalled)", *(result.attrs[f"stalled{end}"] for end in ("", "_low", "_high"))]
        )
        colours.append(charts.MUTED)
    labels, shares, lows, highs = zip(*rows, strict=True)
    return charts.share_bars("Chance of winning", labels, shares, lows, highs, colours)


def chance(result: Result) -> go.Figure:
    title = f"Chance within {result.attrs['within']}"
    return _bars(title, list(result["condition"]), result, "chance").update_xaxes(
        range=[0, 1], tickformat=".0%"
    )


def distribution(result: Result) -> go.Figure:
    values = result["value"]
    if not pd.api.types.is_integer_dtype(values):
        labels = [value_label(value) for value in values]
        return _bars(result.attrs["title"], labels, result, "chance")
    figure = charts.new_figure(result.attrs["title"], height=280, bargap=0.15)
    sampled = not result.attrs["exact"]
    figure.add_bar(
        x=values.tolist(),
        y=charts.rounded(result["chance"]),
        marker={"color": charts.colour(0), "opacity": 0.85, "line": {"width": 0}},
        error_y=charts.error_bars(result["chance"], result["low"], result["high"]),
        error_y_visible=sampled,
        hovertemplate="%{x}: %{y:.1%}<extra></extra>",
    )
    figure.update_xaxes(dtick=1 if values.max() - values.min() < 25 else None, showgrid=False)
    return figure.update_yaxes(tickformat=".0%", rangemode="tozero")


def beliefs(result: Result) -> go.Figure:
    rows = result.groupby("secret", sort=False).head(_MOST_BELIEFS_SHOWN)
    pairs = zip(rows["secret"], rows["value"], strict=True)
    labels = [f"{secret}: {value_label(value)}" for secret, value in pairs]
    colours = [charts.colour(number) for number in pd.factorize(rows["secret"])[0].tolist()]
    some = f" (the likeliest {_MOST_BELIEFS_SHOWN} of each)" if len(rows) < len(result) else ""
    title = f"What {result.attrs['knowing']} should believe{some}"
    return charts.share_bars(title, labels, rows["chance"], rows["low"], rows["high"], colours)


def move_odds(result: Result) -> go.Figure:
    """The paired differences, since the moves' own intervals overlap far more than they do."""
    rows = result.head(_MOST_MOVES_SHOWN)
    some = f" (best {len(rows)} of {len(result)})" if len(rows) < len(result) else ""
    labels = [f"{move} ({win:.1%})" for move, win in zip(rows["move"], rows["win"], strict=True)]
    figure = charts.labelled_rows(f"{result.attrs['player']}'s moves{some}", labels)
    looks = {"best": (0, "star"), "too close to call": (0, "circle-open"), "worse": (1, "x")}
    for verdict, (hue, symbol) in looks.items():
        places = [place for place, own in enumerate(rows["verdict"]) if own == verdict]
        points = 100 * rows.iloc[places][["difference", "difference_low", "difference_high"]]
        figure.add_scatter(
            x=charts.rounded(points["difference"]),
            y=places,
            name=verdict,
            mode="markers",
            marker={"color": charts.colour(hue), "symbol": symbol, "size": 11},
            error_x=charts.error_bars(*(points[column] for column in points.columns)),
            hovertemplate="%{x:+.1f} percentage points<extra></extra>",
        )
    figure.update_xaxes(title_text="percentage points from the best", zeroline=True)
    figure.update_xaxes(zerolinecolor=charts.MUTED)
    figure.update_layout(showlegend=True, legend=charts.LEGEND_ON_TOP, margin_t=64)
    return figure.update_layout(height=figure.layout.height + 40)


def strengths(result: Result) -> go.Figure:
    figure = _bars("Share of games won from one seat", list(result["bot"]), result, "win")
    fair = result.attrs["fair_share"]
    figure.add_vline(fair, line={"color": charts.INK, "dash": "dot", "width": 1})
    figure.add_annotation(x=fair, y=1, yref="paper", yanchor="bottom", text="even", showarrow=False)
    figure.update_layout(margin_t=56, height=figure.layout.height + 12)
    return figure.update_xaxes(range=[0, max(figure.layout.xaxis.range[1], fair * 1.1)])
