"""`compare`: variants of a game on the same seeds."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from workbench.bots import Bots
from workbench.errors import WorkbenchError
from workbench.lab.experiments.report import scarcity
from workbench.lab.metrics.metrics import Measures, chosen_figures
from workbench.lab.results import charts
from workbench.lab.results.findings import Findings, method, shown, span
from workbench.lab.studies import Line, Measured, Side, measure
from workbench.lab.variants import (
    MOST_VARIANTS,
    Changes,
    cautions,
    distinct,
    label,
    settings,
    usual_values,
    varied,
)
from workbench.sim.arms import Arm
from workbench.sim.origins import Origin, Players, Rules, Subject, origin_of
from workbench.sim.running import Folder, Run
from workbench.sim.statistics.intervals import ALPHA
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
    seed: int = 0,
    rules: Rules = None,
    deck: Any = None,
    knowing: str = "designer",
    threads: int | None = None,
    client: Any = None,
    parquet: Folder = None,
) -> Findings:
    """Play variants on the same seeds, and give each figure's difference from the first variant's.

    A variant maps switches, `deck`, `bots`, `players` or `seed` to values. Give a list of them, a
    mapping from labels to them, a single one to compare with the game as it is, or a switch's name
    for all its values. `measures` names figures or conditions. The intervals hold all at once.
    """
    run, origin = (
        Run.checked(games, threads, client, parquet),
        origin_of(game, players, rules, deck, knowing),
    )
    changes = _labelled(origin, bots, variants)
    arms = {name: varied(origin, bots, seed, each) for name, each in changes.items()}
    baseline, *others = (side_of(arm, measures) for arm in arms.values())
    first, *labels = changes
    names = dict(zip(others, labels, strict=True))
    found, total = measure(
        "Comparing", [x for side in others for x in against(side, baseline)], run
    )
    rows = [{"variant": names[each.line.side], **contrast(each, len(found))} for each in found]
    hits = sum(row["found"] for row in rows)
    tally = plural(hits, "difference") if hits else "no difference"
    caption = [
        f"Against {quote(first)}: {tally} found in"
        f" {plural(len(rows), 'figure')}. The intervals hold all at once, with 95% confidence."
        f"{scarcity(found)}",
        *cautions(origin, arms),
        f"The baseline is {method(baseline.arm, total.games)}{run.shortfall(total.games)}",
    ]
    return Findings.of_rows(
        rows,
        ["variant", "figure"],
        "\n".join(caption),
        draw=charts.differences,
        word=_cells,
        arm=baseline.arm,
        games=total.games,
        baseline=first,
    )


def side_of(arm: Arm, measures: Measures) -> Side:
    figures = chosen_figures(arm.setup, USUAL_MEASURES if measures is None else measures)
    if not figures:
        raise WorkbenchError("Name at least one measure.")
    return Side.of(arm, figures)


def against(side: Side, baseline: Side) -> list[Line]:
    return [Line(side, figure, baseline) for figure in side.figures]


def contrast(measured: Measured, among: int) -> dict[str, Any]:
    """A row for a difference that is one of `among`, by Bonferroni's correction."""
    sums = measured.sums
    difference = sums.difference(ALPHA / among)
    return {
        "figure": measured.name,
        "baseline": sums.value(1),
        "value": sums.value(),
        "difference": difference.value,
        "low": difference.low,
        "high": difference.high,
        "found": difference.low > 0 or difference.high < 0,
        "unit": sums.unit,
        "games": sums.games,
        "example": measured.example(),
    }


def verdict(row: Any, unit: str, up: str = "higher", down: str = "lower") -> str:
    if row.found:
        return up if row.low > 0 else down
    missed = max(-row.low, row.high)
    if not math.isfinite(missed):
        return "too few games to tell"
    return f"no difference found; up to {shown(missed, unit, True)[1:]} could be missed"


def _cells(row: Any) -> dict[str, str]:
    return {
        "baseline": shown(row.baseline, row.unit),
        "value": shown(row.value, row.unit),
        "difference": shown(row.difference, row.unit, signed=True),
        "interval": span(row.low, row.high, row.unit, signed=True),
        "verdict": verdict(row, row.unit),
    }


def _labelled(origin: Origin, bots: Bots, variants: Any) -> dict[str, Changes]:
    """The variants by label, the baseline first."""
    if isinstance(variants, str):
        name = settings(origin)[variants]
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
        labels = [label(each) if isinstance(each, Mapping) else "" for each in changes]
    if not 1 <= len(changes) <= MOST_VARIANTS:
        raise WorkbenchError(f"Give from 1 to {MOST_VARIANTS:,} variants to compare.")
    if len(changes) == 1:
        labels, changes = [label({}), *labels], [{}, *changes]
    return dict(zip(distinct(labels), changes, strict=True))


def _has_labels(origin: Origin, variants: Mapping[Any, Any]) -> bool:
    """Whether a mapping holds variants. A switch's own value may be a mapping too."""
    if not variants or not all(isinstance(value, Mapping) for value in variants.values()):
        return False
    known = settings(origin)
    inner = (name for value in variants.values() for name in value)
    return any(name not in known for name in variants) or (
        len(variants) > 1 and all(name in known for name in inner)
    )
