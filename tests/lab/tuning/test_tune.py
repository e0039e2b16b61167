"""`tune`, and cards in `sweep`, on real games."""

import pickle
import shutil
from pathlib import Path

import pandas as pd
import pytest

import workbench as wb
from workbench.lab import studies
from workbench.lab.tuning import kept_totals, trials
from workbench.sim.simulation import Simulation

pytestmark = pytest.mark.slow

SAMPLE = Path(__file__).parents[2] / "samples/tuning-1"


def shorter_pairs(**keywords):
    over = {"table_size": range(7), "award_shows": None}
    arguments = {"targets": {"rounds": (None, 6)}, "players": 2, "games": 400} | keywords
    return wb.tune("pairs", over, **arguments)


@pytest.fixture(scope="module")
def tuned():
    return shorter_pairs()


@pytest.fixture
def seeds(monkeypatch):
    """Those of all games that are played, in a list."""
    played, play = [], Simulation.play
    monkeypatch.setattr(Simulation, "play", lambda *a: played.extend(a[2].tolist()) or play(*a))
    monkeypatch.setattr(kept_totals, "_of_last_interrupt", {})
    return played


def same(one, other):
    return repr(one) == repr(other) and one.trials.equals(other.trials)


def test_it_finds_the_nearest_setting_that_a_sweep_shows_to_be_valid(tuned):
    grid = wb.sweep("pairs", {"table_size": range(1, 6)}, measures="rounds", players=2, games=2000)
    nearest = max(size for (size, _), rounds in grid.value.items() if rounds <= 6)
    usual = wb.deal("pairs").rules["award_shows"]
    assert nearest < 5
    assert (tuned.met, tuned.deck) == (True, None)
    assert tuned.rules == tuned.settings == {"table_size": nearest, "award_shows": usual}
    assert f"- table_size: {nearest} (was 5)" in repr(tuned)
    assert tuned.open("rounds").rules["table_size"] == nearest


def test_it_says_which_settings_matter(tuned):
    matters, idle = (row for _, row in tuned.importance.loc["rounds"].iterrows())
    assert matters.low > 0
    assert idle.low < 0 < idle.high
    assert list(tuned.chart().data[0].x) == pytest.approx([matters.effect, idle.effect], 1e-3)


def test_its_figures_are_those_of_games_that_the_search_never_saw(seeds):
    found = shorter_pairs(measures="comebacks")
    assert len(set(seeds)) == len(seeds) == found.attrs["games_played"]
    count, seed = found.attrs["games"], found.attrs["seed"]
    again = wb.report("pairs", players=2, rules=found.rules, games=count, seed=seed)
    assert list(found.value) == list(again.value[["rounds", "comebacks"]])


def test_a_second_confirmation_has_a_wider_interval(monkeypatch):
    """Or trying until one passes would favour a lucky sample."""
    meets = iter([False])
    monkeypatch.setattr(trials.Trial, "meets", lambda *_: next(meets, True))
    found = shorter_pairs()
    asked = {"rules": found.rules, "games": found.attrs["games"], "seed": found.attrs["seed"]}
    alone = wb.report("pairs", players=2, **asked).loc["rounds"]
    assert found.value.item() == alone.value
    assert found.low.item() < alone.low
    assert "1 other setting looked right in the search" in found.caption


def test_a_search_that_gives_up_does_not_claim_that_no_setting_would_do(monkeypatch):
    confirm = trials.TrialRunner.confirm

    def unlucky(*arguments):
        trial = confirm(*arguments)
        trial.rows["rounds"] |= {"value": 100, "low": 99, "high": 101}
        return trial

    monkeypatch.setattr(trials.TrialRunner, "confirm", unlucky)
    found = shorter_pairs(targets={"rounds": (None, 50)}, games=40)
    assert not found.met
    assert found.attrs["verdict"].startswith("No setting was confirmed. The search gave up after 3")


def test_the_seed_alone_decides_the_result(tuned):
    assert same(tuned, shorter_pairs(threads=1))
    assert same(tuned, shorter_pairs(threads=3))
    assert not same(tuned, shorter_pairs(seed=1))


def test_a_game_that_meets_its_targets_is_left_as_it_is():
    found = shorter_pairs(targets={"stalled": (0, 0.5), "median rounds": (1, 99)})
    assert (found.met, found.rules["table_size"], found.attrs["changes"]) == (True, 5, [])
    assert found.attrs["verdict"] == "The targets are met without a change."


def test_it_says_when_nothing_meets_the_targets_and_what_it_skipped():
    found = wb.tune("pairs", {"round_limit": [3, 0, 2]}, {"stalled": (0, 0.01)}, games=100)
    assert (found.met, found.rules, found.verdict.item()) == (False, {"round_limit": 3}, "missed")
    assert repr(found).startswith("No setting meets the targets, among the 3 settings.")
    assert list(found.attrs["skipped"]) == ["round_limit = 0"]
    assert "Skipped round_limit = 0: round_limit must be a whole number" in found.caption


@pytest.mark.parametrize("in_folder", [False, True])
def test_an_interrupted_search_goes_on_to_the_same_result(
    in_folder, tuned, seeds, monkeypatch, tmp_path
):
    def run_study(*arguments):
        if len(seeds) > 200:
            raise KeyboardInterrupt
        return studies.run_study(*arguments)

    folder = tmp_path if in_folder else None
    with monkeypatch.context() as patch:
        patch.setattr(trials, "run_study", run_study)
        with pytest.warns(UserWarning, match="interrupted"):
            part = shorter_pairs(parquet=folder)
    assert (part.met, part.verdict.item()) == (False, "not confirmed")
    assert "not confirmed" in part.attrs["verdict"]
    if in_folder:
        kept_totals._of_last_interrupt.clear()  # as after a restart
    assert same(tuned, shorter_pairs(parquet=folder))
    assert len(seeds) == tuned.attrs["games_played"]


def test_a_folder_of_another_design_or_experiment_is_refused(tmp_path):
    shorter_pairs(parquet=tmp_path / "mine", trials=1)
    with pytest.raises(wb.WorkbenchError, match="differ from this run in their rules"):
        shorter_pairs(parquet=tmp_path / "mine", rules={"ranks": 13})
    wb.report("pairs", players=2, games=5, parquet=tmp_path / "other")
    with pytest.raises(wb.WorkbenchError, match="Cannot resume"):
        shorter_pairs(parquet=tmp_path / "other")


def test_the_folder_of_an_earlier_release_still_serves(tuned, tmp_path):
    assert same(tuned, shorter_pairs(parquet=shutil.copytree(SAMPLE, tmp_path / "kept")))


def test_the_result_can_be_kept(tuned, tmp_path):
    assert same(tuned, pickle.loads(pickle.dumps(tuned)))
    tuned.to_parquet(tmp_path / "tuned.parquet")
    assert pd.read_parquet(tmp_path / "tuned.parquet").attrs["met"]


def test_a_cards_number_is_tuned_to_a_worth_and_printed():
    deck = wb.load_deck("hoarders").add("<b>Gift", "action", "Take 1 token", logic="Gain 1 red")
    common = {"players": 2, "games": 150}
    over = {"<b>Gift": {"logic": "Gain {1..14} of one colour", "text": "Take {1..14} tokens"}}
    found = wb.tune("hoarders", over, {"<b>Gift worth": (0.2, None)}, deck=deck, trials=8, **common)
    (number,), card = found.settings.values(), found.deck["<b>Gift"]
    assert (card.text, card.reads_as) == (f"Take {number} tokens", f"Gain {number} of one colour")
    assert found.met
    assert "<b>Gift" not in found._repr_html_()
    seed = found.attrs["seed"]
    worth = wb.card_worth("hoarders", cards="<b>Gift", deck=found.deck, seed=seed, **common)
    assert found.value.item() == worth.worth.item()


@pytest.mark.filterwarnings("ignore:.*weaker than greedy")
def test_a_learned_bot_learns_once_for_the_whole_search(monkeypatch):
    lineups, install = [], Simulation.install
    monkeypatch.setattr(
        Simulation, "install", lambda s, **k: lineups.append(s.lineup) or install(s, **k)
    )
    found = shorter_pairs(bots="learned:2000", games=40, trials=3, targets={"stalled": (0, 1)})
    firsts = {each.setup.switches["table_size"]: each.specs[0] for each in lineups[::-1]}
    assert len(firsts) > 1
    assert len({bot.to_bytes() for size, bot in firsts.items() if size != 5}) == 1
    assert "before any change" in found.caption


def test_a_sweep_takes_cards_and_skips_what_is_invalid():
    over, common = {"Windfall": "Gain {0..2}", "Goal A": [0, 5]}, {"players": 2, "games": 30}
    grid = wb.sweep("hoarders", over, measures="won with Goal A", **common)
    assert list(grid.index.droplevel("figure")) == [(1, 5), (2, 5)]
    assert len(grid.attrs["skipped"]) == 4
    deck = wb.load_deck("hoarders").change("Windfall", text="Gain 1 of one colour")
    report = wb.report("hoarders", deck=deck.change("Goal A", count=5), **common)
    assert grid.value.iloc[0] == report.value["won with Goal A"]


def test_a_heat_map_leaves_a_skipped_cell_empty():
    grid = wb.sweep("pairs", {"ranks": None, "table_size": [1, 5]}, measures="rounds", games=5)
    heat = grid.heat_map()
    assert pd.isna(heat.data[0].z[1][heat.layout.xaxis.ticktext.index("4")])
    assert "Skipped ranks = 4, table_size = 5: " in grid.caption


@pytest.mark.parametrize(
    ("over", "targets", "message"),
    [
        ("reshuffle", {"round": (1, 2), "stalld": (0, 1)}, 'Did you mean "stalled"'),
        ("reshuffle", {"Crown worth": (0, 1)}, 'Did you mean "Crone worth"'),
        ("reshuffle", {"stalled": (0, 2)}, "write 0.3 for 30%"),
        ("reshuffle", {"rounds": (9, 8)}, "lower number first"),
        ("reshuffle", {"rounds": (0, float("nan"))}, "must be"),
        ("reshuffle", {"rounds": 8}, "must be"),
        ("reshuffle", {}, "maps figures to ranges"),
        ({}, {"rounds": (8, 9)}, "from 1 to 30 settings"),
        ({"seed": [1, 2]}, {"rounds": (8, 9)}, "seed cannot be tuned"),
        ({"round_limit": range(10**9)}, {"rounds": (8, 9)}, "10,000 values"),
        ({"ranks": [4]}, {"rounds": (8, 9)}, "With ranks = 4.*needs 24"),
    ],
)
def test_mistakes_are_named(over, targets, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        wb.tune("pairs", over, targets, games=50)
