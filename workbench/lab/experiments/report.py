"""`report`: a game's health on one page."""

import math
from functools import partial
from typing import Any, Self

import pandas as pd

from workbench.bots import Bots
from workbench.engine.model.setup import Setup
from workbench.errors import WorkbenchError
from workbench.inference.weights import Infer
from workbench.lab.cards.waste import wasted_cards
from workbench.lab.metrics.choosing import Measures, chosen_metrics
from workbench.lab.metrics.metric import Metric
from workbench.lab.metrics.standard import MEDIAN_ROUNDS, report_metrics
from workbench.lab.origins import Players, Rules, Subject, origin_of
from workbench.lab.results import charts
from workbench.lab.results.claims import ReportEvidence, checked_remarks
from workbench.lab.results.findings import Findings
from workbench.lab.results.remarks import edges, remarks, use_name, waste_name
from workbench.lab.results.rows import (
    estimate_cells,
    estimate_of,
    estimate_row,
    median_row,
    scarcity_warning,
)
from workbench.lab.results.wording import (
    EACH_INTERVAL,
    describe_method,
    format_interval,
    format_value,
)
from workbench.lab.second_opinion import add_marks, run_twice
from workbench.lab.studies import Variant, run_study
from workbench.markup import NO_MATH, Content, Html, h
from workbench.sim.collecting import Folder, RunOptions
from workbench.sim.simulation import Origin, Simulation
from workbench.sim.statistics.agreement import MARKS
from workbench.sim.statistics.intervals import Estimate, bonferroni
from workbench.sim.statistics.sums import Unit, median
from workbench.tasks.cancelling import Cancelled
from workbench.text import listing, quote

_REPEAT_ONE_IN = 16  # skill takes further games, so it is measured on one deal in this many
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


def report(
    game: Subject,
    *,
    measures: Measures = None,
    players: Players = None,
    games: int = 20_000,
    bots: Bots = "greedy",
    second_bot: Bots | None = None,
    seed: int = 0,
    rules: Rules = None,
    deck: Any = None,
    knowing: str = "designer",
    infer: Infer = False,
    threads: int | None = None,
    client: Any = None,
    parquet: Folder = None,
) -> Report:
    """Length, endings, seats, scores, ties, the lead, choices, skill, and how often each card,
    ability and rule comes into play, with plain words on what stands out. `measures` adds your own.
    With `second_bot`, each remark and each row says whether that bot finds the same.
    """
    run = RunOptions.checked(games, threads, client, parquet)
    origin = origin_of(game, players, rules, deck, knowing, infer, bots)
    experiment = partial(_health, origin, _metrics(origin.setup, measures), seed)
    health, second = run_twice(experiment, origin.setup, bots, second_bot, run)
    if second is not None:
        _check(health, second)
    return health


def _metrics(setup: Setup, measures: Measures) -> list[Metric]:
    """The report's own, and then the designer's. The remarks know the former by their names."""
    usual = {metric.name: metric for metric in report_metrics(setup)}
    own = chosen_metrics(setup, () if measures is None else measures)
    for metric in own:
        if metric.name != metric.standard_name and metric.name in (*usual, MEDIAN_ROUNDS):
            raise WorkbenchError(
                f"A report has its own figure called {quote(metric.name)}. Choose another label"
                f" for {quote(metric.standard_name)}."
            )
    return [*usual.values(), *(metric for metric in own if metric.name not in usual)]


def _health(
    origin: Origin, metrics: list[Metric], seed: int, bots: Bots, run: RunOptions
) -> Report:
    """The report with one set of bots."""
    simulation = Simulation.replayable(origin, bots, seed)
    variant = Variant.of(simulation, metrics, _REPEAT_ONE_IN)
    results, total = run_study("Playing", variant.measurements(), run)
    rows = [{"section": each.metric.section, **estimate_row(each)} for each in results]
    rows.insert(0, rows[0] | median_row(total))
    rows += (_manual_row(simulation.setup.cards[f].name) for f in simulation.setup.manual_faces)
    caption = (
        f"This report comes from {describe_method(simulation, total.games)}"
        f"{run.shortfall(total.games)} {EACH_INTERVAL}{scarcity_warning(results)}"
    )
    health = Report.of_rows(
        rows,
        ["figure"],
        caption,
        draw=charts.health,
        cells=_cells,
        simulation=simulation,
        games=total.games,
        interrupted=total.games < run.games,
    )
    if not health.attrs["interrupted"]:
        _add_cards(health, simulation, run)
    table = pd.DataFrame(health)
    said = remarks(table, simulation, health.cards)
    health.attrs["remarks"] = [remark.text for remark in said]
    alpha = bonferroni(len(rows))
    figures: dict[str, tuple[Estimate, Unit]] = {
        MEDIAN_ROUNDS: (median(total.lengths, alpha), "mean"),
        **{r.metric.name: (estimate_of(r, alpha), r.sums.unit) for r in results},
        **{name: (edge, "points") for name, edge in edges(table, simulation).items()},
    }
    if health.cards is not None:
        wasted = health.cards.estimates("wasted")
        figures |= {waste_name(card): (share, "share") for card, share in wasted.items()}
    health._evidence = ReportEvidence(simulation.lineup.label, said, figures)
    return health


def _add_cards(health: Report, simulation: Simulation, run: RunOptions) -> None:
    """Look for wasted cards. If that is interrupted, the rest of the report is kept."""
    unused = health.index[(health["section"] == "cards") & (health["value"] == 0)]
    try:
        health.cards = wasted_cards(simulation, run, set(map(use_name, unused)))
    except (KeyboardInterrupt, Cancelled):
        health.attrs["interrupted"] = True
        health.add_to_caption("The run was stopped before it had looked for wasted cards.")


def _check(health: Report, second: Report) -> None:
    """Mark the rows, the wasted cards and the remarks by what the second bots found."""
    ours, theirs = health._evidence, second._evidence
    add_marks(health, second, "value", [ours.mark(figure, theirs) for figure in health.index])
    if health.cards is not None and second.cards is not None:
        marks = [ours.mark(waste_name(card), theirs) for card in health.cards.index]
        add_marks(health.cards, second.cards, "wasted", marks)
    health.attrs["remarks"] = list(checked_remarks(ours, theirs))


def _manual_row(card: str) -> dict[str, Any]:
    """The row of a card that is not simulated, which holds no figure."""
    blanks = dict.fromkeys(("value", "low", "high"), math.nan)
    row = {"section": _MANUAL, "figure": f"{card} is not simulated", **blanks}
    return row | {"unit": "", "games": 0, "example": None}


def _cells(row: Any) -> dict[str, str]:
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
    cells = _cells(row)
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
