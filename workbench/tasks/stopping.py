"""Stopping a designer's Python code on another thread, where Ctrl+C does not reach."""

import ctypes
import threading
import time
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")


class Stopped(BaseException):
    """Raised within a designer's code, whose `except Exception` must not catch it."""


class Stopper:
    """Runs jobs on any threads. `stop` breaks into those parts that they run as `stoppable`."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._threads: list[int] = []  # those that are in a stoppable part
        self._stopped = False

    def run(self, job: Callable[..., T], *args: Any) -> T:
        token = _stopper.set(self)
        try:
            return job(*args)
        finally:
            _stopper.reset(token)

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
            for thread in self._threads:
                _raise_in(thread)
            self._threads.clear()

    def _call(self, function: Callable[..., T], args: tuple[Any, ...]) -> T:
        thread = threading.get_ident()
        try:
            with self._lock:
                if self._stopped:
                    raise Stopped
                self._threads.append(thread)
            return function(*args)
        finally:
            with self._lock:
                if self._stopped:
                    _use_up_stop(thread)  # or it could land in code that cannot take it
                else:
                    self._threads.remove(thread)


_stopper = ContextVar[Stopper | None]("stopper", default=None)


def stoppable(function: Callable[..., T], *args: Any) -> T:
    """Call `function`, which may loop for ever, so that this thread's `Stopper` can end it."""
    stopper = _stopper.get()
    return stopper._call(function, args) if stopper else function(*args)


def _raise_in(thread: int) -> None:
    """Have a thread raise `Stopped` at its next instruction."""
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(Stopped))


def _use_up_stop(this_thread: int) -> None:
    """Replace any `Stopped` that is on its way with one that is caught here.

    Withdrawing it would leave a flag set in Python 3.11, on which debuggers and profilers hang.
    """
    try:
        _raise_in(this_thread)
        while True:
            time.sleep(0)
    except Stopped:
        pass
