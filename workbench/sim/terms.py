"""Numbers that the play loop reads from each game."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import auto
from typing import Any

from workbench.engine.backend.compiling import rule
from workbench.engine.model.counters import SCORE
from workbench.engine.model.moves import Moves
from workbench.engine.model.records import Enum, Record, blank, to_bytes
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import NONE, BaseState
from workbench.engine.query.facts import Instruction, as_probes, counter_name, facts_by_name, select
from workbench.engine.query.probes import Op, Probes, evaluate


class Mode(Enum):
    """When a term is read. Those from `EVER` on are read at the start and after every move."""

    AT_END = auto()
    AT_START = auto()
    EVER = auto()  # 1 if it was ever not 0
    TIMES = auto()  # how often it was not 0
    LOWEST = auto()
    HIGHEST = auto()


@dataclass(frozen=True)
class Term:
    """A fact, a sum or a condition, and how it becomes one number for a game."""

    mode: Mode
    steps: tuple[Instruction, ...]

    @property
    def is_running(self) -> bool:
        """Whether it is read after every move."""
        return self.mode >= Mode.EVER


class TermRecord(Record):
    """A `Term` for compiled code."""

    mode: int
    probes: Probes


def score_terms(setup: Setup) -> tuple[Term, ...]:
    """Each seat's own final score. A game without scores has none."""
    seats = range(len(setup.names) if setup.game.scored else 0)
    facts = (facts_by_name(setup)[counter_name(setup, SCORE, seat)] for seat in seats)
    return tuple(Term(Mode.AT_END, (fact.step,)) for fact in facts)


def null_test(setup: Setup, steps: Sequence[Instruction]) -> tuple[Instruction, ...]:
    """A condition that holds where a number that `steps` read has no value. Empty if none can."""
    optional = {
        fact.step for fact in select(setup, facts_by_name(setup).names) if fact.is_optional_number
    }
    test = [Instruction(Op.CONSTANT, NONE)]
    for step in dict.fromkeys(step for step in steps if step in optional):
        earlier = len(test) - 1
        test += [step, Instruction(Op.EQUAL, 0, earlier + 1)]
        if earlier:
            test.append(Instruction(Op.OR, earlier, earlier + 2))
    return tuple(test) if len(test) > 1 else ()


def pack_terms(terms: Sequence[Term]) -> bytes:
    """The bytes of an array of `TermRecord`."""
    records = [blank(TermRecord) for _ in terms]
    for record, term in zip(records, terms, strict=True):
        record.mode, record.probes = term.mode, as_probes(term.steps)
    return b"".join(map(to_bytes, records))


@rule
def read_once(state: BaseState, moves: Moves, terms: Any, values: Any, at_end: bool) -> None:
    """Read the terms that are due at the end, or else take the first reading of all others."""
    for index in range(len(terms)):
        mode = terms[index].mode
        if (mode == Mode.AT_END) == at_end:
            value = evaluate(state, moves, terms[index].probes)
            values[index] = int(value != 0) if mode in (Mode.EVER, Mode.TIMES) else value


@rule
def read_running(state: BaseState, moves: Moves, terms: Any, values: Any, count: int) -> None:
    """Update the first `count` terms after a move."""
    for index in range(count):
        mode = terms[index].mode
        if mode != Mode.EVER or not values[index]:
            value = evaluate(state, moves, terms[index].probes)
            if mode == Mode.LOWEST:
                values[index] = min(values[index], value)
            elif mode == Mode.HIGHEST:
                values[index] = max(values[index], value)
            else:
                values[index] += value != 0
