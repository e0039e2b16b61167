"""Keeping NumPy's matrix products on one thread.

OpenBLAS shares even small products among threads that spin while they wait for each other. If other
work has one of the cores, the network's many small products then take several times as long.
"""

import contextlib
import ctypes
import importlib
import threading
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

_NAMES = ("scipy_openblas_{}_num_threads64_", "openblas_{}_num_threads")  # a wheel's, and conda's

_lock = threading.Lock()
_earlier_counts: list[int] = []  # one for each block that is under way


class BlasThreads(NamedTuple):
    get: Callable[[], int]
    set: Callable[[int], object]


@cache
def blas_threads() -> BlasThreads | None:
    """The controls of NumPy's OpenBLAS, or None if it has another library or hides its names."""
    for name in _NAMES:
        with contextlib.suppress(ImportError, OSError, AttributeError):
            library = ctypes.CDLL(importlib.import_module("numpy._core._multiarray_umath").__file__)
            return BlasThreads(library[name.format("get")], library[name.format("set")])
    return None


@contextlib.contextmanager
def one_blas_thread() -> Iterator[None]:
    """The setting is the whole process's, so the last block to end puts it back."""
    threads = blas_threads()
    if threads is None:
        yield
        return
    with _lock:
        _earlier_counts.append(threads.get())
        threads.set(1)
    try:
        yield
    finally:
        with _lock:
            threads.set(_earlier_counts.pop())
