"""The marks of a second bot, and how often they are wrong."""

import math

import pytest

from benchmarks import findings
from workbench.sim.statistics.agreement import effect_mark, joint_mark, level_mark, range_mark
from workbench.sim.statistics.intervals import Estimate


def points(value, margin):
    return Estimate(value / 100, (value - margin) / 100, (value + margin) / 100)


@pytest.mark.parametrize(
    ("first", "second", "mark"),
    [
        ((10, 3), (8, 3), "confirmed"),
        ((10, 1), (6, 1), "confirmed"),  # apart, but within a factor of two
        ((-10, 3), (-8, 3), "confirmed"),
        ((0, 1.5), (0.3, 1.5), "confirmed"),  # neither can be as large as 2 points
        ((0, 0.1), (0.5, 0.2), "confirmed"),  # the second finds one, but it is negligible
        ((10, 3), (-5, 3), "contradicted"),
        ((10, 3), (0, 3), "contradicted"),
        ((10, 1), (3, 1), "contradicted"),
        ((3, 1), (10, 1), "contradicted"),
        ((0, 3), (9, 3), "contradicted"),
        ((10, 3), (8, 9), "unsettled"),
        ((10, 4), (4, 3), "unsettled"),
        ((0, 3), (0, 3), "unsettled"),  # that neither finds anything confirms nothing
        ((1, 0.5), (0.4, 0.5), "unsettled"),
        ((10, 3), (math.nan, 3), "unsettled"),
        ((10, math.inf), (0, 1), "unsettled"),
    ],
)
def test_a_difference_is_marked_by_its_direction_and_size(first, second, mark):
    assert effect_mark(points(*first), points(*second)) == mark


@pytest.mark.parametrize(
    ("first", "second", "mark"),
    [
        ((39, 1), (8, 1), "contradicted"),
        ((99, 0.5), (90, 1), "contradicted"),
        ((25, 0.5), (27, 0.5), "confirmed"),
        ((0.2, 0.1), (1, 0.2), "confirmed"),
        ((25, 5), (25, 5), "unsettled"),
        ((25, 6), (35, 6), "unsettled"),
    ],
)
def test_a_share_is_marked_by_its_size(first, second, mark):
    assert level_mark(points(*first), points(*second), "share") == mark


def test_a_claim_needs_all_its_parts_and_the_whole_interval():
    marks = [range_mark(points(value, 2), above=0.1) for value in (13, 11, 7)]
    assert marks == ["confirmed", "unsettled", "contradicted"]
    assert [joint_mark(marks[:count]) for count in (1, 2, 3)] == marks


@pytest.mark.slow
def test_at_most_one_table_in_twenty_has_a_wrong_mark():
    for first, second, wrong in (findings.EFFECTS["5 points with both"], (0.1, 0, {"confirmed"})):
        assert findings.wrong_share(findings.effect_marks(first, second, 60), wrong) <= 0.05
    for first, second, wrong in findings.LEVELS.values():
        assert findings.wrong_share(findings.level_marks(first, second, 200), wrong) <= 0.05
