"""Cards that get their faces only when a rule first reads them."""

from collections.abc import Callable
from typing import Any, cast

from workbench.engine.model.state import BaseState, CardState


class LazyCard:
    """Takes the place of a `CardState`, and calls `decide` before its face is read."""

    def __init__(self, card: CardState, decide: Callable[[], None]) -> None:
        vars(self).update(_card=card, _decide=decide)

    @property
    def face(self) -> int:
        self._decide()
        return int(self._card.face)

    @property
    def kind(self) -> int:
        self._decide()
        return int(self._card.kind)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._card, name)

    def __setattr__(self, name: str, value: int) -> None:
        setattr(self._card, name, value)


def overlay(state: BaseState, **attributes: Any) -> BaseState:
    """A state on the same bytes, whose `attributes` hide the fields of those names.

    Its `cards` must be set to a list, which may hold lazy cards.
    """
    subclass: Any = type(type(state).__name__, (type(state),), {"cards": None, **attributes})
    return cast(BaseState, subclass.from_buffer(state))
