"""The designer's code in a page, as the trials in a bare Python find it."""

import pytest

from tests.conftest import EXAMPLES
from tests.custom.cells import MINE, Cells
from tests.remote.plans import plan_for
from workbench import WorkbenchError
from workbench.engine.plugins.loading import load_plugin
from workbench.remote.page.contents import program_files
from workbench.remote.page.plugins import designers_files

pytestmark = pytest.mark.slow

RULE = """
from workbench.games.pairs import award_rule
@award_rule
def mine(player):
    return SIGN * len(player.table)
"""


@pytest.fixture
def plugin(tmp_path, monkeypatch):
    """Write and run the rule's file, with this opening."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)  # which restores the path afterwards

    def run(opening):
        (file := tmp_path / "rules.py").write_text(opening + RULE)
        load_plugin(file)
        return file

    return run


def packed(*plugins, game="pairs", rules=MINE):
    plan = plan_for(game, rules=rules)
    files = designers_files(plan, program_files(plan.start.setup.game), plugins)
    return sorted(name.removeprefix("designer/") for name in files if name != "settings.json")


def test_rules_from_a_file_and_a_cell_take_along_what_they_read(plugin, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "sign.txt").write_text("-1")
    (tmp_path / "diary.txt").write_text("Private.")
    (tmp_path / "my_signs.py").write_text("with open('data/sign.txt') as f: SIGN = int(f.read())")
    plugin("from my_signs import SIGN")
    Cells("SIGN = -1", RULE.replace("award_rule", "tie_break"))
    files = packed(rules={"award": "mine", "tie_break": "mine"})
    assert files == ["data/sign.txt", "my_signs.py", "notebook_cells.py", "rules.py"]


def test_a_game_from_a_cell_is_refused():
    source = (file := EXAMPLES / "auction" / "auction.py").read_text("utf-8")
    Cells(f"__file__ = {str(file)!r}", source)
    with pytest.raises(WorkbenchError, match="whole game from cells"):
        packed(game="auction", rules=None)


def test_a_package_that_a_page_lacks_is_named(plugin):
    with pytest.raises(WorkbenchError, match=r"rules\.py: line 1: .*No module named 'numpy'"):
        packed(plugin("import numpy\nSIGN = 1"))


def test_a_file_that_has_changed_since_it_was_run_is_refused(plugin):
    file = plugin("SIGN = 1")
    file.write_text("SIGN = -1" + RULE)
    with pytest.raises(WorkbenchError, match="other rules"):
        packed()


def test_a_path_of_this_machine_is_refused(plugin, tmp_path):
    (data := tmp_path / "sign.txt").write_text("1")
    with pytest.raises(WorkbenchError, match=r"sign\.txt by a path that a page does not have"):
        packed(plugin(f"with open({str(data)!r}) as f: SIGN = int(f.read())"))
