"""Where Numba and Python would differ, the lab gives Python's games or an error."""

import _thread
import sys
import threading
import time

import pytest

import workbench as wb
from tests.custom.cells import AWARD, EIGHTS, IMPORTS, MINE, Cells, agreed_games
from tests.kit.games import run_duel
from workbench.engine.backend import installing
from workbench.kit import SlowRuleWarning

pytestmark = pytest.mark.filterwarnings("error::workbench.kit.SlowRuleWarning")


def award(*lines):
    return "\n    ".join(["@award_rule\ndef mine(player):", *lines])


@pytest.mark.slow
@pytest.mark.parametrize(
    "score",
    [
        "2 ** -c.rank",
        "(c.rank + 2) ** 30 % 11",
        "c.rank * 10**10 * 10**10 % 11",
        "(1 << 5 * c.rank) % 11",
        "pow(2, -c.rank)",  # no guard knows this one, so it is left to the cross-check
    ],
)
def test_arithmetic_that_differs_is_played_as_plain_python(score):
    Cells(IMPORTS, AWARD.format(score))
    with pytest.warns(SlowRuleWarning, match="other results than in Python"):
        agreed_games("pairs", rules=MINE)


@pytest.mark.slow
def test_arithmetic_that_agrees_is_compiled():
    lines = ["if player.pairs:", "    bonus = 2.0 ** -player.pairs", "else:", "    bonus = 1 << 62"]
    lines += ["for lap in range(2):", "    ranks = [c.rank ** 2 * 3 >> 1 for c in player.table]"]
    Cells(IMPORTS, award(*lines, "return sum(ranks) + min(bonus, 2) + len('ab' * 2)"))
    agreed_games("pairs", rules=MINE)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rare", "error"),
    [
        (["if player.roll(5000) > 1:", "    score = 1", "return score"], "UnboundLocalError"),
        (["return 10 // (player.roll(5000) - 1)"], "ZeroDivisionError"),
        (["return 0.0 ** -(player.roll(5000) == 1)"], "ZeroDivisionError"),
    ],
)
def test_an_error_too_rare_for_the_cross_check_is_still_raised(rare, error):
    Cells(IMPORTS, award(*rare))
    with pytest.raises(wb.RuleFault, match=rf"(?s){error}.*In mine, line"):
        wb.simulate("pairs", games=20_000, rules=MINE)


@pytest.mark.slow
def test_a_difference_too_rare_for_the_cross_check_gives_no_figure():
    Cells(IMPORTS, award("return 2 ** -(player.roll(20_000) == 1)"))
    with pytest.raises(wb.RuleFault, match="Run this again"):
        wb.simulate("pairs", games=50_000, rules=MINE)
    with pytest.warns(SlowRuleWarning):
        agreed_games("pairs", rules=MINE)


@pytest.mark.slow
def test_a_game_s_own_functions_fail_as_in_python():
    cells = Cells(EIGHTS.replace("        return 0\n", "        return 10 // (state.seats - 4)\n"))
    with pytest.raises(wb.RuleFault, match="ZeroDivisionError"):
        wb.simulate("crazy_eights", games=5)
    assert not installing.calls_python(wb.deal(cells["CrazyEights"]()).position.setup)


def test_endless_recursion_is_an_error():
    Cells(IMPORTS, "def down(n):\n    return down(n + 1) if n >= 0 else 0", award("return down(0)"))
    with (
        pytest.warns(SlowRuleWarning, match="down calls itself"),
        pytest.raises(wb.RuleFault, match="RecursionError"),
    ):
        wb.simulate("pairs", games=2, rules=MINE)


def is_running(name):
    frames = list(sys._current_frames().values())
    while frames and frames[-1].f_code.co_name != name:
        frames += filter(None, [frames.pop().f_back])
    return bool(frames)


def wait_until(condition):
    deadline = time.monotonic() + 200
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


SPIN = "def spin(n):\n    while n:\n        n = 1 + n % 7\n    return n"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("cell", "call"),
    [
        (award("return spin(1)"), "wb.simulate('pairs', rules={'award': 'mine'})"),
        (
            award("return spin(player.roll(20_000) == 1)"),
            "wb.deal('pairs', rules={'award': 'mine'}).odds(playouts=10**6)",
        ),
        ("def bot(view, moves):\n    return spin(1)", "wb.simulate('pairs', bots=bot)"),
    ],
    ids=["rule", "seldom, compiled", "bot"],
)
def test_an_interrupt_ends_an_endless_loop(cell, call):
    def interrupt():
        # Twice, because a call that ends is also seen now and then.
        wait_until(lambda: all(is_running("spin") and not time.sleep(0.1) for _ in range(3)))
        _thread.interrupt_main()

    cells = Cells(IMPORTS, "import workbench as wb", SPIN, cell)
    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        cells.run(call)
    assert wait_until(lambda: not is_running("spin"))


@pytest.mark.parametrize(
    "chance",
    [
        "import random\ndef luck(): return random.random()",
        "from random import randint\ndef die(): return randint(1, 6)\ndef luck(): return die()",
        "rng = np.random.default_rng()\ndef luck(): return rng.integers(6)",
        "luck = np.random.default_rng(1).random",
        "def luck(): return np.random.rand()",
        "def luck():\n    import random\n    return random.random()",
        "import random\nRNGS = {'a': random.Random()}\ndef luck(): return RNGS['a'].random()",
    ],
)
def test_chance_from_outside_the_game_is_refused(chance):
    with pytest.raises(wb.WorkbenchError, match=r"for chance.*player\.roll"):
        Cells(IMPORTS, chance, award("return luck()"))
    Cells(IMPORTS, award("return luck()"), chance)  # the helper comes after the rule
    with pytest.raises(wb.WorkbenchError, match="for chance"):
        wb.simulate("pairs", games=2, rules=MINE)


def test_a_rule_that_depends_on_anything_else_gives_no_figure():
    Cells(IMPORTS, "calls = []", award("calls.append(1)", "return len(calls) % 5"))
    with pytest.raises(wb.RuleFault, match="different results in the same position"):
        wb.simulate("pairs", games=2, rules=MINE)


@pytest.mark.slow
def test_a_rule_that_only_keeps_notes_is_played():
    Cells(IMPORTS, "calls = []", award("calls.append(1)", "return player.pairs"))
    with pytest.warns(SlowRuleWarning, match="uses calls, which is a list"):
        agreed_games("pairs", rules=MINE)


RESAMPLE = """
@rule
def resample(state, seat):
    state.players[0].note = int(4 * pow(2, -1 - state.seats % 2))

class Duel("""


@pytest.mark.slow
def test_a_game_s_resample_is_cross_checked():
    run_duel(
        ("\nclass Duel(", RESAMPLE), ("refusals, apply)", "refusals, apply, resample=resample)")
    )
    with pytest.warns(SlowRuleWarning, match="other results than in Python"):
        noted = wb.deal("duel", 3).chance("Ann.note == 1", playouts=5, knowing="Bo", exact=False)
    assert noted.chance[0] == 1


@pytest.mark.slow
def test_each_arm_of_an_experiment_is_cross_checked_once(monkeypatch):
    checked = []
    monkeypatch.setattr(installing, "find_disagreement", lambda setup, *_: checked.append(setup))
    Cells(IMPORTS, award("return player.pairs"))
    wb.compare("pairs", {"round_limit": 5}, rules=MINE, games=4)
    assert len(checked) == len(set(checked)) == 2
