"""Measures that a designer writes, such as `winner == * given ever *.restriction`.

    measure = term ["given" term]
    term    = ["ever" | "times" | "lowest" | "highest" | "at start" | "at end"] condition

The condition may also be a fact, or a sum except after "ever", "times" and "given". `*` stands for
each player in turn.
"""

import re
from dataclasses import dataclass

from workbench.engine.model.setup import Setup
from workbench.engine.query.conditions import LONGEST_CONDITION, Condition
from workbench.engine.query.facts import Instruction, facts_by_name
from workbench.engine.query.probes import Op
from workbench.errors import WorkbenchError
from workbench.sim.loop import AT_END, AT_START, EVER, HIGHEST, LOWEST, TIMES
from workbench.text import fold, quote

_MODES = {
    "ever": EVER,
    "times": TIMES,
    "lowest": LOWEST,
    "highest": HIGHEST,
    "at start": AT_START,
    "at end": AT_END,
}
_NUMBERS = (Op.CONSTANT, Op.NUMBER, Op.SIZE, Op.MEASURE, Op.MOVE_COUNT)
_EACH_PLAYER = re.compile(r"(?<![^ (=+-])\*(?![^ .)=!])")


@dataclass(frozen=True)
class Term:
    """One number that is read from each game."""

    mode: int
    steps: tuple[Instruction, ...]

    @property
    def is_running(self) -> bool:
        """Whether it is read after every move."""
        return self.mode not in (AT_END, AT_START)

    @property
    def is_yes_or_no(self) -> bool:
        counts = self.steps[-1].op in (*_NUMBERS, Op.ADD, Op.SUBTRACT)
        return self.mode == EVER or not (self.mode == TIMES or counts)

    @property
    def is_signed(self) -> bool:
        """Whether it may be negative. A game's own measure may be anything."""
        signs = any(step.op in (Op.SUBTRACT, Op.MEASURE) for step in self.steps)
        return signs and self.mode != TIMES


@dataclass(frozen=True)
class Case:
    """A measure for one player, or for the game. It counts only where `given` is not 0."""

    text: str
    term: Term
    given: Term | None = None


def read_measure(setup: Setup, text: object) -> tuple[Case, ...]:
    """One case, or with `*` one for each player."""
    if not isinstance(text, str) or len(text) > LONGEST_CONDITION:
        raise WorkbenchError(
            f"A measure is text of at most {LONGEST_CONDITION:,} characters, not {quote(text)}."
        )
    pieces = _EACH_PLAYER.split(" ".join(text.split()))
    texts = [name.join(pieces) for name in setup.names] if len(pieces) > 1 else pieces
    return tuple(_read_case(setup, each) for each in texts)


def _read_case(setup: Setup, text: str) -> Case:
    term, *given = re.split("(?i) given ", text, maxsplit=1)
    measured = _read_term(setup, term, may_be_sum=True)
    return Case(text, measured, _read_term(setup, given[0], may_be_sum=False) if given else None)


def _read_term(setup: Setup, text: str, may_be_sum: bool) -> Term:
    word = next((word for word in _MODES if fold(text).startswith(f"{word} ")), "")
    mode = _MODES.get(word)
    parse = Condition.parse_or_sum if may_be_sum and mode not in (EVER, TIMES) else Condition.parse
    condition = parse(setup, text[len(word) :].lstrip())
    if mode is None:
        mode = EVER if condition.is_about_events else AT_END
    return Term(mode, condition.steps)


def holding(setup: Setup, zone: str, face: int, seat: int) -> Case:
    """Whether `seat` ends with `face` in `zone`, given that it wins."""
    held = (Instruction(Op.COPIES, setup.place(zone, seat).number, face),)
    won = (
        facts_by_name(setup)["winner"].step,
        Instruction(Op.CONSTANT, seat),
        Instruction(Op.EQUAL, 0, 1),
    )
    return Case("", Term(AT_END, held), Term(AT_END, won))
