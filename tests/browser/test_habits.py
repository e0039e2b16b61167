"""The bench in real JupyterLab, under a person's habits: Enter, double clicks and reloads."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_bench import Hands

pytestmark = pytest.mark.browser

PAIRS = "import workbench as wb\ntable = wb.deal('pairs', 2, seed=1)"


def test_enter_submits_a_double_click_acts_once_and_the_focus_stays(notebook, page, lab):
    book = notebook(f"{PAIRS}; wb.Bench(table)")
    hands = Hands(page)
    hands.pick("Odds bots", "")

    def steps():
        hands.settle()
        return int(book.run("print(table.node.step)"))

    def enter(label, text):
        hands.bench.get_by_label(label, exact=True).fill(text)
        hands.key("Enter")

    enter("Type a move", "draw")
    assert steps() == 1
    expect(hands.bench.get_by_label("Type a move")).to_be_focused()
    hands.press("Undo")

    # The second click comes after Python's answer, and so on a fresh button.
    hands["tray"].get_by_role("button", name="draw", exact=True).hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        assert steps() == 1
        assert "Back" not in hands["tray"].inner_text()
    hands.bench.get_by_role("button", name="Bot move").dblclick()
    assert steps() == 3
    hands.press("Start")

    hands["board"].locator(".wb-live").focus()
    hands.key("ArrowRight")
    for _ in range(3):  # a key that is held
        page.keyboard.down("Enter")
        assert steps() == 1
    page.keyboard.up("Enter")
    expect(hands.zone("the draw pile").locator(".wb-card")).to_be_focused()
    expect(hands["tray"]).not_to_contain_text("top first")

    hands.bench.get_by_text("Note on step 1").click()
    enter("Note", "One")
    page.keyboard.type("Two")
    hands.press("Keep note")
    assert book.run("print(table.node.note.splitlines())") == "['One', 'Two']"

    hands.press("Files", "tab")
    enter("File", "entered.yaml")
    assert (lab.root / "entered.yaml").is_file()
    enter("File to open", "scenarios/hoarders-midgame.yaml")
    assert book.run("print(table.game)") == "hoarders"
