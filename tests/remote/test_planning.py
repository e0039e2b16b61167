import pytest

import workbench as wb
from tests.remote.plans import plan_for


def seats_of(plan):
    return [player.bot or player.name for player in plan.new_game("host").record.players]


def dealt(plan):
    return dict(wb.Table(plan.new_game("page").position).facts)


def test_bots_fill_the_seats_that_people_leave():
    assert seats_of(plan_for()) == ["Ann", "Bo", "greedy", "greedy"]
    assert seats_of(plan_for(humans="di, Bo", bots="random,greedy")) == [
        "random",
        "Bo",
        "greedy",
        "Di",
    ]
    assert seats_of(plan_for(humans=["Bo"], players=2, bots="random,greedy")) == ["random", "Bo"]


def test_each_game_is_a_new_deal_unless_there_is_a_seed():
    plan = plan_for()
    assert dealt(plan) != dealt(plan)
    assert dealt(plan_for(seed=7)) == dict(wb.deal("pairs", seed=7).facts)


def test_a_deck_in_place_of_the_game_is_told_where_to_go():
    with pytest.raises(wb.WorkbenchError, match=r"cards\.CSV is a spreadsheet.*--deck"):
        plan_for("cards.CSV")


def test_a_table_gives_its_position_and_nothing_else():
    table = wb.deal("pairs")
    table.step("round")
    table.notes = "Bo has the Crone."
    document = plan_for(table).new_game("page").document()
    assert dict(wb.load(document).facts) == dict(table.facts)
    assert document.keys().isdisjoint({"notes", "moves"})


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"humans": 0}, "humans must be a whole number from 1 to 4"),
        ({"humans": 5}, "humans must be a whole number from 1 to 4"),
        ({"humans": "Ann,ann"}, "each once"),
        ({"humans": []}, "one or more humans"),
        ({"humans": "Anne"}, 'Did you mean "Ann"'),
        ({"bots": "random,random,random"}, "not 3 bots"),
        ({"game": {"game": "pairs", "players": 2}, "seed": 1}, "starts from a position"),
    ],
)
def test_refusals(given, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        plan_for(**given)
