"""Renaming players, and changing their number."""

import pytest

import workbench as wb
from workbench.formats.scenario.position_writer import describe
from workbench.history.watching import rename_players


@pytest.mark.parametrize(
    ("game", "dealt"), [("pairs", {"table": 5, "hand": 1}), ("hoarders", {"hand": 7})]
)
def test_a_new_seat_is_dealt_in_and_the_others_keep_their_cards(game, dealt):
    table = wb.deal(game, 2, seed=3)
    table.run(limit=5)
    held = {name: value for name, value in table.facts.items() if name.startswith(("Ann.", "Bo."))}
    table.edit.players(4)
    assert {name: table.facts[name] for name in held} == held
    for player in ("Cy", "Di"):
        assert {zone: table.facts[f"{player}.{zone}"] for zone in dealt} == dealt
    table.step()
    assert (table.problems, table.facts["ending"]) == ((), None)


def test_a_seat_that_cannot_be_dealt_in_starts_empty_and_the_edit_says_so():
    table = wb.load({"game": "pairs", "players": 2, "draw": 3, "rest": "discard"})
    assert "too few cards left to deal any to Cy" in table.edit.players(3)[0].text
    assert (table.facts["Cy.table"], table.facts["draw"]) == ([], 3)


@pytest.mark.parametrize(
    ("game", "phase"), [("pairs", "act"), ("pairs", "search"), ("hoarders", "play")]
)
def test_when_the_turn_player_leaves_the_next_one_begins_a_turn(game, phase):
    table = wb.load({"game": game, "players": 3, "turn": "Cy", "phase": phase})
    table.edit.players(2)
    assert (table.facts["to_move"], table.facts["phase"], table.problems) == ("Ann", "draw", ())


def test_when_another_player_who_is_to_move_leaves_the_turn_goes_on():
    moment = {"turn": "Bo", "to_move": "Cy", "phase": "search", "resume": "act"}
    table = wb.load({"game": "pairs", "players": 3, **moment})
    table.edit.players(2)
    assert [table.facts[fact] for fact in ("turn", "to_move", "phase")] == ["Bo", "Bo", "act"]


@pytest.mark.slow
@pytest.mark.parametrize("game", ["pairs", "hoarders"])
def test_a_rename_changes_nothing_but_the_name(game):
    table = wb.deal(game, 3, seed=2)
    table.run()
    finished = repr(describe(table.position))
    table.edit.players(["Ann", "Zoe", "Cy"])
    assert table.facts["ending"] is not None
    assert repr(describe(table.position)) == finished.replace("'Bo'", "'Zoe'")


def test_breakpoints_and_watches_follow_a_rename_there_and_back():
    table, unrenamed = wb.deal("pairs", 3, seed=2), wb.deal("pairs", 3, seed=2)
    table.breakpoints.add("Bo.pairs >= 2 and turn != Ann")
    table.watch.add("Bo.pairs")
    table.edit.players(["Bo", "Mary Ann", "Cy"])
    for each in (table, wb.load(table.document())):
        assert list(each.breakpoints) == ["Mary Ann.pairs >= 2 and turn != Bo"]
        assert each.run().moves == unrenamed.branch_off().run("Bo.pairs>=2 and turn!=Ann").moves
        assert list(each.watched()) == ["Mary Ann.pairs"]
        each.goto(0)
        assert [*each.breakpoints, *each.watch] == ["Bo.pairs >= 2 and turn != Ann", "Bo.pairs"]
    table.redo()
    table.watch.remove("Mary Ann.pairs")
    assert list(table.watch) == []


def test_a_breakpoint_from_before_a_saved_rename_works_again():
    table = wb.deal("pairs", 2)
    table.edit.players(["Zoe", "Bo"])
    again = wb.load(table.document() | {"breakpoints": ["Ann.pairs > 0"]})
    assert again.run().hit == "Zoe.pairs > 0"


def test_a_breakpoint_on_a_seat_that_has_gone_is_kept_and_named():
    table = wb.deal("pairs", 3)
    table.breakpoints.add("Ann.pairs > Cy.pairs")
    table.edit.players(["Zoe", "Bo"])
    again = wb.load(table.document())
    with pytest.raises(wb.WorkbenchError, match=r"breakpoint .*Cy\.pairs.* does not fit"):
        again.run()
    again.undo()
    assert again.run().moves > 0


@pytest.mark.parametrize(
    ("text", "renamed"),
    [
        ("ann.pairs>=2 or Mary  Ann.pairs<1", "Zoe.pairs>=2 or Mo.pairs<1"),
        ("Crone and winner == Crone", "Crone and winner == Cy"),
        ('turn is not "Ann"; to_move=Ann', 'turn is not "Zoe"; to_move=Zoe'),
        ("JoAnn.pairs, Anna.pairs, winner == Anna", "JoAnn.pairs, Anna.pairs, winner == Anna"),
        ("ever (O’Neil.hand has KH", "ever (\\1.hand has KH"),
    ],
)
def test_only_mentions_of_a_player_are_renamed(text, renamed):
    old, new = ["Ann", "Mary Ann", "Crone", "O'Neil"], ["Zoe", "Mo", "Cy", "\\1"]
    assert rename_players(text, old, new) == renamed


@pytest.mark.parametrize(
    "edit", [lambda edit: edit.players(2), lambda edit: edit.set("Cy.table", ["5H"])]
)
def test_a_reopened_game_goes_on_once_no_table_is_empty(edit):
    players = [{}, {}, {"table": ["2H"], "hand": ["2C"]}]
    moment = {"turn": "Cy", "phase": "act", "moves": ["match 2H with 2C"]}
    table = wb.load({"game": "pairs", "players": players, **moment})
    assert table.facts["ending"] == "went_out"
    edit(table.edit)
    table.step()
    assert table.facts["ending"] is None
