"""Long work that a button starts, and whose news comes back on the thread of the click."""

import asyncio
import operator
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from IPython.core.getipython import get_ipython

from workbench.errors import WorkbenchError
from workbench.tasks.progress import in_background, watched

T = TypeVar("T")


def send_on_errand(
    job: Callable[[], T],
    stop: threading.Event,
    *,
    progress: Callable[[str], None],
    finish: Callable[[T], None],
    fail: Callable[[Exception], None],
) -> Future[None]:
    """Run `job` on a thread. If `stop` leaves it without a result, `fail` gets `Cancelled`."""
    post = _poster()

    def deliver(result: T) -> None:
        try:
            finish(result)
        except Exception as error:  # in a callback it would be lost
            fail(error)

    def work() -> None:
        try:
            with watched(lambda bar: post(progress, bar or "Working…"), stop.is_set):
                post(deliver, job())
        except Exception as error:  # it would be lost with the thread
            post(fail, error)

    return in_background(work)


def complaint(error: Exception) -> str:
    """What to tell the user. An error that no input explains keeps its type's name."""
    return str(error) if isinstance(error, WorkbenchError | OSError) else repr(error)


def _poster() -> Callable[..., Any]:
    """Outside a kernel there are no clicks to race with, and another's loop may never turn."""
    if not hasattr(get_ipython(), "kernel"):
        return operator.call
    try:
        return asyncio.get_running_loop().call_soon_threadsafe
    except RuntimeError:  # the user's own thread
        return operator.call
