"""The observation holds what a seat sees, and nothing else."""

import numpy as np
import pytest

import workbench as wb
from tests.bots.plain_states import installed
from tests.kit.games import run_duel
from workbench.bots import Lineup
from workbench.bots.observation import feature_names, observation_plan, observe
from workbench.engine.backend import calls
from workbench.engine.backend.compiling import Kernel
from workbench.engine.model.moves import Moves
from workbench.engine.model.records import blank, clone
from workbench.engine.ops.hidden_cards import HiddenCards, list_hidden

pytestmark = pytest.mark.usefixtures("partner_hearts", "auction")
GAMES = ["pairs", "hoarders", "partner_hearts", "auction"]


def observation(state, seat, plan):
    numbers = [99] * plan.size
    observe(state, seat, plan, numbers)
    return numbers


def named(table, seat):
    setup = table.position.setup
    numbers = observation(installed(table.position), seat, observation_plan(setup))
    return dict(zip(feature_names(setup), numbers, strict=True))


@pytest.mark.slow
@pytest.mark.parametrize("game", [*GAMES, "duel"])
def test_it_is_the_same_in_every_sampled_world(game):
    run_duel()
    table, hidden, moves = wb.deal(game, 4, seed=2), blank(HiddenCards), blank(Moves)
    plan, changed = observation_plan(table.position.setup), False
    for step in range(40):
        if table.position.ending:
            break
        state, seat, other = installed(table.position), step % 3, 3
        world = clone(state)
        list_hidden(world, seat, hidden)
        calls.sample_world(world, hidden, moves, step)
        assert observation(world, seat, plan) == observation(state, seat, plan)
        changed |= observation(world, other, plan) != observation(state, other, plan)
        table.step(bots="random")
    assert changed


def test_a_seat_sees_its_own_bid_and_taste_and_only_that_another_has_sealed():
    table = wb.deal("auction", 3)
    table.edit.set("Ann.taste", "still life")
    table.play("bid 7")
    ann, bo = named(table, 0), named(table, 1)
    assert (ann["sealed: amount"], ann["Ann.taste"], ann["Bo.taste"]) == (7, 2, -1)
    assert (bo["sealed: amount"], bo["Ann.taste"], bo["Ann.coins"]) == (0, -1, 12)
    assert [bo[f"{name} has sealed"] for name in table.players] == [1, 0, 0]


def test_a_seat_sees_its_own_cards_and_counts_the_others():
    table = wb.deal("partner_hearts")
    seen = named(table, 1)
    held = {name.removeprefix("Bo.hand: ") for name, n in seen.items() if n and "Bo.hand" in name}
    assert held == set(table.facts["Bo.hand"])
    assert (seen["seat"], seen["Di.hand: ?"]) == (1, 13)


@Kernel
def _observe(state, seat, plan, out):
    observe(state, seat, plan, out)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_it_compiles_to_the_same_numbers(game):
    table = wb.deal(game, 4, seed=2)
    for _ in range(26):
        table.step()
    setup, state = table.position.setup, table.position.copy_state()
    plan = observation_plan(setup)
    Lineup(setup, "greedy").install(state)
    for seat in range(4):
        out = np.ones(plan.size, np.int16)
        _observe(state, seat, plan, out)
        assert out.tolist() == list(named(table, seat).values())
