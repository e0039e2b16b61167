"""The lab widget in real JupyterLab."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.jupyter import PATIENCE

pytestmark = pytest.mark.browser


def run(lab, experiment, **choices):
    lab.get_by_label("Experiment").select_option(experiment)
    for label, choice in {"Games": "1,000", **choices}.items():
        lab.get_by_label(label, exact=True).first.select_option(choice)
    lab.locator(".wb-form").get_by_role("button", name="Run").first.click()


def test_a_designer_uses_the_lab_without_code(notebook, page):
    """One notebook serves all the steps, since opening it takes longer than any of them."""
    book = notebook("import workbench as wb\ntable = wb.deal('pairs', 3)\n(lab := wb.Lab(table))")
    lab = page.locator(".wb-lab")
    the_form_follows_its_table_and_takes_enter_and_a_double_click(book, lab)
    lab.get_by_label("Start from").select_option("Pairs")
    experiments_run_and_open_their_games(book, lab)
    a_lab_whose_kernel_has_gone_says_so_and_sends_nothing(book, lab)


def experiments_run_and_open_their_games(book, lab):
    run(lab, "Compare", Vary="reshuffle")
    stalls = lab.locator("tr", has_text="stalled")
    expect(stalls).to_contain_text("higher", timeout=PATIENCE)
    expect(lab.locator("code")).to_contain_text("wb.compare('pairs', 'reshuffle'")
    stalls.click()
    expect(lab.locator(".wb-bench")).to_be_visible()
    opened = "t = lab.bench.table; t.goto(-1); print(t.rules['reshuffle'], t.facts['ending'])"
    assert book.run(opened) == "False stalled"
    stalls.get_by_role("button", name="Baseline").click()
    expect(lab.get_by_role("status").first).to_contain_text("The baseline of")
    assert book.run(opened) == "True went_out"

    lab.get_by_label("Second bot").select_option("random")
    lab.get_by_role("button", name="Check findings").dblclick()
    expect(stalls).to_contain_text("contradicted")
    stalls.get_by_role("button", name="Second bot").click()
    expect(lab.get_by_role("status").first).to_contain_text("with random bots")

    run(lab, "What is a card worth?", Card="Crone")
    expect(lab.locator("tr", has_text="Crone")).to_contain_text("helps")
    bar = lab.locator(".wb-chart .bars .point").first
    bar.scroll_into_view_if_needed()
    bar.click(force=True)
    expect(lab.get_by_role("status").first).to_contain_text("a game for: Crone")
    assert book.run("print(lab.bench.table.node.change.text)") == "play Crone"

    lab.get_by_label("Experiment").select_option("Sweep")
    lab.get_by_label("Measures").fill("Ann.pears")
    run(lab, "Sweep")
    expect(lab.get_by_role("alert").first).to_contain_text("Ann.pairs")
    expect(lab.locator(".wb-stale:has(.wb-rows)")).to_have_css("opacity", "0.45")


def the_form_follows_its_table_and_takes_enter_and_a_double_click(book, lab):
    lab.get_by_text("Rules and deck").click()
    book.run("table.edit.rules(award='none'); table.edit.players(2)")
    expect(lab.get_by_label("award", exact=True)).to_have_value("none")
    expect(lab.get_by_label("Players")).to_have_value("2")

    lab.get_by_label("Experiment").select_option("Compare")
    lab.get_by_label("Vary").select_option("award")
    lab.get_by_label("Games").select_option("100")
    lab.get_by_label("Values").press_sequentially("highest, lowest\n")
    expect(lab).to_contain_text('The baseline is "award = none"', timeout=PATIENCE)
    expect(lab.locator("tr", has_text="award = lowest").first).to_be_visible()

    lab.get_by_label("Experiment").select_option("List games")
    lab.get_by_label("Games").select_option("100,000")
    lab.get_by_role("button", name="Run", exact=True).dblclick()
    expect(lab).to_contain_text("100,000 games of Pairs for 2 players")
    expect(lab.locator("tbody tr").first).to_contain_text(re.compile("Ann|Bo"))
    expect(lab.locator(".wb-stale")).to_have_count(0)


def a_lab_whose_kernel_has_gone_says_so_and_sends_nothing(book, lab):
    run_button, errors = lab.locator(".wb-form").get_by_text("Run", exact=True).first, []
    expect(run_button).to_be_visible()
    expect(lab.locator(".wb-stopped").first).to_be_hidden()
    book.page.on("pageerror", errors.append)
    book.restart_kernel()
    expect(lab.locator(".wb-stopped").first).to_contain_text("Python has stopped.")
    run_button.click(force=True)
    assert not errors
