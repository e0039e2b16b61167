"""Running many games in chunks on a pool of threads."""

import concurrent.futures
import contextlib
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from queue import SimpleQueue
from typing import Self, TypeVar

from workbench.engine.backend import installing
from workbench.engine.model.setup import Setup
from workbench.sim.simulation import GameFailed, PlayedGames, Simulation, WorkerBuffers
from workbench.sim.speed import describe_speed
from workbench.tasks.cancelling import cancel_when
from workbench.tasks.executor import POLL_SECONDS, BackgroundExecutor, thread_count
from workbench.tasks.progress import Progress
from workbench.tasks.stopping import Stopper

T = TypeVar("T")

_FIRST_QUICK_CHUNK, _LARGEST_CHUNK = 64, 8192
_CHUNK_SECONDS = 0.04
_HALT_SECONDS = 1.0  # how long to wait for a designer's bot that does not return


class Batch:
    """Threads and a progress bar for `total` games, shared by all calls to `play` and `run`.

    Leaving its `with` block, by an error or an interrupt too, stops the games in progress.
    Once `cancelled()` is true, `play` and `run` raise `Cancelled`.
    """

    def __init__(
        self,
        label: str,
        total: int,
        *,
        unit: str = "playouts",
        threads: int | None = None,
        cancelled: Callable[[], bool] | None = None,
    ) -> None:
        self._label, self._threads = label, thread_count(threads)
        self._pool = BackgroundExecutor(self._threads, "playouts")
        self._cancelled = cancelled
        self._halts: list[Callable[[], None]] = []
        self._checked: set[Setup] = set()
        self.progress = Progress(label, total, unit, cancelled)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for halt in self._halts:
            halt()
        self._pool.shutdown(wait=False, cancel_futures=True)
        self.progress.__exit__()

    def play(self, simulation: Simulation, games: range) -> Iterator[PlayedGames]:
        """Play the games with these numbers, and yield them in order, a chunk at a time."""

        def work(buffers: WorkerBuffers, chunk: range) -> PlayedGames:
            return simulation.play(buffers, simulation.seeds(chunk))

        weight = len(simulation.first_moves) or 1
        first = max(1, _FIRST_QUICK_CHUNK // weight) if simulation.is_quick else 1
        return self.run([simulation], work, games, weight=weight, first_chunk=first)

    def run(
        self,
        simulations: Sequence[Simulation],
        work: Callable[[WorkerBuffers, range], T],
        indices: range,
        *,
        weight: int = 1,
        first_chunk: int = 1,
    ) -> Iterator[T]:
        """Call `work(buffers, chunk)` on consecutive chunks of `indices`, and yield its results.

        `work` may play any of `simulations`, which are all of one game. The size of a chunk depends
        on the clock, so it must return a row for each index or whole-number sums. It is first
        called with an empty chunk, to compile. Each index counts as `weight` games on the bar.
        """
        all_buffers = self._prepare(simulations, work)
        free, stopper = SimpleQueue[WorkerBuffers](), Stopper()
        for buffers in all_buffers:
            free.put(buffers)

        def timed_work(chunk: range) -> tuple[T, int, float]:
            buffers, began = free.get(), time.perf_counter()
            try:
                return stopper.run(work, buffers, chunk), len(chunk), time.perf_counter() - began
            finally:
                free.put(buffers)

        pending = deque[Future[tuple[T, int, float]]]()
        self._halts.append(lambda: _halt(all_buffers, pending, stopper))
        size, ahead = first_chunk, 2 * len(all_buffers) - 1
        try:
            while indices or pending:
                while indices and len(pending) < ahead:
                    share = min(size, -(-len(indices) // len(all_buffers)))
                    pending.append(self._pool.submit(timed_work, indices[:share]))
                    indices = indices[share:]
                result, count, seconds = self.progress.wait(pending[0])
                pending.popleft()
                fitting = int(count * _CHUNK_SECONDS / max(seconds, 1e-6))
                size = max(1, min(fitting, 16 * count, _LARGEST_CHUNK))
                self.progress.advance(count * weight)
                yield result
        except GameFailed as failed:
            _halt(all_buffers, pending, stopper)
            fault = self.progress.run(failed.diagnose)
            raise fault from fault.__cause__
        self._halts.pop()

    def _prepare(
        self, simulations: Sequence[Simulation], work: Callable[[WorkerBuffers, range], object]
    ) -> list[WorkerBuffers]:
        """Compile what is needed, and return buffers for each thread that may play."""
        setup = simulations[0].setup
        with cancel_when(self._cancelled) if self._cancelled else contextlib.nullcontext():
            for simulation in simulations:
                simulation.lineup.learn(self._threads)  # here it can show a bar and be stopped

        def prepare() -> list[WorkerBuffers]:
            for simulation in simulations:
                is_new = simulation.setup not in self._checked
                simulation.install(cross_check=is_new, describe_speed=describe_speed)
                self._checked.add(simulation.setup)
            threads = 1 if any(each.calls_python for each in simulations) else self._threads
            all_buffers = [WorkerBuffers.of(setup) for _ in range(threads)]
            work(all_buffers[0], range(0))
            return all_buffers

        if not installing.is_compiled(setup.game):
            self.progress.describe(f"Compiling {setup.game.title}")
        all_buffers = self.progress.run(prepare)
        self.progress.describe(self._label)
        return all_buffers


def _halt(all_buffers: list[WorkerBuffers], pending: deque[Future[T]], stopper: Stopper) -> None:
    """Stop compiled games in mid-play, by making them believe that a rule has failed."""
    running = [future for future in pending if not future.cancel()]
    stopper.stop()
    deadline = time.monotonic() + _HALT_SECONDS
    while running and time.monotonic() < deadline:
        for buffers in all_buffers:
            buffers.start.fault = buffers.state.fault = True
        running = list(concurrent.futures.wait(running, POLL_SECONDS).not_done)
    pending.clear()
