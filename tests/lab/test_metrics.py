"""The figures and their intervals, against a second method."""

from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import workbench as wb
from benchmarks import coverage
from workbench.lab.results.wording import format_interval, format_value


def leaders_by_turn(table):
    """The players with most pairs as each turn begins, and at the end."""
    nodes = table.node.line()
    turns = [b for a, b in pairwise(nodes) if b.position.state.turns > a.position.state.turns]
    leaders = []
    for node in [nodes[0], *turns, nodes[-1]]:
        table.goto(node)
        pairs = {name: len(table.facts[f"{name}.pairs"]) for name in table.players}
        leaders.append({name for name in pairs if pairs[name] == max(pairs.values())})
    return leaders


@pytest.mark.slow
def test_a_report_agrees_with_the_same_games_stepped_on_a_table():
    setup = {"players": 3, "rules": {"round_limit": 7}}
    report = wb.report("pairs", games=30, **setup).value
    tables = [wb.deal("pairs", seed=s, **setup) for s in wb.simulate("pairs", games=30).seed]
    for table in tables:
        table.run()
    logs = [table.log() for table in tables]
    choices = sum(len(n.position.moves()) > 1 for table in tables for n in table.node.line())
    assert report["choices a turn"] == pytest.approx(
        choices / sum(table.position.state.turns for table in tables)
    )
    assert report["median rounds"] == np.median([table.facts["round"] for table in tables])
    assert report["Crone played"] == np.mean([(log.move == "play Crone").any() for log in logs])
    assert report["rule P16"] == np.mean([(log.rule == "P16").any() for log in logs])

    won = [table for table in tables if table.facts["ending"] != "stalled"]
    winners = [table.facts["winner"] for table in won]
    assert 0 < len(won) < 30
    assert report["stalled"] == pytest.approx(1 - len(won) / 30)
    assert report["Bo wins"] == winners.count("Bo") / 30
    assert report["first seat's edge"] == pytest.approx(winners.count("Ann") / len(won) - 1 / 3)
    assert report["rounds"] == pytest.approx(np.mean([table.facts["round"] for table in won]))
    by_age = [(table.log().event == "won_on_age").any() for table in won]
    assert report["won on age"] == np.mean(by_age)

    changes, comebacks, held, known = [], [], [], []
    for winner, leaders in zip(winners, map(leaders_by_turn, won), strict=True):
        alone, turns = [each for each in leaders if len(each) == 1], len(leaders) - 1
        changes.append(sum(a != b for a, b in pairwise(alone)))
        halfway = leaders[turns // 2]
        comebacks.append(winner not in halfway)
        held += [halfway == {winner}] if len(halfway) == 1 else []
        doubt = max(turn for turn, each in enumerate(leaders) if each != {winner})
        known.append(min(doubt + 1, turns) / turns)
    assert report["lead changes"] == pytest.approx(np.mean(changes))
    assert report["comebacks"] == pytest.approx(np.mean(comebacks))
    assert report["halfway leader wins"] == pytest.approx(np.mean(held))
    assert report["winner known after"] == pytest.approx(np.mean(known), abs=0.001)


@pytest.mark.slow
def test_measures_pool_players_and_heed_their_condition():
    facts = ["ever *.restriction", "*.goal", "*.red"]
    games = wb.simulate("hoarders", players=3, games=300, facts=facts)
    measures = {"locked": "winner == * given ever *.restriction", "red": "*.red"}
    report = wb.report("hoarders", players=3, games=300, measures=measures).value
    names = ("Ann", "Bo", "Cy")
    won = np.array([games.winner.eq(seat).fillna(False) for seat in range(3)], bool)
    restricted, goals, red = (np.array([games[f.replace("*", n)] for n in names]) for f in facts)
    assert report["locked"] == pytest.approx(won[restricted].mean())
    assert report["red"] == pytest.approx(red.mean())
    assert report["won with Goal B"] == pytest.approx((goals[won] == "Goal B").mean())


def test_the_cost_of_random_play_is_that_of_seating_a_random_bot():
    def wins(bots, seat):
        games = wb.simulate("pairs", players=2, games=600, bots=bots)
        mine = games[(games.seed % 2 == seat) & (games.ending != "stalled")]
        return mine.winner.eq(seat).sum()

    fall = (
        wins("greedy", 0) - wins("random,greedy", 0) + wins("greedy", 1) - wins("greedy,random", 1)
    )
    found = wb.sweep("pairs", {"players": 2}, games=600, measures="cost of random play")
    assert found.value.item() == pytest.approx(fall / 600)


@pytest.mark.slow
def test_a_rare_count_in_real_games_is_covered():
    assert min(coverage.pairs_covered(expected, 100) for expected in (1, 3)) >= 0.93


def test_a_count_that_never_occurred_may_still_occur():
    never = ["at start Ann.pairs", "at start Ann.pairs - Bo.pairs"]
    found = wb.sweep("pairs", {"players": 2}, measures=never, games=1000)
    poisson = stats.chi2.ppf(0.975, 2) / 2 / 1000
    assert list(found.high) == pytest.approx([poisson, poisson], rel=0.05)
    assert list(found.low) == pytest.approx([0, -poisson], rel=0.05)
    assert list(found.worded().interval) == ["0.000 to 0.004", "-0.004 to 0.004"]
    assert 'Too few games were unusual in "at start Ann.pairs"' in found.caption
    compared = wb.compare("pairs", {"award": "none"}, measures=[never[0], "rounds"], games=1000)
    assert 'Too few games were unusual in "at start Ann.pairs" to' in compared.caption


def test_what_is_small_is_not_shown_as_nothing():
    assert format_value(0.0004, "mean") == "0.0004"
    assert format_value(-0.0002, "share", signed=True) == "-0.02 pts"
    assert format_interval(4.9996, 5.0004, "mean") == "4.9996 to 5.0004"
    assert format_interval(11.234, 11.561, "mean") == "11.23 to 11.56"


@pytest.mark.slow
def test_a_report_does_not_depend_on_threads():
    assert wb.report("pairs", games=2000, threads=1).equals(
        wb.report("pairs", games=2000, threads=3)
    )


def test_a_state_that_was_never_seen_may_last_a_whole_game_and_an_event_may_not():
    measures = {"state": "times Ann.pairs > 20", "event": "times rule P18"}
    found = wb.sweep("pairs", {"players": [2]}, measures=measures, games=100)
    assert list(found.value) == [0, 0]
    event, state = found.high[2, "event"], found.high[2, "state"]
    assert event < 0.05
    assert state > event * wb.simulate("pairs", players=2, games=8).decisions.max() * 0.9
    assert "in case it can last for a whole game" in found.caption


def test_a_number_without_a_value_is_left_out_and_not_taken_for_minus_one():
    players = [{"name": "Ann"}, {"name": "Bo", "age": 30}, {"name": "Cy", "age": 41}]
    table = wb.load({"game": "pairs", "players": [p | {"table": 2, "hand": 1} for p in players]})
    expected = {
        "Ann.age": None,
        "Bo.age + Ann.age": None,
        "lowest Ann.age": None,
        "highest Ann.age": None,
        "highest Bo.age": 30,
        "at start Bo.age - Cy.age": -11,
    }
    means = wb.sweep(table, {"seed": [0]}, measures=[*expected, "*.age"], games=3).value[0]
    assert means.dropna().to_dict() == {"*.age": 35.5} | {m: n for m, n in expected.items() if n}
    game = wb.simulate(table, facts=list(expected), games=1).iloc[0]
    assert {m: None if pd.isna(game[m]) else game[m] for m in expected} == expected
    assert list(table.distribution("Bo.age + Cy.age", "1 move").value) == [71]
    with pytest.raises(wb.WorkbenchError, match="has no value"):
        table.distribution("Bo.age + Ann.age", "1 move")
