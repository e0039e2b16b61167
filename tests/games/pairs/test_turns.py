"""P1 to P14: the cards, a turn and the end."""

from collections import Counter

import pytest

import workbench as wb
from tests.games.pairs.tables import acting, play, refusal, short, switch

rule = pytest.mark.rule


def ranked(table):
    zones = ["draw", *(f"{name}.{zone}" for name in table.players for zone in ("table", "hand"))]
    return [card for zone in zones for card in table.facts[zone]]


@rule("P1")
@pytest.mark.parametrize(
    ("rules", "top"), [switch("King", ranks=16), switch("Beast", ranks=13), switch("3", ranks=4)]
)
def test_the_lowest_ranks_are_kept(rules, top):
    order = ["0", "Ace", *map(str, range(2, 12)), "Beast", "Jack", "Queen", "King"]
    counts = Counter(card.split()[0] for card in ranked(wb.deal("pairs", 2, rules=rules)))
    assert counts == dict.fromkeys(order[: order.index(top) + 1], 4)


@rule("P1", "P2")
@pytest.mark.parametrize(
    ("rules", "suits", "specials"),
    [
        switch(
            "Hearts Diamonds Clouds Knives",
            {"Red Joker", "Hunter (Clouds/Hearts)"},
            colours="red_blue",
        ),
        switch(
            "Clubs Spades Acorns Planets",
            {"Green Joker", "Traveller (Planets/Spades)"},
            colours="black_green",
        ),
    ],
)
def test_each_half_of_the_deck(rules, suits, specials):
    table = wb.deal("pairs", 2, rules=rules)
    assert {card.split()[-1] for card in ranked(table)} == set(suits.split())
    assert specials <= set(table.facts["stock"])


@rule("P2")
@pytest.mark.parametrize(
    ("rules", "stock"),
    [
        switch(11, specials=1),
        switch(0, specials=0),
        switch(22, specials=2),
        switch(44, specials=4),
        switch(10, specials={"Omnihedron": 0}),
    ],
)
def test_the_stock_holds_the_specials(rules, stock):
    assert len(wb.deal("pairs", 2, rules=rules).facts["stock"]) == stock


@rule("P2")
def test_a_family_name_sets_both_of_its_cards():
    assert len(wb.deal("pairs", 2, rules={"specials": {"hunter": 3}}).facts["stock"]) == 15
    with pytest.raises(wb.InvalidInput, match="not in the red_blue half"):
        wb.deal("pairs", 2, rules={"specials": {"Green Joker": 2}})
    with pytest.raises(wb.InvalidInput, match="Traveller is given twice"):
        wb.deal("pairs", 2, rules={"specials": {"Traveller": 0, "traveler": 2}})


@pytest.mark.parametrize(
    "players", [{"award": "lowest", "ranks": 8}, [{"name": "Ann"}, "Bo"], [("Ann", 30), ("Bo", 9)]]
)
def test_only_names_are_taken_for_the_players(players):
    with pytest.raises(wb.InvalidInput, match="as a number or as names"):
        wb.deal("pairs", players)


@rule("P3")
@pytest.mark.parametrize(("rules", "size"), [switch(n, table_size=n) for n in (5, 1, 3, 10)])
def test_the_deal(rules, size):
    facts = wb.deal("pairs", 3, rules=rules).facts
    assert (len(facts["Cy.table"]), len(facts["Cy.hand"])) == (size, 1)
    assert (len(facts["draw"]), len(facts["discard"])) == (64 - 3 * (size + 1), 0)


@rule("P3")
@pytest.mark.parametrize(
    ("players", "rules"), [(1, {}), (9, {}), (3, {"ranks": 4}), (6, {"table_size": 10})]
)
def test_what_cannot_be_dealt_is_refused(players, rules):
    with pytest.raises(wb.InvalidInput, match=r"2 to 8 players|P3"):
        wb.deal("pairs", players, rules=rules)


def tied_winner(ann_age, bo_age, seed=0):
    ann = {"table": ["9C"], "hand": ["9H"], "age": ann_age}
    table = acting(ann, {"table": ["3H"], "pairs": [["5H", "5K"]], "age": bo_age}, seed=seed)
    return play(table, "match 9C with 9H").facts["winner"]


@rule("P4", "P13")
def test_age_breaks_ties():
    assert wb.deal("pairs", ["Zoe", "Al"]).facts["turn"] == "Zoe"
    assert [tied_winner(20, 21), tied_winner(20, 20), tied_winner(None, 0)] == ["Bo", "Ann", "Bo"]
    assert {tied_winner(None, None, seed) for seed in range(20)} == {"Ann", "Bo"}


@rule("P5")
@pytest.mark.parametrize(
    ("rules", "takes"),
    [
        switch(["take discard"], discard_pick="top"),
        switch(["take 8 of Hearts", "take 7 of Hearts"], discard_pick="any"),
    ],
)
def test_a_turn_starts_by_taking_a_card(rules, takes):
    ann = {"table": ["9C", "9H", "2C"], "hand": ["5C"], "specials": ["Wheel"]}
    table = acting(ann, rules=rules, phase="draw", discard=["8H", "7H"])
    assert table.moves() == ["draw", *takes]
    assert "P5" in refusal(table, "match 9C with 9H")
    assert {"P5", "P10"} <= set(refusal(table, "play Wheel with 2C"))
    assert short(play(table, "take discard"), "Ann.hand") == ["5C", "8H"]


@rule("P6")
@pytest.mark.parametrize(
    ("rules", "moves"),
    [switch(["draw", "take discard"], reshuffle=True), switch(["take discard"], reshuffle=False)],
)
def test_an_empty_draw_pile(rules, moves):
    table = acting(
        {"table": ["2C"], "hand": ["5C"]},
        rules=rules,
        phase="draw",
        discard=["8H", "7H"],
        rest="out",
    )
    assert table.moves() == moves
    if rules["reshuffle"]:
        play(table, "draw")
        assert (len(table.facts["draw"]), len(table.facts["discard"])) == (1, 0)
    else:
        assert refusal(table, "draw") == ("P6",)


@rule("P6")
def test_with_nothing_to_take_the_turn_opens_in_act():
    table = acting({"table": ["2C"], "hand": []}, phase="draw", rest="out")
    assert (table.facts["phase"], table.moves()) == ("act", ["done"])
    assert play(table, "done").facts["phase"] == "act"


@rule("P7")
@pytest.mark.parametrize(
    ("rules", "count"), [switch(6, table_pairs=True), switch(5, table_pairs=False)]
)
def test_any_two_of_a_rank_make_a_pair(rules, count):
    table = acting({"table": ["9C", "9H", "3C"], "hand": ["9D", "9K"]}, rules=rules)
    assert len(table.moves()) == count
    assert refusal(table, "match 9C with 3C")[0] == refusal(table, "match 3C with 3H")[0] == "P7"
    assert play(table, "match 9K with 9C").facts["Ann.pairs"] == [("9 of Clouds", "9 of Knives")]


@rule("P8")
@pytest.mark.parametrize(
    ("rules", "may_end"), [switch(False, must_match=True), switch(True, must_match=False)]
)
def test_matching_is_compulsory(rules, may_end):
    table = acting({"table": ["9C", "2C"], "hand": ["9D"]}, rules=rules)
    assert ("done" in table.moves()) is may_end
    assert table.why_not("done").rules == (() if may_end else ("P8",))


@rule("P9")
@pytest.mark.parametrize(
    ("rules", "moves"),
    [switch(["draw", "take discard"], redraw_from="either"), switch(["draw"], redraw_from="draw")],
)
def test_an_empty_hand_takes_again(rules, moves):
    table = acting(
        {"table": ["2C"], "hand": ["9D", "9C"]}, rules=rules, discard=["8H"], draw=["KH"]
    )
    assert "P9" in refusal(table, "draw")
    assert play(table, "match 9D with 9C").moves() == moves
    assert refusal(table, "done") == ("P9",)
    assert play(table, "draw").moves() == ["done"]


@rule("P10")
def test_any_number_of_specials_but_no_idle_one():
    table = acting(
        {"table": ["2C", "5H", "7C"], "hand": ["KC"], "specials": ["Wheel", "Red Joker", "Crone"]}
    )
    assert "P10" in refusal(table, "play Crone")
    assert refusal(table, "play Omnihedron") == ("P10",)
    assert len(play(table, "play Wheel with 2C", "play Red Joker with 5H").facts["Ann.pairs"]) == 2


@rule("P11")
def test_a_turn_ends_with_one_card_in_hand():
    table = acting({"table": ["2C"], "hand": ["9D", "KC"]})
    assert table.moves() == ["discard 9 of Diamonds", "discard King of Clouds"]
    assert refusal(table, "done") == refusal(table, "discard 2C") == ("P11",)
    assert (play(table, "discard KC").facts["turn"], table.facts["discard_top"]) == (
        "Bo",
        "King of Clouds",
    )
    assert refusal(acting({"table": ["2C"], "hand": ["9D"]}), "discard 9D") == ("P11",)


@rule("P12")
@pytest.mark.parametrize(
    ("rules", "length"),
    [
        switch(1, ending="at_once"),
        switch(2, ending="end_of_turn"),
        switch(4, ending="end_of_round"),
    ],
)
def test_an_empty_table_ends_the_game(rules, length):
    table = acting(
        {"table": ["9C"], "hand": ["9D", "KC"]}, rules={**rules, "round_limit": 1}, draw=["0H"]
    )
    for move in ["match 9C with 9D", "done", "draw", "discard 0H"][:length]:
        assert table.facts["ending"] is None
        table.play(move)
    assert [table.facts[name] for name in ("ending", "to_move", "round")] == ["went_out", None, 1]
    assert refusal(table, "draw") == ("P12",)


@rule("P12")
def test_a_later_ending_stands_when_the_table_is_refilled():
    ann = {"table": ["9C"], "hand": ["9D", "KC"], "specials": ["Omnihedron"]}
    table = acting(ann, rules={"ending": "end_of_turn", "must_match": False})
    assert len(play(table, "match 9C with 9D", "play Omnihedron").facts["Ann.table"]) == 1
    assert play(table, "done").facts["ending"] == "went_out"


@rule("P13")
@pytest.mark.parametrize(
    ("pairs", "winner", "verdict"),
    [
        ([["5H", "Wheel"], ["7H", "Red Joker"]], "Bo", "won_on_pairs"),
        ([["5H", "Wheel"]], "Ann", "won_on_pure_pairs"),
        ([["5H", "5K"]], "Bo", "won_on_age"),
    ],
)
def test_pairs_then_purity_then_age(pairs, winner, verdict):
    table = acting(
        {"table": ["9C"], "hand": ["9H"], "age": 9}, {"table": ["3H"], "pairs": pairs, "age": 90}
    )
    assert table.play("match 9C with 9H")[-1].kind == verdict
    assert table.facts["winner"] == winner


@rule("P14")
@pytest.mark.parametrize(
    ("rules", "limit"), [switch(100, round_limit=100), switch(20, round_limit=20)]
)
def test_the_last_round_is_awarded_and_then_stalls(rules, limit):
    def after_round(number):
        ann = {"table": ["2C"], "hand": ["KC"], "pairs": 1}
        return play(
            acting(ann, rules={**rules, "award": "highest"}, turn="Bo", round=number), "done"
        ).facts

    assert after_round(limit - 1)["ending"] is None
    facts = after_round(limit)
    assert [facts[name] for name in ("ending", "winner", "round", "turn")] == [
        "stalled",
        "Ann",
        limit,
        "Bo",
    ]
    assert len(facts["Ann.specials"]) == 1


def test_before_the_draw_a_refusal_still_cites_every_rule():
    table = acting({"table": ["2H", "2C"], "hand": ["9H"], "specials": ["Watcher"]}, phase="draw")
    assert set(refusal(table, "done")) == {"P5", "P8", "P26"}
    assert set(refusal(table, "discard 9H")) == {"P5", "P8", "P11", "P26"}
