"""The record never states what a rare combination of unknown cards could have changed."""

import pytest

import workbench as wb
from tests.custom.cells import Cells

pytestmark = pytest.mark.slow

# Each turn a player knocks, and scores if the secret hand is lucky.
KNOCK = """
from typing import Annotated
from workbench import kit
from workbench.kit import emit, rule

VERBS, EVENTS = kit.Verbs(), kit.EventKinds()
KNOCK = VERBS.add("knock")
KNOCKED = EVENTS.add("knocked", "K1", "{player} knocks.")
SCORED = EVENTS.add("scored", "K1", "{player} scores a bonus.")

class Player(kit.Record):
    hand: kit.Pile

class State(kit.BaseState):
    draw: kit.Pile
    players: Annotated[list[Player], 2]

@rule
def deal(state):
    kit.shuffle(state, state.draw)
    for seat in range(state.seats):
        for _ in range(SIZE):
            kit.put(state, state.players[seat].hand, kit.take_top(state, state.draw))
    kit.give_turn(state, 0, 0)

@rule
def refusals(state, move):
    return 0

@rule
def apply(state, move):
    seat, total = state.to_move, 0
    emit(state, KNOCKED, seat)
    for index in range(SIZE):
        total += kit.face_at(state, state.players[seat].hand, index) + 1
    if total == LUCKY:
        kit.add_score(state, seat, 10)
        emit(state, SCORED, seat)
    kit.pass_turn(state, 0)

@rule
def score_move(state, move):
    return 0

class Knock(kit.Game):
    name, title, seats, layout, scored = "knock", "Knock", range(2, 3), State, True
    faces = tuple(kit.Card(f"N{number}", "card", 4) for number in range(1, RANKS + 1))
    program = kit.RuleFunctions(deal, refusals, apply, score_move)
    verbs, events, refusals = VERBS, EVENTS, kit.Refusals()
    rules = (kit.Rule("K1", "Knock."),)
    zones = (
        kit.Zone("draw", ("card",), "K1", seen_by="nobody", stack=True),
        kit.Zone("hand", ("card",), "K1", per_player=True, seen_by="owner"),
    )
    phases = (kit.Phase("play", "K1", "knocks"),)
    endings = (kit.Ending("over", "K1"),)

kit.register(Knock())
"""


@pytest.fixture
def knocked():

    def record(size, ranks, lucky):
        Cells(f"SIZE, RANKS, LUCKY = {size}, {ranks}, {lucky}\n{KNOCK}")
        table = wb.record("knock", 2)
        table.play("knock")
        return table

    return record


def test_among_few_combinations_the_one_that_matters_is_found(knocked):
    table = knocked(size=2, ranks=19, lucky=38)
    assert table.question.options == ("Ann scores a bonus.", "Bo is to move.")
    with pytest.raises(wb.AnswerNeeded):
        table.play("Bo: knock")


def test_if_none_of_a_few_combinations_matters_nothing_is_asked(knocked):
    table = knocked(size=2, ranks=19, lucky=39)
    assert (table.question, table.facts["to_move"]) == (None, "Bo")


def test_too_many_combinations_are_checked_with_the_real_table(knocked):
    table = knocked(size=4, ranks=60, lucky=7)
    assert table.question.options == ("Ann knocks. Bo is to move.",)
    assert table.facts["to_move"] == "Ann"
    assert 'table.answer("yes")' in repr(table.question)
    with pytest.raises(wb.AnswerNeeded):
        table.play("Bo: knock")
    with pytest.raises(wb.WorkbenchError, match="does not say whether"):
        table.answer("Ann")
    with pytest.raises(wb.WorkbenchError, match="what happened instead"):
        table.answer("no")
    table.answer("Yes")
    for each in (table, wb.load(table.document())):
        assert (each.facts["to_move"], each.facts["Ann.score"]) == ("Bo", 0)


def test_a_check_can_be_answered_with_what_happened_instead(knocked):
    table = knocked(size=4, ranks=13, lucky=52)
    assert len(table.question.options) == 1
    table.answer("bonus", "yes")
    for each in (table, wb.load(table.document())):
        assert (each.facts["Ann.score"], each.facts["Ann.hand"]) == (10, ["?"] * 4)


def test_named_cards_need_no_check(knocked):
    table = knocked(size=4, ranks=13, lucky=4)
    table.undo()
    table.edit.set("Ann.hand", ["N1"] * 4)
    table.play("knock")
    assert (table.question, table.facts["Ann.score"]) == (None, 10)


def test_a_file_from_before_there_were_checks_opens_with_its_branches(knocked):
    knocked(size=4, ranks=60, lucky=7)
    edit = {"edit": "Bo is given a point.", "set": {"round": 9}}
    document = {
        "game": "knock",
        "from_paper": True,
        "players": ["Ann", "Bo"],
        "moves": ["Ann: knock", "Bo: knock", edit],
        "branches": [
            {"step": 2, "moves": ["Ann: knock", edit]},
            {"from": 1, "step": 3, "moves": [edit | {"name": "last"}]},
        ],
    }
    with pytest.warns(UserWarning, match='"Ann knocks. Bo is to move." is taken to have happened'):
        table = wb.load(document)
    table.goto("last")
    kinds = [node.change.kind for node in table.node.line()]
    assert kinds == ["start", *["move", "answer"] * 3, "edit"]
