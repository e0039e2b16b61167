"""The PettingZoo environment."""

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import workbench as wb
from workbench.env import make

# PettingZoo would rather have numbered agents and a bare array, but for its own card games.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
GAMES = ["pairs", "hoarders"]


@pytest.mark.parametrize("game", GAMES)
def test_it_passes_pettingzoos_own_tests(game):
    api_test(make(game, 3, rules={"round_limit": 8}), num_cycles=200)
    seed_test(lambda: make(game, 3), num_cycles=60)


def test_it_plays_the_same_game_as_a_table_and_rewards_the_winner():
    env, table, rewards = make("pairs", 3), wb.deal("pairs", 3, seed=4), {}
    env.reset(seed=4)
    table.run()
    moves = iter(table.node.line()[1:])
    for agent in env.agent_iter():
        observation, rewards[agent], over, _, info = env.last()
        assert observation["action_mask"].sum() == len(info.get("moves", ()))
        env.step(None if over else info["moves"].index(next(moves).change.text))
    assert rewards == {name: name == table.facts["winner"] for name in table.players}


def test_an_observation_holds_only_what_the_seat_sees():
    env = make("hoarders", 2)
    env.reset(seed=1)
    seen = dict(zip(env.features, env.observe("Ann")["observation"], strict=True))
    assert {name: n for name, n in seen.items() if n and name.startswith(("Bo.", "draw:"))} == {
        "Bo.goal: ?": 1,
        "Bo.hand: ?": 7,
        "draw: ?": 56,
    }
    assert not np.any(env.observe("Bo")["moves"])


def test_a_stalled_game_is_truncated_with_no_reward():
    env = make("pairs", 2, rules={"round_limit": 1})
    env.reset(seed=0)
    while not env.position.ending:
        env.step(0)
    assert all(env.truncations.values())
    assert not any([*env.terminations.values(), *env.rewards.values()])


def test_an_illegal_action_is_refused():
    env = make("pairs")
    env.reset(seed=0)
    with pytest.raises(wb.IllegalMove, match="0 to 0"):
        env.step(-1)
