"""Hooks that call back into Python, for rules that cannot be compiled."""

import ctypes
import re
from collections.abc import Callable
from typing import Any

from workbench.engine.inspection import place
from workbench.engine.primitives import HOOK
from workbench.engine.records import at_address
from workbench.engine.state import Common

_COLOURS = re.compile(r"\x1b\[[0-9;]*m")
_LOCATION = re.compile(r'File "([^"]+)", line (\d+):\s+(?:def (\w+))?')
_NOISE = ("Failed in ", "Internal error at", "During:")
_ADVICE = {
    "yield in a closure": "Write a loop in place of the generator.",
    "Untyped global name": "Each function that a game's rule calls needs @rule.",
}


class SlowRuleWarning(UserWarning):
    """A rule cannot be compiled, and runs as plain Python."""


class Callback:
    """Stands in for a compiled hook. `cause` says why there is none."""

    def __init__(
        self, body: Callable[[Any, Any, int], int], layout: type, record: type, error: Exception
    ) -> None:
        def hook(state_address: int, record_address: int, number: int) -> int:
            state: Common = at_address(layout, state_address)
            try:
                return int(body(state, at_address(record, record_address), number))
            except BaseException:  # nothing may cross into compiled code
                state.fault = True
                return 0

        self._hook = HOOK(hook)
        self.address = ctypes.cast(self._hook, ctypes.c_void_p).value or 0
        self.cause = _cause(error)


def _cause(error: Exception) -> str:
    """The gist of a compiler's error, and the innermost line outside the workbench and Numba."""
    text = _COLOURS.sub("", str(error))
    lines = (line.strip() for line in text.splitlines())
    gist = next((line for line in lines if line and not line.startswith(_NOISE)), repr(error))
    advice = [advice for sign, advice in _ADVICE.items() if sign in text]
    places = [
        place(function or "a function", file, int(line))
        for file, line, function in _LOCATION.findall(text)
        if not re.search(r"(^|[\\/])(workbench|numba)[\\/]\w+[\\/]", file)
    ]
    return "\n".join([gist, *places[:1], *advice])
