"""Moves as people read them: text in parts."""

from dataclasses import dataclass
from typing import Self

SEALED_MOVE = "seal a move"  # all that other seats read of one


@dataclass(frozen=True)
class MovePart:
    """One choice within a move's text. The bench builds a move a part at a time.

    `prompt` asks for this choice. `face`, `seat` and `zone` say what to click to make it.
    `redacted` is what other seats read instead, where the choice is secret. `meaning` says what the
    choice does, where its text does not.
    """

    text: str
    prompt: str = ""
    face: int | None = None
    seat: int | None = None
    zone: str | None = None
    redacted: str | None = None
    meaning: str = ""


class LegalMove(str):
    """A legal move. It is its own move text."""

    parts: tuple[MovePart, ...]
    code: bytes
    sealed: bool

    @classmethod
    def of(cls, parts: tuple[MovePart, ...], code: bytes, sealed: bool = False) -> Self:
        move = cls(" ".join(part.text for part in parts))
        move.parts, move.code, move.sealed = parts, code, sealed
        return move

    @property
    def redacted(self) -> str:
        """The text as other seats may read it."""
        if self.sealed:
            return SEALED_MOVE
        return " ".join(part.redacted or part.text for part in self.parts)

    @property
    def meaning(self) -> str:
        """What the move does, where its text does not say."""
        return " ".join(part.meaning for part in self.parts if part.meaning)
