"""The base class of the bench's sections and tabs, and the decorators for their actions."""

from collections.abc import Callable
from typing import ClassVar, Literal, TypeVar

from workbench.markup import Content
from workbench.widgets.bench.state import BenchState

Method = TypeVar("Method", bound=Callable[..., None])


class Section:
    """One part of the bench. It draws itself as HTML, and has actions that the HTML names.

    In a seat's view it is neither drawn nor called, unless its own class sets `safe_for_seats` to
    promise that it shows nothing which that seat has not seen.
    """

    name: ClassVar[str]
    safe_for_seats: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        cls.safe_for_seats = vars(cls).get("safe_for_seats", False)  # a promise is not inherited

    def __init__(self, state: BenchState) -> None:
        self.state, self.table = state, state.table

    @property
    def allowed(self) -> bool:
        return self.safe_for_seats or self.state.seat is None

    def draw(self) -> Content:
        raise NotImplementedError

    def close(self) -> None:
        """End any background work, and close any widgets. A tab may be drawn again afterwards."""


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
