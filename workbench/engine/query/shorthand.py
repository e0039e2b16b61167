"""Conditions that English reads in one way and the grammar in another.

In `Ann.hand has Pardon or Assassin`, the grammar takes `Assassin` for a test of its own.
"""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

from workbench.engine.model.setup import Setup
from workbench.engine.query.facts import Fact, Instruction, facts_by_name
from workbench.engine.query.probes import Op
from workbench.text import fold, quote


class Clause(NamedTuple):
    """One test between `and` and `or`, with the fact that it opens with and its last probe."""

    text: str
    fact: Fact | None
    last: Instruction


def shorthand_in(setup: Setup, clauses: Sequence[Clause]) -> str | None:
    """Why a name that stands alone among `clauses` is unclear, if one is."""
    for one, other in itertools.pairwise(clauses):
        if _continues(setup, one, other.text):
            return _advice(setup, other.text, one)
        if _anticipates(setup, one.text, other):
            return _advice(setup, one.text, other)
    return None


def _continues(setup: Setup, test: Clause, name: str) -> bool:
    """Whether `name` could take the place of the last name in `test`."""
    if test.last.op == Op.COPIES:
        return name in setup.face_of if test.fact else _could_hold(setup, name, test.last.right)
    if test.fact is None or test.fact.type == "zone" or test.text in facts_by_name(setup):
        return False
    return name in setup.face_of if test.fact.type == "card" else name in map(fold, test.fact.words)


def _anticipates(setup: Setup, name: str, test: Clause) -> bool:
    """Whether `name` could take the place of the first name in `test`."""
    if test.last.op == Op.COPIES:
        return _could_hold(setup, name, test.last.right) if test.fact else name in setup.face_of
    facts = facts_by_name(setup)
    if test.fact is None or name not in facts or test.text in facts:
        return False
    (owner, _, what), (theirs, _, compared) = (
        fact.name.rpartition(".") for fact in (facts[name], test.fact)
    )
    are_numbers = facts[name].type == test.fact.type == "number"
    if owner != theirs:
        return what == compared
    return bool(owner) and what != compared and are_numbers


def _could_hold(setup: Setup, name: str, face: int) -> bool:
    return name in setup.place_of and setup.cards[face].kind in setup.place_of[name].zone.holds


def _advice(setup: Setup, name: str, beside: Clause) -> str:
    if name in facts_by_name(setup):
        fact = facts_by_name(setup)[name]
        test = "!= 0" if fact.type in ("number", "zone") else "!= null"
        alone = f"{fact.name} {'== yes' if fact.is_yes_or_no else test}"
    else:
        alone = f"{'card' if name in setup.face_of else 'event'} {name}"
    return (
        f"{quote(name)} does not share the rest of {quote(beside.text)}, so write both tests in"
        f" full. If it is a test of its own, write {quote(alone)}."
    )
