"""The gradients are those that finite differences give. Everything runs as plain Python."""

import math
import random

import pytest

import workbench as wb
from tests.bots.plain_states import installed
from workbench.bots.base import moves_record
from workbench.bots.learning import critic, experience
from workbench.bots.learning.bot import network_of
from workbench.bots.learning.features import bucket
from workbench.bots.learning.weights import KEYS, Gradient, Layer, Weights, exponential
from workbench.engine.model.records import blank

STEP = 0.003


class Decision:
    """A decision in Hoarders among moves with and without targets, with random weights."""

    def __init__(self):
        table = wb.load("scenarios/hoarders-midgame.yaml")
        while len({move.code[6:8] for move in table.moves()}) < 2:  # the bytes of `Move.seat`
            table.step()
        self.position, self.weights = table.position, blank(Weights)
        self.network, chance = network_of(self.weights, table.position.setup), random.Random(0)
        self.records = blank(experience.Experience)
        self.play()
        keys = sorted({feature.key for feature in self.records.items[: self.records.count]})
        keys.append(critic.OUTPUT_KEY)
        for number, slot in enumerate((n * KEYS + key for key in keys for n in Layer), start=1):
            self.weights.row_of[slot] = self.weights.count = number
            self.weights.slot_of[number] = slot
            self.weights.rows[number].lanes[:] = [chance.uniform(-0.1, 0.1) for _ in range(32)]

    def play(self):
        records, state = self.records, installed(self.position)
        records.count = records.option_count = records.decision_count = 0
        decision = experience.record_world(records, state, self.network, 0)
        moves = moves_record(self.position)
        experience.record_choice(records, decision, state, moves, self.network)
        return decision

    def check(self, gradient, objective, layer):
        """Compare the steepest lanes of a layer."""
        rows = (n for n in range(1, self.weights.count) if self.weights.slot_of[n] // KEYS == layer)
        lanes = ((n, lane) for n in rows for lane in range(32))
        steepest = sorted(lanes, key=lambda at: -abs(gradient.rows[at[0]].lanes[at[1]]))[:20:7]
        for number, lane in steepest:
            lanes, values = self.weights.rows[number].lanes, []
            for change in (STEP, -2 * STEP):
                lanes[lane] += change
                values.append(objective(self.play()))
            lanes[lane] += STEP
            slope = (values[0] - values[1]) / (2 * STEP)
            assert abs(slope) > 1e-3
            assert gradient.rows[number].lanes[lane] == pytest.approx(slope, rel=0.1)


@pytest.fixture(scope="module")
def decision():
    return Decision()


@pytest.mark.slow
@pytest.mark.parametrize("layer", [Layer.MOVE, Layer.POSITION, Layer.TARGET])
def test_the_policys_gradient_is_that_of_the_chosen_moves_log_probability(decision, layer):
    records, gradient, made = decision.records, blank(Gradient), decision.play()
    options = range(made.first, made.end)
    made.chosen = chosen = min(options, key=lambda index: records.options[index].target)

    def log_probability(_):
        whole = sum(math.exp(records.options[index].logit) for index in options)
        return records.options[chosen].logit - math.log(whole)

    experience._reinforce(gradient, records, made, decision.network, 1.0, 0.0)
    decision.check(gradient, log_probability, layer)


@pytest.mark.slow
def test_the_critics_gradient_is_that_of_the_winners_log_chance(decision):
    gradient, made = blank(Gradient), decision.play()
    world, won = (decision.records, made.world), [0, 1, 0, 0, 0, 0]
    critic.backpropagate(gradient, decision.weights, *world, made.chances, won)
    decision.check(gradient, lambda again: math.log(again.chances[1]), Layer.CRITIC)


def test_the_exponential_is_near_the_true_one_where_that_matters():
    for power in (0, -0.1, -1, -3):
        assert exponential(power) == pytest.approx(math.exp(power), rel=0.02)
    assert exponential(-1e9) == 0


def test_buckets_keep_the_order_and_small_numbers():
    buckets = [bucket(number) for number in range(-5000, 5001)]
    assert buckets == sorted(buckets)
    assert [bucket(number) for number in range(-24, 25)] == list(range(-24, 25))
    assert bucket(10**12) < 256
