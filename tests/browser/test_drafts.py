"""Unsaved work and the Files tab, through real restarts and cells that are run again."""

import pytest
from playwright.sync_api import expect

import workbench as wb
from tests.browser.cells import run_again

pytestmark = pytest.mark.browser

SET_UP = """\
import workbench as wb

def bench(table):
    made = wb.Bench(table)
    made.children[0].receive({"action": ["odds.set_bots", ""]})  # no odds, so nothing compiles
    return made

table = wb.deal("pairs", 3, seed=8)
"""
CELLS = (
    SET_UP,
    "filed = wb.load('study.yaml'); bench(filed)",
    "bench(table)",
    "one = wb.deal('pairs', 4); bench(one)",
    "other = wb.deal('pairs', 4); bench(other)",
)


def settled(bench):
    expect(bench).not_to_have_attribute("aria-busy", "true")


def press(bench, name, role="button", times=1):
    for _ in range(times):
        bench.get_by_role(role, name=name, exact=True).click()
        settled(bench)


def test_no_bench_loses_its_work_to_a_save_a_second_run_or_a_twin(notebook, page, lab):
    wb.deal("pairs", 2, seed=5).save(lab.root / "study.yaml")
    book = notebook(*CELLS)
    filed, rerun, one, other = (book.output(cell).locator(".wb-bench") for cell in range(1, 5))

    press(filed, "Bot move", times=2)
    press(filed, "Files", "tab")
    filed.get_by_label("Title").fill("Typed once")
    press(filed, "Log", "tab")
    press(filed, "Files", "tab")
    filed.get_by_label("File", exact=True).press("Enter")
    expect(filed.get_by_role("status")).to_contain_text("Saved study.yaml")
    assert wb.load(lab.root / "study.yaml").title == "Typed once"
    press(filed, "Bot move", times=3)

    press(rerun, "Bot move", times=3)
    run_again(book, 2)
    press(rerun, "Bot move", times=7)

    press(one, "Bot move")
    press(other, "Bot move", times=2)
    press(one, "Bot move", times=3)
    documents = "print([t.document() for t in (filed, table, one, other)])"
    before = book.run(documents)

    book.restart_kernel()  # at once: the last draft has had no pause
    book.run_all()
    press(filed, "Restore it")
    press(rerun, "Restore it")
    one.get_by_role("button", name="Restore 4 steps").dblclick()
    settled(one)
    press(other, "Restore 2 steps")
    assert book.run("print([t.node.step for t in (filed, table, one, other)])") == "[5, 10, 4, 2]"
    assert book.run(documents) == before

    press(other, "Files", "tab")
    entry = other.locator(".wb-recent", has_text="Typed once")
    expect(entry).to_contain_text("5 steps, today")
    expect(entry).to_contain_text(book.path.name)
    expect(entry.locator("img")).to_have_js_property("naturalWidth", 620)

    name = other.get_by_label("File", exact=True)
    name.fill("study")
    name.press("Enter")
    expect(other.get_by_role("alert")).to_contain_text("study.yaml exists")
    name.fill("v1.2")
    press(other, "Replace it")
    assert [wb.load(lab.root / f"{n}.yaml").node.step for n in ("study", "v1.2")] == [2, 2]
    assert len(wb.load(lab.root / "study.yaml").players) == 2
    other.get_by_label("File to open").fill("study")
    page.keyboard.press("Enter")
    expect(other.get_by_label("Title")).to_have_value("Typed once")
