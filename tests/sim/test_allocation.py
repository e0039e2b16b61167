"""Sharing games among open questions."""

import numpy as np
import pytest

from benchmarks import findings
from workbench.sim.statistics.allocation import Allocation


def spend(allocation, effects, discordant):
    """Run it to its end, and return the steps."""
    steps = []
    while step := allocation.next_step():
        deals = range(step.deals.stop)
        rngs = {row: np.random.default_rng(row) for row in step.rows}
        sums = [findings.paired_sums(rngs[r], effects[r], deals, discordant[r]) for r in step.rows]
        allocation.record(step, sums)
        steps.append(step)
    return steps


def test_games_go_from_settled_rows_to_an_open_one():
    allocation = Allocation(["ab", "cd", "ef", "gh"], 4000)
    spend(allocation, effects=[0.25, -0.25, 0, 0], discordant=[0.25, 0.25, 0, 1])
    assert max(allocation.deals[:3]) < 4000 < allocation.deals[3]
    assert allocation.games == 2 * sum(allocation.deals) <= 8 * 4000


def test_with_nothing_open_each_row_gets_its_even_share_and_shared_games_count_once():
    allocation = Allocation(["ab", "ac", "de"], 1000)
    steps = spend(allocation, effects=[0.5] * 3, discordant=[0.5] * 3)
    assert (allocation.deals, allocation.games) == ([1000] * 3, 5000)
    assert {step.rows for step in steps[1:]} == {(0, 1), (2,)}


@pytest.mark.parametrize("deals", [1, 2, 5])
def test_a_tiny_budget_is_kept_to(deals):
    allocation = Allocation(["ab", "cd"], deals)
    spend(allocation, effects=[0, 0], discordant=[0.5, 0.5])
    assert 0 < allocation.games <= 4 * deals


@pytest.mark.slow
def test_the_intervals_hold_wherever_the_rows_stop():
    assert findings.all_covered([0, 0, 0.04], games=400, runs=100) >= 0.95
