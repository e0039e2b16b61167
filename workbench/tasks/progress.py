"""A progress bar for work that lasts longer than a second."""

import contextlib
import io
import itertools
import secrets
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextvars import ContextVar
from functools import cache
from typing import Any, Self, TypeVar

from workbench.tasks.cancelling import Cancelled, cancellation_test
from workbench.tasks.executor import run_and_wait, wait_for

T = TypeVar("T")

DELAY = 1.0  # seconds before a bar appears

_COUNTED = "{desc}: {percentage:3.0f}%|{bar:20}| {n:,}/{total:,} {unit}, {remaining} left"
_show = ContextVar[Callable[[str], None] | None]("show_progress", default=None)


class Progress:
    """Counts `total` of `unit`, as a context manager. The bar goes when the work ends.

    The main thread's bar shows on a terminal, or under a cell that someone is running. Other
    threads use `send_progress_to`. Without `cancelled`, it heeds the enclosing `cancel_when`.
    """

    def __init__(
        self,
        label: str,
        total: int | None = None,
        unit: str = "playouts",
        cancelled: Callable[[], bool] | None = None,
    ) -> None:
        show = _show.get()
        self._cancelled = cancelled or cancellation_test()
        self._output = _CallbackFile(show) if show else _default_output()
        self._bar = _bar_class()(
            desc=label,
            total=total,
            unit=unit,
            file=self._output,
            disable=self._output is None,
            delay=DELAY,
            leave=False,
            position=0,  # beside another thread's bar, tqdm would write cursor movements
            miniters=0,
            mininterval=0.2,
            ascii=False if isinstance(self._output, _CallbackFile) else None,
            bar_format=_COUNTED if total else "{desc}: {elapsed}",
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._bar.close()
        if isinstance(self._output, _CallbackFile):
            self._output.erase()

    def describe(self, label: str) -> None:
        self._bar.set_description_str(label, refresh=False)

    def extend(self, more: int) -> None:
        """Add to the total."""
        self._bar.total = (self._bar.total or 0) + more

    def advance(self, count: int = 0) -> None:
        """Count work as done. Raises `Cancelled` if the rest is no longer wanted."""
        if self._cancelled():
            raise Cancelled
        self._bar.update(count)

    def wait(self, future: Future[T]) -> T:
        """Return the result of `future`, and keep the bar fresh meanwhile."""
        return wait_for(future, self.advance)

    def run(self, job: Callable[[], T]) -> T:
        """Return the result of `job`, and keep the bar fresh meanwhile."""
        return run_and_wait(job, self.advance)


@contextlib.contextmanager
def send_progress_to(show: Callable[[str], None]) -> Iterator[None]:
    """Within this block and on this thread, pass each bar's text to `show`, and "" at its end."""
    token = _show.set(show)
    try:
        yield
    finally:
        _show.reset(token)


@cache
def _bar_class() -> Any:
    """Return tqdm without its monitor thread. It is imported late, because that is slow."""
    from tqdm import tqdm

    def refresh(bar: Any, **_: object) -> None:
        # tqdm's own keeps the lock if it is interrupted, and other threads then wait for ever.
        with bar.get_lock():
            tqdm.refresh(bar, nolock=True)

    members = {"monitor_interval": 0, "_lock": threading.RLock(), "refresh": refresh}
    return type("Bar", (tqdm,), members)


class _CallbackFile(io.StringIO):
    """A file for tqdm that passes each new text of the bar to `show`."""

    def __init__(self, show: Callable[[str], None]) -> None:
        super().__init__()
        self._show, self._shown = show, False

    def write(self, text: str) -> int:
        if text.strip():
            self._shown = True
            self._show(text.strip())
        return len(text)

    def erase(self) -> None:
        if self._shown:
            self._show("")


def _cell_output(publisher: Any) -> _CallbackFile:
    transient, updates = {"display_id": secrets.token_hex(16)}, itertools.count()

    def show(text: str) -> None:
        data = {"text/plain": text} if text else {}
        publisher.publish(data, transient=transient, update=next(updates) > 0)

    return _CallbackFile(show)


def _default_output() -> Any:
    if threading.current_thread() is not threading.main_thread():
        return None
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if kernel := getattr(shell, "kernel", None):
        # A tool that runs a notebook to store or compare its outputs offers no keyboard.
        attended = kernel.get_parent().get("content", {}).get("allow_stdin")
        return _cell_output(kernel.shell.display_pub) if attended else None
    return sys.stderr if sys.stderr and sys.stderr.isatty() else None
