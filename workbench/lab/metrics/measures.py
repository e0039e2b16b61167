"""Measures that a designer writes, such as `winner == * given ever *.restriction`.

    measure = term ["given" term]
    term    = ["ever" | "times" | "lowest" | "highest" | "at start" | "at end"] condition

The condition may also be a fact, or a sum except after "ever", "times" and "given". `*` stands for
each player in turn.
"""

import re
from dataclasses import dataclass

from workbench.engine.model.counters import SCORE
from workbench.engine.model.setup import Setup
from workbench.engine.query.conditions import LONGEST_CONDITION, Condition
from workbench.engine.query.facts import counter_name, facts_by_name
from workbench.engine.query.probes import Op
from workbench.errors import WorkbenchError
from workbench.sim.terms import Mode, Term, null_test
from workbench.text import fold, quote

_MODES = {mode.name.lower().replace("_", " "): mode for mode in Mode}
_NUMBERS = (Op.CONSTANT, Op.NUMBER, Op.SIZE, Op.MEASURE, Op.MOVE_COUNT, Op.WINNER)
_EACH_PLAYER = re.compile(r"(?<![^ (=+-])\*(?![^ .)=!])")


@dataclass(frozen=True)
class MeasureCase:
    """A measure for one player, or for the game. It counts only where `given` is not 0.

    Where `null` is not 0, the measure has no value, because a number that it reads has none.
    """

    text: str
    term: Term
    given: Term | None = None
    null: Term | None = None


def read_measure(setup: Setup, text: object) -> tuple[MeasureCase, ...]:
    """One case, or with `*` one for each player."""
    if not isinstance(text, str) or len(text) > LONGEST_CONDITION:
        raise WorkbenchError(
            f"A measure is text of at most {LONGEST_CONDITION:,} characters, not {quote(text)}."
        )
    pieces = _EACH_PLAYER.split(" ".join(text.split()))
    texts = [name.join(pieces) for name in setup.names] if len(pieces) > 1 else pieces
    return tuple(_read_case(setup, each) for each in texts)


def _read_case(setup: Setup, text: str) -> MeasureCase:
    term, *given = re.split("(?i) given ", text, maxsplit=1)
    measured = _read_term(setup, term, may_be_sum=True)
    condition = _read_term(setup, given[0], may_be_sum=False) if given else None
    return MeasureCase(text, measured, condition, _null_term(setup, measured))


def _null_term(setup: Setup, term: Term) -> Term | None:
    if is_yes_or_no(term) or term.mode == Mode.TIMES or not (test := null_test(setup, term.steps)):
        return None
    if term.mode == Mode.HIGHEST and len(term.steps) == 1:  # any value is above NONE
        return Term(Mode.LOWEST, test)
    return Term(Mode.EVER if term.is_running else term.mode, test)


def _read_term(setup: Setup, text: str, may_be_sum: bool) -> Term:
    word = next((word for word in _MODES if fold(text).startswith(f"{word} ")), "")
    mode = _MODES.get(word)
    may_be_sum &= mode not in (Mode.EVER, Mode.TIMES)
    parse = Condition.parse_or_sum if may_be_sum else Condition.parse
    condition = parse(setup, text[len(word) :].lstrip())
    if mode is None:
        mode = Mode.EVER if condition.is_about_events else Mode.AT_END
    return Term(mode, condition.steps)


def is_yes_or_no(term: Term) -> bool:
    is_number = term.steps[-1].op in (*_NUMBERS, Op.ADD, Op.SUBTRACT)
    return term.mode == Mode.EVER or not (term.mode == Mode.TIMES or is_number)


def may_be_negative(setup: Setup, term: Term) -> bool:
    """True for a difference, a game's own measure, a score, and a counter with a negative `low`."""
    facts = facts_by_name(setup)
    signed = {
        facts[counter_name(setup, counter, seat)].step
        for counter, seat in setup.counters
        if counter.role != "internal" and (counter is SCORE or (counter.low or 0) < 0)
    }
    found = any(step in signed or step.op in (Op.SUBTRACT, Op.MEASURE) for step in term.steps)
    return found and term.mode != Mode.TIMES
