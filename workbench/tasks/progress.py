"""A progress bar for work that outlasts a second, and waiting that can be interrupted."""

import concurrent.futures
import contextlib
import io
import itertools
import sys
import threading
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextvars import ContextVar
from typing import Any, Self, TypeVar

from tqdm import tqdm

from workbench.tasks.stopping import Stopper

T = TypeVar("T")

DELAY = 1.0  # seconds before a bar appears
TICK = 0.02  # seconds between looks at whether to stop

_watcher = ContextVar[tuple[Callable[[str], None] | None, Callable[[], bool] | None]](
    "watcher", default=(None, None)
)


class Cancelled(Exception):
    """Whoever asked for the work no longer wants it."""


class Progress:
    """Counts `total` of `unit`, as a context manager. The bar goes when the work ends.

    The main thread's shows on a terminal, or under a cell that someone is running. Other threads
    use `watched`.
    """

    def __init__(
        self,
        label: str,
        total: int | None = None,
        unit: str = "playouts",
        cancelled: Callable[[], bool] | None = None,
    ) -> None:
        show, unwanted = _watcher.get()
        self._cancelled = cancelled or unwanted
        self._screen = _Line(show) if show else _own_screen()
        counted = "{desc}: {percentage:3.0f}%|{bar:20}| {n:,}/{total:,} {unit}, {remaining} left"
        self._bar = tqdm(
            desc=label,
            total=total,
            unit=unit,
            file=self._screen,
            disable=self._screen is None,
            delay=DELAY,
            leave=False,
            position=0,  # beside another thread's bar, tqdm would write cursor movements
            miniters=0,
            mininterval=0.2,
            ascii=False if isinstance(self._screen, _Line) else None,
            bar_format=counted if total else "{desc}: {elapsed}",
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._bar.close()
        if isinstance(self._screen, _Line):
            self._screen.erase()

    def describe(self, label: str) -> None:
        self._bar.set_description_str(label, refresh=False)

    def extend(self, more: int) -> None:
        """Add to the total."""
        self._bar.total = (self._bar.total or 0) + more

    def advance(self, count: int = 0) -> None:
        """Count work as done. Raises `Cancelled` if the rest is no longer wanted."""
        if self._cancelled and self._cancelled():
            raise Cancelled
        self._bar.update(count)

    def wait(self, future: Future[T]) -> T:
        """The result of `future`. Meanwhile the bar is kept fresh and an interrupt gets through."""
        while not concurrent.futures.wait([future], TICK).done:
            self.advance()
        return future.result()

    def run(self, job: Callable[[], T]) -> T:
        """Wait for `job` on another thread. An interrupt also ends a designer's code within it."""
        stopper = Stopper()
        try:
            return self.wait(in_background(lambda: stopper.run(job)))
        finally:
            stopper.stop()


def in_background(job: Callable[[], T]) -> Future[T]:
    """Run `job` on a thread that Python does not wait for when it exits."""
    future = Future[T]()

    def run() -> None:
        try:
            future.set_result(job())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


@contextlib.contextmanager
def watched(show: Callable[[str], None], cancelled: Callable[[], bool]) -> Iterator[None]:
    """Within this block and on this thread, each bar goes to `show` and heeds `cancelled`."""
    token = _watcher.set((show, cancelled))
    try:
        yield
    finally:
        _watcher.reset(token)


class _Line(io.StringIO):
    """A file for tqdm that hands each new state of the bar to `show`, and "" at the end."""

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


def _under_cell(publisher: Any) -> _Line:
    transient, updates = {"display_id": uuid.uuid4().hex}, itertools.count()

    def show(text: str) -> None:
        data = {"text/plain": text} if text else {}
        publisher.publish(data, transient=transient, update=next(updates) > 0)

    return _Line(show)


def _own_screen() -> Any:
    if threading.current_thread() is not threading.main_thread():
        return None
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if kernel := getattr(shell, "kernel", None):
        # A tool that runs a notebook to store or compare its outputs offers no keyboard.
        attended = kernel.get_parent().get("content", {}).get("allow_stdin")
        return _under_cell(kernel.shell.display_pub) if attended else None
    return sys.stderr if sys.stderr and sys.stderr.isatty() else None
