"""Changing the number of players of a game that is written on the kit."""

import runpy
from pathlib import Path

import workbench as wb


def test_new_seats_get_a_hand_and_leavers_return_theirs():
    runpy.run_path(str(Path(__file__).parents[2] / "examples/crazy_eights/crazy_eights.py"))
    table = wb.deal("crazy_eights", 2)
    table.edit.players(4)
    assert [table.facts[fact] for fact in ("Cy.hand", "Di.hand", "draw")] == [5, 5, 52 - 20 - 1]
    table.edit.players(3)
    assert (table.facts["draw"], table.problems) == (52 - 15 - 1, ())
