"""The tables that experiments return. Each row leads to a game."""

from __future__ import annotations

import copy
import textwrap
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any, Self, cast

import numpy as np
import pandas as pd

from workbench.engine.model.setup import Setup
from workbench.errors import WorkbenchError
from workbench.lab.origins import value_text
from workbench.lab.results.replays import ExampleGame, Moment, Stage
from workbench.markup import NO_MATH, Html, h
from workbench.names import Names, number_between
from workbench.render.results import Result
from workbench.sim.simulation import Simulation
from workbench.sim.statistics.intervals import Estimate
from workbench.table import Table
from workbench.text import quote

Draw = Callable[[Any], Any]
Cells = Callable[[Any], dict[str, str]]

_STAGES: tuple[Stage, ...] = ("start", "halfway", "settled", "end")
_MOMENTS = Names("moment", {stage: Moment(stage) for stage in _STAGES})


class Games(Result):
    """One row for each game."""

    _metadata = [*Result._metadata, "_simulation"]  # noqa: RUF012
    _simulation: Simulation

    @classmethod
    def of_table(
        cls, table: pd.DataFrame, caption: str, simulation: Simulation, draw: Draw
    ) -> Self:
        facts: dict[str, Any] = {
            "games": len(table),
            "bots": list(simulation.lineup.names),
            "seed": simulation.seed,
        }
        games = cast(Self, cls.of(table, caption, draw=draw, **facts))
        games._simulation = simulation
        return games

    @property
    def setup(self) -> Setup:
        return self._simulation.setup

    def open(self, row: int | pd.Series[Any], at: str = "end") -> Table:
        """The game of a row, or of its label, with its whole history.

        `at` is "start", "halfway", "settled" (the winner stays ahead), "end", or a condition.
        """
        if not isinstance(row, pd.Series):
            if not isinstance(row, Hashable) or row not in self.index:
                raise WorkbenchError(f"There is no game {quote(row)} among these {len(self):,}.")
            row = cast("pd.Series[Any]", self.loc[row])
        moment = _MOMENTS[at] if at in _MOMENTS else Moment.when(self._simulation.setup, at)
        simulation = self._simulation.reading((), detailed=True)
        seed = int(row["seed"])
        return ExampleGame(simulation, seed, moment).open(f"The game of seed {seed}")

    def open_place(self, place: int) -> Table:
        return self.open(self.index[place])


class Findings(Result):
    """Figures with their intervals. It is shown in words, and holds plain numbers.

    If a second bot has checked them, `second` holds that bot's own findings.
    """

    _metadata = [*Result._metadata, "_examples", "_row_cells", "second"]  # noqa: RUF012
    second: Self | None = None
    _examples: dict[Hashable, ExampleGame | None]
    _row_cells: Cells

    @classmethod
    def of_rows(
        cls,
        rows: Sequence[dict[str, Any]],
        index: Sequence[str],
        caption: str,
        *,
        draw: Draw,
        cells: Cells,
        simulation: Simulation,
        **facts: Any,
    ) -> Self:
        """Each of `rows` also holds its `example`. `cells` turns a row into the text to show."""
        table = pd.DataFrame(rows).set_index(list(index))
        examples = table.pop("example")
        lineup = simulation.lineup
        facts |= {"bots": list(lineup.names), "lineup": lineup.label, "seed": simulation.seed}
        findings = cast(Self, cls.of(table, caption, draw=draw, **facts))
        findings._examples, findings._row_cells = dict(examples.items()), cells
        return findings

    def reword(self, change: Callable[[Cells, Any], dict[str, str]]) -> None:
        """Show `change(cells, row)` for each row, where `cells(row)` is what was shown before."""
        self._row_cells = partial(change, self._row_cells)

    def add_to_caption(self, line: str) -> None:
        self.attrs["caption"] += f"\n{line}"

    def estimates(self, column: str) -> dict[Hashable, Estimate]:
        """Each row's `column` with its interval, by the row's label."""
        return dict(
            zip(self.index, map(Estimate, self[column], self["low"], self["high"]), strict=True)
        )

    def only(self, *rows: Any) -> Self:
        """The same result with just these rows, in this order. It keeps its caption and its games.

        Give a row's place or its label. Part of a label, such as a variant, gives all its rows.
        """
        places = list(dict.fromkeys(place for row in rows for place in self._places(row)))
        if not places:
            raise WorkbenchError("Name at least one row to keep.")
        part = type(self)(pd.DataFrame(self).iloc[places])
        part.attrs = copy.deepcopy(self.attrs)
        for name in self._metadata:
            setattr(part, name, getattr(self, name, None))
        return part

    def _places(self, row: Any) -> list[int]:
        """Of the rows that `only` is asked for."""
        if isinstance(row, list | range | pd.Index):
            return [place for each in row for place in self._places(each)]
        if isinstance(row, int | np.integer):
            return [number_between("The row", row, -len(self), len(self) - 1) % len(self)]
        named: dict[str, list[int]] = {}
        for place, label in enumerate(self.index):
            for each in (label, *label) if isinstance(label, tuple) else (label,):
                named.setdefault(value_text(each), []).append(place)
        return Names("row", named)[value_text(row)]

    def open(self, *row: Any, baseline: bool = False) -> Table:
        """The game behind a row, at the moment that matters. Give the row's labels or its place.

        With `baseline`, it is the game that this one is compared with.
        """
        if len(row) == 1 and isinstance(row[0], pd.Series):
            row = (row[0].name,)
        row = row[0] if len(row) == 1 and isinstance(row[0], tuple) else row
        if len(row) == 1 and isinstance(row[0], int | np.integer):
            place = number_between("The row", row[0], -len(self), len(self) - 1)
        else:
            place = Names("row", {self.label(n): n for n in range(len(self))})[value_text(row)]
        return self.open_baseline(place) if baseline else self.open_place(place)

    def label(self, place: int) -> str:
        return value_text(self.index[place])

    def open_place(self, place: int) -> Table:
        return self._example(place).open(self.label(place))

    def open_baseline(self, place: int) -> Table:
        example, label = self._example(place), self.label(place)
        if example.other is None:
            raise WorkbenchError(f"{quote(label)} is not compared with a baseline.")
        return example.other.against(example).open(f"The baseline of {label}")

    def open_second(self, place: int) -> Table:
        """The second bot's game for the same row."""
        if self.second is None or not self.has_second_game(place):
            raise WorkbenchError(f"No game of a second bot shows {quote(self.label(place))}.")
        example = self.second._examples[self.index[place]]
        assert example
        return example.open(f"{self.label(place)}, with {self.second.attrs['lineup']}")

    def has_second_game(self, place: int) -> bool:
        return self.second is not None and self.second._examples.get(self.index[place]) is not None

    def has_game(self, place: int) -> bool:
        return self._examples.get(self.index[place]) is not None

    def has_baseline(self, place: int) -> bool:
        return self.has_game(place) and self._example(place).other is not None

    def _example(self, place: int) -> ExampleGame:
        example = self._examples.get(self.index[place])
        if example is None:
            raise WorkbenchError(f"None of these games shows {quote(self.label(place))}.")
        return example

    def worded(self) -> pd.DataFrame:
        """The table as it is shown."""
        try:
            cells = [self._row_cells(row) for row in self.itertuples()]
        except AttributeError:  # a column has been dropped or renamed in place
            return pd.DataFrame(self)
        return pd.DataFrame(cells, self.index)

    def __repr__(self) -> str:
        lines = (textwrap.fill(line, 100) for line in self.caption.splitlines())
        return "\n".join([self.worded().to_string(), *lines])

    def table_html(self) -> Html:
        return html_table(self.worded())


def html_table(cells: pd.DataFrame, index_names: bool = False) -> Html:
    with pd.option_context("display.max_colwidth", None):
        table = cells.to_html(border=0, index_names=index_names, classes=NO_MATH)
    compact = "".join(line.strip() for line in table.splitlines())
    unbroken = compact.replace("<td>", '<td style="white-space:nowrap">')
    return h("div", Html(unbroken), style="overflow-x:auto")
