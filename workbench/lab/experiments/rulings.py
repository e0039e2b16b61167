"""`rulings`: which of our readings of the rule book change the game most."""

import math
from functools import partial
from typing import Any

from workbench.bots import Bots
from workbench.errors import InvalidInput, WorkbenchError
from workbench.lab.experiments.compare import against, contrast, side_of
from workbench.lab.metrics.metrics import Measures
from workbench.lab.results import charts
from workbench.lab.results.findings import Findings, method, shown, span
from workbench.lab.studies import Measured, Side, measure
from workbench.lab.variants import cautions, label
from workbench.sim.arms import Arm
from workbench.sim.origins import Players, Rules, Subject, origin_of
from workbench.sim.running import Folder, Run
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
    threads: int | None = None,
    client: Any = None,
    parquet: Folder = None,
) -> Findings:
    """Flip each ruling that has a switch, on the same seeds, and rank the flips by their `effect`.

    That is the largest shift in any figure, in standard deviations of that figure between games.
    """
    run = Run.checked(games, threads, client, parquet)
    origin = origin_of(game, players, rules, deck, knowing)
    setup, baseline = origin.setup, side_of(Arm.of(origin, bots, seed), measures)
    flips: dict[Side, dict[str, Any]] = {}
    impossible, moving = [], []
    for switch in (switch for switch in setup.game.switches if switch.ruling):
        for value in (v for v in switch.samples() if v != setup.switches[switch.name]):
            name = label({switch.name: value})
            try:
                arm = Arm.of(origin.changed(rules={switch.name: value}), bots, seed)
            except InvalidInput:
                impossible.append(name)
                continue
            if arm.origin.moved != origin.moved:
                moving.append(name)
            else:
                flips[side_of(arm, measures)] = {"flip": name, "rule": switch.rule}
    if not flips:
        raise WorkbenchError(f"{setup.game.title} has no ruling that can be flipped here.")
    found, total = measure("Flipping", [x for side in flips for x in against(side, baseline)], run)
    rows = [
        flip | _largest([each for each in found if each.line.side is side], len(found))
        for side, flip in flips.items()
    ]
    rows.sort(key=lambda row: (-row["found"], -row["effect"]))
    switched = {switch.rule for switch in setup.game.switches if switch.ruling}
    ours = (rule.id for rule in setup.game.rules if rule.basis == "ruling" or rule.ruling)
    fixed = [rule for rule in ours if rule not in switched]
    caption = [
        "The effect is the largest shift in any figure, in standard deviations between games."
        " The intervals hold all at once, with 95% confidence. A ruling that these bots never run"
        " into shows no effect, and may still matter to people.",
        *([f"Not playable here: {listing(impossible)}."] if impossible else []),
        *(
            [f"Not tried, as they change the position's cards: {listing(moving)}."]
            if moving
            else []
        ),
        *cautions(origin, {flip["flip"]: side.arm for side, flip in flips.items()}),
        *([f"Rulings without a switch, so not tried: {listing(fixed)}."] if fixed else []),
        f"The baseline is {method(baseline.arm, total.games)}{run.shortfall(total.games)}",
    ]
    draw = partial(charts.ranking, "Which rulings matter?", "effect", "mean")
    return Findings.of_rows(
        rows,
        ["flip"],
        "\n".join(caption),
        draw=draw,
        word=_cells,
        arm=baseline.arm,
        games=total.games,
    )


def _largest(figures: list[Measured], among: int) -> dict[str, Any]:
    """The largest shift lies between the largest lower bound and the largest upper bound."""
    rows = [_standardised(each, among) for each in figures]
    best = max(rows, key=lambda row: (row["found"], row["effect"]))
    return best | {name: max(row[name] for row in rows) for name in ("low", "high")}


def _standardised(measured: Measured, among: int) -> dict[str, Any]:
    row = contrast(measured, among)
    shift, low, high = (row.pop(name) for name in ("difference", "low", "high"))
    if math.isnan(shift):
        return {"effect": 0.0, "low": 0.0, "high": 0.0, **row}
    # A figure that never varies, such as stalls where there are none, has no scale of its own.
    spread = measured.sums.spread() or 1
    sizes = {"effect": abs(shift), "low": max(low, -high, 0), "high": max(high, -low)}
    return {name: size / spread for name, size in sizes.items()} | row


def _cells(row: Any) -> dict[str, str]:
    change = f"{row.figure}: {shown(row.baseline, row.unit)} → {shown(row.value, row.unit)}"
    return {
        "rule": row.rule,
        "effect": shown(row.effect, "mean"),
        "interval": span(row.low, row.high, "mean"),
        "changes most": change if row.found else "no difference found",
    }
