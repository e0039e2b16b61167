"""Odds, the best move, chances and distributions, as a designer asks for them."""

import functools
import json
import pickle

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import workbench as wb
from tests.odds.positions import NO_AWARDS, before_a_draw, endgame, fraction, pairs
from workbench.cli import main
from workbench.odds.horizons import Horizon
from workbench.odds.live import stream_odds

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("game", ["pairs", "hoarders"])
def test_the_same_seed_gives_the_same_figures_on_any_threads(game):
    table = wb.deal(game, 3, seed=2)
    table.step()
    for question in (table.odds, table.move_odds):
        assert_frame_equal(*(question(playouts=150, threads=threads) for threads in (1, 2)))
    assert not table.odds(playouts=150, seed=1).equals(table.odds(playouts=150))


def test_odds_say_how_they_were_found_and_account_for_every_game():
    odds = endgame().odds(exact=False, playouts=3000, knowing="bo")
    assert list(odds.columns) == ["player", "win", "low", "high"]
    assert odds["win"].sum() + odds.attrs["stalled"] == pytest.approx(1)
    assert odds.attrs["stalled"] > 0
    for words in ("3,000 playouts", "greedy", "Bo knows", "stall"):
        assert words in odds.caption


def test_a_finished_game_is_certain_and_a_stalled_one_is_nobodys():
    assert list(wb.load("scenarios/pairs-going-out-loses.yaml").odds()["win"]) == [0, 1]
    stalled = wb.load("scenarios/pairs-stalled.yaml").odds(exact=False)
    assert (list(stalled["high"]), stalled.attrs["stalled"]) == ([0, 0], 1)


def test_precision_is_reached_and_sooner_for_a_lopsided_chance():
    even = endgame().odds(precision=0.005, exact=False)
    assert max((even["high"] - even["win"]).max(), (even["win"] - even["low"]).max()) <= 0.005
    rare = before_a_draw().chance("KH", "1 card", precision=0.005, exact=False)
    assert rare["high"].iloc[0] - rare["chance"].iloc[0] <= 0.005
    assert rare.attrs["playouts"] < even.attrs["playouts"] / 4


def handing_bo_the_game():
    ann = {"table": ["9C", "JC"], "hand": ["3C", "KD"]}
    bo = {"table": ["3H"], "hand": ["6H"], "pairs": 1}
    return pairs(ann, bo, phase="act", rules=NO_AWARDS)


def test_a_blunder_is_told_from_the_best_move():
    best, blunder = handing_bo_the_game().move_odds().to_dict("records")
    assert (best["move"], best["verdict"]) == ("discard King of Diamonds", "best")
    assert (blunder["win"], blunder["verdict"]) == (0, "worse")
    assert blunder["difference"] == pytest.approx(-best["win"])
    assert blunder["difference_low"] < blunder["difference"] < blunder["difference_high"] < 0


def test_equal_moves_are_too_close_to_call_and_their_difference_is_paired():
    ann = {"table": ["9C", "JC"], "hand": ["KH", "KD"]}
    rules = {**NO_AWARDS, "must_match": False}
    table = pairs(ann, {"table": ["3H", "5H"]}, phase="act", rules=rules)
    result = table.move_odds().set_index("move")
    kings = result.loc[["discard King of Hearts", "discard King of Diamonds"]]
    assert abs(kings["win"].diff().iloc[1]) < 0.002  # apart, they would differ by about 0.01
    few = table.move_odds(playouts=5)
    assert "worse" not in set(few["verdict"])
    assert "cannot be told apart" in few.caption


def test_within_counts_the_period_under_way():
    table = before_a_draw()
    assert table.chance("turn == Bo", "1 move")["chance"].iloc[0] == 0
    assert table.chance("round == 2", "this turn", exact=False)["chance"].iloc[0] == 0
    assert table.chance("round == 3", "1 round", exact=False)["chance"].iloc[0] == 0
    assert table.chance("round == 3", "2 rounds", exact=False)["chance"].iloc[0] > 0.5


def test_the_move_already_made_is_not_a_chance_to_come():
    table = before_a_draw(draw=["KH"])
    table.play("draw")
    assert fraction(table.chance("drew", "1 move")) == 0


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda t: t.odds(knowing="Anne"), 'Did you mean "Ann"'),
        (lambda t: t.odds(playouts=0), "playouts must be"),
        (lambda t: t.odds(playouts=True), "playouts must be"),
        (lambda t: t.odds(precision=float("nan")), "precision must be"),
        (lambda t: t.odds(precision=0.1, playouts=5), "not both"),
        (lambda t: t.odds(seed=-1), "seed must be"),
        (lambda t: t.odds(threads=0), "threads must be"),
        (lambda t: t.odds(exact="yes"), "True, False or None"),
        (lambda t: t.move_odds(knowing="Bo"), "cannot know which moves"),
        (lambda t: t.chance("matched", "3 weeks"), "Cannot read within"),
        (lambda t: t.distribution("round", "3 weeks"), "Cannot read after"),
        (lambda t: t.chance("matched", "0 turns"), "number of turns"),
        (lambda t: t.chance("matched", "2 cards"), "plays no move"),
        (lambda t: t.chance("KH", "59 cards"), "only 58 cards"),
        (lambda t: t.distribution("Ann.pears"), "Ann.pairs"),
        (lambda t: t.timeline("*.pears"), "Ann.pairs"),
    ],
)
def test_a_mistake_is_named(ask, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        ask(before_a_draw())


def test_a_position_that_cannot_occur_has_no_odds():
    table = before_a_draw()
    table.edit.set("Bo.hand", ["KH", "QH", "JH"])
    with pytest.raises(wb.InvalidInput, match="P11"):
        table.odds()


def test_streamed_odds_end_at_the_tables_own_and_stop_when_cancelled():
    table, seen = wb.deal("pairs", 3), []
    *_, last = stream_odds(table.position, knowing=1, playouts=500)
    assert_frame_equal(last, table.odds(knowing="Bo", playouts=500))
    for odds in stream_odds(table.position, playouts=500, cancelled=lambda: bool(seen)):
        seen.append(odds)
    assert len(seen) == 1


def test_a_result_draws_itself_safely_and_slices_to_a_plain_frame():
    table = wb.deal("pairs", ["<b>x</b>", "Bo"], seed=1)
    table.step()
    results = [
        table.odds(playouts=50),
        table.move_odds(playouts=50),
        table.distribution("winner", playouts=50),
        table.chance("<b>x</b>.pairs > 1", playouts=50),
        table.timeline(["*.pairs", "turn"], playouts=50),
    ]
    for result in results:
        chart = json.dumps(json.loads(pickle.loads(pickle.dumps(result)).chart().to_json()))
        assert "&lt;b&gt;x" in chart
        assert "<b>" not in chart + result._repr_html_()
        assert type(result.head(1)) is pd.DataFrame


def test_the_command_prints_what_the_table_gives(capsys):
    path = "scenarios/pairs-midgame.yaml"
    assert (
        main(["odds", path, "--playouts", "300", "--seed", "4", "--knowing", "Bo", "--json"]) == 0
    )
    printed = json.loads(capsys.readouterr().out)
    odds = wb.load(path).odds(playouts=300, seed=4, knowing="Bo")
    assert printed["players"] == odds.rename(columns={"player": "name"}).to_dict("records")
    assert (printed["playouts"], printed["stalled"]) == (300, odds.attrs["stalled"])
    assert main(["odds", path, "--bots", "gredy"]) == 2
    assert 'Did you mean "greedy"' in capsys.readouterr().err


def test_an_unlimited_pool_has_one_value():
    table = wb.deal("hoarders", 2, rules={"pool": "unlimited"})
    assert list(table.distribution("pool.red", playouts=20).chance) == [1]


def test_a_win_that_is_written_in_words_gets_its_condition():
    with pytest.raises(wb.WorkbenchError, match='Write "winner == Bo"'):
        wb.deal("pairs").chance("bo wins")


def test_a_fact_alone_says_what_its_chance_means():
    assert "that Ann.pairs is not 0" in before_a_draw().chance("ann.pairs", "1 move").caption


def test_a_sum_has_a_distribution():
    """Ann's one hand card becomes two when she draws, and Bo has two cards on the table."""
    table = before_a_draw()
    result = table.distribution("Bo.table - Ann.hand - 1", "1 move")
    assert (list(result["value"]), fraction(result)) == ([-1], 1)
    with pytest.raises(wb.WorkbenchError, match="Use chance"):
        table.distribution("Bo.table > 1")


def test_no_value_is_labelled_in_the_table_as_in_the_chart():
    result = before_a_draw().distribution("winner", "1 move")
    assert result["value"].isna().all()
    assert "(none)" in repr(result)
    assert "<td>(none)</td>" in result.table_html()
    assert result.chart().layout.yaxis.ticktext == ("(none)",)


@pytest.mark.parametrize("within", [None, "this turn", "2 moves", "3 rounds", "1 card"])
def test_a_horizon_is_accepted_as_it_is_shown(within):
    assert Horizon.parse(str(Horizon.parse(within))) == Horizon.parse(within)


def test_an_answer_in_the_middle_of_a_move_says_which_position_it_is_for():
    table = wb.load("scenarios/pairs-midgame.yaml")
    while len(table.step()) < 2:
        pass
    questions = [
        table.odds,
        table.move_odds,
        functools.partial(table.chance, "matched"),
        functools.partial(table.distribution, "round"),
    ]
    assert not any("middle of a move" in ask(playouts=5).caption for ask in questions)
    table.undo("event")
    assert all("middle of a move" in ask(playouts=5).caption for ask in questions)


def test_every_move_is_shown_however_many_there_are():
    table = wb.find("hoarders", "moves > 45", count=1)[0]
    result = table.move_odds(playouts=2)
    assert result.table_html().count("<tr>") == len(table.moves())
    assert all(move in repr(result) for move in table.moves())


def test_a_chance_says_when_its_condition_holds_already():
    table = wb.deal("pairs", 2, seed=1)
    assert "holds already" in table.chance("winner != Ann").caption
    certain = table.chance("round == 2", playouts=50)
    assert (certain.chance[0], "holds already" in certain.caption) == (1, False)
    secret = f"Bo.hand has {table.facts['Bo.hand'][0]} or round == 2"
    assert "holds already" in table.chance(secret, playouts=50).caption
    assert "holds already" not in table.chance(secret, knowing="Ann", playouts=50).caption
