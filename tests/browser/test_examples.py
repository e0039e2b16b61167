"""The two example games on the bench, in real JupyterLab."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.bench_page import BenchPage
from tests.browser.jupyter import REPOSITORY

pytestmark = pytest.mark.browser


def registering(game):
    path = REPOSITORY / "examples" / game / f"{game}.py"
    return f"import runpy, workbench as wb\nrunpy.run_path({str(path)!r});"


def test_bids_are_clicked_and_typed_and_stay_sealed_until_all_are_in(notebook, page):
    book = notebook(
        registering("auction"),
        "table = wb.deal('auction', 3, rules={'coins': 30}); wb.Bench(table)",
    )
    user = BenchPage(page)
    amounts = user["choices"].get_by_role("group").get_by_role("button")
    expect(amounts).to_have_count(31)
    assert user["choices"].locator(".wb-wrap").evaluate("e => e.scrollHeight <= e.clientHeight")
    user.press("bid 17")
    expect(user["board"]).to_contain_text("sealed: bid 17")

    user.pick("Eyes", "Bo")
    user.bench.get_by_label("Type a move").fill("9")
    user.key("Enter")
    expect(user["board"]).to_contain_text("sealed: bid 9")
    assert "bid 17" not in page.content()
    user.press("Let bots play until Bo is to move")
    expect(user["side"]).to_contain_text("Ann has bid 17 coins.")
    assert book.run("print(table.facts['Ann.coins'])") == "13"


def test_a_trick_is_played_by_mouse_and_the_odds_are_for_teams(notebook, page):
    book = notebook(
        registering("partner_hearts"), "table = wb.deal('partner_hearts'); wb.Bench(table)"
    )
    user = BenchPage(page)
    assert re.fullmatch(r"(?s)Ann and Cy.*%.*-\d+\.\d ±.*Bo and Di.*%.*±0\.\d", user.odds())
    for _ in range(4):
        user.click(user["board"].locator(".wb-card.wb-target").last)
        user.click(user["choices"].locator(".wb-move"))
    expect(user["side"]).to_contain_text("takes the trick")

    user.press("Edit", "tab")
    user.bench.get_by_label("Bo.score").fill("-40")
    user.key("Enter")
    assert book.run("print(table.facts['Bo.score'])") == "-40"
    expect(user["odds"].locator(".wb-share")).to_have_text(["100.0%", "0.0%"])
