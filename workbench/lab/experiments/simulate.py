"""`simulate`: one row for each game."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np

from workbench.bots import Bots
from workbench.engine.model.counters import SCORE
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import NONE, UNLIMITED
from workbench.engine.play.position import Position
from workbench.engine.query.facts import Fact, counter_name, facts_by_name, value_in
from workbench.engine.query.probes import Op
from workbench.errors import WorkbenchError
from workbench.inference.weights import Infer
from workbench.lab.game_rows import (
    NULL,
    GameColumn,
    RowsCollector,
    RowsJob,
    can_share_wins,
    nullable_column,
    word_column,
)
from workbench.lab.metrics.measures import is_yes_or_no, read_measure
from workbench.lab.origins import Players, Rules, Subject, origin_of
from workbench.lab.results import charts
from workbench.lab.results.findings import Games
from workbench.lab.results.wording import describe_method
from workbench.sim.collecting import Folder, RunOptions
from workbench.sim.simulation import Numbers, Origin, Simulation
from workbench.sim.terms import Mode, Term, score_terms
from workbench.text import fold, quote

_USUAL_COLUMNS = ("seed", "ending", "winner", "turns", "decisions", "rounds")
_SHARED_WINS_NOTICE = (
    ' Where several players win, "winner" is empty and "winners" names them. A shared win counts'
    " for each winner."
)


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
    job = RowsJob(simulation, columns)
    table = run.collect("Simulating", job, partial(RowsCollector, job)).table().head(run.games)
    caption = describe_method(simulation, len(table)) + run.shortfall(len(table))
    caption += _SHARED_WINS_NOTICE if can_share_wins(simulation.setup) else ""
    return Games.of_table(table, caption, simulation, charts.lengths)


def _columns(origin: Origin, facts: str | Iterable[str]) -> dict[str, GameColumn]:
    setup = origin.setup
    columns = {
        counter_name(setup, SCORE, seat): GameColumn(term, np.asarray)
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
                    name, GameColumn(term, partial(nullable_column, null=NULL), case.null)
                )
            elif name not in _USUAL_COLUMNS:
                columns.setdefault(name, GameColumn(term, _decoder(origin, term, named)))
    return columns


def _fact(setup: Setup, text: str) -> Fact | None:
    try:
        return facts_by_name(setup)[text]
    except WorkbenchError:
        return None


def _decoder(origin: Origin, term: Term, fact: Fact | None) -> Callable[[Numbers], Any]:
    if fact and fact.type not in ("number", "zone"):
        return partial(word_column, list(fact.words))
    if is_yes_or_no(term) and not fact:
        return partial(np.not_equal, 0)
    opening = origin.position or Position.dealt(origin.setup, 0)
    reads = (step for step in term.steps if step.op == Op.NUMBER)
    is_unlimited = any(value_in(opening, [step]) > UNLIMITED // 2 for step in reads)
    if is_unlimited and term.mode != Mode.TIMES:
        return _unbounded
    if fact and fact.type == "number":
        return partial(nullable_column, null=NULL if fact.signed else NONE)
    return np.asarray


def _unbounded(numbers: Numbers) -> Any:
    return np.where(np.abs(numbers) > UNLIMITED // 2, np.copysign(np.inf, numbers), numbers)
