"""Legal moves and refusals that follow from verbs, and the helpers for turns and targets."""

import pytest

import workbench as wb
from tests.kit.games import run_duel
from workbench import kit

pytestmark = pytest.mark.filterwarnings("error::workbench.kit.SlowRuleWarning")


@pytest.fixture
def table():
    run_duel()
    hands = [["Sword", "Sword"], ["Axe", "Sword"], ["Axe"], ["Axe"]]
    players = [
        {"name": name, "hand": hand, "shields": ["Axe"] * (name == "Bo"), "note": 0, "role": role}
        for name, hand, role in zip(("Ann", "Bo", "Cy", "Di"), hands, (1, 0, 0, 0), strict=True)
    ]
    return wb.load({"game": "duel", "players": players})


def test_the_legal_moves_are_those_that_the_verbs_allow_and_nothing_refuses(table):
    strikes = ["strike Cy with Sword", "strike Di with Sword"]
    assert table.moves() == [*strikes, "steal Axe from Bo", "note 1", "note 2", "note 3"]


@pytest.mark.parametrize(
    ("move", "reason", "rule"),
    [
        ("strike Bo with Sword", "A shield is in the way", "D1"),
        ("strike Cy with Axe", "Axe is not in Ann's hand", "D2"),
        ("strike Ann with Sword", "Ann is not an opponent", "D1"),
        ("steal Axe from Cy", "Axe is not in Cy's shields", "D1"),
        ("guess Axe", "cannot be done in the fight phase", "D1"),
    ],
)
def test_any_other_move_is_refused_with_its_rule(table, move, reason, rule):
    with pytest.raises(wb.IllegalMove, match=reason) as refusal:
        table.play(move)
    assert list(refusal.value.rules) == [rule]


def test_an_amount_out_of_range_names_the_range(table):
    with pytest.raises(wb.UnreadableMove, match="1 to 3"):
        table.play("note 4")


def test_a_name_with_braces_stays_text_in_a_refusal(table):
    table.edit.players(["{A}", "Bo", "Cy", "Di"])
    with pytest.raises(wb.IllegalMove, match=r"Axe is not in \{A\}'s hand"):
        table.play("strike Cy with Axe")


def test_a_blank_with_no_source_takes_any_card(table):
    table.edit.set("phase", "rest")
    assert table.moves() == ["guess Sword", "guess Axe"]


def test_turns_and_targets_pass_an_eliminated_player_by(table):
    table.play("strike Di with Sword")
    assert (table.facts["Di.eliminated"], table.facts["Cy.eliminated"]) == ("yes", "no")
    with pytest.raises(wb.IllegalMove, match="Di is out of the game"):
        table.play("strike Di with Axe")
    table.play("note 1")
    assert (table.facts["turn"], table.facts["round"]) == ("Cy", 1)
    table.play("note 1")
    assert (table.facts["turn"], table.facts["round"]) == ("Ann", 2)


def test_a_win_can_be_shared(table):
    table.play("strike Cy with Sword")
    table.play("strike Ann with Axe")
    assert table.facts["winner"] == "Bo and Di"
    assert table.position.results == (0, 1, 0, 1)
    for condition in ("winner == Bo", "winner == Di", "winner != Ann", "turn == winner", "winner"):
        assert table.chance(condition).chance.iloc[0] == 1
    for condition in ("winner == Cy", "winner != Di", "winner == null"):
        assert table.chance(condition).chance.iloc[0] == 0


def test_a_secret_choice_is_told_only_to_its_player(table):
    table.play("note 3")
    assert list(table.log("Ann").iloc[0][["move", "text"]]) == ["note 3", "Ann notes 3."]
    assert list(table.log("Bo").iloc[0][["move", "text"]]) == ["note ?", "Ann notes a number."]


@pytest.mark.slow
def test_secret_counters_are_drawn_anew_for_other_seats(table):
    table.play("note 3")

    def chance(condition, knowing):
        return table.chance(condition, "1 move", knowing=knowing, playouts=4000).chance.iloc[0]

    assert chance("Ann.note == 3", "Ann") == chance("Ann.role == 1", "Ann") == 1
    assert chance("Ann.note == 3", "Cy") == pytest.approx(1 / 4, abs=0.03)
    assert chance("Ann.role == 1", "Cy") == pytest.approx(1 / 3, abs=0.03)
    assert chance("Ann.role + Bo.role + Di.role == 1", "Cy") == 1


def test_conditions_see_events_beyond_the_first_63(table):
    def steals_then_notes(view, moves):
        return "steal Axe from Bo" if view.name == "Ann" else "note 1"

    for condition in ("filler199", "rule D2"):
        table.goto(0)
        assert table.run(condition, bots=steals_then_notes).moves == 2


@pytest.mark.slow
def test_the_duel_conforms():
    run_duel()
    assert kit.check_game("duel", games=12).moves > 30


@pytest.mark.parametrize(
    ("form", "options", "message"),
    [
        ("bid {amount}", {}, "both {amount} and amounts"),
        ("bid {amount}", {"amounts": range(0, 10, 2)}, "amounts such as"),
        ("bid {amount}", {"amounts": range(5000)}, "at most 1,000"),
        ("pass", {"source": "hand"}, "a card that it does not name"),
        ("take {card}", {"source": "their hand"}, "names no {player}"),
        ("hit {player}", {"targets": "enemies"}, "as its targets"),
        ("play {card}", {"trigger": True}, "with a source"),
    ],
)
def test_a_verb_that_cannot_work_is_refused(form, options, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        kit.Verbs().add(form, **options)


def test_an_eliminated_player_cannot_be_to_move(table):
    table.edit.set("Ann.eliminated", True)
    assert table.facts["to_move"] == "Bo"
    players = [{"name": "Ann", "eliminated": True}, {"name": "Bo"}, {"name": "Cy"}]
    with pytest.raises(wb.InvalidInput, match="Ann is eliminated, so it cannot be their move"):
        wb.load({"game": "duel", "players": players, "turn": "Ann"})


IF_ABLE = (
    (
        "\nclass Player",
        "LOW = REFUSALS.add('D1', 'Too low', if_able=True)\n"
        "HIGH = REFUSALS.add('D2', 'Too high', if_able=True)\n\nclass Player",
    ),
    (
        "    return kit.refuse_unless(not shielded, SHIELDED)",
        "    least, most = state.players[0].note, state.players[1].note\n"
        "    if move.verb != NOTE:\n        return SHIELDED\n"
        "    return LOW * (move.amount < least) | HIGH * (move.amount > most)",
    ),
)


@pytest.mark.parametrize(
    ("least", "most", "legal", "refused"),
    [
        (2, 2, [2], {1: "D1", 3: "D2"}),
        (2, 0, [2, 3], {1: "D1"}),  # all are too high, so that is excused
        (3, 2, [1, 2], {3: "D2"}),  # they conflict, and the later one is kept
    ],
)
def test_a_refusal_that_holds_only_if_able(least, most, legal, refused):
    run_duel(*IF_ABLE)
    table = wb.deal("duel")
    table.edit.set("Ann.note", least)
    table.edit.set("Bo.note", most)
    assert table.moves() == [f"note {amount}" for amount in legal]
    for amount, rule in refused.items():
        assert table.why_not(f"note {amount}").rules == (rule,)
    for move in table.moves():
        assert table.position.read(move) == move


def test_a_card_that_two_verbs_fire_is_listed_once():
    run_duel(("GUESS = ", "VERBS.add('strike with {card}', source='hand', trigger=True)\nGUESS = "))
    assert wb.deal("duel").triggers() == ["Sword", "Axe"]


def test_a_name_may_hold_the_words_of_its_form():
    run_duel(('kit.Card("Axe"', 'kit.Card("Gift from Afar"'))
    table = wb.deal("duel", ["Ann", "Bo", "Cy with Di"])
    table.edit.set({"Ann.hand": ["Sword"], "Bo.shields": ["Gift from Afar"]})
    moves = ["strike Cy with Di with Sword", "steal Gift from Afar from Bo"]
    assert table.moves()[:2] == moves
    for move in moves:
        table.play(move)
        assert wb.load(table.document()).node.change.text == move
        table.undo()
    with pytest.raises(wb.UnreadableMove):
        table.play("steal Gift from Afar from Zed")


@pytest.mark.parametrize(
    ("seats", "said"), [("range(3, 5)", "3 to 4"), ("range(4, 5)", "4"), ("(2, 4)", "2 or 4")]
)
def test_a_wrong_number_of_players_is_told_the_right_ones(seats, said):
    run_duel(("range(3, 5)", seats))
    with pytest.raises(wb.InvalidInput, match=f"Duel takes {said} players, not 5"):
        wb.deal("duel", 5)
