"""Odds treat the unknown cards as unknown. The expected chances are counted by hand."""

from fractions import Fraction

import pytest

import workbench as wb

pytestmark = pytest.mark.slow


def exactly(table, condition, **options):
    return table.chance(condition, "1 card", exact=True, **options).fraction[0]


def test_an_unknown_card_is_any_that_has_not_been_named(eights):
    assert exactly(eights, "Bo.hand has KH") == Fraction(5, 51)
    eights.play("draw 2C")
    assert exactly(eights, "Cy.hand has KH") == Fraction(5, 50)
    assert exactly(eights, "Cy.hand has 2C") == 0
    assert exactly(eights, "Cy.hand has 2C", knowing="Bo") == Fraction(5, 51)


def test_a_card_that_was_shuffled_back_is_in_no_older_hand(examples):
    players = [{"name": name, "hand": 24} for name in ("Ann", "Bo")]
    start = {"players": players, "discard": ["2C", "3C", "4C", "5C"], "draw": []}
    table = wb.load({"game": "crazy_eights", "from_paper": True, **start})
    table.play("draw")
    assert table.facts["draw"] == ["?", "?"]
    assert exactly(table, "Bo.hand has 3C", knowing="Ann") == 0


def test_playouts_deal_the_unknown_cards_anew():
    """Ann wins this turn just if her Goal is the red one of three."""
    players = [{"name": "Ann", "tokens": {"red": 20}, "hand": []}, {"name": "Bo", "hand": []}]
    table = wb.load({"game": "hoarders", "from_paper": True, "players": players, "phase": "play"})
    chance = table.chance("winner == Ann", "this turn", playouts=2000)
    assert chance.low[0] < 1 / 3 < chance.high[0] < 0.4
    assert "recorded from paper" in chance.caption
    assert table.timeline(playouts=20).shape[0] == 1


def test_moves_are_compared_only_when_they_are_certain(hoarders):
    hoarders.play("done")
    with pytest.raises(wb.WorkbenchError, match="depend on unknown cards"):
        hoarders.move_odds()
    hoarders.edit.set("Ann.hand", ["Oracle"])
    assert set(hoarders.move_odds(playouts=20).move) == {"play Oracle", "done"}


def test_the_lab_says_that_it_deals_unknown_cards_and_infers_only_for_a_player(hoarders):
    assert "recorded from paper" in wb.simulate(hoarders, games=2).caption
    with pytest.raises(wb.WorkbenchError, match='knowing="Ann"'):
        wb.simulate(hoarders, games=2, infer=True)
