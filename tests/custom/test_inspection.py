"""Reading a designer's function: its generators and its source."""

import linecache
import runpy
from types import FunctionType, ModuleType

import pytest
from IPython.core.interactiveshell import InteractiveShell

import workbench as wb
from workbench.engine.backend.generators import with_lists

TOTAL = "import math\n\ndef total(n):\n    return sum(math.isqrt(k) + 1 for k in range(n))\n"


@pytest.fixture
def shell(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    return InteractiveShell(user_module=ModuleType("cells"))


def has_generator(code):
    return any(getattr(each, "co_name", "") == "<genexpr>" for each in code.co_consts)


def test_a_generator_becomes_a_list_in_a_file_and_in_a_cell(shell, tmp_path):
    (tmp_path / "rules.py").write_text(TOTAL)
    shell.run_cell(TOTAL)
    for total in (runpy.run_path(str(tmp_path / "rules.py"))["total"], shell.user_ns["total"]):
        code = with_lists(total)
        assert not has_generator(code)
        assert FunctionType(code, total.__globals__)(5) == 1 + 2 + 2 + 2 + 3


def test_a_file_that_has_changed_since_it_ran_is_not_read(tmp_path):
    (tmp_path / "rules.py").write_text(TOTAL)
    total = runpy.run_path(str(tmp_path / "rules.py"))["total"]
    (tmp_path / "rules.py").write_text(TOTAL.replace("+ 1", "- 1"))
    linecache.checkcache()
    assert with_lists(total) is total.__code__


def test_running_a_cell_again_replaces_the_rule_on_an_open_table(shell):
    cell = "from workbench.games.pairs import award_rule\n@award_rule\ndef mine(p):\n    return {}"
    shell.run_cell(cell.format("p.seat"))
    table = wb.deal("pairs", 2, rules={"award": "mine"})
    assert "Bo is awarded" in repr(table.step("round"))
    table.goto(0)
    shell.run_cell(cell.format("-p.seat"))
    assert "Ann is awarded" in repr(table.step("round"))
    shell.run_cell(cell.format("p.nothing"))
    with pytest.raises(wb.RuleFault, match=r"In mine, line 4 of its cell: return p\.nothing"):
        table.step("round")
