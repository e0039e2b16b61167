"""The lab widget, without a browser."""

import time
from concurrent.futures import Future

import pytest

import workbench as wb
from workbench.lab import studies
from workbench.tasks.cancelling import Cancelled
from workbench.tasks.progress import Progress
from workbench.widgets.core.forms import split_list
from workbench.widgets.lab.form import EXPERIMENTS


def run(lab, **choices):
    for name, value in {"games": 100, **choices}.items():
        getattr(lab._form, name).value = value
    lab._task.run_button.click()
    lab._task.work.result()
    return lab.result


@pytest.mark.slow
@pytest.mark.parametrize("experiment", EXPERIMENTS.values())
def test_each_experiment_shows_code_that_repeats_it_and_opens_a_game(experiment, short_training):
    lab = wb.Lab("pairs")
    lab._form.switches["round_limit"].value = "9"
    result = run(lab, experiment=experiment, players=3, setting="must_match", bots="random")
    assert "Pairs for 3 players with round_limit = 9, played by random bots" in result.caption
    assert result.equals(eval(str(lab._form.call())))
    place = int(lab._rows.html.split('data-place="')[1].split('"')[0])
    lab._rows._receive(None, {"place": place}, [])
    assert lab.bench.table.log().equals(result.open_place(place).log())
    lab.close()


@pytest.mark.slow
def test_a_sweep_from_a_table_offers_a_heat_map():
    lab = wb.Lab(wb.deal("pairs", 2))
    grid = run(lab, experiment="sweep", setting="round_limit", values="2; 4", second="bots")
    assert "from a position" in grid.caption
    assert grid.index.levshape == (2, 2, 4)
    lab._view.value = "stalled"
    assert lab._chart.chart["data"][0]["type"] == "heatmap"


def test_a_mistake_is_shown_as_text():
    lab = wb.Lab()
    assert run(lab, measures="<b>") is None
    assert 'role="alert"' in lab._task.status.value
    assert "<b>" not in lab._task.status.value
    assert lab._task.stop_button.disabled


@pytest.mark.slow
def test_stopping_keeps_the_games_that_are_done():
    lab = wb.Lab("pairs")
    lab._form.experiment.value, lab._form.games.value = "rulings", 1_000_000
    lab._task.run_button.click()
    work, status = lab._task.work, lab._task.status
    while not work.done() and ("left" not in status.value or "| 0/" in status.value):
        time.sleep(0.02)
    lab._task.stop_button.click()
    lab._task.work.result()
    assert "Interrupted after" in lab.result.caption


def is_dim(lab):
    return "wb-stale" in lab._task.results._dom_classes


@pytest.mark.slow
def test_the_form_follows_its_table_and_keeps_what_was_chosen():
    table = wb.deal("pairs", 3)
    lab = wb.Lab(table)
    lab._form.switches["round_limit"].value, lab._form.setting.value = "9", "reshuffle"
    lab._form.measures.value = "Ann.pairs"
    table.edit.rules(award="none")
    table.edit.players(["Eve", "Bo"])
    form = lab._form
    assert (form.switches["award"].value, form.players.value) == ("none", 2)
    assert (form.switches["round_limit"].value, form.setting.value) == ("9", "reshuffle")
    form.switches["award"].value = "highest"
    games = run(lab, experiment="simulate")
    assert "Eve.pairs" in games
    assert (games.setup.switches["award"], games.setup.switches["round_limit"]) == ("highest", 9)
    table.run()  # the form outlasts the end of the game
    table.open({"game": "hoarders", "players": 2})
    assert "Hoarders" in run(lab, measures="").caption


@pytest.mark.slow
def test_the_form_follows_its_file(tmp_path):
    table = wb.deal("pairs", 2)
    table.save(tmp_path / "game.yaml")
    lab = wb.Lab(tmp_path / "game.yaml")
    table.edit.rules(award="none")
    table.save()
    assert run(lab, experiment="simulate").setup.switches["award"] == "none"
    assert lab._form.switches["award"].value == "none"


@pytest.mark.slow
@pytest.mark.parametrize("values", ["", "random", "random, greedy"])
def test_the_baseline_is_what_the_form_shows(values):
    found = run(wb.Lab("pairs"), experiment="compare", setting="bots", values=values)
    assert found.attrs["baseline"] == "bots = greedy"
    assert set(found.index.get_level_values("variant")) == {"bots = random"}


@pytest.mark.slow
def test_results_are_dimmed_after_an_error_a_stop_or_a_move():
    table = wb.deal("pairs", 2)
    lab = wb.Lab(table)
    run(lab, experiment="simulate")
    assert not is_dim(lab)
    run(lab, measures="nonsense")
    assert is_dim(lab)
    assert "from an earlier run" in lab._task.status.value

    run(lab, measures="")
    lab._task.start(wait_to_be_stopped, print)
    lab._task.stop_button.click()
    lab._task.work.result()
    assert is_dim(lab)
    assert "Stopped" in lab._task.status.value

    run(lab)
    table.note("A note changes nothing.")
    assert not is_dim(lab)
    table.step()
    assert is_dim(lab)
    assert "The table has changed" in lab._task.status.value


def wait_to_be_stopped():
    with Progress("Waiting") as progress:
        progress.wait(Future())


@pytest.mark.slow
def test_a_row_opens_its_baselines_game():
    lab = wb.Lab("pairs")
    run(lab, experiment="compare", setting="reshuffle", measures="stalled")
    assert "Baseline" in lab._rows.html
    for baseline in (False, True):
        lab._rows._receive(None, {"place": 0, "which": "baseline" if baseline else "game"}, [])
        assert lab.bench.table.rules["reshuffle"] is baseline
    lab.close()


@pytest.mark.slow
def test_listed_games_name_their_winners():
    lab = wb.Lab("pairs")
    games = run(lab, experiment="simulate")
    table = games.open(0)
    assert f"<td>{table.facts['ending']}</td><td>{table.facts['winner']}</td>" in lab._rows.html


@pytest.mark.slow
@pytest.mark.parametrize("game", ["pairs", "hoarders"])
def test_every_hint_is_accepted_when_typed(game):
    form = wb.Lab(game)._form
    form.measures.value = form.measures.placeholder

    def accepted():
        call = form.call()
        call.keywords["games"] = 1
        return call()

    for experiment in ("report", "simulate", "sweep"):
        form.experiment.value = experiment
        assert "winner == Ann" in accepted().to_csv()
    form.experiment.value, form.players.value = "compare", 2
    for _, setting in form.setting.options:
        form.setting.value = setting
        form.values.value = form.values.placeholder
        if form.values.value:
            assert len(accepted()) >= 2
    assert not form.deck.placeholder


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("highest, lowest", ["highest", "lowest"]),
        ("2,3, 1,000,20", ["2", "3", "1,000", "20"]),
        ("0, {Crone: 0, Wheel: 2}, 1", ["0", "{Crone: 0, Wheel: 2}", "1"]),
        ("random,greedy; search;", ["random,greedy", "search"]),
    ],
)
def test_a_list_takes_commas_or_semicolons(text, parts):
    assert split_list(text) == parts


@pytest.mark.slow
@pytest.mark.parametrize("experiment", EXPERIMENTS.values())
@pytest.mark.parametrize("game", ["auction", "partner_hearts"])
def test_each_experiment_runs_on_the_example_games(game, experiment, request, short_training):
    request.getfixturevalue(game)
    lab = wb.Lab(game)
    run(lab, experiment=experiment, setting=lab._form.setting.options[0][1], bots="random")
    refused = experiment == "rulings"  # neither game has a switch for a ruling
    assert ("alert" in lab._task.status.value) == refused
    assert ("<td>" in lab._rows.html) != refused
    lab.close()


@pytest.mark.slow
def test_listed_games_name_every_winner(partner_hearts):
    lab = wb.Lab("partner_hearts")
    games = run(lab, experiment="simulate")
    rows = lab._rows.html.split("<tr data-place")[1:]
    for place, row in enumerate(rows[:20]):
        assert f"<td>{games.open(place).facts['winner']}</td>" in row


@pytest.mark.slow
def test_a_kit_games_deck_can_be_replaced(auction, tmp_path):
    deck = tmp_path / "two.csv"
    deck.write_text("name,kind,count,text,school,points\nSketch,lot,2,,portrait,1\n", "utf-8")
    lab = wb.Lab("auction")
    assert lab._form.deck in lab._form._rules.children
    assert "deck" in dict(lab._form.setting.options)
    games = run(lab, experiment="simulate", deck=str(deck))
    assert set(games["rounds"]) == {2}


@pytest.mark.slow
def test_a_second_bot_checks_the_results_that_are_shown():
    lab = wb.Lab("pairs")
    assert lab._second.layout.display == "none"
    first = run(lab, experiment="compare", setting="reshuffle", measures="stalled")
    assert (lab._second.layout.display, lab._second.bot.value) == (None, "learned")
    lab._form.players.value, lab._second.bot.value = 2, "random"  # the form no longer counts
    for _ in range(2):
        lab._second.button.click()
    lab._task.work.result()
    assert lab.result["difference"].equals(first["difference"])
    assert f'<td class="wb-holds">{lab.result["holds"].iloc[0]}' in lab._rows.html
    assert "second_bot=&#39;random&#39;" in lab._caption.value
    run(lab, setting="bots")
    assert lab._second.layout.display == "none"
    lab.close()


@pytest.mark.slow
def test_a_check_plays_only_the_games_that_were_done_and_a_stopped_one_loses_nothing(monkeypatch):
    add = studies._TotalsCollector.add

    def stopped(collector, part):
        add(collector, part)
        raise Cancelled

    def check():
        lab._second.button.click()
        lab._task.work.result()
        return lab.result

    lab = wb.Lab("pairs")
    with monkeypatch.context() as patch:
        patch.setattr(studies._TotalsCollector, "add", stopped)
        part = run(lab, experiment="compare", setting="reshuffle", games=1_000_000)
    lab._second.bot.value = "random"
    checked = check()
    assert checked.second.attrs["games"] == part.attrs["games"] < 1_000_000
    run(lab, games=1000)
    whole = lab.result
    monkeypatch.setattr(studies._TotalsCollector, "add", stopped)
    assert check() is whole
    assert "stopped before the second bot" in lab._task.status.value
    lab.close()


def test_the_menu_of_cards_has_those_that_can_be_weighed(auction):
    assert "Three Pears" in dict(wb.Lab("auction")._form.card.options)
    form = wb.Lab("hoarders")._form
    form.experiment.value, form.card.label = "card_worth", "every card, no abilities"
    assert form.call().keywords.items() >= {"adaptive": True, "abilities": False}.items()


@pytest.mark.slow
def test_a_reports_wasted_cards_can_be_listed_and_opened():
    lab = wb.Lab("pairs")
    run(lab, experiment="report")
    lab._view.value = "wasted cards"
    assert "never played" in lab._rows.html
    lab._rows._receive(None, {"place": 0}, [])
    assert "play Omnihedron" in lab.bench.table.moves()
    lab.close()


def test_strong_play_takes_the_learned_bot_only_while_it_is_chosen():
    form = wb.Lab("pairs")._form
    form.experiment.value = "strong_play"
    assert str(form.call()) == "wb.strong_play('pairs', players=4, bots='learned')"
    form.experiment.value = "card_worth"
    assert str(form.call()) == "wb.card_worth('pairs', adaptive=True, players=4, bots='greedy')"
