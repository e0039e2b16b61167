"""The counter of a game that is written outside the package."""

from dataclasses import dataclass

from workbench.engine import game
from workbench.engine.state import NONE
from workbench.spelling import number_between

_LARGEST = 2**63 - 1


@dataclass(frozen=True)
class Counter(game.Counter):
    """A number that is part of the position: the `int` field `field`, or its entry `index`.

    `role` is "detail" or "tokens" to show it, and `words` names its values. With `default` None it
    may be absent (NONE). A person may set it as far as `high`, and a plain number to minus that.
    """

    @property
    def low(self) -> int:
        return 0 if self.role == "tokens" or self.default is None else -self.high

    def read(self, label: str, value: object) -> int | None:
        """The game's rules may have given it any number, and what was saved must open."""
        if value is None:
            return None if self.default is None else NONE
        if self.words:
            return self.parse(label, value)
        return number_between(label, value, -_LARGEST, _LARGEST)
