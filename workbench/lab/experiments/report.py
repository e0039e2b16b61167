"""`report`: a game's health on one page."""

import math
from typing import Any

import pandas as pd

from workbench.bots import Bots
from workbench.lab.metrics.choosing import Measures, chosen_metrics
from workbench.lab.metrics.standard import report_metrics
from workbench.lab.origins import Players, Rules, Subject, origin_of
from workbench.lab.results import charts
from workbench.lab.results.findings import Findings
from workbench.lab.results.remarks import remarks
from workbench.lab.results.rows import estimate_cells, estimate_row, scarcity_warning
from workbench.lab.results.wording import describe_method
from workbench.lab.studies import Variant, run_study
from workbench.markup import NO_MATH, Html, h
from workbench.sim.collecting import Folder, RunOptions
from workbench.sim.simulation import Simulation
from workbench.sim.statistics.sums import median

_REPEAT_ONE_IN = 16  # skill takes further games, so it is measured on one deal in this many
_MANUAL = "manual cards"  # a section
_CELL = "padding:1px 4px;white-space:nowrap"


class Report(Findings):
    """`attrs["remarks"]` holds the sentences on what stands out."""

    def table_html(self) -> Html:
        """The sections flow into columns, to fit one page."""
        if not {"section", "value", "low", "high", "unit", "games"} <= set(self.columns):
            return super().table_html()
        sections = self.groupby("section", sort=False)
        tables = (_section_html(str(name), rows) for name, rows in sections)
        style = "columns:340px;column-gap:24px;font-size:12px"
        return h("div", tables, class_=NO_MATH, style=style)

    def remarks_html(self) -> Html:
        items = (h("li", text) for text in self.attrs["remarks"])
        return h("ul", items, class_=NO_MATH, style="max-width:60em")

    def _repr_html_(self) -> str:
        return str(self.remarks_html()) + str(super()._repr_html_())

    def __repr__(self) -> str:
        return "\n".join([*(f"- {text}" for text in self.attrs["remarks"]), super().__repr__()])


def report(
    game: Subject,
    *,
    measures: Measures = None,
    players: Players = None,
    games: int = 20_000,
    bots: Bots = "greedy",
    seed: int = 0,
    rules: Rules = None,
    deck: Any = None,
    knowing: str = "designer",
    threads: int | None = None,
    client: Any = None,
    parquet: Folder = None,
) -> Report:
    """Length, endings, seats, scores, ties, the lead, choices, skill, and how often each card,
    ability and rule comes into play, with plain words on what stands out. `measures` adds your own.
    """
    run = RunOptions.checked(games, threads, client, parquet)
    simulation = Simulation.replayable(origin_of(game, players, rules, deck, knowing), bots, seed)
    own = chosen_metrics(simulation.setup, () if measures is None else measures)
    metrics = {metric.name: metric for metric in [*report_metrics(simulation.setup), *own]}
    variant = Variant.of(simulation, list(metrics.values()), _REPEAT_ONE_IN)
    results, total = run_study("Playing", variant.measurements(), run)
    rows = [{"section": each.metric.section, **estimate_row(each)} for each in results]
    middle = {**median(total.lengths)._asdict(), "games": total.games, "example": None}
    rows.insert(0, rows[0] | {"figure": "median rounds", "unit": "mean", **middle})
    rows += (_manual_row(simulation.setup.cards[f].name) for f in simulation.setup.manual_faces)
    caption = (
        f"{describe_method(simulation, total.games)}{run.shortfall(total.games)}"
        f" Each interval holds with 95% confidence.{scarcity_warning(results)}"
    )
    return Report.of_rows(
        rows,
        ["figure"],
        caption,
        draw=charts.health,
        cells=_cells,
        simulation=simulation,
        games=total.games,
        remarks=remarks(pd.DataFrame(rows).set_index("figure"), simulation),
    )


def _manual_row(card: str) -> dict[str, Any]:
    """The row of a card that is not simulated, which holds no figure."""
    blanks = dict.fromkeys(("value", "low", "high"), math.nan)
    row = {"section": _MANUAL, "figure": f"{card} is not simulated", **blanks}
    return row | {"unit": "", "games": 0, "example": None}


def _cells(row: Any) -> dict[str, str]:
    cells = estimate_cells(row)
    return dict.fromkeys(cells, "") if row.section == _MANUAL else cells


def _section_html(name: str, rows: pd.DataFrame) -> Html:
    heading = h("tr", h("th", name, colspan=3, style=f"{_CELL};text-align:left"))
    breaks = "avoid" if len(rows) < 10 else "auto"
    style = f"width:100%;table-layout:auto;margin:0 0 8px;break-inside:{breaks}"
    return h("table", heading, map(_row_html, rows.itertuples()), style=style)


def _row_html(row: Any) -> Html:
    cells = _cells(row)
    return h(
        "tr",
        h("td", str(row.Index), style="padding:1px 4px;text-align:left"),
        h("td", h("b", cells["value"]), style=f"{_CELL};width:5em"),
        h("td", cells["interval"], style=f"{_CELL};opacity:.75;width:10em"),
        title=f"{cells['games']} games" if cells["games"] else None,
    )
