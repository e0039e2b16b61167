"""The plain backend gives the results of the compiled one, and needs no Numba or threads."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import workbench as wb
from tests.engine.backend import results
from workbench.engine.backend.compiling import plain_reason
from workbench.engine.backend.plain import PlainHook, as_plain
from workbench.engine.backend.primitives import call
from workbench.engine.model.moves import Move
from workbench.engine.model.records import blank, dtype_of
from workbench.engine.model.state import BaseState

AS_IN_A_BROWSER = """
import runpy, sys, threading
from workbench.engine.backend import callbacks, primitives

def no_threads(thread):
    raise RuntimeError("can't start new thread")

sys.modules["numba"] = sys.modules["llvmlite"] = None
threading.Thread.start = no_threads
callbacks.HOOK_TYPE = primitives.HOOK_TYPE = None
runpy.run_module("tests.engine.backend.results", run_name="__main__")
"""
ON_THREADS = """
import sys, workbench as wb
print(wb.simulate("pairs", games=3, threads=2).decisions.tolist(), "numba" in sys.modules)
"""
FAULTY = """
import workbench as wb
from workbench.games.pairs import award_rule

@award_rule
def per_pair(player):
    return 12 // player.pairs

wb.simulate("pairs", games=3, rules={"award": "per_pair"})
"""


def run(code, backend=""):
    environment = {**os.environ, "WORKBENCH_BACKEND": backend}
    root, command = Path(__file__).parents[3], [sys.executable, "-c", code]
    return subprocess.run(command, cwd=root, env=environment, capture_output=True, text=True)


@pytest.fixture(scope="module")
def without_numba():
    done = run(AS_IN_A_BROWSER)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.slow
@pytest.mark.usefixtures("partner_hearts", "auction")
@pytest.mark.parametrize("game", results.GAMES)
def test_odds_the_lab_and_search_are_the_same_without_numba(without_numba, game):
    assert without_numba[game] == results.results_of(game)


@pytest.mark.slow
def test_a_search_that_grows_a_tree_is_the_same_without_numba(without_numba, partner_hearts):
    assert without_numba["endgame"] == results.searched_endgame()


@pytest.mark.slow
def test_the_user_is_told_once_why_it_is_slow(without_numba):
    (told,) = without_numba["warnings"]
    assert told.startswith("Numba cannot be imported")


@pytest.mark.slow
def test_the_environment_can_ask_for_it():
    plain = run(ON_THREADS, "plain")
    assert plain.stdout == f"{wb.simulate('pairs', games=3).decisions.tolist()} False\n"
    assert "WORKBENCH_BACKEND is set to plain" in plain.stderr


def test_the_other_values_of_the_variable(monkeypatch):
    monkeypatch.setenv("WORKBENCH_BACKEND", "compiled")
    assert plain_reason.__wrapped__() == ""
    monkeypatch.setenv("WORKBENCH_BACKEND", "plane")
    with pytest.raises(wb.WorkbenchError, match='Did you mean "plain"'):
        plain_reason.__wrapped__()


@pytest.mark.slow
def test_an_error_in_a_rule_gives_its_line_and_the_position():
    said = run(FAULTY, "plain").stderr
    assert "In per_pair, line 7" in said
    assert "The position:" in said


def test_a_hook_that_raises_sets_the_fault():
    state, hook = blank(BaseState), PlainHook(lambda state, record, number: 6 // number)
    assert (call(hook.address, state, state, 2), state.fault) == (3, False)
    assert (call(hook.address, state, state, 0), state.fault) == (0, True)


def test_an_array_gives_whole_numbers_that_do_not_overflow():
    numbers = np.full((2, 3), 30_000, np.int16)
    plain = as_plain(numbers)
    assert plain[1][2] * plain[0, 0] == 900_000_000
    plain[1][2] = 7
    assert numbers.tolist() == [[30_000] * 3, [30_000, 30_000, 7]]


def test_an_array_of_records_is_written_in_place():
    moves, move = np.zeros(4, dtype_of(Move)), blank(Move)
    move.verb, move.cards[1] = 3, 9
    plain = as_plain(moves[::2])
    plain[1], plain[0].amount = move, 5
    assert moves["verb"].tolist() == [0, 0, 3, 0]
    assert (moves["cards"][2, 1], moves["amount"][0]) == (9, 5)
    with pytest.raises(IndexError):
        plain[2]
