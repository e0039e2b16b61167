import os
import subprocess
import sys

from workbench.engine.fingerprint import fingerprint
from workbench.games.pairs import awards, checks, turn
from workbench.games.pairs import state as s

MAIN = """
import helper
from workbench.engine.compiling import Kernel

@Kernel
def answer(number):
    return helper.scaled(number)

print(answer(7))
"""
HELPER = """
from workbench.engine.compiling import rule

@rule
def scaled(number):
    return number * {}
"""


def test_a_change_in_another_module_is_never_hidden_by_the_cache(tmp_path):
    (tmp_path / "main.py").write_text(MAIN)
    environment = {**os.environ, "WORKBENCH_CACHE": str(tmp_path / "cache")}
    answers = []
    for factor in (2, 3, 2):
        (tmp_path / "helper.py").write_text(HELPER.format(factor))
        command = [sys.executable, "-B", "main.py"]
        answers.append(int(subprocess.check_output(command, cwd=tmp_path, env=environment)))
    assert answers == [14, 21, 14]
    assert len(list((tmp_path / "cache").rglob("*.nbc"))) == 2


def test_the_fingerprint_follows_constants_and_functions_through_modules(monkeypatch):
    prints = [fingerprint(turn.apply)]
    monkeypatch.setattr(awards, "NO_CLAIM", -5)
    prints.append(fingerprint(turn.apply))
    monkeypatch.setattr(s, "TIE_TO_ALL", 9)
    prints.append(fingerprint(turn.apply))
    monkeypatch.setattr(checks, "can_draw", lambda state: True)
    prints.append(fingerprint(turn.apply))
    assert len(set(prints)) == 4
    monkeypatch.undo()
    assert fingerprint(turn.apply) == prints[0]


def test_stepping_does_not_import_the_compiler():
    code = (
        "import sys, workbench as wb; wb.deal('pairs').step('round'); print('numba' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
