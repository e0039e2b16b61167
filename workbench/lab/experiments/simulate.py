"""`simulate`: one row for each game."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from workbench.bots import Bots
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import NONE, UNLIMITED
from workbench.engine.query.facts import Fact, facts_by_name, value_in
from workbench.engine.query.probes import Op
from workbench.errors import WorkbenchError
from workbench.lab.metrics.terms import Term, read_measure
from workbench.lab.results import charts
from workbench.lab.results.findings import Games, method
from workbench.sim.arms import Arm, Numbers
from workbench.sim.jobs import Job
from workbench.sim.loop import AT_END, TIMES
from workbench.sim.origins import Players, Rules, Subject, origin_of
from workbench.sim.runner import WorkerBuffers
from workbench.sim.running import Folder, Run
from workbench.sim.store import Store
from workbench.text import fold, quote

_OWN_COLUMNS = ("seed", "ending", "winner", "turns", "decisions", "rounds")
_ROWS_IN_A_PART = 250_000


@dataclass(frozen=True)
class _Column:
    """A further column, and how the numbers that compiled code read become its values."""

    term: Term
    decode: Callable[[Numbers], Any]


@dataclass(frozen=True)
class _Simulation(Job[Numbers]):
    """Its result has a line of numbers for each column."""

    arm: Arm
    columns: Mapping[str, _Column]

    @property
    def arms(self) -> list[Arm]:
        return [self.arm]

    def play(self, buffers: WorkerBuffers, games: range) -> Numbers:
        played = self.arm.play(buffers, self.arm.seeds(games))
        own = (played[name] for name in _OWN_COLUMNS[1:])
        further = (played.values[column.term] for column in self.columns.values())
        return np.stack([played.seeds, *own, *further])

    def join(self, parts: Iterable[Numbers]) -> Numbers:
        return np.concatenate(list(parts), axis=1)

    def asked(self) -> tuple[object, ...]:
        return ("rows", *self.columns)

    def frame(self, numbers: Numbers) -> pd.DataFrame:
        endings = [ending.name for ending in self.arm.setup.game.endings]
        data: dict[str, Any] = dict(zip([*_OWN_COLUMNS, *self.columns], numbers, strict=True))
        data["ending"], data["winner"] = _words(endings, data["ending"]), _nullable(data["winner"])
        data |= {name: column.decode(data[name]) for name, column in self.columns.items()}
        return pd.DataFrame(data)


class _Rows:
    """Collects games, and now and then turns the latest into a part of the table."""

    def __init__(self, job: _Simulation, store: Store | None) -> None:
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

    def agrees_with(self, other: "_Rows") -> bool:
        columns = list(self._parts[0].columns)
        alike = all(list(part.columns) == columns for part in other._parts)
        try:
            return alike and self.table().equals(other.table())
        except (TypeError, ValueError):  # a column of the same name holds other things
            return False

    def table(self) -> pd.DataFrame:
        # Parquet forgets the categories of a column in which every value is missing.
        blank = np.zeros((len(_OWN_COLUMNS) + len(self._job.columns), 0), np.int64)
        types = self._job.frame(blank).dtypes.to_dict()
        return pd.concat([part.astype(types) for part in self._parts], ignore_index=True)

    def _next_name(self) -> str:
        return f"games-{sum(map(len, self._parts)):010}"


def simulate(
    game: Subject,
    *,
    players: Players = None,
    games: int = 10_000,
    bots: Bots = "greedy",
    seed: int = 0,
    rules: Rules = None,
    deck: Any = None,
    facts: str | Iterable[str] = (),
    knowing: str = "designer",
    threads: int | None = None,
    client: Any = None,
    parquet: Folder = None,
) -> Games:
    """Play games, and return a row for each: `seed`, `ending`, `winner` (a seat, from 0), `turns`,
    `decisions`, `rounds`, and each of `facts` as it stands at the end.

    `game` is a game's name, a table or a scenario. `client` is a Dask client, and `parquet` a
    folder to write to as it goes and to resume from.
    """
    run = Run.checked(games, threads, client, parquet)
    arm = Arm.of(origin_of(game, players, rules, deck, knowing), bots, seed)
    columns = _columns(arm, facts)
    arm = arm.reading(column.term for column in columns.values())
    job = _Simulation(arm, columns)
    table = run.collect("Simulating", job, partial(_Rows, job)).table().head(run.games)
    caption = method(arm, len(table)) + run.shortfall(len(table))
    return Games.played(table, caption, arm, charts.lengths)


def _columns(arm: Arm, facts: str | Iterable[str]) -> dict[str, _Column]:
    setup, columns = arm.setup, {}
    if not isinstance(facts, Iterable):
        raise WorkbenchError(f"facts must be a list of names, not {quote(facts)}.")
    for text in [facts] if isinstance(facts, str) else facts:
        is_own = isinstance(text, str) and fold(text) in _OWN_COLUMNS
        for case in () if is_own else read_measure(setup, text):
            if case.given:
                raise WorkbenchError(
                    f'A column cannot use "given". Ask for both parts of {quote(text)}.'
                )
            named = _fact(setup, case.text)
            term = Term(AT_END, (named.step,)) if named else case.term
            name = named.name if named else case.text
            if name not in _OWN_COLUMNS:
                columns[name] = _Column(term, _decoder(arm, term, named))
    return columns


def _fact(setup: Setup, text: str) -> Fact | None:
    try:
        return facts_by_name(setup)[text]
    except WorkbenchError:
        return None


def _decoder(arm: Arm, term: Term, fact: Fact | None) -> Callable[[Numbers], Any]:
    if fact and fact.type not in ("number", "zone"):
        return partial(_words, list(fact.words))
    if term.is_yes_or_no and not fact:
        return partial(np.not_equal, 0)
    opening = arm.opening(0)
    reads = (step for step in term.steps if step.op == Op.NUMBER)
    if term.mode != TIMES and any(value_in(opening, [step]) > UNLIMITED // 2 for step in reads):
        return _unbounded
    if fact and fact.type == "number":
        return partial(_nullable, signed=fact.signed)
    return np.asarray


def _words(words: list[str], numbers: Numbers) -> Any:
    return pd.Categorical.from_codes(numbers, pd.Index(words))


def _nullable(numbers: Numbers, signed: bool = False) -> Any:
    return pd.arrays.IntegerArray(numbers, (numbers == NONE) & (not signed))


def _unbounded(numbers: Numbers) -> Any:
    return np.where(np.abs(numbers) > UNLIMITED // 2, np.copysign(np.inf, numbers), numbers)
