"""`sweep`: figures over a grid of settings."""

import itertools
import math
from typing import Any

import plotly.graph_objects as go

from workbench.bots import Bots
from workbench.errors import InvalidInput, WorkbenchError
from workbench.inference.weights import Infer
from workbench.lab.metrics.choosing import Measures, rereadable
from workbench.lab.origins import Players, Rules, Subject, origin_of, settings_text
from workbench.lab.results import charts
from workbench.lab.results.findings import Findings, html_table
from workbench.lab.results.rows import estimate_cells, estimate_row, scarcity_warning
from workbench.lab.results.wording import EACH_INTERVAL, describe_method, variant_notices
from workbench.lab.studies import Variant, run_study
from workbench.lab.tuning.settings import Over, read_settings
from workbench.lab.tuning.skipped import Skipped
from workbench.lab.variants import (
    MOST_VARIANTS,
    mapping_warnings,
    position_warnings,
    simulation_with,
)
from workbench.markup import Html
from workbench.names import Names
from workbench.sim.collecting import Folder, RunOptions
from workbench.text import listing

USUAL_MEASURES = ("rounds", "stalled", "first seat's edge", "winner known after")

# The columns of the rows and of the charts' tables, which would overwrite a switch of that name.
_COLUMNS = (
    *("figure", "value", "low", "high", "unit", "games", "example"),
    *("place", "line", "x", "text", "hover"),
)


class Sweep(Findings):
    def heat_map(self, figure: str | None = None) -> go.Figure:
        """One figure, by default the first, with the first setting across and the rest down."""
        names = list(dict.fromkeys(self.index.get_level_values("figure")))
        return charts.heat_map(self, Names("figure", {n: n for n in names})[figure or names[0]])

    def table_html(self) -> Html:
        return html_table(self.worded(), index_names=True)  # a bare 3 could be any setting


def sweep(
    game: Subject,
    over: Over,
    *,
    measures: Measures = None,
    players: Players = None,
    games: int = 5_000,
    bots: Bots = "greedy",
    seed: int = 0,
    rules: Rules = None,
    deck: Any = None,
    knowing: str = "designer",
    infer: Infer = False,
    threads: int | None = None,
    client: Any = None,
    parquet: Folder = None,
) -> Sweep:
    """Play `games` games for each combination of settings, and give each figure with its interval.

    `over` maps switches, `players`, `bots` or `deck` to the values to try, and cards to their
    counts or to words with a marked number, such as `Pay {1..5} red`. A name alone, or with None,
    tries the usual values. `measures` names figures or conditions.

    A combination that cannot be played is an error. But a sweep of cards or of usual values skips
    it, and says so in the caption.
    """
    run = RunOptions.checked(games, threads, client, parquet)
    origin = origin_of(game, players, rules, deck, knowing, infer, bots)
    settings, cells, simulations = read_settings(origin, over), {}, {}
    skipped = Skipped(is_allowed=settings.has_usual_values or any(s.card for s in settings.each))
    axes = {setting.name: range(len(setting.values)) for setting in settings.each}
    measures = rereadable(measures)
    if not axes or not 1 <= math.prod(map(len, axes.values())) <= MOST_VARIANTS:
        raise WorkbenchError(f"A sweep has from 1 to {MOST_VARIANTS:,} cells.")
    for point in itertools.product(*axes.values()):
        cell = settings.labelled(point)
        with skipped.catching(cell, InvalidInput):  # not an unknown bot, for one
            simulation = simulation_with(origin, bots, seed, settings.changes(point))
            with skipped.catching(cell):
                cells[Variant.measuring(simulation, measures or None, USUAL_MEASURES)] = cell
                simulations[settings_text(cell)] = simulation
    if not cells:
        raise skipped.first_error()
    results, total = run_study("Sweeping", (m for v in cells for m in v.measurements()), run)
    levels = [f"{name} setting" if name in _COLUMNS else name for name in axes]
    rows = [
        dict(zip(levels, cells[each.variant].values(), strict=True)) | estimate_row(each)
        for each in results
    ]
    first = results[0].variant.simulation
    others = f" The other rows differ only in {listing(axes)}." if len(cells) > 1 else ""
    caption = (
        f"The first row comes from {describe_method(first, total.games)}{others}"
        f" {EACH_INTERVAL}{scarcity_warning(results)}"
        f"{run.shortfall(total.games)}"
    )
    notices = [
        *position_warnings(origin, simulations),
        *mapping_warnings(origin, simulations),
        *variant_notices(first, simulations),
    ]
    return Sweep.of_rows(
        rows,
        [*levels, "figure"],
        "\n".join([caption, *notices, *settings.notices, *skipped.notices()]),
        draw=charts.lines,
        cells=estimate_cells,
        simulation=first,
        games=total.games,
        skipped=skipped.reasons,
    )
