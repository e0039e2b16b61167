"""The card editor in real JupyterLab."""

import pytest
from playwright.sync_api import expect

import workbench as wb
from tests.browser.cells import run_again
from tests.browser.jupyter import PATIENCE
from tests.conftest import EXAMPLES

pytestmark = pytest.mark.browser

# Whether all that is in the editors lies within their cells, and the fields have room to type in.
FITS = """() => [...document.querySelectorAll(".wb-editor")].every(editor => {
    const edge = editor.closest(".jp-OutputArea-output").getBoundingClientRect().right;
    const parts = editor.querySelectorAll("button, input, select, textarea, .wb-face svg");
    return edge <= innerWidth && editor.querySelector("[name=name]").clientWidth > 100
        && [...parts].every(part => part.getBoundingClientRect().right <= edge + 1);
})"""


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
    expect(editor.locator("[data-part=faults]")).to_contain_text('"redd"')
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

    text.fill("Gain {1..3} red")
    editor.get_by_label("Games").evaluate("menu => menu.add(new Option('', 50, true, true))")
    editor.get_by_label("Worth from").fill("-100")
    page.keyboard.press("Enter")
    press("Use it")
    expect(text).to_have_value("Gain 2 red")

    editor.get_by_label("File").fill("banker.xlsx")
    press("Save the deck")
    expect(editor.get_by_role("status")).to_contain_text("Saved 73 cards")
    assert wb.load_deck(lab.root / "banker.xlsx")["<b>Banker</b>"].kind == "hoarder"


def test_a_card_has_a_field_for_each_of_its_games_columns(notebook, page, lab):
    example = str(EXAMPLES / "auction" / "auction.py")
    code = f"import runpy, workbench as wb\nrunpy.run_path({example!r})\n"
    opened = notebook(code + "editor = wb.CardEditor('auction'); editor")
    editor = page.locator(".wb-editor")
    editor.get_by_role("button", name="Obvious Forgery").click()
    expect(editor.get_by_label("Points")).to_have_value("-2")
    editor.get_by_label("Points").fill("99")
    expect(editor.locator("[data-part=faults]")).to_contain_text("from -20 to 20")
    editor.get_by_label("Points").fill("-5")
    editor.get_by_label("School").select_option("still life")
    expect(editor.locator(".wb-face title")).to_contain_text("school: still life, points: -5")
    editor.get_by_label("Place").select_option("sale")
    editor.get_by_role("button", name="Try it on the table").click()
    expect(page.locator(".wb-board")).to_contain_text("Forgery")
    assert opened.run("print(editor.table.facts['sale'])") == "Obvious Forgery"
    editor.get_by_label("File").fill("lots.csv")
    editor.get_by_role("button", name="Save the deck").click()
    expect(editor.get_by_role("status")).to_contain_text("Saved 14 cards")
    assert ",still life,-5,0" in (lab.root / "lots.csv").read_text("utf-8")
    page.set_viewport_size({"width": 820, "height": 800})
    page.wait_for_function(FITS)


def test_habits_of_hand_a_second_run_and_narrow_windows(notebook, page, lab):
    wb.save_deck("hoarders", lab.root / "habits.csv")
    book = notebook(
        "import workbench as wb\ntable = wb.deal('hoarders', 2)",
        "filed = wb.CardEditor('habits.csv'); filed",
        "tried = wb.CardEditor(table); tried",
    )
    filed, tried = (book.output(cell).locator(".wb-editor") for cell in (1, 2))
    different = len(wb.load_deck("hoarders").cards)

    def press(editor, name):
        editor.get_by_role("button", name=name).click()

    def add(editor, name):
        press(editor, "Add a card")
        expect(editor.get_by_label("Name")).to_be_focused()
        page.keyboard.type(f"{name}\n")
        expect(editor.get_by_label("Text")).to_be_focused()
        expect(editor.locator("[aria-current]")).to_contain_text(name)

    filed.get_by_role("button", name="Remove").dblclick()
    add(filed, "First")
    filed.get_by_label("Text").fill("Have")
    page.keyboard.type("\n9 red")
    expect(filed.get_by_label("Text")).to_have_value("Have\n9 red")
    filed.get_by_label("File").press("Enter")
    expect(filed.get_by_role("status")).to_contain_text("Saved")
    saved = wb.load_deck(lab.root / "habits.csv")
    assert (len(saved.cards), saved["First"].text.split()) == (different, ["Have", "9", "red"])

    add(tried, "First")
    press(tried, "Try it on the table")
    expect(tried.get_by_role("status")).to_contain_text("The table has this deck")
    for cell, editor in ((1, filed), (2, tried)):
        add(editor, "Second")
        run_again(book, cell)
        press(editor, "Restore it")
        expect(editor.get_by_label("Name")).to_have_value("Second")
    last = "print(*(card.name for e in (filed, tried) for card in e.deck.cards[-2:]))"
    assert book.run(last) == "First Second First Second"

    press(tried, "Recent work")
    expect(tried.locator(".wb-recent").first).to_contain_text(book.path.name)
    for width in (820, 390):
        page.set_viewport_size({"width": width, "height": 800})
        if width < 500:
            book.command("application:toggle-left-area")
        page.wait_for_function(FITS)


def test_a_designer_works_down_the_unread_cards(notebook, page, lab):
    path = lab.root / "mine.csv"
    rows = "Song,Action,1,Sing a song,loud\nJig,Action,2,Do a jig,\nHum,Action,1,Hum a tune,\n"
    path.write_text(f"Card,Type,Qty,Effect,Notes\n{rows}", "utf-8")
    book = notebook("import workbench as wb\nwb.CardEditor('mine.csv')")
    editor = page.locator(".wb-editor")
    logic, name = editor.get_by_label("Logic"), editor.get_by_label("Name")

    logic.press_sequentially("Draw 2")
    expect(editor.locator("[data-part=unread]")).to_have_text("2 unread cards")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(name).to_have_value("Jig")
    expect(logic).to_be_focused()

    page.keyboard.type("Spin")
    editor.get_by_role("button", name="Mark as manual").dblclick()
    expect(editor.locator("[aria-current]")).to_contain_text("manual")
    page.keyboard.press("Control+z")
    expect(logic).to_have_value("Spin")
    editor.get_by_role("button", name="Mark as manual").click()
    editor.get_by_role("button", name="Next unread").dblclick()
    expect(name).to_have_value("Hum")

    editor.get_by_label("File").press("Enter")
    expect(editor.get_by_role("status")).to_contain_text("Saved 4 cards")
    assert path.read_text("utf-8").splitlines() == [
        "Card,Type,Qty,Effect,Notes,Logic",
        "Song,Action,1,Sing a song,loud,Draw 2",
        "Jig,Action,2,Do a jig,,manual",
        "Hum,Action,1,Hum a tune,,",
    ]
    run_again(book, 0)
    expect(editor.locator("[data-part=unread]")).to_have_text("1 unread card")
    expect(name).to_have_value("Hum")
