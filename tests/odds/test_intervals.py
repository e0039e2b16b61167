"""Do 95% intervals cover the truth 95 times in 100?"""

import numpy as np
import pytest
from scipy import stats

from benchmarks import coverage
from tests.odds.positions import endgame
from workbench.odds import timeline
from workbench.odds.tally import Tally
from workbench.sim.statistics import clusters, intervals

pytestmark = pytest.mark.slow


def exact_coverage(share, trials):
    hits = np.arange(trials + 1)
    bounds = np.array([intervals.proportion(int(k), trials)[1:] for k in hits])
    covers = (bounds[:, :1] <= share) & (share <= bounds[:, 1:])
    return (stats.binom.pmf(hits[:, None], trials, share) * covers).sum(axis=0)


@pytest.mark.parametrize("trials", [200, 1000, 10_000])
def test_a_share_is_covered_in_the_middle_and_at_the_edges(trials):
    middle = exact_coverage(np.linspace(0.15, 0.85, 141), trials)
    assert 0.93 <= middle.min() <= middle.max() <= 0.97
    edge = np.geomspace(1e-6, 0.15, 300)
    assert exact_coverage(np.concatenate([edge, 1 - edge]), trials).min() >= 0.93


def test_playouts_cover_exact_answers():
    cases = coverage.cases()
    middle = [coverage.covered(case, 60, 300) for case in cases if not case.is_extreme]
    extreme = [coverage.covered(case, 60, 300) for case in cases if case.is_extreme]
    assert len(middle) >= 20
    assert 0.93 <= np.mean(middle) <= 0.97
    assert np.mean(extreme) >= 0.93


def test_an_interval_sampled_to_a_precision_still_covers():
    table = endgame()
    results = [table.odds(precision=0.04, exact=False, seed=s, threads=1) for s in range(300)]
    assert np.mean([odds["low"][0] <= 1 / 3 <= odds["high"][0] for odds in results]) >= 0.92


def test_a_paired_difference_is_covered():
    draws = np.random.default_rng(0).multinomial(500, [0.06, 0.03, 0.91], 4000)
    gaps = [intervals.paired_difference(gained, lost, 500) for gained, lost, _ in draws]
    assert 0.93 <= np.mean([gap.low <= 0.03 <= gap.high for gap in gaps]) <= 0.97


@pytest.mark.parametrize(("chances", "most"), [((0.5, 0.25, 0.25), 0.97), ((0.9, 0.096, 0.004), 1)])
def test_a_mean_score_is_covered(chances, most):
    scores = (0, -1, -13)

    def covers(counts):
        tally = Tally(playouts=1000)
        tally.scores[0,].update({s: int(n) for s, n in zip(scores, counts, strict=True) if n})
        _, low, high = tally.expected_score((0,))
        return low <= np.dot(scores, chances) <= high

    samples = np.random.default_rng(0).multinomial(1000, chances, 2000)
    assert 0.93 <= np.mean(list(map(covers, samples))) <= most


def test_a_share_of_clustered_games_is_covered():
    rng = np.random.default_rng(0)
    deals = rng.binomial(4, rng.beta(1, 2, (2000, 150)))
    shares = [clusters.clustered_proportion(d.sum(), d @ d, 150, 4) for d in deals]
    assert 0.93 <= np.mean([share.low <= 1 / 3 <= share.high for share in shares]) <= 0.97


@pytest.mark.parametrize("alpha", [0.05, 0.005])
def test_a_rare_paired_difference_is_covered(alpha):
    gained, shares = np.arange(80), np.linspace(0.5, 25, 200) / 1000
    gaps = np.array([intervals.paired_difference(int(k), 0, 1000, alpha) for k in gained])
    covers = (gaps[:, 1:2] <= shares) & (shares <= gaps[:, 2:])
    assert (stats.binom.pmf(gained[:, None], 1000, shares) * covers).sum(axis=0).min() >= 1 - alpha


@pytest.mark.parametrize("moves", [10, 30])
def test_one_of_many_equal_moves_is_called_worse_in_at_most_one_run_in_twenty(moves):
    assert coverage.called_worse(moves, 300) <= 0.05


def test_sampling_alone_names_a_swing_in_at_most_one_timeline_in_twenty():
    rng, names = np.random.default_rng(0), ["Ann", "Bo", "Cy", "Di"]
    row = {"step": 0, "player": "", "move": ""}
    row |= {f"{name}.{part}": 0 for name in names for part in ("luck", "choice")}

    def swings():
        steps = rng.multinomial(500, [1 / 4] * 4, 30)
        shares = [[intervals.proportion(wins, 500) for wins in step] for step in steps]
        odds = [timeline._StepOdds(after, [], 0) for after in shares]
        return timeline._biggest_swings(names, [row] * len(odds), odds, 500)

    assert np.mean([bool(swings()) for _ in range(200)]) <= 0.05
