"""Players and cards as a designer's rule sees them: objects with properties and methods."""

from typing import Any, ClassVar, Generic, TypeVar

from workbench.engine.backend.compiling import rule
from workbench.engine.model.state import BaseState
from workbench.engine.ops.chance import pick
from workbench.engine.plugins.custom import Request

S = TypeVar("S", bound=BaseState)


class Handle(Generic[S]):
    """A seat or a card of `state`, as given to a rule together with a `Request`.

    A subclass's public properties and methods are written as rules, and compile with their caller.
    """

    __slots__ = ("_number", "_request", "_state")
    _layout: ClassVar[type]

    def __init_subclass__(cls, layout: type, **rest: Any) -> None:
        super().__init_subclass__(**rest)
        cls._layout = layout

    def __init__(self, state: S, number: int, request: int) -> None:
        self._state, self._number, self._request = state, number, request

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and other._number == self._number

    def __hash__(self) -> int:
        return self._number

    def __repr__(self) -> str:
        return f"<{type(self).__name__.lower()} {self._number}>"


class PlayerBasics(Generic[S]):
    """What the handle of a player has in any game."""

    __slots__ = ()
    _state: S
    _number: int
    _request: int

    @property
    def seat(self) -> int:
        """From 0, in playing order."""
        return self._number

    @property
    def round(self) -> int:
        return self._state.round

    def roll(self, sides: int) -> int:
        """A number from 1 to `sides`, by the game's own chance."""
        if self._request >= Request.ALLOWS:
            require_act(self._request)
        return 1 + pick(self._state, _checked_sides(sides))


@rule
def require_act(request: int) -> None:
    """Raise an error unless the rule may change the game."""
    if request != Request.ACT:
        raise RuntimeError("this function may only look at the game, and not change it")


@rule
def checked_amount(amount: float) -> int:
    """`amount` as a number of cards or tokens."""
    if not 0 <= amount <= 10**12 or amount != int(amount):
        raise ValueError("an amount must be a whole number, 0 or more")
    return int(amount)


@rule
def _checked_sides(sides: int) -> int:
    if not 1 <= checked_amount(sides) <= 10**6:
        raise ValueError("a die has 1 to 1,000,000 sides")
    return int(sides)


@rule
def to_fixed_point(number: float, unit: int) -> int:
    """What a designer's function returned, in parts of which `unit` make 1."""
    if not -1e9 <= number <= 1e9:
        raise ValueError("it must return a number from -1,000,000,000 to 1,000,000,000")
    return round(1.0 * number * unit)
