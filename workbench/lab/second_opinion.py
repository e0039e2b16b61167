"""Running an experiment again with other bots, and marking which of its findings hold."""

import contextlib
import math
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from workbench.bots import Bots, Lineup
from workbench.bots.specs import bot_key
from workbench.engine.model.setup import Setup
from workbench.errors import WorkbenchError
from workbench.lab.results.findings import Cells, Findings
from workbench.lab.results.wording import format_estimate
from workbench.sim.collecting import RunOptions
from workbench.sim.statistics.agreement import MARKS, Mark, effect_mark, negligible
from workbench.sim.statistics.intervals import Estimate
from workbench.tasks.cancelling import Cancelled
from workbench.text import listing, plural

F = TypeVar("F", bound=Findings)
Experiment = Callable[[Bots, RunOptions], F]

_FOLDER = "second-bot"


def run_twice(
    experiment: Experiment[F], setup: Setup, bots: Bots, second_bot: Bots | None, run: RunOptions
) -> tuple[F, F | None]:
    """The findings with `bots`, and those with `second_bot` if it is given and gets to play."""
    if second_bot is None:
        return experiment(bots, run), None
    lineup = Lineup(setup, second_bot)
    label = lineup.label
    if [*map(bot_key, lineup.given)] == [*map(bot_key, Lineup(setup, bots).given)]:
        raise WorkbenchError(
            f"The games are played by {label} already, so they can give no second opinion."
            " Choose another second bot."
        )
    first = experiment(bots, run)
    if not first.attrs["interrupted"]:
        with contextlib.suppress(KeyboardInterrupt, Cancelled):
            return first, experiment(second_bot, in_subfolder(run, _FOLDER))
    first.add_to_caption(f"The run was stopped before {label} could check these findings.")
    return first, None


def in_subfolder(run: RunOptions, name: str) -> RunOptions:
    """The same run, but if it keeps its results, it does so in a folder within its own."""
    return run if run.parquet is None else replace(run, parquet=Path(run.parquet, name))


def effect_marks(first: Findings, second: Findings, column: str) -> list[Mark]:
    """A mark for each row of `first`, whose `column` holds a difference."""
    theirs, marks = second.estimates(column), []
    for row, (label, ours) in zip(first.itertuples(), first.estimates(column).items(), strict=True):
        slack = negligible(_unit(row), getattr(row, "baseline", 0))
        marks.append(effect_mark(ours, theirs.get(label, Estimate.unknown()), slack))
    return marks


def add_marks(first: Findings, second: Findings, column: str, marks: list[Mark]) -> None:
    """Put the second bots' `column` and the marks beside the rows of `first`, and tally them."""
    theirs = second.estimates(column)
    beside = [theirs.get(label, Estimate.unknown()) for label in first.index]
    for name in Estimate._fields:
        first[f"second_{name}"] = [getattr(estimate, name) for estimate in beside]
    first["holds"] = marks
    first.second = second
    first.reword(partial(_cells, second.attrs["lineup"], column))
    counts = Counter(mark for mark, games in zip(marks, first["games"], strict=True) if games)
    tally = listing(f"{counts[m]:,} {'is' if counts[m] == 1 else 'are'} {m}" for m in MARKS)
    cut_short = f", who were interrupted after {plural(second.attrs['games'], 'game')}"
    first.add_to_caption(
        f"The same deals were played again by {second.attrs['lineup']}"
        f"{cut_short if second.attrs.get('interrupted') else ''}. Of the rows, {tally}."
        " A row is confirmed if both find much the same, contradicted if the answer depends on who"
        " plays, and unsettled if it takes more games to tell."
    )


def _unit(row: Any) -> Any:
    return getattr(row, "unit", "points")


def _cells(bots: str, column: str, own_cells: Cells, row: Any) -> dict[str, str]:
    """The mark comes first, since a wide table is cut off at the right."""
    signed = column == "difference"
    second = Estimate(row.second_value, row.second_low, row.second_high)
    theirs = "" if math.isnan(second.value) else format_estimate(second, _unit(row), signed)
    mark = row.holds if theirs or row.games else ""
    if mark == "contradicted":
        mark += f": {_contrast(getattr(row, column), row)}"
    cells = own_cells(row)
    if "verdict" in cells:  # the interval also shows what the data allows
        cells["verdict"] = cells["verdict"].partition(";")[0]
    return {"holds": mark, **cells, f"with {bots}": theirs}


def _contrast(first: float, row: Any) -> str:
    """How the second bots' figure differs from the `first`."""
    if abs(row.second_value) > abs(first) and (
        row.low <= 0 <= row.high or first * row.second_value > 0
    ):
        return "much larger"
    is_reversed = row.second_high < 0 < first or first < 0 < row.second_low
    return "reversed" if is_reversed else "much smaller"
