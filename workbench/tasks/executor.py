"""The one executor for background work. Where threads cannot start, it runs jobs inline."""

import concurrent.futures
import os
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from queue import SimpleQueue
from typing import Any, ParamSpec, TypeVar

from workbench.names import number_between
from workbench.tasks.stopping import Stopper

P = ParamSpec("P")
T = TypeVar("T")

MAX_THREADS = 256
POLL_SECONDS = 0.02  # how often a waiting thread checks whether to stop


def thread_count(threads: int | None) -> int:
    """`threads` checked, or for None the number of cores that this process may use."""
    if threads is not None:
        return number_between("threads", threads, 1, MAX_THREADS)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MAX_THREADS)


class BackgroundExecutor(Executor):
    """Runs jobs in order on up to `threads` threads, which `shutdown` ends.

    Unlike `ThreadPoolExecutor`, it lets Python exit while a job runs, since a designer's code may
    never return. If it has no thread and cannot start one, `submit` runs the job before returning.
    """

    def __init__(self, threads: int = 1, name: str = "workbench") -> None:
        self._most_threads, self._name = threads, name
        self._threads: list[threading.Thread] = []
        self._queue = SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None]()
        self._unfinished: set[Future[Any]] = set()
        self._lock = threading.Lock()
        self._is_shut_down = False

    def submit(self, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        future, call = Future[T](), partial(job, *args, **kwargs)
        with self._lock:
            if self._is_shut_down:
                raise RuntimeError("The executor has been shut down.")
            if len(self._threads) < min(len(self._unfinished) + 1, self._most_threads):
                self._try_to_start_thread()
            if self._threads:
                self._unfinished.add(future)
                future.add_done_callback(self._unfinished.discard)
                self._queue.put((future, call))
                return future
        _run(future, call)
        if isinstance(interrupt := future.exception(), KeyboardInterrupt):
            raise interrupt
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        with self._lock:
            self._is_shut_down = True
        if cancel_futures:
            for future in self._unfinished.copy():
                future.cancel()
        for _ in self._threads:
            self._queue.put(None)
        if wait:
            for thread in self._threads:
                thread.join()

    def _try_to_start_thread(self) -> None:
        thread = threading.Thread(target=self._work, name=self._name, daemon=True)
        try:
            thread.start()
        except RuntimeError:  # as in Pyodide, or at the system's limit
            return
        self._threads.append(thread)

    def _work(self) -> None:
        while item := self._queue.get():
            _run(*item)


def _run(future: Future[T], call: Callable[[], T]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(call())
        except BaseException as error:
            future.set_exception(error)


def run_in_background(job: Callable[[], T]) -> Future[T]:
    """Run `job` on a new thread, so that Jupyter sends what it prints to the calling cell."""
    executor = BackgroundExecutor()
    try:
        return executor.submit(job)
    finally:
        executor.shutdown(wait=False)


def wait_for(future: Future[T], poll: Callable[[], None]) -> T:
    """Return the result of `future`. Meanwhile call `poll` often, and let Ctrl+C through."""
    while not concurrent.futures.wait([future], POLL_SECONDS).done:
        poll()
    return future.result()


def run_and_wait(job: Callable[[], T], poll: Callable[[], None]) -> T:
    """Run `job` in the background and wait. If the wait is cut short, stop any designer's code."""
    stopper = Stopper()
    try:
        return wait_for(run_in_background(partial(stopper.run, job)), poll)
    finally:
        stopper.stop()
