"""Recording a game from paper on the bench."""

import pytest

import workbench as wb
from tests.widgets.driver import BenchDriver

pytestmark = pytest.mark.slow


def test_questions_are_answered_by_a_click_or_by_typing():
    bench = BenchDriver(wb.Bench(wb.record("pairs", 2, rules={"table_size": 2})))
    assert "Which card is shown in Ann's table?" in bench.text("choices")
    bench.press("9 of Clouds")
    assert "9C" not in bench.choices()
    bench.press("Answer", text="BH, 4K, 2H")
    bench.press("draw")
    assert bench.table.facts["Ann.hand"] == ["?", "?"]
    for tab in bench.buttons("tabs"):
        bench.press(tab)
        assert bench.text("message") == ""


def test_a_turn_with_a_named_card_a_misplay_and_no_reaction():
    bench = BenchDriver(wb.Bench(wb.record("hoarders", 3)))
    table = bench.table
    assert {"Trigger", "Review"}.isdisjoint(bench.buttons("tabs"))
    table.edit.set("Ann.red", 2)  # so that a reaction would have something to take
    bench.press("draw")
    bench.press("Paper")
    bench.press("Name it", card="Pardon")
    assert table.facts["Ann.hand"].count("Pardon") == 1
    bench.press("done")
    bench.press("play Assassin")
    bench.press("Play", text="play Oracle")
    assert "Recorded as a misplay" in bench.text("choices")
    assert "Ann: play Oracle" in bench.text("side")
    bench.press("Take it back")
    bench.press("done")
    bench.press("Nobody did")
    assert (table.facts["turn"], table.facts["phase"], table.misplays) == ("Bo", "draw", [])
    bench.set("Bo's rating", "4")
    bench.set("Minutes", "30")
    assert (table.playtest_record.players[1].rating, table.playtest_record.minutes) == (4, 30)


def test_a_step_is_confirmed_by_a_click():
    table = wb.record("pairs", 2, rules={"table_size": 1, "award_shows": "none"})
    table.answer("9C, 4K")
    for line in ("draw", "discard 2H", "draw", "discard 3H", "Ann is awarded a card", "Wheel"):
        table.answer(line) if table.question else table.play(line)
    bench = BenchDriver(wb.Bench(table))
    assert "Is it what happened?" in bench.text("choices")
    bench.press(table.question.options[0])
    assert (table.question, table.facts["Ann.specials"]) == (None, ["Wheel"])


def test_a_misplay_is_pointed_out_when_a_later_card_reveals_it(partner_hearts):
    table = wb.record("partner_hearts")
    table.answer("Ann")
    for move in ("play 2C", "play 2D"):
        table.play(move)
    bench = BenchDriver(wb.Bench(table))
    assert "misplay" not in bench.text("choices")
    table.edit.name("KC", "Bo.hand")
    assert "play 2 of Diamonds” at step 3 was a misplay" in bench.text("choices")


def test_the_edit_tab_shows_no_stand_in(auction):
    table = wb.record("auction", 2)
    table.answer("The Old Queen")
    bench = BenchDriver(wb.Bench(table))
    bench.press("Edit")
    tastes = bench.page("side").findall(".//select[@aria-label='Bo.taste']/option[@selected]")
    assert [option.text for option in tastes] == ["?"]
    bench.set("Bo.taste", "portrait")
    assert (table.facts["Ann.taste"], table.facts["Bo.taste"]) == ("?", "portrait")


def test_an_ordinary_table_has_no_paper_tab():
    assert "Paper" not in BenchDriver(wb.Bench(wb.deal("pairs"))).buttons("tabs")
