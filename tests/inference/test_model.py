"""What is learned agrees with Bayes' rule, repeats, and is kept for the same rules and bots."""

from dataclasses import replace

import numpy as np
import pytest
from pandas.testing import assert_frame_equal

import workbench as wb
from benchmarks.inference import by_tenths, forecasts, largest_pile, log_loss
from tests.inference import signals as game
from workbench import kit
from workbench.bots import Lineup
from workbench.inference import model
from workbench.inference.network import BeliefNetwork

pytestmark = pytest.mark.slow


def chances(beliefs, column="chance"):
    return dict(zip(zip(beliefs.secret, beliefs.value, strict=True), beliefs[column], strict=True))


def test_beliefs_are_near_the_posterior_that_listing_every_deal_gives(signals):
    errors, blind_errors = [], []
    for seed in range(6):
        table = game.after(3 + seed % 6, seed)
        truth, beliefs = game.posterior(table, "Ann"), table.beliefs(knowing="Ann", playouts=3000)
        errors += (abs(chance - truth[key]) for key, chance in chances(beliefs).items())
        blind = chances(beliefs, "without_inference")
        blind_errors += (abs(chance - truth[key]) for key, chance in blind.items())
    assert np.mean(errors) < 0.025
    assert np.mean(blind_errors) > 0.15


def test_before_anyone_has_moved_the_number_of_copies_counts_once(signals):
    table = game.after(0)
    table.edit.set("Ann.crest", "Moon")
    truth = game.posterior(table, "Ann")
    assert [6 * truth["Bo.crest", crest] for crest in game.CRESTS] == pytest.approx([3, 1, 2])
    found = chances(table.beliefs(knowing="Ann"))
    assert found == pytest.approx({key: truth[key] for key in found}, abs=0.05)


def test_goals_are_calibrated_and_better_read_than_by_the_largest_pile():
    rows = forecasts(80, deals=100, game="hoarders")
    tenths = by_tenths(rows)
    error = np.sqrt(tenths.said * (1 - tenths.said) / tenths.forecasts)
    assert len(tenths) == 10
    assert (abs(tenths.said - tenths.true) < 0.05 + 2 * error).all()
    assert log_loss(rows, rows.chance) < log_loss(rows, largest_pile(rows))


def test_it_goes_by_how_the_given_bots_play(signals, short_training):
    def contrary(view, moves):
        """The one word that `greedy` never says with this crest."""
        return f"say {game.WORDS[(game.CRESTS.index(view.mine('crest')) + 2) % 3]}"

    table = wb.deal("signals", 3)
    table.edit.set("Bo.crest", "Sun")
    for move in ("say moon", "say star"):
        table.play(move)
    for bots, low, high in (("greedy", 0, 0.15), (contrary, 0.85, 1)):
        beliefs = table.beliefs("Bo.crest", knowing="Cy", bots=bots, playouts=500)
        assert low <= chances(beliefs)["Bo.crest", "Sun"] <= high
    assert "300 games with contrary bots" in beliefs.caption


def test_it_is_the_same_on_any_threads_and_from_the_cache(signals, short_training, monkeypatch):
    table, learn = game.after(5), model._learn
    lineup = Lineup(table.position.setup, "random")
    job = model.SelfPlay(model.Simulation(model.Origin(lineup.setup), lineup, model._SEED))
    assert all(map(np.array_equal, learn(job, 1).network, learn(job, 3).network))
    first = table.beliefs(knowing="Ann", bots="random", playouts=200)
    monkeypatch.setattr(model, "_in_memory", {})
    monkeypatch.setattr(model, "_learn", None)
    assert_frame_equal(first, table.beliefs(knowing="Ann", bots="random", playouts=200))


def test_other_rules_players_or_bots_are_learned_anew(monkeypatch):
    learned = []
    monkeypatch.setattr(model, "_in_memory", {})
    monkeypatch.setattr(model, "_learn", lambda job, _: learned.append(job) or job)
    monkeypatch.setattr(model, "_read", lambda *_: None)
    monkeypatch.setattr(model, "_write", lambda *_: None)
    deck = wb.load_deck("hoarders").change("Pardon", count=4)
    changes = [{}, {"players": 3}, {"rules": {"hand_limit": 5}}, {"deck": deck}]
    for change in 2 * changes:
        for bots in ("greedy", "random"):
            model.model_of(Lineup(wb.deal("hoarders", **change).position.setup, bots))
    assert len(learned) == 2 * len(changes)


def test_search_is_refused_in_a_long_game():
    with pytest.raises(wb.WorkbenchError, match=r'search bots .* too long.* infer="greedy"'):
        wb.deal("hoarders").odds(knowing="Ann", infer=True, bots="search")


def test_search_serves_in_a_short_game_or_beside_other_bots(signals, short_training):
    table, asked = game.after(4), {"knowing": "Ann", "bots": "search:4", "playouts": 10}
    for infer, watched in ((True, "search:4"), ("greedy", "greedy")):
        caption = table.odds(infer=infer, **asked).caption
        assert "playouts with search:4 bots" in caption
        assert f"games with {watched} bots" in caption


def test_it_can_go_by_a_learned_bot(signals, short_training):
    beliefs = game.after(4).beliefs(knowing="Ann", bots="learned:2000", playouts=100)
    assert "games with learned" in beliefs.caption


@pytest.mark.parametrize(("players", "seen_by"), [(3, "everyone"), (3, "nobody"), (1, "nobody")])
def test_games_with_little_to_hide_or_one_player(signals, short_training, players, seen_by):
    class Open(game.Signals):
        seats = range(1, 4)
        zones = tuple(
            replace(zone, seen_by="everyone" if zone.per_player else seen_by)
            for zone in game.Signals.zones
        )
        counters = tuple(
            replace(counter, seen_by="everyone", shuffled=False)
            for counter in game.Signals.counters
        )

    kit.register(Open())
    table, asked = wb.deal("signals", players), {"knowing": "Ann", "playouts": 50}
    odds = table.odds(infer=True, **asked)
    assert odds.equals(table.odds(**asked))
    assert odds.attrs["infer"] == (seen_by == "nobody")


def test_a_bot_that_fails_while_it_is_watched_is_named(signals):
    def broken(view, moves):
        return 1 / 0

    with pytest.raises(wb.RuleFault, match=r"The bot broken.*ZeroDivisionError"):
        game.after(2).beliefs(knowing="Ann", bots=broken)


def test_the_gradient_is_that_of_the_outputs():
    rng = np.random.default_rng(0)
    own, table, slopes = (
        rng.normal(size=(5, 3, 4)),
        rng.normal(size=(5, 6)),
        rng.normal(size=(5, 8)),
    )
    shapes = [each.shape for each in BeliefNetwork.untrained(own, table, 2, 2, rng)]
    network, step = ([rng.normal(size=shape) for shape in shapes] for _ in range(2))

    def loss(scale):
        moved = BeliefNetwork(*(a + scale * b for a, b in zip(network, step, strict=True)))
        return (moved.forward(own, table)[0] * slopes).sum()

    units = BeliefNetwork(*network).forward(own, table)[1]
    gradient = BeliefNetwork(*network).gradient(own, table, units, slopes)
    expected = sum((a * b).sum() for a, b in zip(gradient, step, strict=True))
    assert (loss(1e-7) - loss(-1e-7)) / 2e-7 == pytest.approx(expected, rel=1e-5)
