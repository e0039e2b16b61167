"""The search, on made-up games whose true figures are known."""

import math

import numpy as np
import pytest
from scipy import stats

from workbench.lab.tuning.evidence import Evidence, TargetBounds
from workbench.lab.tuning.model import FigureModel
from workbench.lab.tuning.search import Tuner
from workbench.lab.tuning.settings import Setting
from workbench.lab.tuning.space import SearchSpace
from workbench.sim.statistics.intervals import proportion


class Coins:
    """Measures one share, whose chance is `truth(*point)`. That is None for an invalid point."""

    def __init__(self, truth, low, high, seed):
        self.truth, self.bounds = truth, TargetBounds(np.array([low]), np.array([high]))
        self.random, self.tossed = np.random.default_rng(seed), {}

    def measure(self, point, games):
        if self.truth(*point) is None:
            return None
        earlier, hits = self.tossed.get(point, (0, 0))
        hits += self.random.binomial(games - earlier, self.truth(*point))
        self.tossed[point] = games, hits
        return Evidence(games, [proportion(hits, games)])


def space_of(*axes):
    """Each axis is its number of values and the present one."""
    return SearchSpace([Setting("", tuple(range(size)), (), present) for size, present in axes])


def searched(space, truth, low, high, seed=0, trials=100):
    tuner = Tuner(space, Coins(truth, low, high, seed), 5000, trials, seed)
    tuner.run()
    return tuner


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_it_makes_the_smallest_change_in_a_fifth_of_a_sweeps_games(seed):
    space = space_of((8, 0), (3, 1), (3, 2))
    tuner = searched(space, lambda a, b, _: 0.1 * a + 0.02 * b, 0.37, 0.75, seed)
    assert tuner.best() == (4, 1, 2)
    assert sum(each.games for each in tuner.evidence.values()) < space.size * 5000 / 5


@pytest.mark.slow
def test_it_finds_a_combination_that_no_single_change_hints_at():
    tuner = searched(space_of((4, 0), (4, 0)), lambda *p: 0.5 if p == (2, 3) else 0.1, 0.4, 0.6)
    assert tuner.best() == (2, 3)


@pytest.mark.slow
def test_without_a_valid_setting_it_offers_the_nearest_and_keeps_to_its_trials():
    def truth(a, b):
        return None if a == 5 else 0.1 * a

    tuner = searched(space_of((6, 0), (5, 2)), truth, 0.8, 0.9, trials=15)
    assert (tuner.best(), tuner.nearest()[0], len(tuner.evidence)) == (None, 4, 15)


@pytest.mark.slow
def test_a_setting_that_fails_on_fresh_games_gives_way_to_the_next():
    tuner = searched(space_of((6, 0)), lambda a: 0.15 * a, 0.4, 0.8)
    assert tuner.best() == (3,)
    tuner.reject((3,), Evidence(5000, [proportion(1950, 5000)]))
    tuner.run()
    assert tuner.best() == (4,)


def test_fewer_settings_count_before_shorter_distances():
    space = space_of((10, 0), (10, 5))
    in_order = [(0, 5), (1, 5), (9, 5), (1, 6), (9, 0)]
    assert [space.change(point) for point in in_order] == sorted(set(map(space.change, in_order)))
    assert space_of((5, 9)).start == (4,)


def test_the_chance_is_that_of_the_normal_distribution_even_far_out():
    bounds, errors = TargetBounds(np.array([0.0, -math.inf]), np.array([1.0, 2.0])), np.ones(2)
    for value in (-20, 0.3, 21):
        inside = stats.norm.sf(abs(value - 0.5) - 0.5) - stats.norm.sf(abs(value - 0.5) + 0.5)
        expected = math.log(inside * stats.norm.cdf(2))
        assert bounds.log_chance(np.array([value, 0.0]), errors) == pytest.approx(expected)


def test_the_models_intervals_cover_the_effect_of_a_setting():
    space, random, covered = space_of((6, 0), (6, 0)), np.random.default_rng(0), 0
    for _ in range(40):
        points = list(dict.fromkeys(map(tuple, random.integers(6, size=(14, 2)))))
        values = np.array([0.2 * a**2 for a, _ in points]) + random.normal(0, 0.3, len(points))
        model = FigureModel(space, points, values, np.full(len(points), 0.3))
        for end, truth in (((4, 1), 3.0), ((1, 4), 0.0)):
            effect, error = model.difference((1, 1), end)
            covered += abs(effect - truth) < 1.96 * error and error < 0.8
    assert covered >= 72
