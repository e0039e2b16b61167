"""P15 to P18."""

import pytest

from tests.games.pairs.tables import acting, play, short, switch
from workbench.engine.query.facts import Facts

rule = pytest.mark.rule


def end_of_round(rules, hands=("KH", "0H", "7H", "8H"), **keys):
    """Ann has the highest card, Bo the lowest, Cy the fewest pairs and Di the largest table."""
    tables = (["2C"], ["3C"], ["4C"], ["5C", "6C"])
    players = [
        {"table": table, "hand": [hand] if hand else [], "pairs": pairs, "age": age}
        for table, hand, pairs, age in zip(
            tables, hands, (1, 1, 0, 1), (20, 30, 50, 40), strict=True
        )
    ]
    return play(acting(*players, rules={"award": "highest", **rules}, turn="Di", **keys), "done")


def winners(table):
    return [name for name in table.players if table.facts[f"{name}.specials"]]


@rule("P15")
@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        switch(["Ann"], award="highest"),
        switch(["Bo"], award="lowest"),
        switch(["Cy"], award="fewest_pairs"),
        switch(["Di"], award="most_table"),
        switch(["Ann", "Bo", "Cy", "Di"], award="everyone"),
        switch([], award="none"),
    ],
)
def test_who_is_awarded(rules, expected):
    assert winners(end_of_round(rules)) == expected


@pytest.mark.slow
@rule("P15")
@pytest.mark.switch("pairs", award="random")
def test_a_random_award_reaches_each_seat():
    drawn = [winners(end_of_round({"award": "random"}, seed=seed)) for seed in range(30)]
    assert {name for (name,) in drawn} == {"Ann", "Bo", "Cy", "Di"}


@rule("P15")
def test_an_empty_hand_does_not_compete():
    assert winners(end_of_round({"award": "lowest"}, ("KH", None, "7H", "8H"))) == ["Cy"]


@rule("P15")
def test_a_short_stock_is_given_in_seat_order():
    table = end_of_round({"award": "everyone"}, stock=["Crone", "Wheel"], rest="out")
    assert [table.facts[f"{name}.specials"] for name in table.players] == [
        ["Crone"],
        ["Wheel"],
        [],
        [],
    ]


@rule("P15")
@pytest.mark.parametrize(
    ("rules", "rounds"), [switch([1, 2, 3, 4], award_every=1), switch([2, 4], award_every=2)]
)
def test_how_often(rules, rounds):
    assert [n for n in range(1, 5) if winners(end_of_round(rules, round=n))] == rounds


@rule("P16")
@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        switch([], award_tie="nobody"),
        switch(["Ann", "Bo"], award_tie="all"),
        switch(["Bo"], award_tie="oldest"),
    ],
)
def test_a_tie(rules, expected):
    assert winners(end_of_round(rules, ("KH", "KD", "7H", "8H"))) == expected


@rule("P17")
@pytest.mark.parametrize(
    ("rules", "known"),
    [
        switch(["Ann", "Bo", "Cy", "Di"], award_shows="all"),
        switch(["Ann", "Di"], award_shows="winner"),
        switch(["Di"], award_shows="none"),
    ],
)
def test_which_hands_are_shown(rules, known):
    table = end_of_round(rules)
    seen_by_di = Facts(table.position, 3)
    assert [name for name in table.players if seen_by_di[f"{name}.hand"] != ["?"]] == known


@rule("P18")
@pytest.mark.parametrize(
    ("rules", "hand", "discard"),
    [switch(["KH"], [], award_spends_card=False), switch(["JD"], ["KH"], award_spends_card=True)],
)
def test_the_winning_card(rules, hand, discard):
    table = end_of_round(rules, draw=["JD"])
    assert (short(table, "Ann.hand"), short(table, "discard")) == (hand, discard)
