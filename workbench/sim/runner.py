"""Running many games in chunks on a pool of threads."""

import concurrent.futures
import os
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from queue import SimpleQueue
from typing import Self, TypeVar

from workbench.bots import Lineup
from workbench.engine.backend import installing
from workbench.engine.model.moves import Moves
from workbench.engine.model.records import blank, clone
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import BaseState
from workbench.engine.play.position import Position
from workbench.errors import RuleFault
from workbench.names import number_between
from workbench.tasks.cancelling import Cancelled
from workbench.tasks.executor import POLL_SECONDS
from workbench.tasks.progress import Progress
from workbench.tasks.stopping import Stopper

__all__ = ["Batch", "Cancelled", "WorkerBuffers", "thread_count"]

T = TypeVar("T")

MAX_THREADS = 256
_FIRST_CHUNK, _LARGEST_CHUNK = 1, 8192
_CHUNK_SECONDS = 0.04
_PATIENCE = 1.0  # seconds to wait for a designer's bot that does not return


@dataclass(frozen=True)
class WorkerBuffers:
    """One thread's records. Each game is played in `state`, on a fresh copy of `start`."""

    start: BaseState
    state: BaseState
    moves: Moves


def thread_count(threads: int | None) -> int:
    """`threads` checked, or for None the number of cores that this process may use."""
    if threads is not None:
        return number_between("threads", threads, 1, MAX_THREADS)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MAX_THREADS)


class Batch:
    """Threads and a progress bar for `total` games, shared by any number of calls to `run`.

    Leaving its `with` block, by an error or an interrupt too, stops the games in progress.
    Once `cancelled()` is true, `run` raises `Cancelled`.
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
        self._pool = ThreadPoolExecutor(self._threads, "playouts")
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

    def run(
        self,
        lineup: Lineup,
        start: BaseState,
        work: Callable[[WorkerBuffers, range], T],
        indices: range,
        *,
        weight: int = 1,
        diagnose: Callable[[int], RuleFault] | None = None,
    ) -> Iterator[T]:
        """Call `work(desk, chunk)` on consecutive chunks of `indices`, and yield results in order.

        The size of a chunk depends on the clock, so `work` must return a row for each index or
        whole-number sums. It is first called with an empty chunk, to compile. Each index counts
        as `weight` games on the bar. If a rule fails, `diagnose` gets that game's seed; by
        default the game is taken to be a fresh deal.
        """
        all_buffers = self._desks(lineup, start, work)
        free, stopper = SimpleQueue[WorkerBuffers](), Stopper()
        for buffers in all_buffers:
            free.put(buffers)

        def play(chunk: range) -> tuple[T, int, float]:
            buffers, began = free.get(), time.perf_counter()
            try:
                return stopper.run(work, buffers, chunk), len(chunk), time.perf_counter() - began
            except RuleFault:
                raise _Failed(buffers.state.seed, lineup.caught(buffers.state)) from None
            finally:
                free.put(buffers)

        pending = deque[Future[tuple[T, int, float]]]()
        self._halts.append(lambda: _halt(all_buffers, pending, stopper))
        size, ahead = _FIRST_CHUNK, 2 * len(all_buffers) - 1
        try:
            while indices or pending:
                while indices and len(pending) < ahead:
                    share = min(size, -(-len(indices) // len(all_buffers)))
                    pending.append(self._pool.submit(play, indices[:share]))
                    indices = indices[share:]
                result, count, seconds = self.progress.wait(pending[0])
                pending.popleft()
                fitting = int(count * _CHUNK_SECONDS / max(seconds, 1e-6))
                size = max(1, min(fitting, 16 * count, _LARGEST_CHUNK))
                self.progress.advance(count * weight)
                yield result
        except _Failed as failed:
            _halt(all_buffers, pending, stopper)
            seed, fault = failed.args
            if fault is None:
                fault = self.progress.run(lambda: (diagnose or _as_a_deal(lineup))(seed))
            raise fault from fault.__cause__
        self._halts.pop()

    def _desks(
        self, lineup: Lineup, start: BaseState, work: Callable[[WorkerBuffers, range], object]
    ) -> list[WorkerBuffers]:
        def prepare() -> list[WorkerBuffers]:
            ready = clone(start)
            lineup.install(ready, cross_check=lineup.setup not in self._checked)
            self._checked.add(lineup.setup)
            alone = lineup.calls_python or installing.calls_python(lineup.setup)
            count = 1 if alone else self._threads
            all_buffers = [
                WorkerBuffers(clone(ready), clone(ready), blank(Moves)) for _ in range(count)
            ]
            work(all_buffers[0], range(0))
            return all_buffers

        if not installing.is_compiled(lineup.setup.game):
            self.progress.describe(f"Compiling {lineup.setup.game.title}")
        all_buffers = self.progress.run(prepare)
        self.progress.describe(self._label)
        return all_buffers


class _Failed(Exception):
    """Carries a failed game's seed, and its bot's error if there is one, out of a thread."""


def _as_a_deal(lineup: Lineup) -> Callable[[int], RuleFault]:
    return lambda seed: lineup.diagnose(Position.dealt(lineup.setup, seed))


def _halt(all_buffers: list[WorkerBuffers], pending: deque[Future[T]], stopper: Stopper) -> None:
    """Stop compiled games in mid-play, by making them believe that a rule has failed."""
    running = [future for future in pending if not future.cancel()]
    stopper.stop()
    deadline = time.monotonic() + _PATIENCE
    while running and time.monotonic() < deadline:
        for buffers in all_buffers:
            buffers.start.fault = buffers.state.fault = True
        running = list(concurrent.futures.wait(running, POLL_SECONDS).not_done)
    pending.clear()
