"""Sums and their intervals, against a second method."""

import math

import numpy as np
import pytest
from scipy import stats

from benchmarks import coverage
from workbench.sim.statistics import intervals, sums
from workbench.sim.statistics.clusters import ClusterSums
from workbench.sim.statistics.sums import Sums


def summed(columns, unit):
    columns = np.array([columns], np.int64)
    return Sums(tuple(sums.add_up(columns, range(columns.shape[2]))[0].tolist()), unit)


def test_intervals_are_those_of_the_textbook():
    rng = np.random.default_rng(0)
    values, ones = rng.poisson(9, 400), np.ones(400)
    student = stats.ttest_1samp(values, 0).confidence_interval()
    assert summed([values, ones], "mean").estimate()[1:] == pytest.approx(student)
    wilson = stats.binomtest(int((values > 9).sum()), 400).proportion_ci(method="wilson")
    assert summed([values > 9, ones], "share").estimate()[1:] == pytest.approx(wilson)
    others = values + rng.poisson(5, 400)
    paired = stats.ttest_rel(others, values).confidence_interval(0.99)
    ours = summed([others, ones, values, ones], "mean").difference(0.01)
    assert ours[1:] == pytest.approx(paired, abs=0.005)
    middle = stats.quantile_test(spread := rng.integers(1, 900, 400)).confidence_interval()
    assert sums.median(np.bincount(spread)) == (np.median(spread), *middle)


def test_counts_from_one_game_do_not_pass_for_separate_games():
    hits = np.arange(200) % 4 == 0
    single = summed([hits, np.ones(200)], "share").estimate()
    assert summed([4 * hits, np.full(200, 4)], "share").estimate() == pytest.approx(single)


def test_identical_games_do_not_rule_out_a_rare_difference():
    same = summed([np.zeros(1000), np.ones(1000)] * 2, "share").difference()
    assert same.value == 0
    assert same.high == pytest.approx(stats.binomtest(0, 1000).proportion_ci().high, rel=0.05)


@pytest.mark.slow
@pytest.mark.parametrize("kind", coverage.RARE)
def test_a_figure_with_few_events_is_covered(kind):
    assert min(coverage.rare_covered(coverage.RARE[kind], n, 300) for n in range(1, 6)) >= 0.93


@pytest.mark.slow
def test_rare_runs_of_unknown_length_are_covered():
    runs = coverage.RUNS["runs of 20 positions"]
    shares = [coverage.rare_covered(runs, n, 300) for n in range(1, 6)]
    assert min(shares) >= 0.93


def test_sums_do_not_depend_on_how_games_are_cut_up():
    columns = np.random.default_rng(1).integers(0, 4, (5, 4, 100))
    parts = (
        sums.add_up(columns[..., :37], range(37)),
        sums.add_up(columns[..., 37:], range(37, 100)),
    )
    assert (sums.merged(*parts) == sums.add_up(columns, range(100))).all()


def test_counts_whose_squares_outgrow_64_bits_keep_their_interval():
    values = np.random.default_rng(2).integers(-sums.LARGEST_COUNT, sums.LARGEST_COUNT, 1000)
    found = summed([values, np.ones(1000)], "mean")
    assert found.estimate()[1:] == pytest.approx(stats.ttest_1samp(values, 0).confidence_interval())
    assert found.example(greatest=False) == (values.argmin(), values.min())


def test_clusters_are_compared_by_a_paired_test():
    def exceeds(difference):
        rng = np.random.default_rng(3)
        shared = rng.integers(0, 50, 400)
        hits = np.array([shared + (np.arange(400) < difference), shared + (np.arange(400) >= 380)])
        found = ClusterSums([60, 60])
        found.add(hits[:, :150])
        found.add(hits[:, 150:])
        assert found.share(0).value == hits[0].mean() / 60
        assert found.exceeds(0, 1, 0.05) == (stats.ttest_rel(*hits).confidence_interval().low > 0)
        return found.exceeds(0, 1, 0.05)

    assert (exceeds(28), exceeds(45)) == (False, True)


def test_shares_of_a_total_have_intervals_that_hold_at_once():
    wilson = stats.binomtest(100, 600).proportion_ci(1 - 0.05 / 3, method="wilson")
    assert intervals.shares_of_total([100, 200, 300])[0] == pytest.approx((1 / 6, *wilson))


def test_an_exact_share_adds_nothing_to_the_margin_of_a_change():
    sampled, exact = intervals.proportion(200, 400), intervals.Estimate(1, 1, 1)
    margin = 0.5 - stats.binomtest(200, 400).proportion_ci(method="wilson").low
    assert intervals.change_margin(sampled, exact, 400, 0.05) == pytest.approx(margin)
    both = intervals.change_margin(sampled, sampled, 400, 0.05)
    assert both == pytest.approx(margin * math.sqrt(2))
