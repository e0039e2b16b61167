"""Running a job on the workers of a Dask cluster."""

import contextlib
import importlib
import pickle
import threading
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future
from functools import lru_cache
from typing import Any, TypeVar, cast

from workbench.engine.plugins.custom import adopt
from workbench.engine.plugins.fingerprint import is_known
from workbench.errors import WorkbenchError
from workbench.sim.jobs import RELEASE, Job
from workbench.sim.simulation import WorkerBuffers
from workbench.tasks.progress import Progress

T = TypeVar("T")

_TASK_SECONDS = 0.4  # long enough to hide the scheduler, short enough to lose little
_TASKS_A_THREAD = 3
_CODE_TRAITS = (RELEASE, "code", "rules in Python", "bots")
_python_bot_lock = threading.Lock()


def parts(client: Any, job: Job[T], games: range, progress: Progress) -> Iterator[T]:
    """The job's results in order. Dask hands the tasks of a lost worker to another."""
    # The job travels with every task: data that is scattered once would die with its worker.
    dumps = importlib.import_module("cloudpickle").dumps
    payload = dumps((job.custom_rules(), dumps(job), job.identity()))
    executor = client.get_executor(pure=False)
    threads = max(1, sum(client.nthreads().values()))
    pending, size = deque[Future[tuple[T, int, float]]](), 16
    try:
        while games or pending:
            while games and len(pending) < _TASKS_A_THREAD * threads:
                share = min(size, max(16, len(games) // (2 * threads)))
                pending.append(executor.submit(run_task, payload, games[:share]))
                games = games[share:]
            result, count, seconds = progress.wait(pending[0])
            pending.popleft()
            size = max(1, min(int(count * _TASK_SECONDS / max(seconds, 1e-6)), 64 * count))
            yield result
            progress.advance(count)
    except importlib.import_module("distributed").KilledWorker:
        raise WorkbenchError("Several workers died on the same games. See their logs.") from None
    finally:
        executor.shutdown(wait=False)


def run_task(payload: bytes, games: range) -> tuple[Any, int, float]:
    """On a worker: the result, how many games it covers, and how long those took."""
    job = _unpacked(payload)
    alone = any(simulation.lineup.calls_python for simulation in job.simulations)
    with _python_bot_lock if alone else contextlib.nullcontext():
        buffers, began = WorkerBuffers.of(job.simulations[0].setup), time.perf_counter()
        result = job.work(buffers, games)
    return result, len(games), time.perf_counter() - began


@lru_cache(maxsize=4)
def _unpacked(payload: bytes) -> Job[Any]:
    rules, packed, identity = pickle.loads(payload)
    adopt(rules)  # before the job, whose set-up names them
    job = cast(Job[Any], pickle.loads(packed))
    here = job.identity()
    # What cannot be fingerprinted has at least just been sent.
    if any(is_known(identity[name]) and identity[name] != here[name] for name in _CODE_TRAITS):
        raise WorkbenchError(
            "A worker has other code than this notebook. Give them the same versions of Python,"
            " of the workbench and of your own files, and restart the cluster."
        )
    # Compile now, so that the time is not taken for that of the first games.
    job.work(WorkerBuffers.of(job.simulations[0].setup), range(0))
    return job
