"""`sweep`: figures over a grid of settings."""

import itertools
import math
from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import Any

import plotly.graph_objects as go

from workbench.bots import Bots
from workbench.errors import WorkbenchError
from workbench.lab.metrics.choosing import Measures
from workbench.lab.origins import Players, Rules, Subject, origin_of, settings_text
from workbench.lab.results import charts
from workbench.lab.results.findings import Findings, html_table
from workbench.lab.results.rows import estimate_cells, estimate_row, scarcity_warning
from workbench.lab.results.wording import describe_method, manual_notices
from workbench.lab.studies import Variant, run_study
from workbench.lab.variants import (
    MOST_VARIANTS,
    distinct_labels,
    position_warnings,
    setting_names,
    simulation_with,
    usual_values,
    value_label,
)
from workbench.markup import Html
from workbench.names import Names
from workbench.sim.collecting import Folder, RunOptions
from workbench.sim.simulation import Origin
from workbench.text import listing, quote

USUAL_MEASURES = ("rounds", "stalled", "first seat's edge", "winner known after")


class Sweep(Findings):
    def heat_map(self, figure: str | None = None) -> go.Figure:
        """One figure, by default the first, with the first setting across and the rest down."""
        names = list(dict.fromkeys(self.index.get_level_values("figure")))
        return charts.heat_map(self, Names("figure", {n: n for n in names})[figure or names[0]])

    def table_html(self) -> Html:
        return html_table(self.worded(), index_names=True)  # a bare 3 could be any setting


def sweep(
    game: Subject,
    over: str | Iterable[str] | Mapping[str, Iterable[Any] | None],
    *,
    measures: Measures = None,
    players: Players = None,
    games: int = 5_000,
    bots: Bots = "greedy",
    seed: int = 0,
    rules: Rules = None,
    deck: Any = None,
    knowing: str = "designer",
    threads: int | None = None,
    client: Any = None,
    parquet: Folder = None,
) -> Sweep:
    """Play `games` games for each combination of settings, and give each figure with its interval.

    `over` maps switches, `players`, `bots` or `deck` to the values to try. A name alone, or with
    None, tries the usual values. `measures` names figures or conditions.
    """
    run = RunOptions.checked(games, threads, client, parquet)
    origin = origin_of(game, players, rules, deck, knowing)
    axes, cells, simulations = _axes(origin, over), {}, {}
    for labels in itertools.product(*axes.values()):
        cell = dict(zip(axes, labels, strict=True))
        changes = {name: axes[name][key] for name, key in cell.items()}
        simulation = simulation_with(origin, bots, seed, changes)
        cells[Variant.measuring(simulation, measures or None, USUAL_MEASURES)] = cell
        simulations[settings_text(cell)] = simulation
    results, total = run_study("Sweeping", (m for v in cells for m in v.measurements()), run)
    rows = [cells[each.variant] | estimate_row(each) for each in results]
    first = results[0].variant.simulation
    others = f" Other rows change only {listing(axes)}." if len(cells) > 1 else ""
    caption = (
        f"The first row is from {describe_method(first, total.games)}{others}"
        f" Each interval holds with 95% confidence.{scarcity_warning(results)}"
        f"{run.shortfall(total.games)}"
    )
    return Sweep.of_rows(
        rows,
        [*axes, "figure"],
        "\n".join(
            [caption, *position_warnings(origin, simulations), *manual_notices(first, simulations)]
        ),
        draw=charts.lines,
        cells=estimate_cells,
        simulation=first,
        games=total.games,
    )


def _axes(origin: Origin, over: Any) -> dict[str, dict[Any, Any]]:
    """Each setting's values, by their labels."""
    if not isinstance(over, Iterable):
        raise WorkbenchError(
            f'Say what to sweep over, such as {{"players": [2, 3]}}, not {quote(over)}.'
        )
    if not isinstance(over, Mapping):
        over = dict.fromkeys([over] if isinstance(over, str) else map(str, over))
    known = setting_names(origin)
    lists = {
        known[name]: usual_values(origin, name) if values is None else _listed(values)
        for name, values in over.items()
    }
    if not lists or not 1 <= math.prod(map(len, lists.values())) <= MOST_VARIANTS:
        raise WorkbenchError(f"A sweep has from 1 to {MOST_VARIANTS:,} cells.")
    return {name: dict(zip(_labels(name, each), each, strict=True)) for name, each in lists.items()}


def _listed(values: Any) -> list[Any]:
    single = isinstance(values, str | Mapping) or not isinstance(values, Iterable)
    return [values] if single else list(itertools.islice(values, MOST_VARIANTS + 1))


def _labels(name: str, values: list[Any]) -> list[Any]:
    """Whole numbers stay numbers, so that the table sorts and slices by them."""
    numbers = all(isinstance(v, Integral) and not isinstance(v, bool) for v in values)
    if numbers and len(set(values)) == len(values):
        return values
    return distinct_labels([value_label(name, value, n) for n, value in enumerate(values, start=1)])
