"""The playtest page, on the real Pyodide, and a hosted table with three browsers."""

import contextlib
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

import workbench as wb
from tests.browser.jupyter import LAPTOP, PATIENCE
from tests.conftest import EXAMPLES
from tests.remote.host.visitors import host_process

pytestmark = pytest.mark.browser

AUCTION = EXAMPLES / "auction" / "auction.py"
PHONE = {"viewport": {"width": 390, "height": 760}, "is_mobile": True, "has_touch": True}
LOAD_IMAGE = """(src) => new Promise((done) => {
  Object.assign(new Image(), { src, onload: done, onerror: done });
}).then((event) => event.type)"""
LOTS = [
    {"name": name, "kind": "lot", "school": "portrait", "points": points, "art": "art.png"}
    for name, points in (("Duke", 3), ("<b>Earl</b>", 5))
]


@pytest.fixture
def deck(auction, tmp_path):
    Image.new("RGB", (60, 40), "teal").save(tmp_path / "art.png")
    wb.save_deck(wb.load_deck(LOTS, game="auction"), tmp_path / "lots.csv")
    return tmp_path / "lots.csv"


def button(page, name):
    return page.get_by_role("button", name=name, exact=isinstance(name, str))


def press(page, name):
    """The client drops a click that comes within a moment of another player's move."""
    button(page, name).wait_for()
    page.wait_for_timeout(400)
    button(page, name).click()


def bid(page, amount):
    press(page, re.compile(rf"^bid {amount}\b"))


def board_text(page):
    return "".join(page.locator(".wb-seat-board text").all_text_contents())


def test_a_game_in_a_page_opens_here_as_the_same_game(browser, deck, tmp_path):
    options = {"deck": deck, "rules": {"coins": 3}, "seed": 5}
    path = wb.playtest(
        "auction", tmp_path / "page.html", players=3, plugins=AUCTION, **options
    ).path
    assert path.stat().st_size <= 12_000_000
    with browser.new_context(offline=True, **PHONE) as context:
        context.set_default_timeout(PATIENCE)
        page, requests, complaints = context.new_page(), [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", complaints.append)
        page.goto(path.as_uri())
        page.get_by_label("Bo is a").check()
        button(page, "Start").click()

        press(page, re.compile("I am Ann"))
        expect(page.locator("#table image")).to_be_attached()
        page.get_by_label("Type a move").fill("bid 9")
        page.keyboard.press("Enter")
        expect(page.locator(".wb-seat-message")).to_contain_text("that they can pay")
        button(page, "Rules").click()
        expect(page.get_by_role("dialog")).to_contain_text("highest bid")
        button(page, "Close").click()
        bid(page, 1)
        expect(button(page, "Hide my cards")).to_be_visible()

        page.reload()
        press(page, re.compile("I am Bo"))
        bid(page, 2)
        for name, amount in (("Ann", 0), ("Bo", 1)):
            press(page, "Hide my cards")
            press(page, re.compile(f"I am {name}"))
            bid(page, amount)
        page.get_by_label("Bo's remarks").fill("Short, but tense ✨")
        page.get_by_role("group", name="Bo").get_by_role("button", name="4").click()
        with page.expect_download() as download:
            button(page, "Save the file to send back").click()
        download.value.save_as(sent_back := tmp_path / "sent-back.yaml")
        seen = board_text(page)

        assert ({url for url in requests if not url.startswith("blob:")}, complaints) == (
            {path.as_uri()},
            [],
        )
        Image.new("RGB", (1, 1)).save(tmp_path / "near.png")  # which a plain page could load
        assert page.evaluate(LOAD_IMAGE, "near.png") == "error"

    expected = wb.deal("auction", 3, **options)
    for for_ann, for_bo in ((1, 2), (0, 1)):
        expected.play(f"bid {for_ann}")
        expected.play(f"bid {for_bo}")
        expected.step()
    table = wb.Bench(wb.load(sent_back)).table
    assert (dict(table.facts), table.failures) == (dict(expected.facts), ())
    assert table.position.ending
    assert table.log().equals(expected.log())
    assert "<b>Earl</b>" in seen
    _, bo, cy = table.playtest_record.players
    assert (bo.rating, bo.remarks, cy.bot) == (4, "Short, but tense ✨", "greedy")


def test_three_browsers_play_on_after_a_closed_tab_and_a_killed_host(browser, deck, tmp_path):
    arguments = ["auction", "--plugin", AUCTION, "--deck", deck, "--rule", "coins=3"]
    arguments += ["--humans", 3, "--save", tmp_path / "saves", "--pace", 0]
    with contextlib.ExitStack() as stack:
        host = stack.enter_context(host_process(*arguments, "--port", 0))
        devices = ({"viewport": LAPTOP}, {"viewport": LAPTOP, "color_scheme": "dark"}, PHONE)
        contexts = [stack.enter_context(browser.new_context(**device)) for device in devices]
        ann, bo, cy = (context.new_page() for context in contexts)
        for page, link in zip((ann, bo, cy), host.links, strict=True):
            page.goto(link)
        button(ann, re.compile(r"^bid 1\b")).dblclick()
        expect(bo.get_by_text("Your move, Bo")).to_be_visible()
        bo.close()
        (bo := contexts[1].new_page()).goto(host.links[1])
        bid(bo, 2)
        expect(cy.get_by_text("Your move, Cy")).to_be_visible()

        log = host.kill()
        expect(cy.get_by_role("alert")).to_contain_text("cannot be reached")
        again = stack.enter_context(host_process(*arguments))
        assert again.links == host.links
        for page in (ann, bo, cy):
            expect(page.get_by_text("Trying again")).to_be_hidden()
        for page, amount in ((cy, 3), (ann, 1), (bo, 0), (cy, 0)):
            bid(page, amount)
        expect(ann.locator("#table image")).to_be_attached()
        button(ann, "Rules").click()
        expect(ann.get_by_role("dialog")).to_contain_text("highest bid")
        press(cy, "5")
        expect(button(cy, "5")).to_have_attribute("aria-pressed", "true")

        bo.goto(host.links[1][:-1])
        expect(bo.get_by_role("status")).to_contain_text("leads to no seat")
        assert log + again.kill() == ""

    (file,) = (tmp_path / "saves").glob("*.yaml")
    table = wb.load(file)
    people = [node.change.text for node in table.node.line()[1:] if node.change.player != 3]
    assert people == [f"bid {amount}" for amount in (1, 2, 3, 1, 0, 0)]
    assert [player.rating for player in table.playtest_record.players] == [None, None, 5, None]
    assert not any(link.partition("#")[2] in file.read_text("utf-8") for link in host.links)
