"""A third game and a designer's special on the bench, and the examples of the two guides."""

import re
import runpy
from contextlib import closing
from pathlib import Path

import pytest

import workbench as wb
from tests.widgets.driver import BenchDriver

ROOT = Path(__file__).parents[2]


def example_at_its_start(plugin, scenario):
    runpy.run_path(str(ROOT / "examples" / plugin))
    table = wb.load(ROOT / "examples" / scenario)
    table.goto(0)
    return table


@pytest.mark.slow
def test_a_third_game_is_played_and_edited_by_clicking(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = example_at_its_start("crazy_eights/crazy_eights.py", "crazy_eights/last-eight.yaml")
    with closing(wb.Bench(table)) as bench:
        user = BenchDriver(bench)
        user.click("Ann.hand", "8C")
        user.press(next(choice for choice in user.choices() if "Spades" in choice))
        assert (table.facts["named"], table.facts["to_move"]) == ("Spades", "Bo")
        user.press("Edit")
        user.set("named", "Diamonds")
        assert "play 4 of Diamonds" in table.moves()


def test_a_designers_special_is_played_by_clicking(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = example_at_its_start("house_rules.py", "magpie.yaml")
    with closing(wb.Bench(table)) as bench:
        user = BenchDriver(bench)
        user.press("play Magpie on Bo")
        assert table.facts["Ann.pairs"] == 1
        user.press("Rules")
        assert "reddest" in [option.get("value") for option in user.page().iter("option")]


@pytest.mark.slow
@pytest.mark.filterwarnings("error::workbench.kit.SlowRuleWarning")
@pytest.mark.parametrize("page", ["write-your-own-rules.md", "write-your-own-game.md"])
def test_the_examples_of_a_guide_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    blocks = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs/guide" / page).read_text("utf-8"))
    (tmp_path / "guide.py").write_text("\n".join(blocks), "utf-8")
    assert runpy.run_path(str(tmp_path / "guide.py"))["table"].node.step > 0
