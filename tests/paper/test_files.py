"""Editing, saving and loading a game on paper."""

import copy
import pickle

import pytest

import workbench as wb


def test_edits_name_only_the_cards_that_they_are_given(hoarders):
    draw = len(hoarders.facts["draw"])
    hoarders.edit.set("Bo.hand", ["Pardon", "?"])
    hoarders.edit.move("Oracle", "Cy.hoarders", source="Cy.hand")
    hoarders.edit.name("Goal B", "Cy.goal")
    hoarders.edit.rules(pool=40)
    hoarders.edit.players(["Al", "Bo", "Cy"])
    for table in (hoarders, wb.load(hoarders.document())):
        facts = table.facts
        assert (facts["Bo.hand"], facts["Cy.hand"]) == (["Pardon", "?"], ["?"] * 6)
        assert (facts["Al.hand"], facts["Al.goal"], facts["Cy.goal"]) == (["?"] * 8, "?", "Goal B")
        assert facts["draw"] == ["?"] * (draw + 5)
    with pytest.raises(wb.InvalidInput, match="give their names"):
        hoarders.edit.set("Bo.hoarders", ["?"])
    with pytest.raises(wb.WorkbenchError, match="can be Pardon"):
        hoarders.edit.name("Pardon", "Bo.goal")


def test_a_file_keeps_questions_branches_misplays_and_feedback(eights, tmp_path):
    eights.play("draw 2C")
    eights.undo()
    eights.play("play 9C")
    eights.feedback(minutes=35, ratings={"Bo": 4}, remarks={"bo": "Too *long*: 2 h"})
    eights.save(tmp_path / "game.yaml")
    for table in (wb.load(tmp_path / "game.yaml"), pickle.loads(pickle.dumps(eights))):
        assert table.document() == eights.document()
        assert table.misplays == eights.misplays
        assert table.playtest_record == eights.playtest_record
    document = eights.document()
    assert document["players"][0] == {"name": "Ann", "hand": ["?"] * 5}
    assert document["moves"][1] == {"move": "Ann: play 9 of Clubs", "misplay": ["E2"]}
    assert document["playtest"]["players"][1]["rating"] == 4
    eights.goto(0)
    assert wb.load(eights.document()).question.text == copy.copy(eights).question.text


def test_a_log_can_be_typed_as_a_file(tmp_path):
    path = tmp_path / "game.yaml"
    path.write_text(
        "game: hoarders\nfrom_paper: true\nplayers: [Al, Bo]\n"
        "moves:\n- Al: draw\n- play Assassin\n- play Oracle\n- Bo: draw Pardon\n"
        "expect: {Al.goal: '?', Al.hand: 6}\n"
    )
    with pytest.warns(UserWarning, match='line 7: "play Oracle" is not marked, but is a misplay'):
        table = wb.load(path)
    assert len(table.failures) == len(table.misplays) == 1
    assert "Pardon" in table.facts["Bo.hand"]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"moves": [{"answer": "2H"}]}, "only in a file that has .from_paper"),
        ({"from_paper": True, "moves": ["draw"]}, "must wait for an answer"),
        ({"from_paper": True, "phase": "act"}, "give their names"),
        ({"from_paper": "maybe"}, "true or false"),
    ],
)
def test_a_mistake_in_a_file_is_named(keys, message):
    with pytest.raises(wb.InvalidInput, match=message):
        wb.load({"game": "pairs", "players": 2, **keys})


@pytest.mark.parametrize(
    "given", [{"minutes": -1}, {"ratings": {"Ann": 6}}, {"ratings": 4}, {"remarks": {"Zed": "x"}}]
)
def test_bad_feedback_changes_nothing(hoarders, given):
    before = hoarders.playtest_record
    with pytest.raises(wb.WorkbenchError):
        hoarders.feedback(**given)
    assert hoarders.playtest_record == before


def test_a_saved_test_and_the_code_make_the_same_table(eights, tmp_path):
    eights.play("draw")
    eights.save_as_test(tmp_path / "test.yaml", ["*.hand"])
    assert wb.load(tmp_path / "test.yaml").failures == ()
    scope = {}
    exec(eights.as_code(), scope)
    assert dict(scope["table"].facts) == dict(eights.facts)


def test_a_branch_counts_each_card_of_an_answer_as_a_step():
    document = {"game": "pairs", "from_paper": True, "players": 2, "rules": {"table_size": 2}}
    branch = {"step": 3, "moves": [{"answer": "3H", "name": "other"}]}
    table = wb.load(document | {"moves": [{"answer": "9C, BH, 4K, 2H"}], "branches": [branch]})
    table.goto("other")
    assert (table.facts["Ann.table"], table.facts["Bo.table"]) == (
        ["9 of Clouds", "Beast of Hearts"],
        ["4 of Knives", "3 of Hearts"],
    )


def test_a_misplay_without_a_name_opens_as_it_was_recorded():
    table = wb.record("hoarders", 2, deck="hoarders:plain")
    for move in ("draw", "done", "draw", "draw"):  # the last comes when Bo might react
        table.play(move)
    again = wb.load(table.document())
    assert [misplay.player for misplay in table.misplays] == ["Ann", "Bo"]
    assert (dict(again.facts), again.misplays) == (dict(table.facts), table.misplays)
