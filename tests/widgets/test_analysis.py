"""The analysis panels, without a browser."""

import ipywidgets
import pytest

import workbench as wb
from workbench.engine.query.facts import select
from workbench.widgets.analysis.panels import analysis_panels


def ask(panel, **texts):
    for name, value in {"playouts": 100, **texts}.items():
        getattr(panel, name).value = value
    panel.task.run_button.click()
    if panel.task.work:
        panel.task.work.result()
    assert "alert" not in panel.task.status.value
    return panel.result


@pytest.mark.slow
@pytest.mark.parametrize("game", ["pairs", "hoarders"])
def test_every_hint_is_accepted_when_typed(game):
    panels = analysis_panels(wb.deal(game))
    chance, timeline = panels["Chance"], panels["Timeline"]
    hints = {"question": chance.question.placeholder, "within": chance.within.placeholder}
    assert ask(chance, **hints).attrs["within"] == "the game"
    example = chance.within.description.partition("such as ")[2].rstrip(")")
    assert ask(chance, within=example).attrs["within"] == "3 rounds"
    named = select(timeline.table.position.setup, timeline.table.position.setup.game.charted)
    typed = ask(timeline, facts=timeline.facts.placeholder)
    assert typed.attrs["facts"] == [fact.name for fact in named]


@pytest.mark.slow
def test_a_sum_gets_its_distribution():
    result = ask(analysis_panels(wb.deal("hoarders"))["Chance"], question="Ann.yellow + Ann.red")
    assert result["value"].nunique() > 3


@pytest.mark.slow
def test_the_fields_follow_a_rename():
    table = wb.deal("pairs", 2)
    panels = analysis_panels(table)
    chance = panels["Chance"]
    chance.knowing.value = "Ann"
    table.edit.players(["Eve", "Bo"])
    result = ask(chance)
    assert (result["condition"][0], result.attrs["knowing"]) == ("winner == Eve", "Eve")
    chance.question.value, panels["Timeline"].facts.value = "Eve.pairs > Bo.pairs", "Eve.table"
    table.undo()
    assert ask(chance)["condition"][0] == "Ann.pairs > Bo.pairs"
    assert panels["Timeline"].facts.value == "Ann.table"


@pytest.mark.slow
@pytest.mark.parametrize("title", ["Odds", "Best move", "Chance"])
def test_in_the_middle_of_a_move_a_panel_says_which_position_it_answers_for(title):
    table = wb.deal("pairs", 2)
    while len(table.step()) < 2:
        pass
    panel = analysis_panels(table)[title]
    ask(panel)
    assert not panel.task.status.value
    table.undo("event")
    assert "The table has changed" in panel.task.status.value
    ask(panel)
    assert "the position after that move" in panel.task.status.value


@pytest.mark.slow
def test_a_closed_panel_leaves_nothing_to_be_saved_with_the_notebook():
    def saved():
        return str(ipywidgets.Widget.get_manager_state()["state"])

    panel = analysis_panels(wb.deal("pairs", ["Secretive", "Bo"]))["Best move"]
    before = saved().count("Secretive")
    ask(panel)
    answered = saved().count("Secretive")
    panel.close()
    assert saved().count("Secretive") < before < answered


@pytest.mark.slow
@pytest.mark.parametrize("game", ["auction", "partner_hearts"])
def test_every_panel_answers_for_a_seat_in_the_example_games(game, request):
    table = wb.deal(request.getfixturevalue(game), 4)
    table.step()
    mover = table.facts["to_move"]
    results = {name: ask(p, knowing=mover) for name, p in analysis_panels(table).items()}
    assert {"win", "score"} <= set(results["Odds"])
    assert sorted(results["Best move"]["move"]) == sorted(table.moves())
    assert "Ann.score" in results["Timeline"].attrs["facts"]


@pytest.mark.slow
def test_a_panel_infers_from_the_history_as_the_table_does(partner_hearts, short_training):
    table = wb.deal("partner_hearts", seed=0)
    table.run(limit=30)
    result = ask(analysis_panels(table)["Odds"], knowing="Ann", infer=True)
    assert "would have had to play" in result.caption
