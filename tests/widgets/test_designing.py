"""Editing, triggering, debugging and saving from the bench."""

from tests.widgets.positions import HOARDERS, PAIRS


def test_a_card_is_dropped_at_any_place_in_a_pile(bench):
    hands = bench(PAIRS)
    hands.press("Edit")
    draw = hands.place("draw")
    hands.send("board.drop", *hands.address("Ann.table", "3C"), draw, 1)
    assert hands.table.facts["draw"][:3] == ["Queen of Hearts", "3 of Clouds", "Jack of Hearts"]
    hands.send("board.drop", draw, 0, draw, 2)  # into the gap before the Jack
    assert hands.table.facts["draw"][:3] == ["3 of Clouds", "Queen of Hearts", "Jack of Hearts"]
    hands.set("Pins on draw", "1")
    assert [
        card.pinned
        for card in hands.table.position.cards(hands.table.position.setup.place("draw"))[:2]
    ] == [True, False]


def test_the_palette_is_searched_and_two_clicks_place_a_card(bench):
    hands = bench(PAIRS)
    hands.press("Edit")
    hands.set("Search cards", "KING cloud")
    (card,) = hands.page("tray").findall(".//span[@data-face]")
    hands.send("board.click", None, int(card.get("data-face")))
    hands.send("board.click", hands.place("Bo.table"), None)
    assert hands.table.facts["Bo.table"][-1] == "King of Clouds"


def test_the_palette_takes_a_spare_copy_before_a_players(bench):
    hands = bench(HOARDERS)
    hands.press("Edit")
    goal = hands.table.position.setup.face_of["Goal A"]
    hands.send("board.drop", None, goal, hands.place("draw"), None)
    assert hands.table.facts["draw"][0] == hands.table.facts["Ann.goal"] == "Goal A"


def test_an_impossible_position_lists_its_problems_and_stays_editable(bench):
    hands = bench(PAIRS)
    hands.press("Edit")
    for card in ("2H", "5D"):
        hands.send(
            "board.drop", *hands.address("Bo.table", card), hands.place("Ann.specials"), None
        )
    assert len(hands.page("side").findall(".//ol/li")) == 2
    assert "! 1" in hands.text("board")
    assert "! 2" in hands.text("board")
    hands.press("Clear table")
    assert not hands.page("side").findall(".//ol/li")
    hands.press("Deal the rest")
    assert hands.table.facts["Bo.table"] == 5


def test_players_counters_marks_and_the_moment_are_set(bench):
    hands = bench(HOARDERS)
    hands.press("Edit")
    hands.click("Ann.hoarders", "Artificer")
    hands.set("used", True)
    assert hands.table.moves() == ["done"]
    changes = {"Players": "4", "Name 2": "Bart", "Bart.red": "6", "turn": "Bart", "phase": "play"}
    for label, value in changes.items():
        hands.set(label, value)
    facts = hands.table.facts
    assert hands.table.players == ("Ann", "Bart", "Cy", "Di")
    assert (facts["Bart.red"], facts["turn"], facts["phase"]) == (6, "Bart", "play")
    hands.set("Bart.red", "many")
    assert "whole number" in hands.text("message")
    assert hands.table.node.step == 6


def test_a_trigger_asks_for_targets_previews_and_can_waive_its_cost(bench):
    hands = bench(HOARDERS)
    hands.press("Trigger")
    hands.set("For player", "Bo")
    hands.press("Assassin 2")
    assert "H7" in hands.text("message")
    hands.set("waive costs", True)
    hands.press("Assassin 2")
    hands.click("Cy.hoarders", "Oracle")
    assert "discard_topnoneOracle" in hands.text("side")
    assert hands.table.node.step == 0
    hands.press("Fire")
    assert (hands.table.facts["Cy.hoarders"], hands.table.facts["Bo.red"]) == (["Artificer"], 2)


def test_the_very_card_that_was_chosen_is_triggered(bench):
    for name in ("Traveller (Clouds/Hearts)", "Traveller (Diamonds/Knives)"):
        hands = bench(PAIRS)
        hands.press("Trigger")
        hands.press(name)
        hands.click("Ann.table", "3C")
        hands.click("Bo.table", "2H")
        hands.press("Fire")
        assert name in hands.table.node.events[0].text


def test_stepping_by_event_shows_the_rule_and_its_source(bench):
    hands = bench(PAIRS)
    hands.table.trigger("Crone")
    hands.set("Step size", "event")
    while "takes the pair" not in hands.text("tray"):
        hands.press("Undo")
    assert "P24" in hands.text("tray")
    assert hands.html("board").count("wb-lit") == 2
    hands.press("Source")
    assert "emit(" in hands.page("sheet").find(".//mark").text


def test_breakpoints_stop_a_run_and_watched_facts_follow_it(bench):
    hands = bench({"game": "pairs", "players": 3})
    hands.press("Debug")
    hands.press("Set", text="Bo.pears > 1")
    assert "Bo.pairs" in hands.text("message")
    hands.press("Add", fact="round", sign=">=", number="2")
    hands.set("Watch a fact", "round")
    hands.press("Run")
    assert (hands.table.facts["round"], hands.table.facts["turn"]) == (2, "Ann")
    assert "round2" in hands.text("side")
    hands.press("Remove round >= 2")
    hands.press("Stop watching round")
    assert not [*hands.table.breakpoints, *hands.table.watch]


def test_lines_are_named_compared_and_switched(bench):
    hands = bench(PAIRS)
    hands.table.play("match 9H with 9C")
    hands.press("Lines")
    hands.press("Name", text="pure")
    hands.press("Undo")
    hands.table.play("play Wheel with 3C")
    hands.send("lines.compare", 1)
    assert "Ann.pure_pairs01" in hands.text("sheet")
    hands.press(next(text for text in hands.buttons("side") if "pure" in text))
    assert hands.table.node.name == "pure"


def test_switches_are_replayed_or_applied(bench):
    hands = bench({**PAIRS, "rules": {"must_match": False}, "moves": ["discard 4K"]})
    hands.press("Rules")
    assert "our ruling" in hands.text("side")
    hands.press("Replay history", must_match="true")
    assert "Step 1 differs" in hands.text("sheet")
    assert hands.table.rules["must_match"] is False
    hands.press("Apply from here", specials="{Crone: 3}", award="lowest")
    assert (hands.table.rules["specials"], hands.table.rules["award"]) == ({"Crone": 3}, "lowest")


def test_escape_backs_out_of_a_trigger_a_lifted_card_and_a_message(bench):
    hands = bench(PAIRS)
    for tab, begin, presses in (
        ("Trigger", lambda: (hands.press("Wheel"), hands.click("Ann.table", "3C")), 2),
        ("Edit", lambda: hands.click("Ann.table", "3C"), 1),
        ("Debug", lambda: hands.press("Ask", text="done"), 1),
    ):
        hands.press(tab)
        before = hands.html()
        begin()
        for _ in range(presses):
            assert hands.html() != before
            hands.key("Escape")
        assert hands.html() == before


def test_the_drag_that_leaves_a_field_still_counts(bench):
    hands = bench(HOARDERS)
    hands.press("Edit")
    seen, pardon = hands.surface.revision, hands.address("Ann.hand", "Pardon")
    hands.set("Bo.red", "7")
    hands.send("board.drop", *pardon, hands.place("Bo.hand"), None, revision=seen)
    assert (hands.table.facts["Bo.red"], hands.table.facts["Bo.hand"]) == (7, ["Pardon"])
