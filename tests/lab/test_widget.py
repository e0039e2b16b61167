"""The lab widget, without a browser."""

import time

import pytest

import workbench as wb
from workbench.widgets.lab_form import EXPERIMENTS


def run(lab, **choices):
    for name, value in {"games": 100, **choices}.items():
        getattr(lab._form, name).value = value
    lab._button.click()
    lab._work.result()
    return lab.result


@pytest.mark.parametrize("experiment", EXPERIMENTS.values())
def test_each_experiment_shows_code_that_repeats_it_and_opens_a_game(experiment):
    lab = wb.Lab("pairs")
    lab._form.switches["round_limit"].value = "9"
    result = run(lab, experiment=experiment, players=3, setting="must_match", bots="random")
    assert "Pairs for 3 players with round_limit = 9, played by random bots" in result.caption
    assert result.equals(eval(str(lab._form.call())))
    place = int(lab._rows.html.split('data-place="')[1].split('"')[0])
    lab._rows._receive(None, {"place": place}, [])
    assert lab.bench.table.log().equals(result.open_place(place).log())
    lab.close()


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
    assert 'role="alert"' in lab._status.value
    assert "<b>" not in lab._status.value
    assert lab._button.description == "Run"


def test_stopping_keeps_the_games_that_are_done():
    lab = wb.Lab("pairs")
    lab._form.experiment.value, lab._form.games.value = "rulings", 1_000_000
    lab._button.click()
    while not lab._work.done() and ("left" not in lab._status.value or "| 0/" in lab._status.value):
        time.sleep(0.02)
    lab._button.click()
    lab._work.result()
    assert "Interrupted after" in lab.result.caption
