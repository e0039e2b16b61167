"""The bench in real JupyterLab, worked by mouse and keyboard."""

import base64
import re

import pytest
from playwright.sync_api import expect

import workbench as wb
from tests.browser.bench_page import BenchPage

pytestmark = pytest.mark.browser


def test_a_special_is_played_by_mouse_and_undone_and_the_odds_follow(notebook, page):
    book = notebook(
        "import workbench as wb\n"
        "table = wb.load('scenarios/pairs-crone.yaml'); table.goto(0); wb.Bench(table)"
    )
    user = BenchPage(page)
    expect(page.locator(".wb-placeholder")).to_be_hidden()
    before, pairs = user.odds(), int(book.run("print(len(table.facts['Ann.pairs']))"))
    user.click(user.card("Ann's specials", "Crone"))
    user.press("play Crone")
    assert book.run("print(len(table.facts['Ann.pairs']))") == str(pairs + 1)
    expect(user["side"].get_by_role("button", name="P24")).to_have_attribute(
        "title", re.compile("Crone takes")
    )
    assert user.odds() != before
    user.press("Undo")
    assert user.odds() == before

    book.run("table.redo()")
    expect(user.zone("Ann's pairs")).to_contain_text(f"pairs {pairs + 1}")


def test_the_artificer_example_is_built_by_mouse_and_survives_a_restart(notebook, page, lab):
    book = notebook(
        "import workbench as wb\ntable = wb.deal('hoarders', ['Albert', 'Bart'])", "wb.Bench(table)"
    )
    user = BenchPage(page)
    user.pick("Odds bots", "")
    user.press("Edit", "tab")
    user.press("Clear table")
    user.deal("Goal A", "Albert's goal")
    user.deal("Goal B", "Bart's goal")
    user.deal("Artificer", "Albert's hand")
    user.drag(user.card("Albert's hand", "Artificer"), user.zone("Bart's hoarders"))
    user.deal("Goal C", "the draw pile")
    user.deal("Goal A", "the draw pile")
    for fact, count in {"Albert.red": 2, "Albert.yellow": 4, "Bart.blue": 3}.items():
        user.raise_number(fact, count)
    user.pick("turn", "Bart")
    user.pick("phase", "hoard")

    user.press("Trigger", "tab")
    user.press("Artificer 1")
    user.press("taking 1 red 2 yellow")
    expect(user["choices"]).to_contain_text("preview")
    user.press("Fire")
    built = book.run("print(table.facts)")

    book.run("import time; time.sleep(1.5)")  # the draft is written in a pause
    book.command("docmanager:save")
    book.restart_kernel()
    page.reload()
    expect(page.locator(".wb-placeholder")).to_be_visible()
    expect(page.locator(".wb-placeholder")).to_contain_text("To play, run the cells")
    book.wait_for_kernel()
    book.run_all()
    user = BenchPage(page)
    user.pick("Odds bots", "")
    user.press("Restore it")
    assert book.run("print(table.facts)") == built
    user.press("Files", "tab")
    user.press("Save")

    book.run_all()
    user = BenchPage(page)
    assert book.run("print(table.facts)") != built
    user.press("Files", "tab")
    user.press("Gallery")
    user.click(user["dialog"].get_by_role("button", name="my-hoarders.yaml"))
    assert book.run("print(table.facts)") == built

    example = wb.load(lab.root / "scenarios/hoarders-artificer.yaml")
    example.goto(1)
    saved = wb.load(lab.root / "my-hoarders.yaml")
    for fact, value in example.facts.items():
        if fact not in ("draw", "moves"):  # the rest is shuffled, and a trigger uses up nothing
            assert saved.facts[fact] == value, fact
    assert saved.facts["draw"][:2] == ["Goal A", "Goal C"]


def test_a_breakpoint_stops_the_bots_and_an_omnihedron_is_stepped_back_through(notebook, page):
    ann = {"name": "Ann", "table": ["2C", "3C"], "hand": ["4K"], "specials": ["Omnihedron"]}
    bo = {"name": "Bo", "table": ["5H", "6H", "7H"], "hand": ["8D"]}
    scenario = {"game": "pairs", "seed": 1, "phase": "act", "players": [ann, bo]}
    book = notebook(f"import workbench as wb\ntable = wb.load({scenario}); wb.Bench(table)")
    user = BenchPage(page)
    user.pick("Odds bots", "")
    user.press("play Omnihedron")
    user.press("Debug", "tab")
    user.pick("Break on rule", "rule P5")
    user.press("Run")
    expect(user["message"]).to_contain_text('"rule P5" holds')
    assert book.run("print(table.event.rule, table.facts['turn'])") == "P5 Bo"

    user.pick("Step size", "event")
    while "is dealt" not in user["choices"].inner_text():
        user.press("Undo")
    on_tables = user["board"].locator('[aria-label$="\'s table"] .wb-card')
    for count, player in zip(range(5, 0, -1), ["Bo", "Ann"] * 3, strict=False):
        expect(on_tables).to_have_count(count)
        expect(user["choices"]).to_contain_text(re.compile(f"{player} is dealt.*P28"))
        expect(user.zone(f"{player}'s table").locator(".wb-lit")).to_have_count(1)
        user.press("Undo")
    expect(on_tables).to_have_count(0)
    user.press("Undo")
    expect(user.card("Bo's table", "7 of Hearts")).to_be_visible()


HOSTILE = "<img src=x onerror=window.hacked=1>"
SECRETS = f"""
import workbench as wb
hostile = {HOSTILE!r}
rows = [
    dict(name="Goal", kind="goal", count=6, text="Have 20 red"),
    dict(name=hostile, kind="action", count=30, text="Gain 1 red"),
    dict(name="Zanzibar", kind="action", count=1, text="Draw 2"),
    dict(name="Xylophone", kind="action", count=1, text="Draw 3"),
]
players = [dict(name=hostile, hand=[hostile] * 25), dict(name="Bo", hand=["Zanzibar"])]
players += [dict(name=name, hand=[]) for name in "CDEF"]
table = wb.load(dict(
    game="hoarders", deck=rows, players=players, turn="Bo", draw=["Xylophone"], title=hostile,
    rules=dict(hand_size=2), notes=hostile + " [link](javascript:window.hacked=1)",
))
table.watch.add("Bo.hand", "draw")
"""


def test_a_seat_gets_no_secrets_text_stays_text_and_the_keyboard_works(notebook, page):
    page.emulate_media(color_scheme="dark")
    book = notebook(SECRETS)
    received = book.record_messages()  # the kernel has echoed the cell above
    book.command("notebook:insert-cell-below")
    page.evaluate(
        "jupyterapp.shell.currentWidget.content.activeCell.model.sharedModel"
        ".setSource('wb.Bench(table, knowing=0)')"
    )
    book.command("notebook:run-cell")
    user = BenchPage(page)
    cells = page.locator(".jp-Cell").count()
    user.bench.focus()
    user.key("b", "z", "y")
    expect(user["side"]).to_contain_text("Bo draws a card.")
    assert page.locator(".jp-Cell").count() == cells  # "b" did not reach JupyterLab
    user.press("Debug", "tab")
    traffic = received()
    for picture in re.findall(r"svg\+xml;base64,([\w+/=]+)", traffic):
        traffic += base64.b64decode(picture).decode()
    assert "Bo draws a card." in traffic
    assert not re.search("Zanzibar|Xylophone", traffic)

    user.pick("Eyes", "designer")
    expect(user.zone("Bo's hand")).to_contain_text("Xylophone")
    expect(user["side"].locator(".wb-note")).to_contain_text(HOSTILE)
    for tab in ("Edit", "Trigger", "Debug", "Lines", "Rules", "Files", "Log"):
        user.press(tab, "tab")
        injected = "img:not([src^='data:image/']), script, a[href^=javascript]"
        expect(user.bench.locator(injected)).to_have_count(0)
    assert page.evaluate("window.hacked") is None

    frame, window = user.bench.bounding_box(), page.locator(".jp-Notebook").bounding_box()
    assert frame["height"] <= window["height"]
    assert user.bench.evaluate("e => e.scrollHeight <= e.clientHeight + 1")

    user.key("1")  # done hoarding
    user["board"].locator(".wb-live").focus()
    for _ in range(40):
        user.key("ArrowLeft")
        if "Zanzibar" in page.evaluate("document.activeElement.textContent"):
            break
    expect(user["board"].locator("[data-zoomed]:not([display])")).to_have_count(1)
    user.key("Enter", "Enter")
    assert book.run("print(table.facts['discard_top'])") == "Zanzibar"


def test_what_is_typed_is_kept_by_enter_or_by_the_next_click(notebook, page):
    book = notebook("import workbench as wb\ntable = wb.deal('hoarders', 2); wb.Bench(table)")
    user = BenchPage(page)
    user.pick("Odds bots", "")
    user.bench.get_by_text("Note on step 0").click()
    user.bench.get_by_label("Note", exact=True).fill("Half a thought")
    user.press("Bot move")
    assert book.run("print(table.root.note, table.node.step)") == "Half a thought 1"
    user.press("Edit", "tab")
    user.bench.get_by_label("Bo.red", exact=True).click()
    user.key("Control+a", "7", "Enter")
    assert book.run("print(table.facts['Bo.red'], table.node.step)") == "7 2"


def test_a_position_goes_into_the_notebook_once_and_in_order(notebook, page):
    cells = "import workbench as wb\ntable = wb.deal('pairs', 2)", "wb.Bench(table)", "'last'"
    book = notebook(*cells)
    user = BenchPage(page)
    user.pick("Odds bots", "")
    user.bench.get_by_text("Note on step 0").click()
    user.bench.get_by_label("Note", exact=True).fill(f"A *fair* deal {HOSTILE}")
    user.bench.get_by_role("button", name="To notebook").dblclick()
    expect(user["message"]).to_contain_text("now in a new cell")
    expect(book.output(2).locator("em")).to_have_text("fair")
    user.press("To notebook")
    expect(user["message"]).to_contain_text("already in a cell")
    user.press("Bot move")
    user.press("To notebook")
    expect(user["message"]).to_contain_text("now in a new cell")
    *before, first, second, last = book.sources
    assert (*before, last) == cells
    assert ("position.play" in first, "position.play" in second) == (False, True)

    facts = book.run("print(table.facts)")
    book.replace_cells(second)
    book.run("%reset -f")
    book.run_all()
    assert book.run("print(position.facts)") == facts
    assert page.evaluate("window.hacked") is None
