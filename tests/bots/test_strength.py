"""Tournaments, and that `search` is strong without peeking."""

import pytest
from pandas.testing import assert_frame_equal

import workbench as wb
from tests.odds.positions import NO_AWARDS, hoarders, pairs
from workbench.bots import Lineup


def assert_beats(result, stronger):
    assert result["bot"][0] == stronger
    assert result["low"][0] > result["high"][1]
    assert f"{stronger} beats" in result.caption


@pytest.mark.parametrize("game", ["pairs", "hoarders"])
def test_greedy_beats_random(game):
    assert_beats(wb.tournament(game, ["random", "greedy"], games=200), "greedy")


@pytest.mark.slow
def test_search_beats_greedy_at_pairs():
    assert_beats(wb.tournament("pairs", ["greedy", "search:150"], games=200), "search:150")


@pytest.mark.slow
def test_search_beats_greedy_in_short_games_of_hoarders():
    bots, rules = ["greedy", "search:200"], {"goal_tokens": 10}
    assert_beats(wb.tournament("hoarders", bots, players=2, games=100, rules=rules), "search:200")


@pytest.mark.slow
def test_a_seats_edge_is_not_mistaken_for_strength():
    def first(view, moves):
        return moves[-1]

    def twin(view, moves):
        return moves[-1]

    result = wb.tournament("pairs", [first, twin], players=3, games=12, rules={"ranks": 6})
    assert result["win"][0] == result["win"][1]
    assert "cannot be told from" in result.caption


def test_a_tournament_is_the_same_on_any_threads_and_its_games_differ():
    one, two = (
        wb.tournament("pairs", "greedy,random,random", games=300, threads=n) for n in (1, 2)
    )
    assert_frame_equal(one, two)
    assert list(one["seats"]) == [400, 800]
    assert 0 < one["win"].min() <= one["win"].max() < 1


def test_a_tournament_needs_different_bots():
    with pytest.raises(wb.WorkbenchError, match="different bots"):
        wb.tournament("pairs", ["greedy", "greedy"])


def choice(table, bots):
    return Lineup(table.position.setup, bots).move(table.position)


def test_search_sees_the_blunder_that_greedy_makes():
    ann = {"table": ["9C", "JC"], "hand": ["3C", "KD"]}
    table = pairs(ann, {"table": ["3H"], "pairs": 1}, phase="act", rules=NO_AWARDS)
    assert choice(table, "greedy") == "discard 3 of Clouds"
    assert choice(table, "search") == "discard King of Diamonds"
    assert choice(table, "search:1") == "discard 3 of Clouds"


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_search_makes_the_same_move_in_positions_that_look_alike(seed):
    ann = {"age": 9, "table": ["2H", "3H"], "hand": ["4K", "9C"]}
    bos = [{"table": ["5H"], "hand": [card]} for card in ("4H", "9H")]
    tables = [pairs(ann, bo, phase="act", seed=seed) for bo in bos]
    assert choice(tables[0], "search:20") == choice(tables[1], "search:20")
    ann = {"goal": "Goal A", "hand": ["Restriction B", "Restriction C"]}
    tokens = {"blue": 17, "red": 17}
    bos = [{"goal": goal, "hand": 2, "tokens": tokens} for goal in ("Goal B", "Goal C")]
    tables = [hoarders(ann, bo, phase="play", seed=seed) for bo in bos]
    assert choice(tables[0], "search:120") == choice(tables[1], "search:120")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "players", "games"), [("partner_hearts", 4, 400), ("auction", 3, 300)]
)
def test_search_beats_greedy_in_the_examples(game, players, games, partner_hearts, auction):
    result = wb.tournament(game, ["greedy", "search:200"], players=players, games=games)
    assert_beats(result, "search:200")
