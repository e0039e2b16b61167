"""`rulings`: which of our readings of the rule book change the game most."""

import math
from functools import partial
from typing import Any

from workbench.bots import Bots
from workbench.errors import InvalidInput, WorkbenchError
from workbench.inference.weights import Infer
from workbench.lab.experiments.compare import USUAL_MEASURES
from workbench.lab.metrics.choosing import Measures, rereadable
from workbench.lab.origins import Players, Rules, Subject, changed_origin, origin_of
from workbench.lab.results import charts
from workbench.lab.results.findings import Findings
from workbench.lab.results.rows import difference_row, scarcity_warning
from workbench.lab.results.wording import (
    ALL_INTERVALS,
    describe_method,
    format_interval,
    format_value,
)
from workbench.lab.studies import MetricResult, Variant, run_study
from workbench.lab.variants import position_warnings, variant_label, variant_simulation
from workbench.sim.collecting import Folder, RunOptions
from workbench.sim.simulation import Origin
from workbench.text import listing


def rulings(
    game: Subject,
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
) -> Findings:
    """Flip each ruling that has a switch, on the same seeds, and rank the flips by their `effect`.

    That is the largest shift in any figure, in standard deviations of that figure between games.
    """
    run = RunOptions.checked(games, threads, client, parquet)
    origin = origin_of(game, players, rules, deck, knowing, infer, bots)
    setup, measures = origin.setup, rereadable(measures)

    def variant_of(start: Origin) -> Variant:
        simulation = variant_simulation(setup, start, bots, seed)
        return Variant.measuring(simulation, measures, USUAL_MEASURES)

    baseline = variant_of(origin)
    flips: dict[Variant, dict[str, Any]] = {}
    impossible, moving = [], []
    for switch in (switch for switch in setup.game.switches if switch.ruling):
        for value in (v for v in switch.samples() if v != setup.switches[switch.name]):
            name = variant_label({switch.name: value})
            try:
                flipped = changed_origin(origin, rules={switch.name: value})
            except InvalidInput:
                impossible.append(name)
                continue
            if flipped.moved != origin.moved:
                moving.append(name)
            else:
                flips[variant_of(flipped)] = {"flip": name, "rule": switch.rule}
    if not flips:
        raise WorkbenchError(f"{setup.game.title} has no ruling that can be flipped here.")
    measurements = (each for variant in flips for each in variant.measurements(baseline))
    results, total = run_study("Flipping", measurements, run)
    rows = [
        flip | _largest_shift([each for each in results if each.variant is variant], len(results))
        for variant, flip in flips.items()
    ]
    rows.sort(key=lambda row: (-row["found"], math.isnan(row["effect"]), -row["effect"]))
    switched = {switch.rule for switch in setup.game.switches if switch.ruling}
    ours = (rule.id for rule in setup.game.rules if rule.basis == "ruling" or rule.ruling)
    fixed = [rule for rule in ours if rule not in switched | setup.unused_rules]
    simulations = {flip["flip"]: variant.simulation for variant, flip in flips.items()}
    method = describe_method(baseline.simulation, total.games)
    caption = [
        "Each row changes one ruling. Its effect is the largest change that this causes in any"
        " figure, measured against how much that figure varies from game to game (in standard"
        " deviations). A ruling that these bots never run into shows no effect, but may still"
        f" matter to people. {ALL_INTERVALS}{scarcity_warning(results)}",
        *_listed("These cannot be played here", impossible),
        *_listed("These were not tried, because they change the position's cards", moving),
        *position_warnings(origin, simulations),
        *_listed("These rulings have no switch, so they could not be tried", fixed),
        f"The figures for the game as it is come from {method}{run.shortfall(total.games)}",
    ]
    draw = partial(charts.ranking, "Which rulings matter?", "effect", "mean")
    return Findings.of_rows(
        rows,
        ["flip"],
        "\n".join(caption),
        draw=draw,
        cells=_cells,
        simulation=baseline.simulation,
        games=total.games,
    )


def _listed(opening: str, names: list[str]) -> list[str]:
    """A sentence that lists `names`, if there are any."""
    return [f"{opening}: {listing(names)}."] if names else []


def _largest_shift(results: list[MetricResult], among: int) -> dict[str, Any]:
    """The largest shift lies between the largest lower bound and the largest upper bound."""
    rows = [_standardised(each, among) for each in results]
    rows = [row for row in rows if not math.isnan(row["effect"])] or rows
    best = max(rows, key=lambda row: (row["found"], row["effect"]))
    return best | {name: max(row[name] for row in rows) for name in ("low", "high")}


def _standardised(result: MetricResult, among: int) -> dict[str, Any]:
    row = difference_row(result, among)
    shift, low, high = (row.pop(name) for name in ("difference", "low", "high"))
    if math.isnan(shift):
        return {"effect": shift, "low": low, "high": high, **row}
    # A figure that never varies, such as stalls where there are none, has no scale of its own.
    spread = result.sums.spread() or 1
    sizes = {"effect": abs(shift), "low": max(low, -high, 0), "high": max(high, -low)}
    return {name: size / spread for name, size in sizes.items()} | row


def _cells(row: Any) -> dict[str, str]:
    before, after = format_value(row.baseline, row.unit), format_value(row.value, row.unit)
    otherwise = "too few games to tell" if math.isnan(row.effect) else "no difference found"
    return {
        "rule": row.rule,
        "effect": format_value(row.effect, "mean"),
        "interval": format_interval(row.low, row.high, "mean"),
        "changes most": f"{row.figure}: {before} → {after}" if row.found else otherwise,
    }
