"""The bench in real JupyterLab, under a person's habits: Enter, double clicks and reloads."""

import base64
import re

import pytest
from playwright.sync_api import expect

from tests.browser.bench_page import BenchPage
from tests.browser.test_bench import SECRETS

pytestmark = pytest.mark.browser

PAIRS = "import workbench as wb\ntable = wb.deal('pairs', 2, seed=1)"


def test_enter_submits_a_double_click_acts_once_and_the_focus_stays(notebook, page, lab):
    book = notebook(f"{PAIRS}; wb.Bench(table)")
    user = BenchPage(page)
    user.pick("Odds bots", "")

    def steps():
        user.settle()
        return int(book.run("print(table.node.step)"))

    def enter(label, text):
        user.bench.get_by_label(label, exact=True).fill(text)
        user.key("Enter")

    enter("Type a move", "draw")
    assert steps() == 1
    expect(user.bench.get_by_label("Type a move")).to_be_focused()
    user.press("Undo")

    # The second click comes after Python's answer, and so on a fresh button.
    user["choices"].get_by_role("button", name="draw", exact=True).hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        assert steps() == 1
        assert "Back" not in user["choices"].inner_text()
    user.bench.get_by_role("button", name="Bot move").dblclick()
    assert steps() == 3
    user.press("Start")

    user["board"].locator(".wb-live").focus()
    user.key("ArrowRight")
    for _ in range(3):  # a key that is held
        page.keyboard.down("Enter")
        assert steps() == 1
    page.keyboard.up("Enter")
    expect(user.zone("the draw pile").locator(".wb-card")).to_be_focused()
    expect(user["choices"]).not_to_contain_text("top first")

    user.bench.get_by_text("Note on step 1").click()
    enter("Note", "One")
    page.keyboard.type("Two")
    user.press("Keep note")
    assert book.run("print(table.node.note.splitlines())") == "['One', 'Two']"

    user.press("Files", "tab")
    enter("File", "entered.yaml")
    assert (lab.root / "entered.yaml").is_file()
    enter("File to open", "scenarios/hoarders-midgame.yaml")
    assert book.run("print(table.game)") == "hoarders"


@pytest.fixture
def saving_widget_state(page):
    """Call it once JupyterLab is open. The setting would outlive the test."""
    toggle = "jupyterapp.commands.execute('@jupyter-widgets/jupyterlab-manager:saveWidgetState')"
    yield lambda: page.evaluate(toggle)
    page.evaluate(toggle)


def test_a_saved_notebook_keeps_no_secret_and_a_dead_bench_says_so(
    notebook, page, lab, saving_widget_state
):
    (lab.root / "hidden_cards.py").write_text(SECRETS, encoding="utf-8")
    book = notebook("from hidden_cards import table, wb\nwb.Bench(table)")
    saving_widget_state()
    BenchPage(page)
    book.command("docmanager:save")
    page.reload()
    user = BenchPage(page)
    expect(user["board"]).to_contain_text("Zanzibar")
    book.run_all()  # which leaves the first bench behind, with the designer's eyes
    user = BenchPage(page)
    user.pick("Odds bots", "")
    user.pick("Eyes", "C")
    book.command("docmanager:save")
    saved = book.path.read_text("utf-8")
    (picture,) = re.findall(r"svg\+xml;base64,([\w+/=]+)", saved)
    saved += base64.b64decode(picture).decode()
    assert "as C sees it" in saved
    assert not re.search("Zanzibar|Xylophone", saved)

    stopped = user.bench.locator("> .wb-stopped")
    expect(stopped).to_be_hidden()
    book.restart_kernel()
    expect(stopped).to_contain_text("Python has stopped. Run the notebook's cells again.")
    expect(stopped).to_contain_text("Your work is safe")
    page.reload()  # the bench comes back from the saved state
    expect(stopped).to_contain_text("Python has stopped.")


def test_a_message_covers_nothing_and_a_phone_can_play(notebook, page):
    book = notebook(f"{PAIRS}; bench = wb.Bench(table); bench", "bench")
    expect(page.locator(".wb-bench .wb-table")).to_have_count(2)
    book.command("notebook:clear-cell-output")  # the other view must go on working
    expect(page.locator(".wb-bench")).to_have_count(1)
    user = BenchPage(page)
    user.pick("Odds bots", "")
    user.bench.get_by_label("Type a move").fill("done")
    user.key("Enter")
    board, message, choices = (
        user[slot].bounding_box() for slot in ("board", "message", "choices")
    )
    assert board["y"] + board["height"] <= message["y"] <= choices["y"] - message["height"]
    user.press("Dismiss")

    page.locator(".wb-host").evaluate("host => host.style.width = '374px'")
    expect(user["board"].locator(".wb-table")).to_have_attribute("width", re.compile("^3[67]"))
    user.click(user.zone("the draw pile").locator(".wb-card"))
    assert book.run("print(table.node.step)") == "1"
    for tab in ("Edit", "Trigger", "Debug", "Lines", "Rules", "Files", "Log"):
        user.press(tab, "tab")
        assert user.bench.evaluate("e => e.scrollWidth <= e.clientWidth"), tab

    book.run_all()
    page.locator(".wb-host").first.evaluate("host => host.style.width = '374px'")
    narrow = page.locator(".wb-bench.wb-narrow")
    offer, board = (narrow.locator(part).bounding_box() for part in (".wb-offer", ".wb-board"))
    assert offer["y"] + offer["height"] <= board["y"]
