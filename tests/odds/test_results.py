"""Teams, scores and shared wins, against sums on paper."""

from fractions import Fraction

import pytest

import workbench as wb
from tests.odds.positions import assert_covers, fraction, last_lot, last_trick
from workbench.odds.live import stream_odds
from workbench.odds.tally import Tally

pytestmark = pytest.mark.slow

TIED = (-14, 0, 0, 0)  # level, if Bo or Di takes the last trick


def test_partners_win_together_and_have_their_own_scores(partner_hearts):
    odds = last_trick().odds(knowing="Ann")
    wins, scores = [2 / 3, 1 / 3] * 2, [-5, -14 / 3, -4 - 14 / 3, -3 - 14 / 3]
    team_scores = [-9 - 14 / 3, -3 - 28 / 3] * 2
    assert list(odds["team"]) == ["Ann and Cy", "Bo and Di"] * 2
    assert list(odds["fraction"]) == [Fraction(2, 3), Fraction(1, 3)] * 2
    assert list(odds["score"]) == list(odds["score_low"]) == pytest.approx(scores)
    assert list(odds["team_score"]) == pytest.approx(team_scores)
    assert "Partners win together" in odds.caption
    assert "shared" not in odds.caption
    sampled = last_trick().odds(knowing="Ann", playouts=4000)
    for name, truths in (("win", wins), ("score", scores), ("team_score", team_scores)):
        assert_covers(sampled, name, truths)
    # Bo takes 14 points one time in three.
    error = 14 * (2 / 9 / 4000) ** 0.5
    assert sampled["score_high"][1] - sampled["score"][1] == pytest.approx(1.96 * error, rel=0.05)


def test_a_tie_is_a_win_for_each_winner(partner_hearts):
    table = last_trick(scores=TIED)
    odds = table.odds(knowing="Ann")
    assert list(odds["fraction"]) == [Fraction(2, 3), 1] * 2
    assert odds.attrs["shared"] == pytest.approx(2 / 3)
    assert "66.7% of games end in a shared win" in odds.caption
    assert fraction(table.chance("winner == Cy", knowing="Ann")) == Fraction(2, 3)
    winners = table.distribution("winner", knowing="Ann")
    assert dict(zip(winners["value"], winners["fraction"], strict=True)) == {
        "Bo and Di": Fraction(1, 3),
        "Ann, Bo, Cy and Di": Fraction(2, 3),
    }
    assert "A shared win has a row of its own." in winners.caption


def test_a_finished_game_gives_its_winners_and_scores(partner_hearts):
    table = last_trick(scores=TIED)
    table.run()
    odds = table.odds(knowing="Bo")
    assert (list(odds["win"]), list(odds["score"])) == ([1] * 4, [-14, -14, 0, 0])
    assert odds.caption == "The game is over. The win is shared."


@pytest.mark.parametrize("exact", [True, False])
def test_a_distribution_of_negative_scores(partner_hearts, exact):
    result = last_trick().distribution("Ann.score + Cy.score", knowing="Ann", exact=exact)
    assert list(result["value"]) == [-23, -9]
    assert list(result["chance"]) == pytest.approx([1 / 3, 2 / 3], abs=0.02)


@pytest.mark.parametrize("exact", [True, False])
def test_a_move_is_weighed_for_the_movers_team(partner_hearts, exact):
    """Di may drop the Queen on this trick, which Ann takes, or on the next, which Bo takes."""
    players = [
        {"name": "Ann", "hand": ["2D"], "played": "AC"},
        {"name": "Bo", "hand": ["AD"], "played": "2C"},
        {"name": "Cy", "hand": ["3C"], "played": "4C"},
        {"name": "Di", "hand": ["QS", "2S"]},
    ]
    keys = {"turn": "Di", "led": "Clubs", "rest": "out"}
    result = wb.load({"game": "partner_hearts", "players": players, **keys}).move_odds(exact=exact)
    assert result[["move", "win", "team_score", "verdict"]].to_numpy().tolist() == [
        ["play Queen of Spades", 1, 0, "best"],
        ["play 2 of Spades", 0, -13, "worse"],
    ]
    assert "for Bo and Di together" in result.caption


@pytest.mark.parametrize("bots", ["greedy", "random"])
def test_counting_agrees_with_playouts_over_two_tricks(partner_hearts, bots):
    hands = (["2C", "KH"], ["AC", "2H"], ["QS", "5C"], ["3H", "AS"])
    players = [{"name": name, "hand": hand} for name, hand in zip("ABCD", hands, strict=True)]
    table = wb.load({"game": "partner_hearts", "players": players, "rest": "out"})
    counted = table.odds(knowing="A", bots=bots, exact=True)
    sampled = table.odds(knowing="A", bots=bots, playouts=40_000)
    for name in ("win", "score", "team_score"):
        assert_covers(sampled, name, counted[name])


def test_live_odds_end_with_the_tables_own(auction):
    table = last_lot()
    *_, last = stream_odds(table.position, knowing=0, playouts=500)
    assert last.equals(table.odds(knowing="Ann", playouts=500))
    assert "score" in last


def test_a_timeline_names_the_team_that_a_swing_helps(partner_hearts):
    table = last_trick()
    table.run()
    result = table.timeline(knowing="Ann", playouts=400)
    assert list(result["Cy.win"]) == pytest.approx([2 / 3, 2 / 3, 1, 1, 1], abs=0.1)
    assert list(result["Bo.score"]) == [0, 0, 0, 0, -14]
    assert "by Bo. Ann and Cy +" in result.caption or "by Bo. Bo and Di -" in result.caption
    assert result.chart().layout.yaxis2.dtick is None  # a tick for each of 14 points is too many


def test_a_sampled_score_is_never_given_as_certain():
    tally = Tally()
    tally.add(1, 0, 100)
    tally.add_scores([(0,)], [7], 100)
    value, low, high = tally.expected_score((0,))
    assert low < value == 7 < high
