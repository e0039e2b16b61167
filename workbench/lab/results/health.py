"""What `report` returns: its rows in sections, its remarks and its table of cards."""

import math
from typing import Any, Self

import pandas as pd

from workbench.lab.results import charts
from workbench.lab.results.claims import ReportEvidence
from workbench.lab.results.findings import Findings
from workbench.lab.results.rows import estimate_cells
from workbench.lab.results.wording import format_interval, format_value
from workbench.markup import NO_MATH, Content, Html, h
from workbench.sim.statistics.agreement import MARKS
from workbench.text import listing

_MANUAL = "manual cards"  # a section
_CELL = "padding:1px 4px;white-space:nowrap"
_COLUMNS = "column-gap:24px;font-size:12px"
_SIGNS = dict(zip(MARKS, "✓✗?", strict=True))


class Report(Findings):
    """`attrs["remarks"]` holds the sentences on what stands out.

    `cards` says how often each card is wasted. It is None in a game in which nobody plays cards.
    """

    _metadata = [*Findings._metadata, "cards", "_evidence"]  # noqa: RUF012
    cards: Findings | None = None
    _evidence: ReportEvidence

    def only(self, *rows: Any) -> Self:
        """As for other results. The remarks are left out, since they are about the whole report."""
        part = super().only(*rows)
        part.attrs["remarks"] = []
        if charts.health_rows(part).empty:
            part._draw = None
        return part

    def table_html(self) -> Html:
        """The sections flow into columns, to fit one page."""
        if not {"section", "value", "low", "high", "unit", "games"} <= set(self.columns):
            return super().table_html()
        sections = self.groupby("section", sort=False)
        tables = (_section_html(str(name), rows) for name, rows in sections)
        if self.second is None:
            return h("div", tables, class_=NO_MATH, style=f"columns:340px;{_COLUMNS}")
        signs = listing((f"{mark} ({sign})" for mark, sign in _SIGNS.items()), "or")
        bots = self.second.attrs["lineup"]
        key = h("p", f"The last figure in each row is with {bots}, and marks the row as {signs}.")
        return h("div", key, h("div", tables, style=f"columns:420px;{_COLUMNS}"), class_=NO_MATH)

    def remarks_html(self) -> Html:
        items = (h("li", _with_bold_mark(text)) for text in self.attrs["remarks"])
        return h("ul", items, class_=NO_MATH, style="max-width:60em")

    def _repr_html_(self) -> str:
        return str(self.remarks_html()) + str(super()._repr_html_())

    def __repr__(self) -> str:
        return "\n".join([*(f"- {text}" for text in self.attrs["remarks"]), super().__repr__()])


def manual_row(card: str) -> dict[str, Any]:
    """The row of a card that is not simulated, which holds no figure."""
    blanks = dict.fromkeys(("value", "low", "high"), math.nan)
    row = {"section": _MANUAL, "figure": f"{card} is not simulated", **blanks}
    return row | {"unit": "", "games": 0, "example": None}


def report_cells(row: Any) -> dict[str, str]:
    cells = estimate_cells(row)
    return dict.fromkeys(cells, "") if row.section == _MANUAL else cells


def _with_bold_mark(remark: str) -> Content:
    mark, colon, rest = remark.partition(": ")
    return [h("b", mark), colon, rest] if mark.lower() in MARKS else remark


def _section_html(name: str, rows: pd.DataFrame) -> Html:
    heading = h("tr", h("th", name, colspan=3, style=f"{_CELL};text-align:left"))
    breaks = "avoid" if len(rows) < 10 else "auto"
    style = f"width:100%;table-layout:auto;margin:0 0 8px;break-inside:{breaks}"
    return h("table", heading, map(_row_html, rows.itertuples()), style=style)


def _row_html(row: Any) -> Html:
    cells = report_cells(row)
    return h(
        "tr",
        h("td", str(row.Index), style="padding:1px 4px;text-align:left"),
        h("td", h("b", cells["value"]), style=f"{_CELL};width:5em"),
        h("td", cells["interval"], style=f"{_CELL};opacity:.75;width:10em"),
        _second_html(row) if getattr(row, "holds", None) and row.section != _MANUAL else None,
        title=f"{cells['games']} games" if cells["games"] else None,
    )


def _second_html(row: Any) -> Html:
    text = f"{format_value(row.second_value, row.unit)} {_SIGNS[row.holds]}"
    interval = format_interval(row.second_low, row.second_high, row.unit)
    shown = h("b", text) if row.holds == "contradicted" else text
    return h("td", shown, style=f"{_CELL};width:6em", title=f"{interval}: {row.holds}")
