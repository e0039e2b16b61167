"""`compare`: variants of a game on the same seeds."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from workbench.bots import Bots
from workbench.errors import WorkbenchError
from workbench.inference.weights import Infer
from workbench.lab.metrics.choosing import Measures, rereadable
from workbench.lab.origins import Players, Rules, Subject, origin_of
from workbench.lab.results import charts
from workbench.lab.results.findings import Findings
from workbench.lab.results.rows import difference_row, scarcity_warning, verdict
from workbench.lab.results.wording import (
    ALL_INTERVALS,
    describe_method,
    format_interval,
    format_value,
    variant_notices,
)
from workbench.lab.second_opinion import add_marks, effect_marks, run_twice
from workbench.lab.studies import Variant, run_study
from workbench.lab.variants import (
    MOST_VARIANTS,
    Changes,
    distinct_labels,
    mapping_warnings,
    position_warnings,
    setting_names,
    simulation_with,
    usual_values,
    variant_label,
)
from workbench.sim.collecting import Folder, RunOptions
from workbench.sim.simulation import Origin
from workbench.text import plural, quote

Variants = str | Changes | Sequence[Changes] | Mapping[str, Changes]

USUAL_MEASURES = (
    "rounds",
    "stalled",
    "first seat's edge",
    "last seat's edge",
    "lead changes",
    "comebacks",
    "halfway leader wins",
    "winner known after",
    "choices a turn",
)


def compare(
    game: Subject,
    variants: Variants,
    *,
    measures: Measures = None,
    players: Players = None,
    games: int = 10_000,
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
) -> Findings:
    """Play variants on the same seeds, and give each figure's difference from the first variant's.

    A variant maps switches, `deck`, `bots`, `players` or `seed` to values. Give a list of them, a
    mapping from labels to them, a single one to compare with the game as it is, or a switch's name
    for all its values. `measures` names figures or conditions. The intervals allow for the
    number of rows. With `second_bot`, the column `holds` says whether that bot finds the same.
    """
    run = RunOptions.checked(games, threads, client, parquet)
    origin = origin_of(game, players, rules, deck, knowing, infer, bots)
    changes = _labelled(origin, bots, variants)
    if second_bot is not None and any(_changes_bots(origin, each) for each in changes.values()):
        raise WorkbenchError(
            "These variants choose their own bots, so no second bot can play them."
        )
    experiment = partial(_differences, origin, changes, seed, rereadable(measures))
    found, second = run_twice(experiment, origin.setup, bots, second_bot, run)
    if second is not None:
        add_marks(found, second, "difference", effect_marks(found, second, "difference"))
    return found


def _differences(
    origin: Origin,
    changes: dict[str, Changes],
    seed: int,
    measures: Measures,
    bots: Bots,
    run: RunOptions,
) -> Findings:
    """The comparison with one set of bots."""
    first, *labels = changes
    learned_on = simulation_with(origin, bots, seed, changes[first]).setup
    simulations = {
        label: simulation_with(origin, bots, seed, each, learned_on)
        for label, each in changes.items()
    }
    baseline, *others = (
        Variant.measuring(each, measures, USUAL_MEASURES) for each in simulations.values()
    )
    names = dict(zip(others, labels, strict=True))
    measurements = (each for variant in others for each in variant.measurements(baseline))
    results, total = run_study("Comparing", measurements, run)
    rows = [{"variant": names[r.variant], **difference_row(r, len(results))} for r in results]
    method = describe_method(baseline.simulation, total.games)
    hits = sum(row["found"] for row in rows)
    caption = [
        f"The baseline is {'the game as it is' if first == variant_label({}) else quote(first)}."
        f" A difference from it was found in {hits or 'none'} of {plural(len(rows), 'row')}."
        f" {ALL_INTERVALS}{scarcity_warning(results)}",
        *position_warnings(origin, simulations),
        *mapping_warnings(origin, simulations),
        *variant_notices(baseline.simulation, simulations),
        f"The baseline's figures come from {method}{run.shortfall(total.games)}",
    ]
    return Findings.of_rows(
        rows,
        ["variant", "figure"],
        "\n".join(caption),
        draw=charts.differences,
        cells=_cells,
        simulation=baseline.simulation,
        games=total.games,
        interrupted=total.games < run.games,
        baseline=first,
    )


def _changes_bots(origin: Origin, changes: object) -> bool:
    return isinstance(changes, Mapping) and any(setting_names(origin)[n] == "bots" for n in changes)


def _cells(row: Any) -> dict[str, str]:
    return {
        "baseline": format_value(row.baseline, row.unit),
        "value": format_value(row.value, row.unit),
        "difference": format_value(row.difference, row.unit, signed=True),
        "interval": format_interval(row.low, row.high, row.unit, signed=True),
        "verdict": verdict(row, row.unit),
    }


def _labelled(origin: Origin, bots: Bots, variants: Any) -> dict[str, Changes]:
    """The variants by label, the baseline first."""
    if isinstance(variants, str):
        name = setting_names(origin)[variants]
        present = {**origin.setup.switches, "players": len(origin.setup.names), "bots": bots}
        values = usual_values(origin, name)
        if name in present:
            values = [present[name], *(value for value in values if value != present[name])]
        variants = [{name: value} for value in values]
    if not isinstance(variants, Iterable):
        raise WorkbenchError(f"Give a list of variants to compare, not {quote(variants)}.")
    if isinstance(variants, Mapping) and _has_labels(origin, variants):
        labels, changes = [str(name) for name in variants], list(variants.values())
    else:
        changes = [variants] if isinstance(variants, Mapping) else list(variants)
        labels = [variant_label(each) if isinstance(each, Mapping) else "" for each in changes]
    if not 1 <= len(changes) <= MOST_VARIANTS:
        raise WorkbenchError(f"Give from 1 to {MOST_VARIANTS:,} variants to compare.")
    if len(changes) == 1:
        labels, changes = [variant_label({}), *labels], [{}, *changes]
    return dict(zip(distinct_labels(labels), changes, strict=True))


def _has_labels(origin: Origin, variants: Mapping[Any, Any]) -> bool:
    """Whether a mapping holds variants. A switch's own value may be a mapping too."""
    if not variants or not all(isinstance(value, Mapping) for value in variants.values()):
        return False
    known = setting_names(origin)
    inner = (name for value in variants.values() for name in value)
    return any(name not in known for name in variants) or (
        len(variants) > 1 and all(name in known for name in inner)
    )
