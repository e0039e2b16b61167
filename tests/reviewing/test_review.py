"""The decisions that cost most."""

import random
from types import SimpleNamespace

import numpy as np
import pytest

import workbench as wb
from tests.inference import signals as signals_game
from tests.seat.player import start
from workbench.odds.queries import OddsOptions
from workbench.reviewing import costs
from workbench.reviewing.decisions import Decision
from workbench.seat.refusals import look_alike

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def careless():
    """A game of Pairs in which Ann moved at random."""
    table = wb.deal("pairs", 2, seed=3, rules={"must_match": False})
    table.run(bots={"Ann": "random"}, limit=24)
    return table


def test_a_cost_agrees_with_the_odds_of_the_two_moves(careless):
    found = wb.review(careless, "Ann", count=2, playouts=1500)
    worst = found.iloc[0]
    opened = found.open(0)
    assert opened.node.next.change.text == worst["played"]
    assert careless.node.step == 24
    wins = opened.move_odds(knowing="Ann", playouts=6000, seed=9).set_index("move")["win"]
    assert worst["verdict"] == "mistake"
    assert worst["cost_low"] < wins[worst["other"]] - wins[worst["played"]] < worst["cost_high"]
    assert "1,500 playouts of each move with greedy bots, knowing what Ann knows" in found.caption
    assert len(found.chart().data[0].x) == 2


def test_what_she_had_not_seen_changes_nothing(careless):
    position = careless.cursor.locate(1).position
    move = position.moves()[0]

    def reviewed(position):
        table = wb.Table(position)
        table.play(move)
        return wb.review(table, position.to_move, playouts=200).to_dict()

    assert reviewed(position) == reviewed(look_alike(position, position.to_move, seed=5))


def test_a_playtest_is_reviewed_from_where_its_one_person_took_over(careless):
    game = start(careless.branch_off(careless.cursor.locate(12)), "Bo")
    while not game.is_over:
        game.play(game.bot_move(game.position))
    found = wb.review(wb.load(game.document()), count=100, playouts=20)
    steps = [node.step for node in game.node.line()[12:-1] if node.position.to_move == 1]
    choices = [step for step in steps if len(game.node.line()[step].position.moves()) > 1]
    assert sorted(found["step"]) == choices


def test_with_inference_a_cost_agrees_with_the_odds_that_infer(signals, short_training):
    table = wb.Table(signals_game.after(6, seed=4).position)
    wins = table.move_odds(knowing="Ann", infer=True, playouts=20_000).set_index("move")["win"]
    table.play("say huff")
    blind, reading = (wb.review(table, "Ann", infer=infer).iloc[0] for infer in (False, True))
    cost = wins[reading["other"]] - wins["say huff"]
    assert reading["cost_low"] < cost < reading["cost_high"]
    assert not blind["cost_low"] < cost < blind["cost_high"]


def test_it_says_what_is_missing(careless):
    with pytest.raises(wb.WorkbenchError, match="whose decisions to review: Ann or Bo"):
        wb.review(careless)
    with pytest.raises(wb.WorkbenchError, match="nothing to review"):
        wb.review(wb.deal("pairs"), "Ann")


def coin_review(monkeypatch, chances, seed):
    """Review moves that win with the given `chances`, a row a decision, the played move first."""

    def wins(judge, decision, moves, indices):
        def row(move):
            generator = np.random.default_rng([seed, decision.node.step, move, indices.start])
            return generator.random(len(indices)) < chances[decision.node.step][move]

        return np.array([row(move) for move in moves], int)

    monkeypatch.setattr(costs._Judge, "_wins", wins)
    step = type("Step", (SimpleNamespace,), {"__hash__": object.__hash__})
    decisions = [
        Decision(step(step=number), 0, tuple(range(1, len(row))))
        for number, row in enumerate(chances)
    ]
    return costs.costliest(None, decisions, 5, OddsOptions(1000))


def test_the_worst_of_many_equal_moves_is_not_called_a_mistake(monkeypatch):
    runs = [coin_review(monkeypatch, [[0.5] * 4] * 20, seed) for seed in range(60)]
    wrong = sum(any(cost.points.excludes_zero for cost in run) for run in runs)
    assert wrong <= 7  # 3 are expected, and more than 7 one time in a hundred
    assert abs(np.mean([cost.points.value for run in runs for cost in run])) < 0.004


def test_one_real_mistake_is_found_among_many_decisions(monkeypatch):
    chances = [[0.5] * random.Random(n).randint(2, 30) for n in range(40)]
    chances[17] = [0.3, 0.3, 0.5]
    worst = coin_review(monkeypatch, chances, 0)[0]
    assert (worst.decision.node.step, worst.better) == (17, 2)
    assert worst.points.low < 0.2 < worst.points.high
