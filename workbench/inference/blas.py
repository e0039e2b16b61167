"""Keeping NumPy's matrix products on one thread.

OpenBLAS shares even small products among threads that spin while they wait for each other. If other
work has one of the cores, the network's many small products then take several times as long.
"""

import contextlib
import threading
from collections.abc import Iterator
from functools import cache
from typing import Any

from threadpoolctl import ThreadpoolController

_lock = threading.Lock()
_limits: list[Any] = []  # one for each block that is under way


@cache
def _libraries() -> Any:
    """Finding them takes milliseconds, which is longer than most products."""
    return ThreadpoolController().select(user_api="blas")


@contextlib.contextmanager
def one_blas_thread() -> Iterator[None]:
    """The setting is the whole process's, so the last block to end puts it back."""
    with _lock:
        _limits.append(_libraries().limit(limits=1))
    try:
        yield
    finally:
        with _lock:
            _limits.pop().restore_original_limits()
