"""Keeping threads apart. A notebook's cells and its widgets' clicks may run at the same time."""

import functools
import threading
from collections.abc import Callable
from typing import Concatenate, ParamSpec, Protocol, TypeVar


class HasLock(Protocol):
    lock: threading.RLock


Owner = TypeVar("Owner", bound=HasLock)
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def locked(
    method: Callable[Concatenate[Owner, Arguments], Result],
) -> Callable[Concatenate[Owner, Arguments], Result]:
    """Make a method hold `self.lock` while it runs."""

    @functools.wraps(method)
    def holding(self: Owner, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        with self.lock:
            return method(self, *args, **kwargs)

    return holding
