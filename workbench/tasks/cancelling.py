"""Telling work that its result is no longer wanted."""

import contextlib
from collections.abc import Callable, Iterator
from contextvars import ContextVar

_test = ContextVar[Callable[[], bool]]("cancellation_test", default=lambda: False)


class Cancelled(Exception):
    """Whoever asked for the work no longer wants it."""


@contextlib.contextmanager
def cancel_when(test: Callable[[], bool]) -> Iterator[None]:
    """Within this block and on this thread, work counts as cancelled once `test()` is true."""
    token = _test.set(test)
    try:
        yield
    finally:
        _test.reset(token)


def cancellation_test() -> Callable[[], bool]:
    """Return the test of the innermost `cancel_when`, which any thread may then call."""
    return _test.get()


def is_cancelled() -> bool:
    return _test.get()()
