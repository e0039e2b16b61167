"""A fingerprint changes with all that a function reads, and fails closed."""

import dataclasses
import enum
import functools
import subprocess
import sys
import threading
from collections import defaultdict, namedtuple
from types import ModuleType, SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.engine.model.records import Record, Small
from workbench.engine.plugins.fingerprint import fingerprint, is_known


def rule_in(source):
    names = {"__name__": "cells"}
    exec(source, names)
    return names["rule"]


def module(name, **values):
    made = ModuleType(name)
    vars(made).update(values)
    return made


@dataclasses.dataclass(slots=True)
class Slotted:
    bonus: int

    def __call__(self):
        return self.bonus


class Forgetful:
    def __init__(self, bonus):
        self.bonus = bonus

    def __getstate__(self):
        return {}


HOLDERS = {
    "number": lambda n: n,
    "nested": lambda n: [(0, {"deep": {n}})],
    "very deep": lambda n: functools.reduce(lambda inner, _: [inner], range(30), n),
    "namespace": lambda n: SimpleNamespace(bonus=n),
    "class": lambda n: type("Settings", (), {"bonus": n}),
    "base class": lambda n: type("Settings", (type("Base", (), {"bonus": n}),), {}),
    "method": lambda n: type("Settings", (), {"bonus": lambda self: n})(),
    "property": lambda n: type("Settings", (), {"bonus": property(lambda self: n)})(),
    "slots": Slotted,
    "bound method": lambda n: Slotted(n).__call__,
    "unpickled state": Forgetful,
    "built-in method": lambda n: {"bonus": n}.get,
    "partial": lambda n: functools.partial(max, n),
    "enum": lambda n: enum.IntEnum("Rank", {"WILD": n}),
    "enum member": lambda n: enum.IntEnum("Rank", {"WILD": n}).WILD,
    "named tuple": lambda n: namedtuple("Limits", "rounds")(n),
    "default dict": lambda n: defaultdict(lambda: n),
    "array": lambda n: np.array([n]),
    "array of objects": lambda n: np.array([{n}]),
    "series": lambda n: pd.Series([n]),
    "slice": slice,
    "closure": lambda n: lambda: n,
    "default": lambda n: lambda bonus=n: bonus,
    "keyword default": lambda n: lambda *, bonus=n: bonus,
    "cached function": lambda n: functools.cache(lambda: n),
    "whole module": lambda n: module("cfg", inner=module("inner", SIGN=n)),
}


@pytest.mark.parametrize("holder", HOLDERS.values(), ids=HOLDERS)
def test_it_follows_every_value_that_a_function_reads(holder):
    def reading(value):
        return lambda: value

    first, again, other = (fingerprint(reading(holder(n))) for n in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("source", "one", "other"),
    [
        ("def rule(c): return c in {}", "{1, 2, 3}", "{13, 14, 15}"),
        ("def rule(table): return table[:{}]", 1, 5),
        ("A, B = {}\ndef rule(): return A, B", "(1, 2), (3,)", "(1,), (2, 3)"),
        ("def rule(): return {}", "1", "1.0"),
        ("def rule(): return {}", "0.0", "-0.0"),
        ("def rule(): return [N for _ in 'a']\nN = {}", 1, 2),
        ("def rule(): return rule.n\nrule.n = {}", 1, 2),
        ("def rule(c): return max(c)\n{}", "", "max = min"),
        ("def rule({}): return a", "a, b", "b, a"),
    ],
)
def test_it_follows_every_edit_of_the_text(source, one, other):
    first, again, edited = (fingerprint(rule_in(source.format(n))) for n in (one, one, other))
    assert first == again != edited


def test_it_follows_names_through_packages_and_imports(monkeypatch):
    cfg = module("pkg.cfg", SIGN=1, UNUSED=1)
    monkeypatch.setitem(sys.modules, "pkg", module("pkg", cfg=cfg))
    dotted = rule_in("import pkg\ndef rule(): return pkg.cfg.SIGN")
    imported = rule_in("def rule():\n from pkg import cfg\n return cfg.SIGN")
    before = fingerprint(dotted), fingerprint(imported)
    assert all(map(is_known, before))
    cfg.UNUSED = 2
    assert fingerprint(dotted) == before[0]
    cfg.SIGN = -1
    assert fingerprint(dotted) != before[0]
    assert fingerprint(imported) != before[1]


@pytest.mark.parametrize(
    "value",
    [
        threading.Lock(),
        (n for n in range(3)),
        rule_in("def rule(): return globals()['SIGN']"),
        rule_in("def rule(): return open('weights.txt').read()"),
        rule_in("def rule(): import not_yet_imported"),
    ],
)
def test_what_cannot_be_read_counts_as_changed(value):
    assert fingerprint(lambda: value) != fingerprint(lambda: value)
    assert not is_known(fingerprint([value]))


def test_a_value_that_holds_itself_can_be_read():
    def circle(n):
        value = [n]
        value.append(value)
        return value

    assert fingerprint(circle(1)) == fingerprint(circle(1)) != fingerprint(circle(2))


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(0, 2) | st.text("a,'", max_size=2),
    lambda inner: st.lists(inner, max_size=3) | st.lists(inner, max_size=3).map(tuple),
    max_leaves=4,
)


@pytest.mark.slow
@given(VALUES, VALUES)
def test_values_are_told_apart_exactly_as_their_text_is(one, other):
    assert (fingerprint(one) == fingerprint(other)) == (repr(one) == repr(other))


@pytest.mark.slow
def test_it_is_the_same_in_every_process(monkeypatch):
    code = (
        "from workbench.engine.plugins.fingerprint import fingerprint;"
        "print(fingerprint(lambda suit: suit in {'Hearts', 'Spades', 'Clubs'}))"
    )
    digests = set()
    for order in "12":
        monkeypatch.setenv("PYTHONHASHSEED", order)
        digests.add(subprocess.check_output([sys.executable, "-c", code]))
    assert len(digests) == 1


def test_it_follows_the_fields_of_a_record_class():
    def record(**fields):
        return type("Weights", (Record,), {"__annotations__": fields})

    kinds = [record(a=int), record(a=Small), record(b=int), record(a=record(a=float))]
    assert len(set(map(fingerprint, kinds))) == len(kinds)
    assert fingerprint(record(a=int)) == fingerprint(kinds[0])
