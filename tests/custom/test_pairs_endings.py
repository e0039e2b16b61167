"""Endings and tie-breaks in Python have the checks, errors and speed that award rules have."""

import random
import runpy
from fractions import Fraction
from pathlib import Path

import pytest

import workbench as wb
from tests.custom.cells import agreed_games
from tests.games.pairs.tables import acting
from workbench.formats.files import yaml_reader
from workbench.games.pairs import ending_rule, special, tie_break
from workbench.kit import check_game

pytestmark = pytest.mark.filterwarnings("error::workbench.kit.SlowRuleWarning")

KINDS = pytest.mark.parametrize("decorator", [ending_rule, tie_break], ids=lambda d: d.__name__)
HOUSE_RULES = {"ending_rule": "five_pairs", "tie_break": "smallest_table"}


def about_to_stall(**rules):
    """Bo's `done` asks an ending rule, or else ends the game in a tie."""
    ann = {"table": ["9C"], "hand": ["4K"]}
    return acting(ann, rules={"round_limit": 1, **rules}, turn="Bo")


@KINDS
@pytest.mark.parametrize(
    ("body", "message"),
    [
        (lambda player: 1 // player.pairs, r"ZeroDivisionError.*\n.*line \d+.*1 // player.pairs"),
        (lambda player: player.draw(), "only look"),
    ],
)
def test_an_error_names_the_line_and_changes_nothing(decorator, body, message):
    body.__name__ = "faulty"
    decorator(body)
    table = about_to_stall(**{decorator.__name__: "faulty"})
    with pytest.raises(wb.RuleFault, match=f'"faulty" raised .*{message}'):
        table.play("done")
    assert (table.facts["turn"], table.facts["ending"]) == ("Bo", None)


@KINDS
def test_a_bad_definition_is_refused(decorator):
    def built_in(player):
        return 1

    built_in.__name__ = "none" if decorator is ending_rule else "oldest"
    for function, message in [
        (built_in, "cannot be called"),
        (lambda: 0, r"must take \(player\)"),
        (lambda player: random.random(), "player.roll"),
    ]:
        with pytest.raises(wb.WorkbenchError, match=message):
            decorator(function)


@KINDS
def test_likely_mistakes_get_a_warning(decorator):
    def forgetful(player):
        len([card for card in player.table if card.suit == "clubs"])

    with pytest.warns(UserWarning, match="forgetful") as caught:
        decorator(forgetful)
    assert 'suit is written "Clubs"' in str(caught[0].message)
    assert "forgetful returns no" in str(caught[1].message)
    assert {warning.filename for warning in caught} == {__file__}


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_a_scenario_without_its_rule_says_what_is_missing(name):
    with pytest.raises(wb.InvalidInput, match=r'"mine".*run the cell that defines it'):
        wb.load({"game": "pairs", "players": 2, "rules": {name: "mine"}})


def test_a_saved_game_says_that_its_tie_break_has_changed():
    def define(sign):
        @tie_break
        def by_seat(player):
            return sign * player.seat

    define(+1)
    table = about_to_stall(tie_break="by_seat")
    table.play("done")
    define(-1)
    with pytest.warns(UserWarning, match="From step 1 the game no longer goes"):
        assert wb.load(yaml_reader.parse(table.as_yaml()).data).facts["winner"] == "Bo"


def test_exact_odds_count_their_dice():
    @ending_rule
    def one_in_three(player):
        return player.seat == 0 and player.roll(3) == 1

    @tie_break
    def loaded(player):
        return player.roll(4) if player.seat == 0 else 1.5

    table = about_to_stall(ending_rule="one_in_three", tie_break="loaded")
    chances = table.odds(exact=True).fraction
    assert list(chances[:2]) == [Fraction(1, 3) * Fraction(3, 4), Fraction(1, 3) * Fraction(1, 4)]


def test_they_leave_room_for_two_specials_fewer():
    @tie_break
    def level(player):
        return 0

    names = [f"Card {number}" for number in range(31)]
    for name in names:
        special(name=name, text="Draw.")(lambda player: player.draw())
    wb.deal("pairs", rules={"specials": dict.fromkeys(names, 1)})
    wb.deal("pairs", rules={"specials": dict.fromkeys(names[:29], 1), "tie_break": "level"})
    with pytest.raises(wb.InvalidInput, match="may use 29 specials"):
        wb.deal("pairs", rules={"specials": dict.fromkeys(names[:30], 1), "tie_break": "level"})


@pytest.mark.slow
def test_the_examples_compile_to_the_games_of_the_table():
    runpy.run_path(str(Path(__file__).parents[2] / "examples" / "house_rules.py"))
    agreed_games("pairs", rules=HOUSE_RULES)
    assert check_game("pairs", games=2, moves=80, rules=HOUSE_RULES).moves > 20
    rows = wb.simulate("pairs", games=300, rules=HOUSE_RULES, facts=["*.pairs", "ever rule P35"])
    most = rows.filter(like=".pairs").max(axis=1)
    assert most[rows.ending == "ending_rule"].min() == 5
    assert rows["ever rule P35"].any()


@pytest.mark.slow
def test_an_ending_gives_the_games_of_its_built_in_twin_until_it_is_changed(tmp_path):
    def define(size):
        @ending_rule
        def dry(player):
            if player.draw_pile_size == size:
                return True
            return None

    def games(parquet=None, **rules):
        played = wb.simulate(
            "pairs", games=40, rules={"reshuffle": False, **rules}, parquet=parquet
        )
        return played[["winner", "turns", "decisions"]].to_numpy().tolist()

    define(0)
    assert games(tmp_path, ending_rule="dry") == games(piles_out="draw_pile") != games()
    define(1)
    with pytest.raises(wb.WorkbenchError, match="differ from this run in their rules in Python"):
        games(tmp_path, ending_rule="dry")
