"""Counted answers against sums on paper, and against playouts."""

from fractions import Fraction
from math import comb

import pytest

import workbench as wb
from tests.odds.positions import assert_near, before_a_draw, endgame, fraction, hoarders, pairs

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("knowing", "truth"), [("designer", Fraction(8, 58)), ("Ann", Fraction(9, 59))]
)
def test_the_next_draw_makes_a_pair(knowing, truth):
    table = before_a_draw()
    assert fraction(table.chance("matched", "2 moves", knowing=knowing)) == truth
    assert_near(table.chance("matched", "2 moves", knowing=knowing, exact=False), truth)


def test_a_pin_holds_for_the_designer_and_not_for_a_seat():
    table = before_a_draw(draw=["3C"])
    assert fraction(table.chance("matched", "2 moves")) == 1
    assert fraction(table.chance("matched", "2 moves", knowing="Ann")) == Fraction(9, 59)


def test_i_win_this_rounds_award():
    table = pairs(
        {"table": ["2H", "3H"]},
        {"table": ["5H", "6H"]},
        {"table": ["JH", "QH"], "hand": ["9C"]},
        turn="Cy",
        phase="act",
    )
    # Cy has not seen 57 cards, of which 32 rank below a 9.
    result = table.chance("Cy.specials >= 1", "this round", knowing="Cy")
    assert fraction(result) == Fraction(32 * 31, 57 * 56)
    assert "Exact" in result.caption


@pytest.mark.parametrize("cards", [1, 5, 20])
def test_i_draw_a_pardon_within_n_cards(cards):
    ann = {"goal": "Goal A", "hand": ["Windfall", "Pardon"]}
    table = hoarders(ann, {"goal": "Goal B", "hand": ["Pardon", "Oracle", "Research"]})
    # Bo's Goal is no Pardon, so for Ann 4 of the 68 other unseen cards are.
    for knowing, pool, pardons in (("designer", 65, 3), ("Ann", 68, 4)):
        truth = 1 - Fraction(comb(pool - pardons, cards), comb(pool, cards))
        assert fraction(table.chance("Pardon", f"{cards} cards", knowing=knowing)) == truth
        assert_near(table.chance("Pardon", f"{cards} cards", knowing=knowing, exact=False), truth)


def test_an_endgame_is_solved_and_its_stalls_are_nobodys_win():
    odds = endgame().odds()
    assert list(odds["fraction"]) == [Fraction(1, 3), Fraction(1, 2)]
    assert odds.attrs["stalled"] == pytest.approx(1 / 6)
    assert list(odds["low"]) == list(odds["high"]) == list(odds["win"])


@pytest.mark.parametrize("bots", ["greedy", "random"])
@pytest.mark.parametrize("knowing", ["designer", "Ann", "Bo"])
def test_counting_agrees_with_playouts_through_reshuffles_and_picks(bots, knowing):
    table = pairs(
        {"table": ["9C"], "hand": ["4K"]},
        {"table": ["3H"], "hand": ["6H"]},
        draw=["KD"],
        discard=["9H", "3C"],
        stock=["Wheel", "Crone"],
        rest="out",
        rules={"award": "random", "round_limit": 2},
    )
    counted = table.odds(bots=bots, knowing=knowing, exact=True)
    sampled = table.odds(bots=bots, knowing=knowing, exact=False, playouts=40_000)
    assert float(sum(counted["fraction"])) + counted.attrs["stalled"] == pytest.approx(1)
    assert (abs(counted["win"] - sampled["win"]) <= sampled["high"] - sampled["low"]).all()


def test_a_distribution_is_counted():
    result = endgame().distribution("Bo.pairs")
    assert dict(zip(result["value"], result["fraction"], strict=True)) == {1: 0.5, 2: 0.5}


def test_what_cannot_be_counted_is_refused_or_sampled():
    table = wb.deal("pairs", 4)
    assert not table.odds(playouts=10).attrs["exact"]
    with pytest.raises(wb.WorkbenchError, match="cannot be counted"):
        table.odds(exact=True)
    with pytest.raises(wb.WorkbenchError, match="not with search"):
        endgame().odds(exact=True, bots="search")
