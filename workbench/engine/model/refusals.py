"""Reasons to refuse a move."""

from dataclasses import dataclass

from workbench.engine.backend.compiling import rule

MAX_REFUSALS = 63
ALLOWED = 0  # there is no reason to refuse the move


@dataclass(frozen=True)
class Refusal:
    """A reason to refuse a move. In the sentence `{player}` is to move, and names `{other}`."""

    rules: tuple[str, ...]
    sentence: str
    if_able: bool = False


class Refusals(list[Refusal]):
    """A game's reasons to refuse a move. Checks return a set of them as a bit mask."""

    def add(self, rules: str, sentence: str, *, if_able: bool = False) -> int:
        """Declare a reason that cites `rules` (ids with spaces between), and return its bit.

        With `if_able` it holds only where some other move avoids it, like following suit. If two
        such reasons cannot both be avoided, the one that was declared later is.
        """
        if len(self) == MAX_REFUSALS:
            raise OverflowError(f"a game may declare {MAX_REFUSALS} reasons to refuse a move")
        self.append(Refusal(tuple(rules.split()), sentence, if_able))
        return 1 << (len(self) - 1)

    @property
    def if_able(self) -> int:
        """The reasons that hold only where they can be avoided, as a bit mask."""
        return sum(refusal.if_able << index for index, refusal in enumerate(self))

    def among(self, mask: int) -> list[Refusal]:
        return [refusal for index, refusal in enumerate(self) if mask >> index & 1]


@rule
def refuse_unless(allowed: bool, refusal: int) -> int:
    """`refusal`, unless the move is `allowed`."""
    return ALLOWED if allowed else refusal
