"""Every error that a user's input can cause. The command line prints these without a traceback."""

import sys
import traceback
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path


class WorkbenchError(ValueError):
    """Something that the user asked for cannot be done; the message says why."""

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows: the user's own lines and the message, without our frames."""
        frames = traceback.extract_tb(self.__traceback__)[1:]  # the first is IPython's
        own = (f for f in frames if not Path(f.filename).is_relative_to(Path(__file__).parent))
        lines = [f"line {frame.lineno}: {frame.line}" for frame in own]
        return [*lines, f"{type(self).__name__}: {self}"]


class MoveError(WorkbenchError):
    """Move text that cannot be played."""


class UnreadableMove(MoveError):
    """Text that is not a move of this game at all."""


class AmbiguousMove(MoveError):
    """Text that fits more than one legal move."""


class IllegalMove(MoveError):
    """A readable move that the rules forbid here. `rules` holds every rule id that bars it."""

    def __init__(
        self, message: str, rules: Sequence[str] = (), nearest: Sequence[str] = ()
    ) -> None:
        super().__init__(message)
        self.rules = tuple(rules)
        self.nearest = tuple(nearest)


class AnswerNeeded(MoveError):
    """A game on paper cannot go on until it is told the answer to `question`."""

    def __init__(self, message: str, question: object = None) -> None:
        super().__init__(f"{message} {question!r}" if question else message)
        self.question = question


class RuleFault(WorkbenchError):
    """A rule function or a bot raised an error in the middle of a game."""

    def _render_traceback_(self) -> list[str]:
        """Here the frames matter, and those of the error behind it."""
        return "".join(traceback.format_exception(self)).splitlines()


@dataclass(frozen=True)
class Problem:
    """One defect of a file or a position.

    `path` leads to it in a scenario document, such as `("players", 1, "hand")`.
    `cards` holds the ids of the cards concerned.
    """

    message: str
    line: int | None = None
    rule: str | None = None
    path: tuple[str | int, ...] = ()
    cards: tuple[int, ...] = ()

    def __str__(self) -> str:
        where = f"line {self.line}: " if self.line else ""
        cited = f" ({self.rule})" if self.rule else ""
        return f"{where}{self.message}{cited}"


class InvalidInput(WorkbenchError):
    """A file, deck or position with one or more problems, all listed in `problems`."""

    SHOWN = 50

    def __init__(self, problems: Iterable[Problem], source: str = "") -> None:
        self.problems = tuple(sorted(problems, key=lambda problem: problem.line or 0))
        self.source = source
        super().__init__(self.problems, source)

    def __str__(self) -> str:
        prefix = f"{self.source}: " if self.source else ""
        lines = [f"{prefix}{problem}" for problem in self.problems[: self.SHOWN]]
        if len(self.problems) > self.SHOWN:
            lines.append(f"{prefix}and {len(self.problems) - self.SHOWN} more problems")
        return "\n".join(lines)


def how_to_install(package: str) -> str:
    """The command names this very Python, since a plain `pip` may belong to another."""
    return f'Install it with: "{sys.executable}" -m pip install {package}'
