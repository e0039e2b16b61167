"""Chains of responses, counters on cards and manual cards on the bench."""

import pytest

import workbench as wb
from tests.kit.ambush import ambush_scenario, run_ambush


@pytest.fixture(autouse=True)
def ambush():
    run_ambush()


def test_a_response_is_asked_for_and_clicked(bench):
    user = bench(wb.load(ambush_scenario(moves=["play Raid"])))
    assert "Bo may answer Ann's Raid." in user.text("choices")
    user.click("Bo.hand", "Block")
    user.press("answer with Block")
    events = user.page().findall(".//div[@class='wb-event']")
    assert [event.get("style") for event in events] == [None, "--wb-depth:1"]


def test_a_seat_that_waits_is_told_who_is_asked(bench):
    user = bench(wb.load(ambush_scenario(moves=["play Raid"])))
    user.set("Eyes", "Ann")
    assert "Bo may answer Ann's Raid." in user.text("choices")
    assert "Block" not in user.text("choices")


def test_a_manual_card_is_marked_and_leads_to_the_edit_tab(bench):
    user = bench(wb.load(ambush_scenario(ann=["Riddle", "Raid"])))
    assert "manual" in user.text("board")
    assert "1 manual card" in user.text("odds")
    user.click("Ann.hand", "Raid")
    assert "Raid reads as: roll a die" in user.text("choices")
    user.click("Ann.hand", "Riddle")
    assert "Riddle is manual" in user.text("choices")
    user.press("play Riddle")
    assert "Make its effect by editing" in user.text("choices")
    user.press("Edit the table")
    user.click("Ann.jar", "Jar")
    user.set("Card: gem", "1")
    assert user.table.facts["pool.gem"] == 8
    assert "1 gem" in user.text("board")
    user.click("Ann.jar", "Jar")
    user.set("Card: filled by", "Bo")
    assert "filled by Bo" in repr(user.table)
