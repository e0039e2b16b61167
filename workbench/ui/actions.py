"""The decorators that let the browser call a method."""

from collections.abc import Callable
from typing import Literal, TypeVar

Method = TypeVar("Method", bound=Callable[..., None])


def action(method: Method) -> Method:
    """Let the browser call a section's method, unless the position has changed under the click."""
    return _expose(method, "action")


def anytime(method: Method) -> Method:
    """Let the browser call a method that means the same in any position, such as undo."""
    return _expose(method, "anytime")


def typed(method: Method) -> Method:
    """Let a field call a method that moves no card, so the click that left it still holds."""
    return _expose(method, "typed")


def _expose(method: Method, kind: Literal["action", "anytime", "typed"]) -> Method:
    vars(method)["exposed_as"] = kind
    return method
