"""The Rules and Lines tabs, where they set two positions side by side."""

from tests.widgets.positions import PAIRS


def test_a_move_that_becomes_illegal_is_shown_from_before_it(bench):
    hands = bench({**PAIRS, "rules": {"must_match": False}, "moves": ["discard 4K"]})
    hands.press("Undo")
    hands.press("Rules")
    hands.press("Replay history", must_match="true")
    sheet = hands.text("sheet")
    assert all(text in sheet for text in ("Step 1 differs", "before step 1", "rules.must_match"))
    assert "No fact differs" not in sheet


def test_lines_that_differ_in_a_switch_alone_say_so(bench):
    hands = bench(PAIRS)
    for award in ("lowest", "random"):
        hands.table.goto(0)
        hands.table.edit.rules(award=award)
    hands.press("Lines")
    hands.send("lines.compare", 1)
    assert "rules.awardrandomlowest" in hands.text("sheet")
