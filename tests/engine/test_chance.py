from collections import Counter
from itertools import permutations

import numpy as np
import pytest
from scipy.stats import chisquare

import workbench as wb
from workbench.engine.backend import primitives
from workbench.engine.backend.compiling import Kernel
from workbench.engine.backend.primitives import mix
from workbench.engine.ops.chance import bot_bits, game_seed, shuffle


def test_the_mixer_is_splitmix64():
    # The first outputs of SplitMix64 from seed 0, as published with the algorithm.
    outputs = [primitives._split_mix(n * primitives.GOLDEN % 2**64) for n in (1, 2, 3)]
    assert outputs == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]


@Kernel
def mixes(keys, results):
    for index in range(len(keys)):
        results[index] = mix(keys[index], index - 2)


def test_compiled_and_interpreted_numbers_agree_at_the_extremes():
    keys = np.array([0, 1, 2**31, 2**62, 2**63 - 1])
    results = np.zeros_like(keys)
    mixes(keys, results)
    assert list(results) == [mix(key, index - 2) for index, key in enumerate(keys)]


@pytest.mark.slow
def test_every_order_of_a_shuffle_is_equally_likely():
    table = wb.load(
        {"game": "pairs", "players": 2, "draw": ["2H", "3H", "4H", "5H"], "rest": "out"}
    )
    state, counts = table.position.copy_state(), Counter()
    start = state.draw.cards[:4]
    for _ in range(6000):
        state.draw.cards[:4] = start
        shuffle(state, state.draw)
        counts[tuple(state.draw.cards[:4])] += 1
    assert chisquare([counts[order] for order in permutations(start)]).pvalue > 0.001


def test_games_of_a_batch_have_their_own_seeds():
    seeds = {game_seed(seed, index) for seed in range(20) for index in range(500)}
    assert len(seeds) == 10_000
    assert max(seeds) < 10**15


def test_a_bots_luck_ignores_the_games_chance_and_other_seats():
    state = wb.deal("pairs", 3).position.copy_state()
    before = bot_bits(state)
    state.rolls += 5
    state.decided[1] += 1
    assert bot_bits(state) == before
    state.decided[0] += 1
    assert bot_bits(state) != before
