"""`report`: a game's health on one page."""

from functools import partial
from typing import Any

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
from workbench.lab.results.health import Report, manual_row, report_cells
from workbench.lab.results.remarks import edges, remarks, use_name, waste_name
from workbench.lab.results.rows import (
    estimate_of,
    estimate_row,
    median_row,
    scarcity_warning,
)
from workbench.lab.results.wording import EACH_INTERVAL, describe_method
from workbench.lab.second_opinion import add_marks, run_twice
from workbench.lab.studies import Variant, run_study
from workbench.sim.collecting import Folder, RunOptions
from workbench.sim.simulation import Origin, Simulation
from workbench.sim.statistics.intervals import Estimate, bonferroni
from workbench.sim.statistics.sums import Unit, median
from workbench.tasks.cancelling import Cancelled
from workbench.text import quote

_REPEAT_ONE_IN = 16  # skill takes further games, so it is measured on one deal in this many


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
    rows += (manual_row(simulation.setup.cards[f].name) for f in simulation.setup.manual_faces)
    caption = (
        f"This report comes from {describe_method(simulation, total.games)}"
        f"{run.shortfall(total.games)} {EACH_INTERVAL}{scarcity_warning(results)}"
    )
    health = Report.of_rows(
        rows,
        ["figure"],
        caption,
        draw=charts.health,
        cells=report_cells,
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
