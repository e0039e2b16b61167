"""Sampling for a seat agrees with all that it has seen, and with nothing else."""

from fractions import Fraction

import pytest
from pandas.testing import assert_frame_equal

import workbench as wb
from tests.odds.positions import NO_AWARDS, assert_near, before_a_draw, fraction, hoarders, pairs

pytestmark = pytest.mark.slow


def believes(table, knowing, condition):
    """The share of a seat's worlds in which `condition` holds now."""
    now = (
        f"({condition}) and moves == {table.facts['moves']} and draw == {len(table.facts['draw'])}"
    )
    return table.chance(
        f"{now} and to_move == {table.facts['to_move']}",
        "1 move",
        knowing=knowing,
        exact=False,
        playouts=4000,
    )


def share(table, knowing, condition):
    return believes(table, knowing, condition)["chance"].iloc[0]


def test_the_true_hand_does_not_leak():
    assert_near(believes(before_a_draw("KH"), "Ann", "Bo.hand has KH"), 1 / 59)
    assert share(before_a_draw("KH"), "designer", "Bo.hand has KH") == 1


def test_a_card_shown_for_an_award_stays_known():
    for shows, known in (("all", True), ("none", False)):
        table = before_a_draw("KH", turn="Bo", phase="act", rules={"award_shows": shows})
        table.play("done")
        assert (share(table, "Ann", "Bo.hand has KH") == 1) == known


def test_a_card_taken_from_the_discard_pile_stays_known():
    table = before_a_draw("8C", turn="Bo", discard=["KH"], rules=NO_AWARDS)
    table.play("take discard")
    table.play("discard 8C")
    assert share(table, "Ann", "Bo.hand has KH") == 1


def test_a_goal_looked_at_stays_known_to_the_one_who_looked():
    ann = {"goal": "Goal A", "hand": ["Spyglass"]}
    table = hoarders(
        ann, {"goal": "Goal C", "hand": 0}, {"goal": "Goal B", "hand": 0}, phase="play"
    )
    assert_near(believes(table, "Ann", "Bo.goal == Goal C"), 4 / 11)
    table.play("play Spyglass on Bo")
    assert share(table, "Ann", "Bo.goal == Goal C") == 1
    assert_near(believes(table, "Ann", "Cy.goal == Goal C"), 3 / 10)
    assert_near(believes(table, "Cy", "Bo.goal == Goal C"), 4 / 11)


def test_cards_seen_going_into_a_reshuffle_are_in_no_older_hand():
    table = before_a_draw("KH", draw=[], discard=["8C", "9C", "10C"], rest="out", rules=NO_AWARDS)
    table.play("draw")
    table.step("turn")
    assert share(table, "Ann", "Bo.hand has KH") == 1
    left = table.facts["draw"][0]
    assert fraction(table.chance(left, "1 card", knowing="Ann")) == Fraction(1, 2)


def test_darkness_shows_the_pile_and_so_gives_away_the_only_other_hand():
    ann = {"table": ["2H", "3H"], "hand": ["4K"], "specials": ["Darkness"]}
    table = pairs(ann, {"table": ["5H"], "hand": ["KH"]}, phase="act", rules=NO_AWARDS)
    for move in ("play Darkness", "done"):
        table.play(move)
        assert share(table, "Ann", "Bo.hand has KH") == 1
    top = table.facts["draw"][0]
    assert_near(table.chance(top, "1 card", knowing="Ann", exact=False), 1 / 59)


def look_alikes(game):
    """Two tables that differ in Bo's hidden cards, the pile's order and the game's seed."""
    if game == "pairs":
        ann = {"table": ["2H", "3H"], "hand": ["4K", "9C"]}
        bos = [{"table": ["5H", "6H"], "hand": [card]} for card in ("KH", "0C")]
        return [pairs(ann, bo, phase="act", seed=seed) for seed, bo in enumerate(bos)]
    ann = {"goal": "Goal A", "hand": ["Windfall", "Restriction B"], "tokens": {"yellow": 14}}
    bos = [{"goal": "Goal B", "hand": ["Pardon"]}, {"goal": "Goal C", "hand": ["Pickpocket"]}]
    return [hoarders(ann, bo, phase="play", seed=seed) for seed, bo in enumerate(bos)]


@pytest.mark.parametrize("game", ["pairs", "hoarders"])
def test_positions_that_look_alike_give_a_seat_the_same_figures(game):
    one, other = look_alikes(game)
    if game == "pairs":
        for table in (one, other):
            table.edit.set({"Ann.age": 30, "Bo.age": 40})
    for question in (wb.Table.odds, wb.Table.move_odds):
        assert_frame_equal(*(question(t, knowing="Ann", playouts=200) for t in (one, other)))
    assert not one.odds(playouts=500).equals(other.odds(playouts=500))
