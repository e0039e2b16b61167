"""Training a bot: rounds of self-play and updates, with tests against `greedy` between them.

The work is always cut into the same pieces, which are merged in the same order. So the bot depends
on the seed, and on neither the threads nor the clock.
"""

import math
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import partial

from workbench.bots.basic import GreedyBot
from workbench.bots.faults import fault_at, fault_from
from workbench.bots.learning import self_play
from workbench.bots.learning.bot import (
    LearnedBot,
    deck_digest,
    install_network,
    network_of,
    switches_digest,
)
from workbench.bots.learning.experience import Experience
from workbench.bots.learning.file_format import BotHeader, Checkpoint, pack_rows, unpack_rows
from workbench.bots.learning.hyperparameters import usual_hyperparameters
from workbench.bots.learning.optimiser import WORKERS, Optimiser, update
from workbench.bots.learning.self_play import GameSeries
from workbench.bots.learning.weights import Gradient
from workbench.engine.backend import installing
from workbench.engine.backend.primitives import mix
from workbench.engine.backend.vectors import blank_aligned
from workbench.engine.model.moves import Moves
from workbench.engine.model.records import blank, clone
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import BaseState
from workbench.engine.play.position import Position
from workbench.errors import RuleFault
from workbench.tasks.executor import BackgroundExecutor
from workbench.tasks.progress import Progress
from workbench.tasks.stopping import stoppable

_CHECKPOINTS = 8
_QUICK_TEST, _FULL_TEST = 100, 25  # a test takes one part in so many of the training's decisions
_TEST_PIECE = 8192  # decisions of one worker, between two chances to stop
_UPDATES_AT_ONCE = 8
_FIRST_ENTROPY, _LAST_ENTROPY = 0.08, 0.01
_ADVANTAGE_MEMORY, _LEAST_ADVANTAGE = 0.9, 0.001


@dataclass(frozen=True)
class _Worker:
    """The records of one of the series of games that are played side by side."""

    state: BaseState
    series: GameSeries
    moves: Moves
    experience: Experience
    gradient: Gradient


def _batch_size(decisions: int) -> int:
    return WORKERS * max(2, min(usual_hyperparameters().batch, decisions // WORKERS))


def in_whole_batches(decisions: int) -> int:
    """How many decisions a training makes when it is asked for so many."""
    return decisions + -decisions % _batch_size(decisions)


class Training:
    """One bot's training. After an interrupt, `run` goes on from where it was."""

    def __init__(self, setup: Setup, decisions: int, seed: int, start: LearnedBot | None) -> None:
        self._setup, self._seed, self._settings = setup, seed, usual_hyperparameters()
        self._batch, self._decisions = _batch_size(decisions), decisions
        self._settings.batch = self._batch // WORKERS
        self._updates = in_whole_batches(decisions) // self._batch
        self._weights = unpack_rows(start.rows if start else b"")
        self._network = network_of(self._weights, setup)
        self._optimiser = blank_aligned(Optimiser)
        self._optimiser.seed = mix(seed, -1)
        self._start = setup.undealt_state()
        self._workers: list[_Worker] = []
        self._checkpoints: list[Checkpoint] = []
        self._done, self._mean_square = 0, 0.0
        self._pool: Executor | None = None
        self._steps, self._stepping = self._all_steps(), threading.Lock()
        self._bot: LearnedBot | None = None
        self.has_failed = False

    def run(self, label: str, threads: int) -> LearnedBot:
        with Progress(label, self._updates * self._batch, "decisions") as progress:
            shown = 0
            while not self._bot:
                progress.describe(self._description(label))
                progress.run(lambda: self._step(threads))
                done = self._done * self._batch
                progress.advance(done - shown)
                shown = done
        return self._bot

    def _description(self, label: str) -> str:
        if not self._workers:
            return f"{label} (compiling)"
        if not self._checkpoints:
            return label
        last = self._checkpoints[-1]
        return f"{label} (wins {last.wins / last.games:.0%} against greedy)"

    def _step(self, threads: int) -> None:
        """Do a moment's work. It runs to its end even if nobody waits for it any longer."""
        with self._stepping:
            if self.has_failed:
                raise RuleFault("Training was stopped in the middle of a rule. Run this again.")
            is_shared = threads > 1 and not installing.calls_python(self._setup)
            self._pool = BackgroundExecutor(threads, "learning") if is_shared else None
            try:
                next(self._steps, None)
            except BaseException:
                self.has_failed = True
                raise
            finally:
                if self._pool:
                    self._pool.shutdown(wait=False)

    def _all_steps(self) -> Iterator[None]:
        self._prepare()
        yield
        for number in range(1, _CHECKPOINTS + 1):
            done_before = self._done
            while self._done < self._updates * number // _CHECKPOINTS:
                self._practise()
                if self._done % _UPDATES_AT_ONCE == 0:
                    yield
            if done_before < self._done < self._updates:
                yield from self._test(self._start, _QUICK_TEST)
        yield from self._finish()

    def _prepare(self) -> None:
        installing.install(self._setup, self._start)
        for seat in range(self._start.seats):
            install_network(self._network, self._start, seat)
        update(self._optimiser, self._weights, self._settings, 0.0)
        self._workers = [
            _Worker(clone(self._start), self._series(n), blank(Moves), blank(Experience), gradient)
            for n, gradient in enumerate(self._optimiser.gradients)
        ]

    def _series(self, number: int) -> GameSeries:
        series = blank(GameSeries)
        series.seed = mix(self._seed, number)
        return series

    def _on_each(self, work: Callable[[_Worker], None], workers: list[_Worker]) -> None:
        def guarded(worker: _Worker) -> None:
            try:
                work(worker)
            except RuleFault:
                fault = stoppable(_fault_in, self._setup, worker.state.seed, worker.series)
                raise fault from fault.__cause__

        list(self._pool.map(guarded, workers) if self._pool else map(guarded, workers))

    def _practise(self) -> None:
        """Play one batch, and update the weights. The rates fall to 0 in the second half."""

        def play(worker: _Worker) -> None:
            records = worker.state, worker.moves, worker.series, worker.experience
            self_play.practise(
                self._start, *records, self._network, self._settings, worker.gradient
            )

        left = 1 - self._done / self._updates
        self._settings.entropy = _LAST_ENTROPY + left * (_FIRST_ENTROPY - _LAST_ENTROPY)
        self._on_each(play, self._workers)
        self._rescale_advantages()
        update(self._optimiser, self._weights, self._settings, min(1.0, 2 * left))
        self._done += 1

    def _rescale_advantages(self) -> None:
        experiences = [worker.experience for worker in self._workers]
        count = sum(each.advantage_count for each in experiences)
        latest = math.fsum(each.advantage_squares for each in experiences) / max(1, count)
        memory = _ADVANTAGE_MEMORY if self._done else 0.0
        self._mean_square = latest + memory * (self._mean_square - latest)
        for each in experiences:
            each.advantage_scale = 1 / (math.sqrt(self._mean_square) + _LEAST_ADVANTAGE)
            each.advantage_squares = each.advantage_count = 0

    def _test(self, start: BaseState, one_in: int) -> Iterator[None]:
        """Add a checkpoint for the bots in `start`, from seeds that nothing else has used."""
        first = WORKERS * (len(self._checkpoints) + 1)
        testers = [
            replace(worker, state=clone(start), series=self._series(number))
            for number, worker in enumerate(self._workers, start=first)
        ]

        def play(until: int, tester: _Worker) -> None:
            self_play.compete(start, tester.state, tester.moves, tester.series, until)

        share = self._decisions // one_in // WORKERS + 1
        for done in range(0, share, _TEST_PIECE):
            self._on_each(partial(play, min(share, done + _TEST_PIECE)), testers)
            yield
        games = sum(tester.series.games for tester in testers)
        wins = sum(tester.series.wins for tester in testers)
        self._checkpoints.append(Checkpoint(self._done * self._batch, games, wins))

    def _finish(self) -> Iterator[None]:
        """Test the weights as they are saved, and `greedy` in the same way."""
        rows, setup, start = pack_rows(self._weights), self._setup, clone(self._start)
        self._weights = unpack_rows(rows)
        self._network = network_of(self._weights, setup)
        for seat in range(start.seats):
            install_network(self._network, start, seat)
        yield from self._test(start, _FULL_TEST)
        for seat in range(start.seats):
            GreedyBot().install(setup, start, seat)
        yield from self._test(start, _FULL_TEST)
        greedy = self._checkpoints.pop()._replace(decisions=0)
        length = self._done * self._batch // sum(each.series.games for each in self._workers)
        trained_for = setup.game.name, len(setup.names), switches_digest(setup), deck_digest(setup)
        header = BotHeader(*trained_for, self._seed, length, greedy, tuple(self._checkpoints))
        self._bot = LearnedBot(header, rows)


def _fault_in(setup: Setup, seed: int, series: GameSeries) -> RuleFault:
    """A hook keeps no error, so make the failed game's moves again in plain Python."""
    position, game = Position.of(setup, setup.undealt_state()), setup.game
    scorers = [game.program.score_position, *(measure.function for measure in game.measures)]
    try:
        position = Position.dealt(setup, seed)
        for index in series.script[: series.length]:
            position = position.after(position.spell(position.bot_codes()[index])).position
        if not (position.ending or position.codes()):
            return fault_at(position, "The game goes on, but no move is legal.")
        for scorer in scorers:
            for seat in range(len(setup.names)):
                scorer(position.state, seat)
        if not position.ending:
            GreedyBot().choose(position)
    except Exception as error:
        return fault_from(position, "While a bot was learning, a rule", error)
    return fault_at(position, "A compiled rule raised an error that it does not raise in Python.")
