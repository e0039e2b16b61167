"""The PettingZoo environment."""

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import workbench as wb
from tests.kit.games import run_duel
from workbench.env import make

# PettingZoo would rather have numbered agents and a bare array, but for its own card games.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
GAMES = ["pairs", "hoarders"]


@pytest.mark.slow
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


@pytest.mark.slow
@pytest.mark.parametrize("game", ["partner_hearts", "auction"])
def test_the_examples_pass_pettingzoos_own_tests(game, partner_hearts, auction):
    api_test(make(game), num_cycles=100)
    seed_test(lambda: make(game), num_cycles=20)


def final_rewards(env, seed):
    env.reset(seed=seed)
    rewards = {}
    for agent in env.agent_iter():
        _, rewards[agent], over, _, _ = env.last()
        env.step(None if over else 0)
    return [rewards[name] for name in env.possible_agents]


def test_partners_are_rewarded_with_their_teams_score(partner_hearts):
    env = make("partner_hearts")
    ann, bo, cy, di = final_rewards(env, 1)
    scores = env.position.state.seat_scores
    assert ann == cy == scores[0] + scores[2]
    assert bo == di == -26 - ann


def test_each_winner_of_a_game_without_scores_gets_1():
    run_duel()
    assert sorted(final_rewards(make("duel", 3), 1)) == [0, 1, 1]


def test_a_sealed_bid_changes_only_the_bidders_observation(auction):
    env, seen = make("auction", 3), []
    for bid in (2, 9):
        env.reset(seed=1)
        env.step(bid)
        observed = {name: env.observe(name) for name in env.agents}
        seen.append({n: [env.infos[n], *map(bytes, each.values())] for n, each in observed.items()})
    assert [seen[0][name] == seen[1][name] for name in env.agents] == [False, True, True]


def test_each_action_has_its_own_row_and_built_in_games_keep_their_width(auction):
    env = make("auction")
    env.reset(seed=1)
    assert len(np.unique(env.observe("Ann")["moves"][:13], axis=0)) == 13
    assert {make(game).observation_space("Ann")["moves"].shape for game in GAMES} == {(2048, 20)}
