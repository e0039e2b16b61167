"""The tables that `playtests` returns."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, cast

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from workbench.lab.playtesting.files import read_playtest_file
from workbench.lab.results.findings import html_table
from workbench.lab.results.wording import format_interval, format_value
from workbench.markup import NO_MATH, Html, h, join
from workbench.names import Names, number_between
from workbench.render import charts
from workbench.render.results import Result
from workbench.table import Table

_SHOWN = ["file", "version", "players", "people", "status", "winner", "minutes", "rounds", "rating"]
_MINOR = ("ties", "rules")  # sections that are shown only where people and bots differ


class PlaytestFigures(Result):
    """A row for each version, number of players and figure. It is shown in words."""

    def worded(self) -> pd.DataFrame:
        rows = self[(self["games"] > 0) & (self["differs"] | ~self["section"].isin(_MINOR))]
        cells = [
            {
                "people": format_value(row.value, row.unit),
                "interval": _interval(row.low, row.high, row.unit),
                "games": f"{row.games:,}",
                "bots": format_value(row.bots, row.unit),
                "bots' interval": _interval(row.bots_low, row.bots_high, row.unit),
                "": "differs" if row.differs else "",
            }
            for row in cast("Iterable[Any]", rows.itertuples())
        ]
        return pd.DataFrame(cells, rows.index)

    def table_html(self) -> Html:
        return html_table(self.worded(), index_names=True)

    def __repr__(self) -> str:
        lines = (textwrap.fill(line, 100) for line in self.caption.splitlines())
        return "\n".join([self.worded().to_string(), *lines])


def _interval(low: float, high: float, unit: str) -> str:
    if np.isnan(low):
        return ""
    return format_interval(low, high, unit) if np.isfinite(high) else "too few games"


class Playtests(Result):
    """A row for each game. `figures` sums them up, and `problems` says why a file was left out."""

    _metadata = [*Result._metadata, "figures", "problems", "_paths"]  # noqa: RUF012
    figures: PlaytestFigures
    problems: Mapping[str, str]
    _paths: Mapping[str, Path]

    def open(self, row: int | str | pd.Series[Any]) -> Table:
        """The game of a row, of its label or of its file's name, on a table of its own."""
        if isinstance(row, int | np.integer):
            row = number_between("The row", row, 0, len(self._paths) - 1)
            return Table.of(read_playtest_file(list(self._paths.values())[row]))
        name = row["file"] if isinstance(row, pd.Series) else row
        path = self._paths.get(name) or Names("file", self._paths)[name]
        return Table.of(read_playtest_file(path))

    def _cells(self) -> pd.DataFrame:
        shown = pd.DataFrame(self)[[name for name in _SHOWN if name in self]]
        return shown.astype(object).where(shown.notna(), np.nan)

    def _said(self) -> list[tuple[str, str]]:
        """Each file with each line of its remarks and misplays."""
        return [
            (row["file"], line)
            for row in self.to_dict("records")
            for column in ("remarks", "misplayed")
            for line in str(row.get(column, "")).splitlines()
            if "file" in row
        ]

    def _repr_html_(self) -> str:
        if self.empty:
            return str(self.caption_html())
        said = [h("li", line, " ", h("small", f"({file})")) for file, line in self._said()]
        style = "max-width:60em;max-height:24em;overflow:auto;overflow-wrap:anywhere"
        remarks = h("ul", said, class_=NO_MATH, style=style) if said else None
        return str(join(Html(super()._repr_html_()), remarks, Html(self.figures._repr_html_())))

    def __repr__(self) -> str:
        if self.empty:
            return self.caption
        said = (f"- {line} ({file})" for file, line in self._said())
        return "\n".join([super().__repr__(), *said, "", repr(self.figures)])


def rounds_chart(result: Any) -> go.Figure:
    """The length of the people's games beside that of the bots', for each version."""
    figures = getattr(result, "figures", result)
    rows = pd.DataFrame(figures).xs("rounds", level="figure").replace(np.inf, np.nan)
    labels = [f"{version}, {players} players" for version, players in rows.index]
    figure = charts.labelled_rows("Rounds in a game", labels)
    series = {"people": ("value", "low", "high"), "bots": ("bots", "bots_low", "bots_high")}
    for number, (name, columns) in enumerate(series.items()):
        values, lows, highs = (charts.rounded(rows[column]) for column in columns)
        figure.add_scatter(
            x=values,
            y=[place + 0.3 * number - 0.15 for place in range(len(rows))],
            name=name,
            mode="markers",
            marker=charts.marker_style(number),
            error_x=charts.error_bars(values, lows, highs),
        )
    figure.update_layout(showlegend=True, legend=charts.LEGEND_ON_TOP)
    return figure.update_xaxes(rangemode="tozero", tickformat="")
