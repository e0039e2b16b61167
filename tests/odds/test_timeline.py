"""The timeline's split of each swing into luck and choice."""

import pytest

import workbench as wb
from tests.odds.positions import endgame, hoarders

pytestmark = pytest.mark.slow


def played(*moves):
    """The endgame from its last edit, with the 9 on top."""
    table = wb.Table(endgame().position)
    for move in moves:
        table.play(move)
    return table


def test_a_draw_is_all_luck_and_is_named():
    result = played("draw", "match 9C with 9H").timeline()
    assert list(result["Ann.pairs"]) == [1, 1, 2]
    assert list(result["Ann.win"]) == pytest.approx([1 / 3, 1, 1], abs=0.04)
    assert list(result["Ann.choice"][1:]) == [0, 0]
    (swing,) = result.attrs["swings"]
    assert (swing["step"], swing["player"]) == (1, "Ann")
    assert swing["luck"] == pytest.approx(2 / 3, abs=0.04)
    assert "table is empty" in result["notable"].iloc[-1]


def test_passing_up_a_win_is_all_choice():
    table = endgame()
    table.edit.rules(must_match=False)
    table.play("draw")
    table.play("discard 9H")
    result = table.timeline()
    assert (result["Ann.choice"].iloc[-1], result["Ann.luck"].iloc[-1]) == (-1, 0)
    assert result["Ann.luck"][:3].isna().all()  # the start, and the edits


def test_luck_and_choice_add_up_to_each_change():
    table = wb.deal("hoarders", 2, seed=1, rules={"goal_tokens": 4})
    table.run(bots="random", limit=12)
    result = table.timeline(playouts=40)
    total = result["Bo.luck"] + result["Bo.choice"]
    assert list(total[1:]) == pytest.approx(list(result["Bo.win"].diff()[1:]))


def test_a_seats_timeline_holds_nothing_that_it_has_not_seen():
    table = wb.deal("hoarders", 2, seed=1)
    table.step("round")
    result = table.timeline(["Bo.goal", "draw"], knowing="Ann", playouts=0)
    assert set(result["Bo.goal"]) == {"?"}
    assert "Ann.win" not in result
    assert len(result.chart().data) == 3


def test_it_bridges_a_position_that_cannot_occur():
    table = played()
    table.edit.set("Bo.hand", ["6H", "QH", "JH"])
    table.edit.set("Bo.hand", ["6H"])
    result = table.timeline(playouts=50)
    assert list(result["Ann.win"].isna()) == [False, True, False]
    band = result.chart().data[0]
    assert list(band.x) == [0, 2, 2, 0]  # out along its top, and back along its foot


def test_the_designer_alone_sees_tokens_against_goals():
    table = hoarders({"goal": "Goal A", "tokens": {"yellow": 5, "red": 9}}, {"goal": "Goal C"})
    assert table.timeline(playouts=0)["Ann.standing"][0] == 25
    assert "Ann.standing" not in table.timeline(playouts=0, knowing="Bo")
    assert "Ann.standing" not in played("draw").timeline(playouts=0)  # it would repeat the pairs
