"""Replaying, comparing lines and opening an outdated game, in real JupyterLab."""

import pytest
from playwright.sync_api import expect

from tests.browser.bench_page import BenchPage

pytestmark = pytest.mark.browser

CELL = """
import workbench as wb
from workbench.games.pairs import award_rule

def define(sign):
    @award_rule
    def reddest(player):
        return sign * sum(card.colour == "red" for card in player.table)

define(+1)
earlier = wb.deal("pairs", 3, seed=4, rules={"award": "reddest"})
earlier.run(limit=20)
earlier.note("The last step.")
earlier.save("outdated.yaml", overwrite=True)
define(-1)

players = [{"table": ["2H", "2C", "5H"]}, {}]
table = wb.load({"game": "pairs", "players": players, "phase": "act"})
table.edit.rules(award="lowest")
table.undo()
table.play("match 2H with 2C")
table.undo()
wb.Bench(table)
"""


def test_the_bench_says_what_differs(notebook, page):
    notebook(CELL)
    user = BenchPage(page)
    user.press("Rules", "tab")
    user.bench.get_by_label("table_pairs", exact=True).select_option("false")
    user.press("Replay history")
    expect(user["dialog"]).to_contain_text("Step 1 differs")
    expect(user["dialog"]).to_contain_text("Replayed, before step 1")
    expect(user["dialog"]).not_to_contain_text("No fact differs")
    user.key("Escape")

    user.press("Lines", "tab")
    user.press("compare")
    expect(user["dialog"].get_by_role("row").last).to_have_text("rules.awardhighestlowest")
    user.key("Escape")

    user.press("Files", "tab")
    user.bench.get_by_label("File to open").fill("outdated.yaml")
    user.press("Open")
    # Eight moves make the first round, which ends with the award.
    expect(user.bench).to_contain_text("From step 8 the game no longer goes")
