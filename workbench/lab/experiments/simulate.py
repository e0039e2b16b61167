"""`simulate`: one row for each game."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from workbench.bots import Bots
from workbench.engine.model.counters import SCORE
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import MAX_SEATS, NONE, UNLIMITED
from workbench.engine.ops.results import seats_in
from workbench.engine.play.position import Position
from workbench.engine.query.facts import Fact, counter_name, facts_by_name, value_in
from workbench.engine.query.probes import Op
from workbench.errors import WorkbenchError
from workbench.inference.weights import Infer
from workbench.lab.metrics.measures import is_yes_or_no, read_measure
from workbench.lab.metrics.standard import team_name, wins_name
from workbench.lab.origins import Players, Rules, Subject, origin_of
from workbench.lab.results import charts
from workbench.lab.results.findings import Games
from workbench.lab.results.wording import describe_method
from workbench.sim.collecting import Folder, RunOptions
from workbench.sim.jobs import Job
from workbench.sim.simulation import Numbers, Origin, PlayedGames, Simulation, WorkerBuffers
from workbench.sim.store import Store
from workbench.sim.terms import Mode, Term, score_terms
from workbench.text import fold, quote

_USUAL_COLUMNS = ("seed", "ending", "winner", "turns", "decisions", "rounds")
_SUMMARY_FIELDS = ("ending", "winners", "outcome", "turns", "decisions", "rounds")
_ROWS_IN_A_PART = 250_000
_NO_VALUE = -(2**63)
_SHARED_WINS_NOTICE = (
    ' Where several players win, "winner" is empty and "winners" names them. A shared win counts'
    " for each winner."
)
# For each set of seats, its one member, or NONE.
_ONLY_SEAT = np.array(
    [n.bit_length() - 1 if n.bit_count() == 1 else NONE for n in range(2**MAX_SEATS)]
)


@dataclass(frozen=True)
class _Column:
    """A further column, and how the numbers that compiled code read become its values."""

    term: Term
    decode: Callable[[Numbers], Any]
    null: Term | None = None  # where this is not 0, the number is `_NO_VALUE`

    @property
    def terms(self) -> list[Term]:
        return [self.term, self.null] if self.null else [self.term]

    def read(self, played: PlayedGames) -> Numbers:
        values = played.values[self.term]
        return np.where(played.values[self.null], _NO_VALUE, values) if self.null else values


@dataclass(frozen=True)
class _RowsJob(Job[Numbers]):
    """Its result has a line of numbers for the seeds, each summary field and each column."""

    simulation: Simulation
    columns: Mapping[str, _Column]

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
        endings = _words([each.name for each in setup.game.endings], ending)
        possible = [each.name for each in setup.game.endings if each.rule not in setup.unused_rules]
        data = {
            "seed": seeds,
            "ending": endings.set_categories(possible),
            "winner": _nullable(_ONLY_SEAT[winners]),
            "turns": turns,
            "decisions": decisions,
            "rounds": rounds,
        }
        if _can_share_wins(setup):
            names = [team_name(setup, seats_in(mask)) for mask in range(1, 2 ** len(setup.names))]
            data["winners"] = pd.array([None, *names], "string").take(winners)
            for seat in range(len(setup.names)):
                data[wins_name(setup, [seat])] = outcome >> seat & 1 == 1
        for (name, column), values in zip(self.columns.items(), further, strict=True):
            data[name] = column.decode(values)
        return pd.DataFrame(data)


class _RowsCollector:
    """Collects games, and now and then turns the latest into a part of the table."""

    def __init__(self, job: _RowsJob, store: Store | None) -> None:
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

    def agrees_with(self, other: "_RowsCollector") -> bool:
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
    infer: Infer = False,
    threads: int | None = None,
    client: Any = None,
    parquet: Folder = None,
) -> Games:
    """Play games, and return a row for each: `seed`, `ending`, `winner` (a seat, from 0), `turns`,
    `decisions`, `rounds`, and each of `facts` as it stands at the end.

    Where several can win, `winner` is only for a lone winner, and there are also `winners` and a
    column such as `Ann wins` for each seat. A game with scores has one such as `Ann.score`.

    `game` is a game's name, a table or a scenario. `client` is a Dask client, and `parquet` a
    folder to write to as it goes and to resume from.
    """
    run = RunOptions.checked(games, threads, client, parquet)
    origin = origin_of(game, players, rules, deck, knowing, infer, bots)
    simulation = Simulation.replayable(origin, bots, seed)
    columns = _columns(simulation.origin, facts)
    simulation = simulation.reading(term for each in columns.values() for term in each.terms)
    job = _RowsJob(simulation, columns)
    table = run.collect("Simulating", job, partial(_RowsCollector, job)).table().head(run.games)
    caption = describe_method(simulation, len(table)) + run.shortfall(len(table))
    caption += _SHARED_WINS_NOTICE if _can_share_wins(simulation.setup) else ""
    return Games.of_table(table, caption, simulation, charts.lengths)


def _can_share_wins(setup: Setup) -> bool:
    return setup.game.scored or setup.game.shares_wins or len(setup.teams) < len(setup.names)


def _columns(origin: Origin, facts: str | Iterable[str]) -> dict[str, _Column]:
    setup = origin.setup
    columns = {
        counter_name(setup, SCORE, seat): _Column(term, np.asarray)
        for seat, term in enumerate(score_terms(setup))
    }
    if not isinstance(facts, Iterable):
        raise WorkbenchError(f"facts must be a list of names, not {quote(facts)}.")
    for text in [facts] if isinstance(facts, str) else facts:
        is_usual = isinstance(text, str) and fold(text) in _USUAL_COLUMNS
        for case in () if is_usual else read_measure(setup, text):
            if case.given:
                raise WorkbenchError(
                    f'A column cannot use "given". Ask for both parts of {quote(text)}.'
                )
            named = _fact(setup, case.text)
            term = Term(Mode.AT_END, (named.step,)) if named else case.term
            name = named.name if named else case.text
            if case.null:
                columns.setdefault(
                    name, _Column(term, partial(_nullable, null=_NO_VALUE), case.null)
                )
            elif name not in _USUAL_COLUMNS:
                columns.setdefault(name, _Column(term, _decoder(origin, term, named)))
    return columns


def _fact(setup: Setup, text: str) -> Fact | None:
    try:
        return facts_by_name(setup)[text]
    except WorkbenchError:
        return None


def _decoder(origin: Origin, term: Term, fact: Fact | None) -> Callable[[Numbers], Any]:
    if fact and fact.type not in ("number", "zone"):
        return partial(_words, list(fact.words))
    if is_yes_or_no(term) and not fact:
        return partial(np.not_equal, 0)
    opening = origin.position or Position.dealt(origin.setup, 0)
    reads = (step for step in term.steps if step.op == Op.NUMBER)
    is_unlimited = any(value_in(opening, [step]) > UNLIMITED // 2 for step in reads)
    if is_unlimited and term.mode != Mode.TIMES:
        return _unbounded
    if fact and fact.type == "number":
        return partial(_nullable, null=_NO_VALUE if fact.signed else NONE)
    return np.asarray


def _words(words: list[str], numbers: Numbers) -> Any:
    return pd.Categorical.from_codes(numbers, pd.Index(words))


def _nullable(numbers: Numbers, null: int = NONE) -> Any:
    return pd.arrays.IntegerArray(numbers, numbers == null)


def _unbounded(numbers: Numbers) -> Any:
    return np.where(np.abs(numbers) > UNLIMITED // 2, np.copysign(np.inf, numbers), numbers)
