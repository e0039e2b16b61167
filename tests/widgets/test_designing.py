"""Editing, triggering, debugging and saving from the bench."""

import pytest

from tests.widgets.driver import text_of
from tests.widgets.positions import HOARDERS, PAIRS


@pytest.mark.slow
def test_a_card_is_dropped_at_any_place_in_a_pile(bench):
    user = bench(PAIRS)
    user.press("Edit")
    draw = user.place("draw")
    user.send("board.drop", *user.address("Ann.table", "3C"), draw, 1)
    assert user.table.facts["draw"][:3] == ["Queen of Hearts", "3 of Clouds", "Jack of Hearts"]
    user.send("board.drop", draw, 0, draw, 2)  # into the gap before the Jack
    assert user.table.facts["draw"][:3] == ["3 of Clouds", "Queen of Hearts", "Jack of Hearts"]
    user.set("Pins on draw", "1")
    assert [
        card.pinned
        for card in user.table.position.cards(user.table.position.setup.place("draw"))[:2]
    ] == [True, False]


def test_the_palette_is_searched_and_two_clicks_place_a_card(bench):
    user = bench(PAIRS)
    user.press("Edit")
    user.set("Search cards", "KING cloud")
    (card,) = user.page("choices").findall(".//span[@data-face]")
    user.send("board.click", None, int(card.get("data-face")))
    user.send("board.click", user.place("Bo.table"), None)
    assert user.table.facts["Bo.table"][-1] == "King of Clouds"


def test_the_palette_takes_a_spare_copy_before_a_players(bench):
    user = bench(HOARDERS)
    user.press("Edit")
    goal = user.table.position.setup.face_of["Goal A"]
    user.send("board.drop", None, goal, user.place("draw"), None)
    assert user.table.facts["draw"][0] == user.table.facts["Ann.goal"] == "Goal A"


@pytest.mark.slow
def test_an_impossible_position_lists_its_problems_and_stays_editable(bench):
    user = bench(PAIRS)
    user.press("Edit")
    for card in ("2H", "5D"):
        user.send("board.drop", *user.address("Bo.table", card), user.place("Ann.specials"), None)
    assert len(user.page("side").findall(".//ol/li")) == 2
    assert "! 1" in user.text("board")
    assert "! 2" in user.text("board")
    user.press("Clear table")
    assert not user.page("side").findall(".//ol/li")
    user.press("Deal the rest")
    assert user.table.facts["Bo.table"] == 5


@pytest.mark.slow
def test_players_counters_marks_and_the_moment_are_set(bench):
    user = bench(HOARDERS)
    user.press("Edit")
    user.click("Ann.hoarders", "Artificer")
    user.set("used", True)
    assert user.table.moves() == ["done"]
    changes = {"Players": "4", "Name 2": "Bart", "Bart.red": "6", "turn": "Bart", "phase": "play"}
    for label, value in changes.items():
        user.set(label, value)
    facts = user.table.facts
    assert user.table.players == ("Ann", "Bart", "Cy", "Di")
    assert (facts["Bart.red"], facts["turn"], facts["phase"]) == (6, "Bart", "play")
    user.set("Bart.red", "many")
    assert "whole number" in user.text("message")
    assert user.table.node.step == 6


@pytest.mark.slow
def test_a_trigger_asks_for_targets_previews_and_can_waive_its_cost(bench):
    user = bench(HOARDERS)
    user.press("Trigger")
    user.set("For player", "Bo")
    user.press("Assassin 2")
    assert "H7" in user.text("message")
    user.set("waive costs", True)
    user.press("Assassin 2")
    user.click("Cy.hoarders", "Oracle")
    assert "discard_topnoneOracle" in user.text("side")
    assert user.table.node.step == 0
    user.press("Fire")
    assert (user.table.facts["Cy.hoarders"], user.table.facts["Bo.red"]) == (["Artificer"], 2)


@pytest.mark.slow
def test_the_very_card_that_was_chosen_is_triggered(bench):
    for name in ("Traveller (Clouds/Hearts)", "Traveller (Diamonds/Knives)"):
        user = bench(PAIRS)
        user.press("Trigger")
        user.press(name)
        user.click("Ann.table", "3C")
        user.click("Bo.table", "2H")
        user.press("Fire")
        assert name in user.table.node.events[0].text


def test_stepping_by_event_shows_the_rule_and_its_source(bench):
    user = bench(PAIRS)
    user.table.trigger("Crone")
    user.set("Step size", "event")
    while "takes the pair" not in user.text("choices"):
        user.press("Undo")
    assert "P24" in user.text("choices")
    assert user.html("board").count("wb-lit") == 2
    user.press("Source")
    assert "emit(" in user.page("dialog").find(".//mark").text


@pytest.mark.slow
def test_breakpoints_stop_a_run_and_watched_facts_follow_it(bench):
    user = bench({"game": "pairs", "players": 3})
    user.press("Debug")
    user.press("Set", text="Bo.pears > 1")
    assert "Bo.pairs" in user.text("message")
    user.press("Add", fact="round", sign=">=", number="2")
    user.set("Watch a fact", "round")
    user.press("Run")
    assert (user.table.facts["round"], user.table.facts["turn"]) == (2, "Ann")
    assert "round2" in user.text("side")
    user.press("Remove round >= 2")
    user.press("Stop watching round")
    assert not [*user.table.breakpoints, *user.table.watch]


@pytest.mark.slow
def test_lines_are_named_compared_and_switched(bench):
    user = bench(PAIRS)
    user.table.play("match 9H with 9C")
    user.press("Lines")
    user.press("Name", text="pure")
    user.press("Undo")
    user.table.play("play Wheel with 3C")
    user.send("lines.compare", 1)
    assert "Ann.pure_pairs01" in user.text("dialog")
    user.press(next(text for text in user.buttons("side") if "pure" in text))
    assert user.table.node.name == "pure"


@pytest.mark.slow
def test_switches_are_replayed_or_applied(bench):
    user = bench({**PAIRS, "rules": {"must_match": False}, "moves": ["discard 4K"]})
    user.press("Rules")
    assert "our ruling" in user.text("side")
    user.press("Replay history", must_match="true")
    assert "Step 1 differs" in user.text("dialog")
    assert user.table.rules["must_match"] is False
    user.press("Apply from here", specials="{Crone: 3}", award="lowest")
    assert (user.table.rules["specials"], user.table.rules["award"]) == ({"Crone": 3}, "lowest")


@pytest.mark.slow
def test_escape_backs_out_of_a_trigger_a_lifted_card_and_a_message(bench):
    user = bench(PAIRS)
    for tab, begin, presses in (
        ("Trigger", lambda: (user.press("Wheel"), user.click("Ann.table", "3C")), 2),
        ("Edit", lambda: user.click("Ann.table", "3C"), 1),
        ("Debug", lambda: user.press("Ask", text="done"), 1),
    ):
        user.press(tab)
        before = user.html()
        begin()
        for _ in range(presses):
            assert user.html() != before
            user.key("Escape")
        assert user.html() == before


def test_the_drag_that_leaves_a_field_still_counts(bench):
    user = bench(HOARDERS)
    user.press("Edit")
    seen, pardon = user.view.revision, user.address("Ann.hand", "Pardon")
    user.set("Bo.red", "7")
    user.send("board.drop", *pardon, user.place("Bo.hand"), None, revision=seen)
    assert (user.table.facts["Bo.red"], user.table.facts["Bo.hand"]) == (7, ["Pardon"])


def test_a_changed_rule_is_quoted_as_it_now_stands(bench):
    rules = {"table_size": 3, "award": "lowest"}
    user = bench({"game": "pairs", "players": 2, "rules": rules})
    user.press("Rules")
    quoted = {each.findtext("b"): text_of(each) for each in user.page("side").iter("p")}
    assert "deal 3 cards face up" in quoted["P3"]
    words, change = quoted["P15"].split(" (changed in this game: ")
    assert ("lowest" in words, "highest" in words, change) == (True, False, "award is lowest)")
    assert quoted["P13"].startswith("P13 Most pairs wins;")
