"""The analysis panels and inline results, in real JupyterLab."""

import pytest
from playwright.sync_api import expect

from tests.browser.jupyter import PATIENCE

pytestmark = pytest.mark.browser

SETUP = """
import ipywidgets, workbench as wb
from workbench.widgets.analysis.panels import analysis_panels
table = wb.deal("pairs", 3, seed=4)
table.run(limit=8)
panels = analysis_panels(table)
ipywidgets.VBox([panels["Timeline"], panels["Chance"]])
"""


def test_panels_answer_stop_and_go_to_a_clicked_step(notebook, page):
    book = notebook(SETUP, "table.odds(playouts=100)")
    timeline, chance = (page.locator(".wb-analysis").nth(index) for index in range(2))
    expect(book.output(1).locator(".bars .point")).to_have_count(3)
    expect(book.output(1).locator(".plot-img")).to_be_hidden()  # that is for a stored notebook
    expect(page.locator('[data-title^="Share"]')).to_have_count(0)

    expect(timeline.get_by_label("Playouts")).to_have_value("usual")
    timeline.get_by_role("button", name="Work it out").click()
    marker = timeline.locator(".scatterlayer .point").first
    marker.wait_for(timeout=PATIENCE)
    marker.scroll_into_view_if_needed()
    box = marker.bounding_box()
    page.mouse.move(box["x"] + 5, box["y"] + 3, steps=4)
    expect(timeline.locator(".hovertext")).to_contain_text("step 0")
    page.mouse.click(box["x"] + 5, box["y"] + 3)
    page.wait_for_function(
        "() => document.querySelector('.wb-chart > div').layout.shapes[0].x0 === 0"
    )
    assert book.run("print(table.node.step)") == "0"

    chance.get_by_label("Condition or fact").fill("Ann.pears > 1")
    chance.get_by_role("button", name="Work it out").click()
    expect(chance.get_by_role("alert")).to_contain_text("Ann.pairs")

    chance.get_by_label("Condition or fact").clear()
    chance.get_by_label("Condition or fact").press_sequentially("Ann.pairs\n")
    expect(chance.locator(".gtitle")).to_have_text("Ann.pairs at the end of the game")
    book.run("table.redo()")
    expect(chance).to_contain_text("The table has changed")
    expect(chance.locator(".wb-stale:has(.wb-chart)")).to_have_css("opacity", "0.45")

    chance.get_by_label("Bots").select_option("search")
    chance.get_by_label("Playouts").select_option("100,000")
    chance.get_by_role("button", name="Work it out").dblclick()
    expect(chance.get_by_role("status")).to_contain_text("/100,000 playouts")
    chance.get_by_role("button", name="Stop").click()
    expect(chance.get_by_role("status")).to_contain_text("Stopped.")


def test_the_best_move_panel_lists_every_move_and_takes_enter(notebook, page):
    found = "table = wb.find('hoarders', 'moves > 45', count=1)[0]"
    book = notebook(f"import workbench as wb\n{found}\nwb.Bench(table)")
    page.get_by_role("tab", name="Analyse").click()
    page.get_by_role("button", name="Best move").click()
    panel = page.locator(".wb-analysis")
    panel.get_by_label("Playouts").select_option("100")
    panel.get_by_role("button", name="Work it out").click()
    rows = panel.locator("tbody tr")
    expect(rows).to_have_count(int(book.run("print(len(table.moves()))")), timeout=PATIENCE)
    expect(rows.last).to_be_visible()

    page.get_by_role("button", name="Chance", exact=True).click()
    panel.get_by_label("Condition or fact").fill("Ann.yellow + Ann.red")
    panel.get_by_label("Within").press_sequentially("the game\n")
    expect(panel.locator(".gtitle")).to_have_text("Ann.yellow + Ann.red at the end of the game")
