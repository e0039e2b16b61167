"""Conditions such as `Ann.pairs >= 3 and draw < 5`. They are parsed, and never run as code.

    condition  = both ("or" both)*
    both       = test ("and" test)*
    test       = "not" test | "(" condition ")" | happening | ZONE "has" CARD | CARD "in" ZONE
               | FACT ("==" | "!=") NAME | sum (comparison sum)*
    happening  = ["rule"] RULE | ["event"] EVENT | ["card"] CARD
    sum        = (FACT | NUMBER) (("+" | "-") (FACT | NUMBER))*

A happening holds when it was part of the move that led to the position. A fact alone holds when it
is not 0, null or "no", but a sum or a number must be compared with something. A null number fails
every comparison but `!=` and `== null`. `winner == Ann` also holds when Ann shares the win.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial, reduce
from typing import NoReturn, TypeVar

from workbench.engine.model.setup import Setup
from workbench.engine.model.state import EVENTS_A_WORD, NONE
from workbench.engine.play.position import Position
from workbench.engine.query.facts import Fact, Instruction, facts_by_name, value_in
from workbench.engine.query.probes import MAX_PROBES, Op
from workbench.engine.query.shorthand import Clause, shorthand_in
from workbench.errors import WorkbenchError
from workbench.names import Names, unknown
from workbench.text import fold, quote

T = TypeVar("T")

LONGEST_CONDITION = 1000
_DEEPEST = 30
_COMPARISONS = {  # the operation, and whether its sides are swapped
    ">=": (Op.AT_MOST, True),
    "≥": (Op.AT_MOST, True),
    "<=": (Op.AT_MOST, False),
    "≤": (Op.AT_MOST, False),
    "==": (Op.EQUAL, False),
    "!=": (Op.UNEQUAL, False),
    "≠": (Op.UNEQUAL, False),
    "is not": (Op.UNEQUAL, False),
    "is": (Op.EQUAL, False),
    "=": (Op.EQUAL, False),
    ">": (Op.LESS, True),
    "<": (Op.LESS, False),
}
_SUMS = (Op.ADD, Op.SUBTRACT, Op.CONSTANT)
_NUMBER = re.compile(r"-?[0-9]{1,12}(?![\w.])")
_NULL_TEST = re.compile(r"(?:[=!]?=|≠|is(?: not)? ) ?(?:null|none)(?![\w.])")
_WORDS = re.compile(r"[^<>=!()+]*?(?= and | or | has | in | is | - |[<>=!()+]|$)")


@dataclass(frozen=True)
class Condition:
    """A parsed condition. It belongs to the set-up that it was parsed for."""

    text: str
    steps: tuple[Instruction, ...]

    @classmethod
    def parse(cls, setup: Setup, text: str) -> "Condition":
        return cls._checked(setup, text, may_be_sum=False)

    @classmethod
    def parse_or_sum(cls, setup: Setup, text: str) -> "Condition":
        """Like `parse`, for a caller that has a use for the value of a sum."""
        return cls._checked(setup, text, may_be_sum=True)

    @classmethod
    def _checked(cls, setup: Setup, text: str, may_be_sum: bool) -> "Condition":
        parser = _Parser(setup, text)
        steps = parser.parse(as_value=may_be_sum)
        if doubt := shorthand_in(setup, parser.clauses):
            raise WorkbenchError(f"Cannot read the condition {quote(text)}. {doubt}")
        tested = [] if may_be_sum else [steps[-1]]
        tested += [steps[s.left] for s in steps if s.op in (Op.AND, Op.OR, Op.NOT)]
        tested += [steps[s.right] for s in steps if s.op in (Op.AND, Op.OR)]
        if any(step.op in _SUMS for step in tested):
            raise WorkbenchError(
                f"Cannot read the condition {quote(text)}. A sum or a number is neither true nor"
                ' false. Compare it with something, for example by adding ">= 3".'
            )
        return cls(text, steps)

    @property
    def is_sum(self) -> bool:
        return self.steps[-1].op in _SUMS

    @property
    def is_about_events(self) -> bool:
        return any(step.op in (Op.FIRED, Op.TOUCHED) for step in self.steps)

    def holds(self, position: Position) -> bool:
        """Evaluate without compiling."""
        return value_in(position, self.steps) != 0


def read_steps(setup: Setup, text: str) -> tuple[Instruction, ...]:
    """The probes for `text`, with its grammar and names checked, but not its sums or shorthand."""
    return _Parser(setup, text).parse(as_value=False)


def _check_text(text: object) -> None:
    if not isinstance(text, str):
        raise WorkbenchError(
            f'Give the condition as one text in quotes, such as "round == 3", not {quote(text)}.'
        )
    if len(text) > LONGEST_CONDITION:
        raise WorkbenchError(f"A condition has at most {LONGEST_CONDITION:,} characters.")


def _happenings(setup: Setup) -> dict[str, Names[tuple[Instruction, ...]]]:
    """For each rule, card and event, the probes of which any one says that it was in the move."""

    def fired(kinds: Iterable[int]) -> tuple[Instruction, ...]:
        masks = Counter[int]()
        for word, bit in (divmod(kind, EVENTS_A_WORD) for kind in kinds):
            masks[word] |= 1 << bit
        return tuple(Instruction(Op.FIRED, mask, word) for word, mask in masks.items())

    events = list(enumerate(setup.game.events))
    rules = {r.id: fired(n for n, e in events if e.rule == r.id) for r in setup.game.rules}
    kinds = {kind.name: fired(n for n, e in events if e.name == kind.name) for _, kind in events}
    cards = {
        name: (Instruction(Op.TOUCHED, setup.face_of[name]),) for name in setup.face_of.spellings()
    }
    named = {name: cards[fold(name)] for name in setup.face_of.names}
    return {
        "rule": Names("rule", rules),
        "card": Names("card", named, cards),
        "event": Names("event", kinds),
    }


class _Parser:
    """Names may hold spaces and signs, so it reads the longest known name and has no tokens.

    Each method appends the probes for what it read, and returns the index of the last.
    """

    def __init__(self, setup: Setup, text: str) -> None:
        _check_text(text)
        self.clauses: list[Clause] = []
        self._setup, self._text, self._rest = setup, text, fold(text)
        self._facts, self._happenings = facts_by_name(setup), _happenings(setup)
        self._steps: list[Instruction] = []
        self._optional: dict[
            int, tuple[int, ...]
        ] = {}  # by number or sum: its parts that may be null

    def parse(self, as_value: bool) -> tuple[Instruction, ...]:
        result = self._either(0)
        if not as_value:
            self._truth(result)
        if self._rest:
            self._fail(f'Expected "and", "or" or the end at {quote(self._rest)}.')
        return tuple(self._steps)

    def _fail(self, cause: str) -> NoReturn:
        raise WorkbenchError(f"Cannot read the condition {quote(self._text)}. {cause}")

    def _add(self, op: int, left: int = 0, right: int = 0) -> int:
        if len(self._steps) == MAX_PROBES:
            self._fail(f"It has more than {MAX_PROBES} parts.")
        self._steps.append(Instruction(op, left, right))
        return len(self._steps) - 1

    def _read(self, fact: Fact) -> int:
        value = self._add(*fact.step)
        if fact.is_optional_number:
            self._optional[value] = (value,)
        return value

    def _has_value(self, value: int) -> int:
        return self._add(Op.UNEQUAL, value, self._add(Op.CONSTANT, NONE))

    def _unless_null(self, test: int, *numbers: int) -> int:
        """`test`, made false where a part of `numbers` is null, which probes would take for -1."""
        for number in numbers:
            for part in self._optional.get(number, ()):
                test = self._add(Op.AND, test, self._has_value(part))
        return test

    def _truth(self, test: int) -> int:
        """A sum is left as it is, for `Condition` to refuse."""
        return test if self._steps[test].op in _SUMS else self._unless_null(test, test)

    def _accept(self, word: str) -> bool:
        following = self._rest[len(word) : len(word) + 1]
        runs_on = word[-1].isalnum() and (following.isalnum() or following in ("_", "."))
        if not self._rest.startswith(word) or runs_on:
            return False
        self._rest = self._rest[len(word) :].lstrip()
        return True

    def _name(self, names: Names[T]) -> T | None:
        for spelling in names.spellings():
            if any(self._accept(f"{mark}{spelling}{mark}") for mark in ("", '"', "'")):
                return names[spelling]
        return None

    def _need(self, names: Names[T]) -> T:
        found = self._name(names)
        if found is None:
            self._fail_on_name(names.what, names.names)
        return found

    def _fail_on_name(self, what: str, options: Iterable[str]) -> NoReturn:
        words = _WORDS.match(self._rest)
        for player in self._setup.names:
            if words and words[0].strip() == fold(f"{player} wins"):
                self._fail(f'Write "winner == {player}".')
        if words and words[0].strip():
            self._fail(unknown(what, words[0].strip(), options))
        self._fail(f"Expected a {what} at {quote(self._rest) if self._rest else 'the end'}.")

    def _either(self, depth: int) -> int:
        result = self._both(depth)
        while self._accept("or"):
            result = self._add(Op.OR, self._truth(result), self._truth(self._both(depth)))
        return result

    def _both(self, depth: int) -> int:
        result = self._test(depth)
        while self._accept("and"):
            result = self._add(Op.AND, self._truth(result), self._truth(self._test(depth)))
        return result

    def _test(self, depth: int) -> int:
        if depth > _DEEPEST:
            self._fail(f'It has more than {_DEEPEST} levels of brackets and "not".')
        start = self._rest
        if fact := self._name(self._facts):
            return self._clause(start, fact, self._about(fact))
        if self._accept("not"):
            return self._add(Op.NOT, self._truth(self._test(depth + 1)))
        if self._accept("("):
            result = self._either(depth + 1)
            if not self._accept(")"):
                self._fail("A closing bracket is missing.")
            return result
        happening = self._happening()
        test = self._comparisons(self._sum(self._term())) if happening is None else happening
        return self._clause(start, None, test)

    def _clause(self, start: str, fact: Fact | None, test: int) -> int:
        """Note what was read since `start`."""
        text = start.removesuffix(self._rest).strip()
        is_quoted = text[0] == text[-1] and text[0] in "\"'"
        self.clauses.append(Clause(text[1:-1] if is_quoted else text, fact, self._steps[test]))
        return test

    def _happening(self) -> int | None:
        for keyword, names in self._happenings.items():
            steps = self._name(names)
            if steps is None and self._accept(keyword):
                steps = self._need(names)
            if steps == ():
                self._fail(
                    "That rule only sets things up or forbids moves, so it never happens in a move."
                )
            if steps and steps[0].op == Op.TOUCHED and self._accept("in"):
                return self._contains(self._need(self._facts), steps[0].left)
            if steps:
                return reduce(partial(self._add, Op.OR), (self._add(*step) for step in steps))
        return None

    def _contains(self, fact: Fact, face: int) -> int:
        if fact.place is None or fact.name != fact.place.name:
            self._fail(
                f"{fact.name} is not a zone, such as a hand or a pile, so it holds no cards."
            )
        return self._add(Op.COPIES, fact.place.number, face)

    def _about(self, fact: Fact) -> int:
        if self._accept("has"):
            return self._contains(fact, self._need(self._setup.face_of))
        value = self._read(fact)
        asks_for_null = fact.is_optional_number and _NULL_TEST.match(self._rest)
        if fact.type in ("number", "zone") and not asks_for_null:
            return self._comparisons(self._sum(value))
        comparison = self._comparison()
        if comparison is None and fact.is_yes_or_no:
            return self._add(Op.EQUAL, value, self._add(Op.CONSTANT, fact.words.index("yes")))
        if comparison is None:
            return self._has_value(value)
        if comparison[0] not in (Op.EQUAL, Op.UNEQUAL):
            self._fail(f"{fact.name} is not a number, so compare it with == or !=.")
        other = self._value_for(fact)
        if self._steps[other].op == Op.WINNER:
            value, other = other, value
        if self._steps[value].op != Op.WINNER:
            return self._add(comparison[0], value, other)
        included = self._add(Op.INCLUDES, value, other)
        return included if comparison[0] == Op.EQUAL else self._add(Op.NOT, included)

    def _value_for(self, fact: Fact) -> int:
        before, other = self._rest, self._name(self._facts)
        if other and other.words == fact.words and other.type == fact.type:
            return self._add(*other.step)
        self._rest = before
        values = Names(fact.name, {word: index for index, word in enumerate(fact.words)})
        names = self._setup.face_of if fact.type == "card" else values
        value = self._name(names)
        if value is None:
            value = NONE if self._accept("null") or self._accept("none") else self._need(names)
        return self._add(Op.CONSTANT, value)

    def _comparison(self) -> tuple[int, bool] | None:
        return next((found for sign, found in _COMPARISONS.items() if self._accept(sign)), None)

    def _comparisons(self, left: int) -> int:
        result = None
        while comparison := self._comparison():
            (op, swapped), right = comparison, self._sum(self._term())
            test = self._compare(op, right, left) if swapped else self._compare(op, left, right)
            result = test if result is None else self._add(Op.AND, result, test)
            left = right
        return left if result is None else result

    def _compare(self, op: int, left: int, right: int) -> int:
        if op == Op.UNEQUAL and self._optional.keys() & {left, right}:
            return self._add(Op.NOT, self._compare(Op.EQUAL, left, right))
        return self._unless_null(self._add(op, left, right), left, right)

    def _sum(self, result: int) -> int:
        while (adds := self._accept("+")) or self._accept("-"):
            term = self._term()
            optional = (*self._optional.get(result, ()), *self._optional.get(term, ()))
            result = self._add(Op.ADD if adds else Op.SUBTRACT, result, term)
            if optional:
                self._optional[result] = optional
        return result

    def _term(self) -> int:
        if fact := self._name(self._facts):
            if fact.type not in ("number", "zone"):
                self._fail(f"{fact.name} is not a number.")
            return self._read(fact)
        number = _NUMBER.match(self._rest)
        if number is None:
            others = (name for names in self._happenings.values() for name in names.names)
            self._fail_on_name("fact", (*self._facts.names, *others))
        self._accept(number[0])
        return self._add(Op.CONSTANT, int(number[0]))
