"""Running a job on threads or a cluster, and collecting its results so that it can be resumed."""

import contextlib
import os
import warnings
from collections.abc import Callable, Generator
from dataclasses import dataclass, replace
from typing import Any, Protocol, Self, TypeVar

from workbench.errors import WorkbenchError
from workbench.names import number_between
from workbench.sim import cluster
from workbench.sim.jobs import Job
from workbench.sim.runner import Batch
from workbench.sim.simulation import GameFailed, WorkerBuffers
from workbench.sim.store import Store, open_store
from workbench.tasks.cancelling import Cancelled
from workbench.tasks.executor import thread_count
from workbench.tasks.progress import Progress
from workbench.text import plural, quote

T = TypeVar("T")
T_contra = TypeVar("T_contra", contravariant=True)
Folder = str | os.PathLike[str] | None

MOST_GAMES = 1_000_000_000
_FEWEST_IN_A_CHUNK = 128  # or with many simulations, the Python between the games would dominate


class Collector(Protocol[T_contra]):
    """Takes the parts of a job in order. It may begin with the games of an earlier run."""

    @property
    def games(self) -> int: ...

    def add(self, part: T_contra) -> None: ...

    def flush(self) -> None: ...

    def agrees_with(self, other: Self) -> bool:
        """Whether both hold the same results."""
        ...


C = TypeVar("C", bound=Collector[Any])


@dataclass(frozen=True)
class RunOptions:
    """How many games each simulation plays, where, and the folder in which results are kept."""

    games: int
    threads: int
    client: Any = None
    parquet: Folder = None
    all_or_nothing: bool = False  # an interrupt is raised, even if some games are done

    @classmethod
    def checked(
        cls, games: object, threads: int | None, client: Any, parquet: Folder = None
    ) -> Self:
        if client is not None and not hasattr(client, "get_executor"):
            raise WorkbenchError(f"client must be a dask.distributed Client, not {quote(client)}.")
        if not (parquet is None or isinstance(parquet, str | os.PathLike)):
            raise WorkbenchError(f"parquet must be the path of a folder, not {quote(parquet)}.")
        count = number_between("games", games, 1, MOST_GAMES)
        return cls(count, thread_count(threads), client, parquet)

    def collect(self, label: str, job: Job[Any], collector_for: Callable[[Store | None], C]) -> C:
        """A collector with the results of `job`: those that the folder has, and then the rest."""
        folder = contextlib.nullcontext() if self.parquet is None else open_store(self.parquet, job)
        with folder as store:
            collector = collector_for(store)
            if store and store.unproven:
                again = collector_for(None)
                earlier = replace(self, games=collector.games, all_or_nothing=True)
                earlier._play("Checking the results of another release", job, again)
                if not (collector.games and again.agrees_with(collector)):
                    raise store.refusal("this run gives other results for the games that it holds")
                store.adopt()
            self._play(label, job, collector)
        return collector

    def _play(self, label: str, job: Job[T], collector: Collector[T]) -> None:
        """Play the games that `collector` lacks. After an interrupt it keeps what is done."""
        parts = self._parts(label, job, range(collector.games, self.games))
        try:
            with contextlib.closing(parts):
                for part in parts:
                    collector.add(part)
        except (KeyboardInterrupt, Cancelled) as stop:
            if self.all_or_nothing or not collector.games:
                raise
            if isinstance(stop, KeyboardInterrupt):
                warnings.warn(self.shortfall(collector.games).strip(), stacklevel=5)
        except GameFailed as failed:  # on a worker of a cluster
            with Progress("Looking for the error") as progress:
                fault = progress.run(failed.diagnose)
            raise fault from fault.__cause__
        finally:
            collector.flush()

    def shortfall(self, games: int) -> str:
        """A sentence for the caption of a run that ended early."""
        asked = plural(self.games, "game")
        return f" Interrupted after {games:,} of {asked}." if games < self.games else ""

    def _parts(self, label: str, job: Job[T], games: range) -> Generator[T, None, None]:
        if not games:
            return
        if self.client is not None:
            with Progress(label, len(games), "games") as progress:
                yield from cluster.parts(self.client, job, games, progress)
            return
        size = _FEWEST_IN_A_CHUNK if all(each.is_quick for each in job.simulations) else 1
        blocks = range(-(-len(games) // size))

        def work(buffers: WorkerBuffers, chunk: range) -> tuple[T, int]:
            some = games[chunk.start * size : chunk.stop * size]
            return job.work(buffers, some), len(some)

        with Batch(label, len(games), unit="games", threads=self.threads) as batch:
            for part, count in batch.run(job.simulations, work, blocks, weight=0):
                yield part
                batch.progress.advance(count)
