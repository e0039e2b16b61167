"""P19 to P28."""

import pytest

import workbench as wb
from tests.games.pairs.tables import acting, play, refusal, short, switch
from workbench.engine.query.facts import Facts

rule = pytest.mark.rule
HUNTER = "Hunter (Clouds/Hearts)"
TRAVELLERS = ["Traveller (Clouds/Hearts)", "Traveller (Diamonds/Knives)"]


def holding(*specials, table=("2C", "5D"), hand=("KK",), **more):
    return {"table": list(table), "hand": list(hand), "specials": list(specials), **more}


@rule("P19")
def test_the_wheel_pairs_with_any_own_card_and_stays():
    table = acting(holding("Wheel"))
    assert len(table.moves()) == 3 + 1
    assert "P19" in refusal(table, "play Wheel with 3H")
    facts = play(table, "play Wheel with KK").facts
    assert (facts["Ann.pairs"], facts["Ann.pure_pairs"]) == ([("King of Knives", "Wheel")], 0)
    assert "Wheel" not in facts["stock"]


@rule("P20")
def test_a_joker_pairs_with_its_colour():
    table = acting(holding("Red Joker", "Blue Joker"))
    assert set(table.moves()) == {
        "play Red Joker with 5 of Diamonds",
        "play Blue Joker with 2 of Clouds",
        "play Blue Joker with King of Knives",
        "done",
    }
    assert "P20" in refusal(table, "play Red Joker with 2C")


@rule("P21")
def test_a_used_special_is_shuffled_into_the_stock():
    stocks = [
        play(acting(holding("Watcher"), stock=["Crone"], seed=n), "play Watcher").facts["stock"]
        for n in range(8)
    ]
    assert all(len(stock) == 11 and "Watcher" in stock for stock in stocks)
    assert len({stock[0] for stock in stocks}) > 2


@rule("P22")
def test_a_hunter_takes_a_card_of_its_suits_to_pair():
    table = acting(holding(HUNTER), {"table": ["KH", "5K", "9H"], "hand": ["2H"]})
    assert table.moves() == ["play Hunter taking King of Hearts with King of Knives", "done"]
    for move in ("taking 5K with 5D", "taking 9H with 2C", "taking 2H with 2C"):
        assert "P22" in refusal(table, f"play Hunter {move}")
    play(table, "play hunter taking kh with king of swords")
    assert (short(table, "Bo.table"), table.facts["Ann.pure_pairs"]) == (["5K", "9H"], 1)


@rule("P23")
@pytest.mark.parametrize(
    ("rules", "swaps"), [switch(4, traveller_suits="any"), switch(2, traveller_suits="own")]
)
def test_a_traveller_swaps_table_cards(rules, swaps):
    table = acting(holding(TRAVELLERS[0]), {"table": ["3H", "2K"], "hand": ["6H"]}, rules=rules)
    assert len(table.moves()) == swaps + 1
    assert "P23" in refusal(table, "play Traveller giving KK taking 3H")
    play(table, "play Traveler giving 2C taking 3H")
    assert (short(table, "Ann.table"), short(table, "Bo.table")) == (["5D", "3H"], ["2K", "2C"])
    assert len(table.facts["Bo.pairs"]) == 0


def test_a_traveller_needs_its_suits_only_where_both_could_move():
    with pytest.raises(wb.AmbiguousMove, match="Diamonds/Knives"):
        acting(holding(*TRAVELLERS)).play("play Traveller giving 2C taking 3H")
    table = acting(holding(*TRAVELLERS), rules={"traveller_suits": "own"})
    assert play(table, "play Traveller giving 2C taking 3H").facts["Ann.specials"] == TRAVELLERS[1:]


@rule("P24")
@pytest.mark.parametrize(
    ("rules", "left"),
    [
        switch([0, 0, 2], crone_target="fewest_with_pairs"),
        switch(None, crone_target="fewest"),
        switch([0, 1, 1], crone_target="most"),
    ],
)
def test_whom_the_crone_robs(rules, left):
    table = acting(holding("Crone"), *({"table": 1, "pairs": n} for n in range(3)), rules=rules)
    if left is None:
        assert "P24" in refusal(table, "play Crone")
    else:
        play(table, "play Crone")
        assert [len(table.facts[f"{name}.pairs"]) for name in ("Bo", "Cy", "Di")] == left


@rule("P24")
@pytest.mark.parametrize(
    ("pairs", "taken"),
    [
        ([["7H", "Wheel"], ["8H", "8C"], ["9H", "9C"]], "8 of Hearts"),
        ([["7H", "Wheel"], ["8H", "Red Joker"]], "7 of Hearts"),
    ],
)
def test_the_crone_takes_the_earliest_pure_pair(pairs, taken):
    table = play(acting(holding("Crone"), {"table": ["3H"], "pairs": pairs}), "play Crone")
    assert table.facts["Ann.pairs"][0][0] == taken


@rule("P25")
def test_the_watcher_takes_every_pair_of_the_discard_pile():
    discard = ["8H", "7H", "0H", "8C", "7C", "JH", "7D", "8K", "7K"]
    table = play(acting(holding("Watcher"), discard=discard), "play Watcher")
    assert (table.facts["Ann.pure_pairs"], short(table, "discard")) == (3, ["0H", "JH", "8K"])


@rule("P26")
@pytest.mark.parametrize(
    ("rules", "idle"), [switch(("P26",), watcher="next_turn"), switch((), watcher="when_useful")]
)
def test_the_watcher_is_compulsory(rules, idle):
    assert refusal(acting(holding("Watcher"), rules=rules, discard=["8H", "8C"]), "done") == (
        "P26",
    )
    table = acting(holding("Watcher"), rules=rules, discard=["8H"])
    assert table.why_not("done").rules == idle
    assert play(table, "play Watcher").moves() == ["done"]


@rule("P27")
@pytest.mark.parametrize(("answer", "pairs"), [("match 5H with 5D", 1), ("done", 0)])
def test_darkness_is_two_decisions(answer, pairs):
    table = acting(holding("Darkness"), draw=["0H", "5H", "JH"], rest="out")
    assert play(table, "play Darkness").moves() == ["match 5 of Diamonds with 5 of Hearts", "done"]
    assert ["?" in Facts(table.position, seat)["draw"] for seat in (0, 1)] == [False, True]
    assert "P27" in refusal(table, "draw")
    facts = play(table, answer).facts
    assert [facts[name] for name in ("phase", "turn", "stock")] == ["act", "Ann", ["Darkness"]]
    assert (len(facts["Ann.pairs"]), Facts(table.position, 0)["draw"]) == (
        pairs,
        ["?"] * (3 - pairs),
    )


@rule("P27")
def test_darkness_does_not_refill_an_empty_pile():
    table = play(acting(holding("Darkness"), discard=["5H"], rest="out"), "play Darkness")
    assert table.moves() == ["done"]


@rule("P28")
def test_the_omnihedron_deals_the_tables_again_from_the_next_player():
    ann = holding("Omnihedron", table=["2C", "5D", "7C", "8C", "9C"], pairs=1)
    table = acting(ann, {"table": ["3H"]}, {"table": ["4H"]}, discard=["0H"])
    before = dict(table.facts)
    facts = play(table, "play Omnihedron").facts
    assert [len(facts[f"{name}.table"]) for name in table.players] == [2, 3, 2]
    assert len(facts["draw"]) == len(before["draw"])
    assert all(facts[name] == before[name] for name in ("Ann.hand", "Ann.pairs", "discard", "turn"))
