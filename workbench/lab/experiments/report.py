"""`report`: a game's health on one page."""

import html
from typing import Any

import pandas as pd

from workbench.bots import Bots
from workbench.lab.metrics.metrics import Measures, chosen_figures, standard_figures
from workbench.lab.results import charts
from workbench.lab.results.findings import Findings, method, shown, span
from workbench.lab.results.remarks import remarks
from workbench.lab.studies import Line, Measured, Side, measure
from workbench.sim.arms import Arm
from workbench.sim.origins import Players, Rules, Subject, origin_of
from workbench.sim.running import Folder, Run
from workbench.sim.statistics.sums import median
from workbench.text import listing, quote

_SPARING = 16  # skill takes further games, so it is measured on one deal in this many
_CELL = "padding:1px 4px;white-space:nowrap"


class Report(Findings):
    """`attrs["remarks"]` holds the sentences on what stands out."""

    def table_html(self) -> str:
        """The sections flow into columns, to fit one page."""
        if not {"section", "value", "low", "high", "unit", "games"} <= set(self.columns):
            return super().table_html()
        tables = (_section(str(name), rows) for name, rows in self.groupby("section", sort=False))
        style = "columns:340px;column-gap:24px;font-size:12px"
        return f'<div class="tex2jax_ignore mathjax_ignore" style="{style}">{"".join(tables)}</div>'

    def remarks_html(self) -> str:
        items = "".join(f"<li>{html.escape(text)}</li>" for text in self.attrs["remarks"])
        return f'<ul class="tex2jax_ignore mathjax_ignore" style="max-width:60em">{items}</ul>'

    def _repr_html_(self) -> str:
        return self.remarks_html() + super()._repr_html_()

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
    """Length, endings, seats, ties, the lead, choices, skill, and how often each card, ability and
    rule comes into play, with plain words on what stands out. `measures` adds your own.
    """
    run = Run.checked(games, threads, client, parquet)
    arm = Arm.of(origin_of(game, players, rules, deck, knowing), bots, seed)
    own = chosen_figures(arm.setup, () if measures is None else measures)
    figures = {figure.name: figure for figure in [*standard_figures(arm.setup), *own]}
    side = Side.of(arm, list(figures.values()), _SPARING)
    found, total = measure("Playing", [Line(side, figure) for figure in side.figures], run)
    rows = [{"section": each.line.figure.section, **estimated(each)} for each in found]
    middle = {**median(total.lengths)._asdict(), "games": total.games, "example": None}
    rows.insert(0, rows[0] | {"figure": "median rounds", "unit": "mean", **middle})
    caption = (
        f"{method(arm, total.games)}{run.shortfall(total.games)}"
        f" Each interval holds with 95% confidence.{scarcity(found)}"
    )
    return Report.of_rows(
        rows,
        ["figure"],
        caption,
        draw=charts.health,
        word=estimate_cells,
        arm=arm,
        games=total.games,
        remarks=remarks(pd.DataFrame(rows).set_index("figure"), arm),
    )


def estimated(measured: Measured) -> dict[str, Any]:
    return {
        "figure": measured.name,
        **measured.sums.estimate()._asdict(),
        "unit": measured.sums.unit,
        "games": measured.sums.games,
        "example": measured.example(),
    }


def scarcity(found: list[Measured]) -> str:
    """A sentence for the caption, if any mean is too rare for its interval to be sure."""
    names = list(dict.fromkeys(quote(each.name) for each in found if each.sums.is_scarce))
    if not names:
        return ""
    return (
        f" Too few games stand out in {listing(names)} to show how far one can, so a rare and"
        " extreme game could put the truth outside the interval."
    )


def estimate_cells(row: Any) -> dict[str, str]:
    return {
        "value": shown(row.value, row.unit),
        "interval": span(row.low, row.high, row.unit),
        "games": f"{row.games:,}",
    }


def _section(name: str, rows: pd.DataFrame) -> str:
    lines = [f'<tr><th colspan="3" style="{_CELL};text-align:left">{html.escape(name)}</th></tr>']
    for row in rows.itertuples():
        cells = str(row.Index), *estimate_cells(row).values()
        figure, value, interval, games = map(html.escape, cells)
        lines.append(
            f'<tr title="{games} games">'
            f'<td style="padding:1px 4px;text-align:left">{figure}</td>'
            f'<td style="{_CELL};width:5em"><b>{value}</b></td>'
            f'<td style="{_CELL};opacity:.75;width:10em">{interval}</td></tr>'
        )
    keep = "avoid" if len(rows) < 10 else "auto"
    style = f"width:100%;table-layout:auto;margin:0 0 8px;break-inside:{keep}"
    return f'<table style="{style}">{"".join(lines)}</table>'
