"""Deals come up in proportion to their weights, and only those that the seat thinks possible."""

import math
import random

import pytest

from tests.inference import signals as game
from tests.odds.positions import NO_AWARDS, before_a_draw, hoarders
from workbench.bots import Lineup
from workbench.engine.query.facts import Facts, facts_by_name
from workbench.inference.slots import Slots
from workbench.inference.weights import DealWeights
from workbench.sim.limits import decision_limit
from workbench.sim.simulation import Origin, Simulation, WorkerBuffers
from workbench.sim.statistics.intervals import proportion
from workbench.sim.terms import Mode, Term

pytestmark = pytest.mark.slow


def dealing(table, logs, names=()):
    """A simulation of Ann's worlds that makes no move, and reads these facts."""
    position, weights = table.position, DealWeights(logs, "", 0, "")
    origin = Origin(position.setup, position, 0, weights=weights)
    terms = tuple(Term(Mode.AT_END, (facts_by_name(position.setup)[n].step,)) for n in names)
    now = decision_limit(position.state.decisions)
    return Simulation(origin, Lineup(position.setup, "greedy"), terms=terms, limit=now)


def worlds(table, logs, count=20):
    simulation = dealing(table, logs)
    return [Facts(simulation.opening(seed)) for seed in range(count)]


def test_cards_counters_and_shuffled_counters_follow_their_weights(signals):
    table, rng, deals = game.after(0, seed=2), random.Random(1), 40_000
    setup, names = table.position.setup, [f"{n}.{s}" for n in ("Bo", "Cy") for s in game.SECRETS]
    table.edit.set({"Ann.role": "guest", "Bo.role": "host", "Cy.role": "guest"})
    logs = {slot: rng.uniform(-2, 2) for slot in Slots.of(setup).names if slot[0] in names}
    facts = [facts_by_name(setup)[name] for name in names]

    def weigh(deal):
        values = ((f.name, deal[f.name] if f.place else f.words.index(deal[f.name])) for f in facts)
        return math.exp(sum(logs[slot] for slot in values))

    truth, simulation = game.marginals(table, "Ann", weigh), dealing(table, logs, names)
    played = simulation.play(WorkerBuffers.of(setup), simulation.seeds(range(deals)))
    for fact, term in zip(facts, simulation.terms, strict=True):
        for number, word in enumerate(fact.words):
            share = proportion(sum(played.values[term] == number), deals, alpha=1e-4)
            assert share.low <= truth[fact.name, word] <= share.high


def test_no_weight_moves_a_seen_card_or_makes_another_copy():
    ann = {"goal": "Goal B", "hand": ["Spyglass", "Goal B", "Goal B"]}
    table = hoarders(
        ann, {"goal": "Goal C", "hand": 3}, {"goal": "Goal A", "hand": 3}, phase="play"
    )
    table.play("play Spyglass on Bo")
    logs = {(zone, "Goal B"): 12 for zone in ("Bo.goal", "Cy.goal")} | {("Cy.hand", "Goal B"): 4}
    for world in worlds(table, logs | {("Cy.goal", "Pardon"): 12}):
        assert (world["Bo.goal"], world["Cy.goal"]) == ("Goal C", "Goal B")
        assert "Goal B" not in [*world["Bo.hand"], *world["Cy.hand"], *world["draw"]]


def test_no_weight_puts_a_reshuffled_card_in_an_older_hand():
    shuffled = ["8C", "9C", "10C"]
    table = before_a_draw("KH", draw=[], discard=shuffled, rest="out", rules=NO_AWARDS)
    table.play("draw")
    table.step("turn")
    logs = {("Bo.hand", card): 12 for card in table.facts["draw"]}
    assert len(logs) == 2
    assert [world["Bo.hand"] for world in worlds(table, logs)] == [table.facts["Bo.hand"]] * 20
