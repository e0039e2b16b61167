"""The Rules and Lines tabs, where they set two positions side by side."""

import pytest

from tests.widgets.positions import PAIRS


def test_a_move_that_becomes_illegal_is_shown_from_before_it(bench):
    user = bench({**PAIRS, "rules": {"must_match": False}, "moves": ["discard 4K"]})
    user.press("Undo")
    user.press("Rules")
    user.press("Replay history", must_match="true")
    dialog = user.text("dialog")
    assert all(text in dialog for text in ("Step 1 differs", "before step 1", "rules.must_match"))
    assert "No fact differs" not in dialog


@pytest.mark.slow
def test_lines_that_differ_in_a_switch_alone_say_so(bench):
    user = bench(PAIRS)
    for award in ("lowest", "random"):
        user.table.goto(0)
        user.table.edit.rules(award=award)
    user.press("Lines")
    user.send("lines.compare", 1)
    assert "rules.awardrandomlowest" in user.text("dialog")
