"""The card editor in real JupyterLab."""

import pytest
from playwright.sync_api import expect

import workbench as wb
from tests.browser.jupyter import PATIENCE

pytestmark = pytest.mark.browser


def test_a_card_is_typed_tried_measured_and_saved(notebook, page, lab):
    opened = notebook("import workbench as wb\neditor = wb.CardEditor()\neditor")
    editor = page.locator(".wb-editor")

    def press(name):
        editor.get_by_role("button", name=name).click()

    press("Add a card")
    expect(editor.get_by_label("Name")).to_be_focused()
    page.keyboard.type("<b>Banker</b>")
    editor.get_by_label("Kind").select_option("hoarder")
    text = editor.get_by_label("Text")
    text.fill("")
    text.press_sequentially("Gain 2 redd")
    expect(editor.locator("[data-part=faults]")).to_contain_text('"Gain 2 redd"')
    expect(editor.get_by_role("button", name="Save the deck")).to_be_disabled()
    text.press("Backspace")
    text.press_sequentially(" | Anytime, Pay 1 red: Draw 1")
    expect(editor.locator(".wb-face title")).to_have_text(
        "<b>Banker</b>: Gain 2 red | Anytime, Pay 1 red: Draw 1"
    )

    press("Assassin")
    expect(text).to_have_value("Gain 1 red | Pay 6 red: Remove a hoarder")
    press("<b>Banker</b>")
    expect(text).to_have_value("Gain 2 red | Anytime, Pay 1 red: Draw 1")

    editor.get_by_label("Place").select_option("Bo.hoarders")
    press("Try it on the table")
    expect(page.locator(".wb-board")).to_contain_text("Banker")
    assert opened.run("print(editor.table.facts['Bo.hoarders'])") == "['<b>Banker</b>']"

    press("Measure its worth")
    expect(editor.locator(".wb-worth")).to_contain_text("<b>Banker</b>", timeout=2 * PATIENCE)

    editor.get_by_label("File").fill("banker.xlsx")
    press("Save the deck")
    expect(editor.get_by_role("status")).to_contain_text("Saved 73 cards")
    assert wb.load_deck(lab.root / "banker.xlsx")["<b>Banker</b>"].kind == "hoarder"
