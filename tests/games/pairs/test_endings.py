"""P32 to P35: the optional endings and the tie-break."""

import pytest

import workbench as wb
from tests.games.pairs.tables import BO, acting, play, refusal, switch
from workbench.engine.plugins import custom
from workbench.formats.files import yaml_reader
from workbench.games.pairs import ending_rule, tie_break

rule = pytest.mark.rule

ANN = {"table": ["9C", "BH"], "hand": ["2K"]}
DRAW_PILE = {"piles_out": "draw_pile"}


@pytest.fixture(autouse=True)
def own_rules(monkeypatch):
    monkeypatch.setattr(custom, "_defined", {})


def last_cards(rules, *draw, discard=(), ann=ANN):
    """Ann is to take a card from these piles, and Bo leads by a pair."""
    bo = {**BO, "pairs": [["5H", "5K"]]}
    piles = {"draw": list(draw), "discard": list(discard), "rest": "out"}
    return acting(ann, bo, rules=rules, phase="draw", **piles)


def log(table):
    return [str(event) for event in table.node.events]


@rule("P32")
@pytest.mark.parametrize(
    ("rules", "after_a_discard", "with_no_discard"),
    [
        switch(None, None, piles_out="play_on"),
        switch("piles_out", "piles_out", piles_out="draw_pile"),
        switch(None, "piles_out", piles_out="both_piles"),
    ],
)
def test_the_turn_that_takes_the_last_card_is_played_out(rules, after_a_discard, with_no_discard):
    table = play(last_cards(rules, "KH"), "draw")
    assert table.facts["ending"] is None
    assert play(table, "discard KH").facts["ending"] == after_a_discard
    table = play(last_cards(rules, "9H"), "draw", "match 9H with 9C", "done")
    assert table.facts["ending"] == with_no_discard


@rule("P32")
def test_it_is_a_win_and_no_stall_and_comes_before_the_award_and_the_round_limit():
    rules = {**DRAW_PILE, "round_limit": 1, "award": "everyone"}
    table = acting(
        {**ANN, "pairs": 1}, rules=rules, turn="Bo", draw=[], stock=["Crone"], rest="out"
    )
    assert log(play(table, "done"))[1:] == [
        "The draw pile has run out, so the game ends. (P32)",
        "Ann wins with 1 pair. (P13)",
    ]
    assert list(table.odds().win) == [1, 0]


@rule("P32")
def test_the_draw_pile_is_not_refilled_within_the_last_turn():
    table = play(last_cards(DRAW_PILE, "2H", discard=["KH", "QH"]), "draw", "match 2H with 2K")
    assert refusal(table, "draw") == ("P6",)
    assert play(table, "take discard", "done").facts["ending"] == "piles_out"


@rule("P32")
def test_the_round_is_played_out_under_that_ending():
    table = play(last_cards({**DRAW_PILE, "ending": "end_of_round"}, "KH"), "draw", "discard KH")
    assert (table.facts["ending"], table.moves()) == (None, ["take discard"])
    assert play(table, "take discard", "discard KH").facts["ending"] == "piles_out"


@rule("P32", "P34")
def test_going_out_comes_first_then_the_piles_and_then_a_rule_in_python():
    @ending_rule
    def always(player):
        return True

    rules = {**DRAW_PILE, "ending": "end_of_turn", "ending_rule": "always"}
    moves = "draw", "match 9H with 9C", "done"
    tables = (
        last_cards(rules, "9H", ann={**ANN, "table": ["9C"]}),
        last_cards(rules, "9H"),
        last_cards(rules, "9H", "KH"),
    )
    endings = [play(table, *moves).facts["ending"] for table in tables]
    assert endings == ["went_out", "piles_out", "ending_rule"]


@rule("P33")
@pytest.mark.parametrize(
    ("rules", "ending"), [switch("went_out", going_out=True), switch(None, going_out=False)]
)
def test_going_out_can_be_switched_off(rules, ending):
    table = acting({"table": ["9C"], "hand": ["9H", "2K"]}, rules=rules)
    table.step("turn")
    assert (table.facts["Ann.table"], table.facts["ending"]) == ([], ending)


@rule("P33")
def test_switching_it_off_also_lifts_an_ending_that_is_due():
    table = acting({"table": ["9C"], "hand": ["9H", "2K"]}, rules={"ending": "end_of_turn"})
    play(table, "match 9H with 9C").edit.rules(going_out=False)
    assert play(table, "done").facts["ending"] is None


@rule("P34")
@pytest.mark.parametrize(
    ("rules", "ending"),
    [switch(None, ending_rule="none"), ({"ending_rule": "short_table"}, "ending_rule")],
)
def test_an_ending_rule_ends_the_game_with_the_turn_whoever_meets_it(rules, ending):
    @ending_rule
    def short_table(player):
        return len(player.table) == 1

    bo = {"table": ["3H"], "hand": ["6H"]}
    table = play(
        acting({**ANN, "table": ["9C", "9H", "BH", "QH"]}, bo, rules=rules), "match 9C with 9H"
    )
    assert table.facts["ending"] is None
    assert play(table, "done").facts["ending"] == ending
    if ending:
        met = "Bo meets the ending rule, so the game ends. (P34)"
        assert log(table)[1:] == [met, "Ann wins with 1 pair. (P13)"]
        assert table.node.events[1].source.function == "short_table"


@rule("P34")
def test_an_ending_rule_waits_for_the_end_of_the_round_under_that_ending():
    @ending_rule
    def low_pile(player):
        return player.draw_pile_size < 2

    rules = {"ending_rule": "low_pile", "ending": "end_of_round"}
    table = play(last_cards(rules, "KH", "QH"), "draw", "discard KH")
    assert table.facts["ending"] is None
    assert play(table, "take discard", "discard KH").facts["ending"] == "ending_rule"


def finished(rules):
    """Ann goes out. Ann, Bo and Cy have one pure pair each, and Di, the oldest, an impure one."""
    players = (
        {"age": 20, "table": ["9C"], "hand": ["9H"]},
        {"age": 40, "table": ["3H"], "hand": [], "pairs": [["5H", "5K"]]},
        {"age": 30, "table": ["4H"], "hand": [], "pairs": [["6H", "6K"]]},
        {"age": 50, "table": ["7H"], "hand": [], "pairs": [["8H", "Wheel"]]},
    )
    return play(acting(*players, rules=rules), "match 9C with 9H")


@rule("P35")
@pytest.mark.switch("pairs", tie_break="oldest")
@pytest.mark.parametrize(
    ("scores", "verdict"),
    [
        ((2, 1, 1, 9), "Ann wins a tie with the highest score. (P35)"),
        ((None, None, -0.5, 9), "Cy wins a tie with the highest score. (P35)"),
        ((1, 0, 1, 9), "Cy wins a tie by being older. (P13)"),
        ((None, None, None, 9), "Bo wins a tie by being older. (P13)"),
    ],
)
def test_a_tie_break_comes_between_pure_pairs_and_age(scores, verdict):
    @tie_break
    def given(player):
        return scores[player.seat]

    table = finished({"tie_break": "given"})
    assert (log(table)[-1], table.facts["winner"]) == (verdict, verdict.split()[0])
    assert [event.player for event in table.node.events if "_in_tie" in event.kind] == [0, 1, 2]
    assert finished({"tie_break": "oldest"}).facts["winner"] == "Bo"


@rule("P35")
def test_a_tie_break_is_not_asked_without_a_tie():
    @tie_break
    def broken(player):
        return 1 // 0

    table = acting({"table": ["9C"], "hand": ["9H"]}, rules={"tie_break": "broken"})
    assert play(table, "match 9C with 9H").facts["winner"] == "Ann"


def test_a_file_names_the_optional_switches_only_where_they_are_used():
    def saved(**rules):
        return yaml_reader.parse(wb.deal("pairs", rules=rules).as_yaml()).data

    optional = {"piles_out", "going_out", "ending_rule", "tie_break"}
    assert not optional & saved()["rules"].keys()
    assert optional & saved(going_out=False)["rules"].keys() == {"going_out"}
    table = wb.load(saved(going_out=False))
    table.edit.rules(going_out=True, **DRAW_PILE)
    assert wb.load(yaml_reader.parse(table.as_yaml()).data).rules == table.rules


@pytest.mark.slow
def test_the_lab_shows_an_ending_only_where_it_can_occur():
    assert list(wb.simulate("pairs", games=5).ending.cat.categories) == ["went_out", "stalled"]
    rules = {**DRAW_PILE, "going_out": False}
    assert set(wb.simulate("pairs", games=50, rules=rules).ending) == {"piles_out"}
    report = wb.report("pairs", games=50, rules=rules)
    assert list(report.value[["piles out", "rule P32", "stalled"]]) == [1, 1, 0]
    assert "ending rule" not in report.index
