"""Playing games for a table with a row for each, and keeping those rows in a folder."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from workbench.engine.model.setup import Setup
from workbench.engine.model.state import MAX_SEATS, NONE
from workbench.engine.ops.results import seats_in
from workbench.lab.metrics.standard import wins_name
from workbench.render.wording import names_of
from workbench.sim.jobs import Job
from workbench.sim.simulation import Numbers, PlayedGames, Simulation, WorkerBuffers
from workbench.sim.store import Store
from workbench.sim.terms import Term

NULL = -(2**63)  # stands for no value in a column whose numbers may be negative

_SUMMARY_FIELDS = ("ending", "winners", "outcome", "turns", "decisions", "rounds")
_ROWS_IN_A_PART = 250_000
# For each set of seats, its one member, or NONE.
_ONLY_SEAT = np.array(
    [n.bit_length() - 1 if n.bit_count() == 1 else NONE for n in range(2**MAX_SEATS)]
)


@dataclass(frozen=True)
class GameColumn:
    """A further column, and how the numbers that compiled code read become its values."""

    term: Term
    decode: Callable[[Numbers], Any]
    null: Term | None = None  # where this is not 0, the number is `NULL`

    @property
    def terms(self) -> list[Term]:
        return [self.term, self.null] if self.null else [self.term]

    def read(self, played: PlayedGames) -> Numbers:
        values = played.values[self.term]
        return np.where(played.values[self.null], NULL, values) if self.null else values


@dataclass(frozen=True)
class RowsJob(Job[Numbers]):
    """Its result has a line of numbers for the seeds, each summary field and each column."""

    simulation: Simulation
    columns: Mapping[str, GameColumn]

    @property
    def simulations(self) -> list[Simulation]:
        return [self.simulation]

    def play(self, buffers: WorkerBuffers, games: range) -> Numbers:
        played = self.simulation.play(buffers, self.simulation.seeds(games))
        own = (played[name] for name in _SUMMARY_FIELDS)
        further = (column.read(played) for column in self.columns.values())
        return np.stack([played.seeds, *own, *further])

    def join(self, parts: Iterable[Numbers]) -> Numbers:
        return np.concatenate(list(parts), axis=1)

    def readings(self) -> tuple[object, ...]:
        return ("rows", *self.columns)

    def frame(self, numbers: Numbers) -> pd.DataFrame:
        setup = self.simulation.setup
        seeds, ending, winners, outcome, turns, decisions, rounds, *further = numbers
        endings = word_column([each.name for each in setup.game.endings], ending)
        possible = [each.name for each in setup.game.endings if each.rule not in setup.unused_rules]
        data = {
            "seed": seeds,
            "ending": endings.set_categories(possible),
            "winner": nullable_column(_ONLY_SEAT[winners]),
            "turns": turns,
            "decisions": decisions,
            "rounds": rounds,
        }
        if can_share_wins(setup):
            names = [names_of(setup, seats_in(mask)) for mask in range(1, 2 ** len(setup.names))]
            data["winners"] = pd.array([None, *names], "string").take(winners)
            for seat in range(len(setup.names)):
                data[wins_name(setup, [seat])] = outcome >> seat & 1 == 1
        for (name, column), values in zip(self.columns.items(), further, strict=True):
            data[name] = column.decode(values)
        return pd.DataFrame(data)


class RowsCollector:
    """Collects games, and now and then turns the latest into a part of the table."""

    def __init__(self, job: RowsJob, store: Store | None) -> None:
        self._job, self._store = job, store
        self._parts: list[pd.DataFrame] = []
        self._latest: list[Numbers] = []
        self._unsaved = 0
        for name, part in store.read().items() if store else ():
            if store and name > self._next_name():
                raise store.refusal(f"{self._next_name()}.parquet is missing")
            if store and name < self._next_name():
                raise store.refusal(f"{name}.parquet repeats games of the file before it")
            self._parts.append(part)

    @property
    def games(self) -> int:
        return sum(map(len, self._parts)) + sum(numbers.shape[1] for numbers in self._latest)

    def add(self, part: Numbers) -> None:
        self._latest.append(part)
        self._unsaved += part.shape[1]
        if self._unsaved >= _ROWS_IN_A_PART or (self._store and self._store.is_due):
            self.flush()

    def flush(self) -> None:
        if self._latest:
            part = self._job.frame(self._job.join(self._latest))
            if self._store:
                self._store.write(self._next_name(), part)
            self._parts, self._latest, self._unsaved = [*self._parts, part], [], 0

    def agrees_with(self, other: "RowsCollector") -> bool:
        columns = list(self._parts[0].columns)
        alike = all(list(part.columns) == columns for part in other._parts)
        try:
            return alike and self.table().equals(other.table())
        except (TypeError, ValueError):  # a column of the same name holds other things
            return False

    def table(self) -> pd.DataFrame:
        # Parquet forgets the categories of a column in which every value is missing.
        blank = np.zeros((1 + len(_SUMMARY_FIELDS) + len(self._job.columns), 0), np.int64)
        types = self._job.frame(blank).dtypes.to_dict()
        return pd.concat([part.astype(types) for part in self._parts], ignore_index=True)

    def _next_name(self) -> str:
        return f"games-{sum(map(len, self._parts)):010}"


def can_share_wins(setup: Setup) -> bool:
    return setup.game.scored or setup.game.shares_wins or len(setup.teams) < len(setup.names)


def word_column(words: list[str], numbers: Numbers) -> Any:
    return pd.Categorical.from_codes(numbers, pd.Index(words))


def nullable_column(numbers: Numbers, null: int = NONE) -> Any:
    return pd.arrays.IntegerArray(numbers, numbers == null)
