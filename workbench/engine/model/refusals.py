"""Reasons to refuse a move."""

from dataclasses import dataclass

from workbench.engine.backend.compiling import rule

MAX_REFUSALS = 63
ALLOWED = 0  # there is no reason to refuse the move


@dataclass(frozen=True)
class Refusal:
    """A reason to refuse a move. The sentence may use `{player}`, who is to move."""

    rules: tuple[str, ...]
    sentence: str


class Refusals(list[Refusal]):
    """A game's reasons to refuse a move. Checks return a set of them as a bit mask."""

    def add(self, rules: str, sentence: str) -> int:
        """Declare a reason that cites `rules` (ids with spaces between), and return its bit."""
        if len(self) == MAX_REFUSALS:
            raise OverflowError(f"a game may declare {MAX_REFUSALS} reasons to refuse a move")
        self.append(Refusal(tuple(rules.split()), sentence))
        return 1 << (len(self) - 1)

    def among(self, mask: int) -> list[Refusal]:
        return [refusal for index, refusal in enumerate(self) if mask >> index & 1]


@rule
def refuse_unless(allowed: bool, refusal: int) -> int:
    """`refusal`, unless the move is `allowed`."""
    return ALLOWED if allowed else refusal
