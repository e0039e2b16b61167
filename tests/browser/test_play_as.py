"""A seat's table in a browser: on the bench, and by itself on a phone."""

import re

import pytest
from playwright.sync_api import expect

import workbench as wb
from tests.browser.bench_page import BenchPage
from tests.seat.player import start
from tests.widgets.positions import PAIRS
from workbench.seat import Device, client_script, client_style

pytestmark = pytest.mark.browser

START = {**PAIRS, "rules": {"must_match": False}}
SECRET = "7 of Diamonds"  # in Bo's hand


def test_a_game_on_the_bench_outlives_a_double_click_a_reload_and_a_new_cell(notebook, page):
    book = notebook(f"import workbench as wb\ntable = wb.load({START!r})", "wb.Bench(table)")
    BenchPage(page).pick("Play as", "Ann")
    seat = page.locator(".wb-seat")
    expect(seat).to_contain_text("Your move, Ann")
    assert SECRET not in page.content()
    seat.get_by_label("Pace of the bots").select_option("Move by move")
    seat.locator(".wb-card", has_text="4 of Knives").click()
    expect(seat).to_contain_text("Choose one.")  # a click on the earlier list would be stale
    seat.get_by_role("button", name="discard 4 of Knives").dblclick()
    expect(seat).to_contain_text("Waiting for Bo")
    assert book.run("print(table.node.step)") == "1"
    page.keyboard.press("n")
    expect(seat.get_by_label("Log")).to_contain_text("Bo's turn")

    book.command("docmanager:save")
    page.reload()
    expect(seat.get_by_label("Log")).to_contain_text("Ann discards 4 of Knives")
    book.wait_for_kernel()
    book.run_all()
    page.get_by_role("button", name="Restore it").click()
    seat.get_by_label("Pace of the bots").select_option("Fast bots")
    expect(seat).to_contain_text("Your move, Ann")
    expect(seat.get_by_label("Log")).to_contain_text("Ann discards 4 of Knives")


def test_two_people_share_a_phone_and_send_back_the_file(page):
    device = Device(start(START, "Ann", "Bo"))

    def answer(message):
        device.receive(message)
        return device.update()

    page.set_viewport_size({"width": 390, "height": 780})
    page.emulate_media(color_scheme="dark")
    page.expose_function("answer", answer)
    page.set_content('<body style="margin:0"><div id="table" style="height:100dvh"></div>')
    page.add_style_tag(content=client_style())
    mounting = "const client = mountTable(table, (sent) => answer(sent).then(client.show));"
    page.add_script_tag(content=client_script() + mounting)

    page.get_by_role("button", name="I am Ann").click()
    page.get_by_label("Type a move").fill("draw")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert").first).to_contain_text("is not legal here")
    expect(page.get_by_label("Type a move")).to_have_value("draw")
    page.get_by_label("Type a move").fill("discard 4K")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Hide my cards")).to_be_in_viewport()
    page.keyboard.press("1")
    expect(page.get_by_role("button", name="I am Bo")).to_be_visible()
    assert not re.search(f"{SECRET}|9 of Hearts", page.content())
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    page.get_by_role("button", name="End game").click()
    page.get_by_role("button", name="End it").click()
    page.get_by_role("group", name="Bo,").get_by_role("button", name="5").click()
    page.get_by_label("Bo's remarks").fill("More, please.")
    with page.expect_download() as saving:
        page.get_by_role("button", name="Save the file").click()
    _, bo = wb.load(saving.value.path()).playtest_record.players
    assert (bo.rating, bo.remarks) == (5, "More, please.")
