"""In an experiment a learned bot adapts to each variant, and the intervals allow for its luck."""

import pickle

import cloudpickle
import numpy as np
import pytest

import workbench as wb
from tests.bots.learning.conftest import LOWEST
from workbench.bots.adapting import ADAPTATIONS
from workbench.lab.cards.trials import worth_measurement
from workbench.lab.origins import origin_of
from workbench.lab.studies import Study, Variant, run_study
from workbench.lab.variants import simulation_with
from workbench.sim.collecting import RunOptions
from workbench.sim.simulation import WorkerBuffers
from workbench.sim.statistics.intervals import Estimate, z_score
from workbench.sim.statistics.training_luck import with_luck

SMALL = {"bots": "learned:5000", "players": 2, "games": 100, "measures": ["rounds"]}


@pytest.mark.slow
def test_each_variant_is_learned_from_the_baselines_bot(trainings):
    result = wb.compare("pairs", {"award": "lowest"}, **SMALL)
    awards = [setup.switches["award"] for setup in trainings]
    assert sorted(awards) == ["highest"] * (1 + ADAPTATIONS) + ["lowest"] * ADAPTATIONS
    assert "adapted to each variant" in result.caption
    assert "luck of that training" in wb.sweep("pairs", {"award": ["lowest"]}, **SMALL).caption
    assert len(trainings) == len(awards)


@pytest.mark.slow
def test_the_baseline_is_the_first_variant_and_not_the_game_as_it_comes(trainings):
    wb.compare("pairs", [{"award": "lowest"}] * 2, **SMALL)
    assert {setup.switches["award"] for setup in trainings} == {"lowest"}


@pytest.mark.slow
def test_a_cards_worth_is_shared_among_the_adaptations(variant):
    run = RunOptions(50, 1)
    (result,), _ = run_study("", [worth_measurement(variant.simulation, "Crone", run)], run)
    assert (
        len({each.simulation.lineup.specs[0] for each in result.variant.adaptations}) == ADAPTATIONS
    )
    assert sum(part.games for part in result.sums.parts) == result.sums.games


@pytest.mark.slow
def test_bots_that_are_compared_play_as_they_are(bot, trainings):
    variants = [{"bots": "greedy"}, {"bots": bot}]
    assert "adapted" not in wb.compare("pairs", variants, games=20, **LOWEST).caption
    assert trainings == []


@pytest.fixture
def variant():
    simulation = simulation_with(origin_of("pairs", 2, None, None), "learned:5000", 0, {})
    return Variant.measuring(simulation, "rounds", ())


@pytest.mark.slow
def test_the_adaptations_take_turns_and_an_example_is_the_game_that_was_counted(variant):
    (result,), _ = run_study("", variant.measurements(), RunOptions(103, 2))
    bots = [each.simulation.lineup.specs[0] for each in variant.adaptations]
    assert len({bot.rows for bot in bots}) == ADAPTATIONS
    rounds = [wb.simulate("pairs", players=2, games=103, bots=bot)["rounds"] for bot in bots]
    own = [each[number::ADAPTATIONS] for number, each in enumerate(rounds)]
    assert [part.value() for part in result.sums.parts] == [each.mean() for each in own]
    assert result.sums.value() == sum(map(sum, own)) / 103
    example = result.example()
    assert example.simulation.replay(example.seed)["rounds"][0] == max(map(max, own))


@pytest.mark.slow
def test_a_worker_is_sent_the_bots_and_trains_none(variant, trainings):
    study, buffers = (
        Study(tuple(variant.measurements())),
        WorkerBuffers.of(variant.simulation.setup),
    )
    sent, before = pickle.loads(cloudpickle.dumps(study)), len(trainings)
    assert all(simulation.lineup.is_trained for simulation in sent.simulations)
    assert sent.identity() == study.identity()
    assert (sent.work(buffers, range(9)).sums == study.work(buffers, range(9)).sums).all()
    assert len(trainings) == before


@pytest.mark.slow
def test_stored_games_are_not_continued_by_another_bot(tmp_path):
    one, other = (wb.learn("pairs", decisions=500, seed=seed) for seed in (1, 2))
    wb.simulate("pairs", games=5, bots=one, parquet=tmp_path)
    assert len(wb.simulate("pairs", games=9, bots=one, parquet=tmp_path)) == 9
    with pytest.raises(wb.WorkbenchError, match="bots"):
        wb.simulate("pairs", games=9, bots=other, parquet=tmp_path)


@pytest.mark.parametrize("luck", [0, 0.5, 1, 2, 10])
def test_the_interval_covers_the_truth_whatever_the_luck_of_training(luck):
    """Each bot's figure is 0, plus its luck, plus an error of 1 from its games."""
    chance, margin = np.random.default_rng(0), z_score() / ADAPTATIONS**0.5
    covered = plainly = 0
    for values in chance.normal(0, np.hypot(1, luck), (1000, ADAPTATIONS)).tolist():
        mean = sum(values) / ADAPTATIONS
        plain = Estimate(mean, mean - margin, mean + margin)
        covered += not with_luck(plain, values, 0.05).excludes_zero
        plainly += not plain.excludes_zero
    assert 935 <= covered <= 997
    assert luck < 1 or plainly < 870
