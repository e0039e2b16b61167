"""The base class of the bench's sections and tabs, and the decorators for their actions."""

from typing import ClassVar

from workbench.markup import Content
from workbench.ui.actions import action, anytime, typed
from workbench.widgets.bench.state import BenchState

__all__ = ["Section", "action", "anytime", "typed"]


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
