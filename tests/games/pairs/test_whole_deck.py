"""P29 to P31: both halves of the Heckadeck."""

from collections import Counter
from fractions import Fraction

import pytest

import workbench as wb
from tests.games.pairs.tables import acting, play, refusal, short
from workbench.formats.files import yaml_reader
from workbench.kit import check_game

rule = pytest.mark.rule

ALL = {"colours": "all"}
SUITS = ["Hearts", "Diamonds", "Clouds", "Knives", "Clubs", "Spades", "Acorns", "Planets"]
CROSSED = ["Clouds/Hearts", "Diamonds/Knives", "Acorns/Clubs", "Planets/Spades"]
NINES = [f"9 of {suit}" for suit in SUITS]


def reopened(table):
    return wb.load(yaml_reader.parse(table.as_yaml()).data)


def plays(table):
    return {str(move) for move in table.moves() if move.startswith("play")}


@rule("P29")
@pytest.mark.switch("pairs", colours="all")
def test_there_are_sixteen_cards_in_each_of_eight_suits():
    facts = wb.deal("pairs", 2, rules=ALL).facts
    zones = ("draw", "Ann.table", "Ann.hand", "Bo.table", "Bo.hand")
    ranked = {card for zone in zones for card in facts[zone]}
    assert Counter(card.split()[-1] for card in ranked) == dict.fromkeys(SUITS, 16)


@rule("P29")
def test_eight_players_can_be_dealt_tables_that_half_the_deck_cannot_fill():
    assert wb.deal("pairs", 8, rules={**ALL, "table_size": 10}).facts["draw"] == 128 - 88
    with pytest.raises(wb.InvalidInput, match="needs 88 ranked cards, and there are only 80"):
        wb.deal("pairs", 8, rules={**ALL, "table_size": 10, "ranks": 10})


@rule("P30")
def test_the_specials_with_a_colour_double_and_the_others_do_not():
    expected = ["Wheel", "Crone", "Watcher", "Darkness", "Omnihedron"]
    expected += [f"{colour} Joker" for colour in ("Red", "Blue", "Black", "Green")]
    expected += [f"{name} ({suits})" for name in ("Hunter", "Traveller") for suits in CROSSED]
    assert sorted(wb.deal("pairs", rules=ALL).facts["stock"]) == sorted(expected)
    copies = {"Hunter": 2, "Green Joker": 0}
    assert wb.deal("pairs", rules={**ALL, "specials": copies}).facts["stock"] == 17 + 4 - 1


@rule("P31")
def test_equal_ranks_pair_across_the_halves():
    table = acting({"table": ["9Clu", "10Clo"], "hand": ["9H"]}, rules=ALL)
    assert table.moves() == ["match 9 of Hearts with 9 of Clubs"]
    assert refusal(table, "match 9Clu with 10Clo") == ("P7",)
    assert play(table, "match 9Clu with 9H").facts["Ann.pure_pairs"] == 1


@rule("P31")
@pytest.mark.parametrize(
    ("wild", "suits"),
    [
        ("Red Joker", ["Hearts", "Diamonds"]),
        ("Blue Joker", ["Clouds", "Knives"]),
        ("Black Joker", ["Clubs", "Spades"]),
        ("Green Joker", ["Acorns", "Planets"]),
        ("Wheel", SUITS),
    ],
)
def test_a_joker_keeps_its_one_colour(wild, suits):
    table = acting({"table": NINES, "hand": ["2H"], "specials": [wild]}, rules=ALL)
    offered = {move for move in plays(table) if " 9 " in move}
    assert offered == {f"play {wild} with 9 of {suit}" for suit in suits}
    for suit in set(SUITS) - set(suits):
        assert "P20" in refusal(table, f"play Joker with 9 of {suit}")


@rule("P31")
@pytest.mark.parametrize("suits", CROSSED)
def test_hunters_and_travellers_keep_their_two_suits(suits):
    prey = [f"{rank} of {suit}" for rank, suit in enumerate(SUITS, 2)]
    own = [f"{rank} of {SUITS[rank % 8]}" for rank in range(2, 10)]
    rules, bo = {**ALL, "traveller_suits": "own"}, {"table": prey, "hand": ["KH"]}
    for name in ("Hunter", "Traveller"):
        ann = {"table": own, "hand": ["QH"], "specials": [f"{name} ({suits})"]}
        moves = plays(acting(ann, bo, rules=rules))
        assert {move.split("taking ")[1].split()[2] for move in moves} == set(suits.split("/"))


@rule("P31")
def test_the_watcher_takes_three_pairs_from_seven_of_a_rank():
    ann = {"table": ["2H"], "hand": ["5H"], "specials": ["Watcher"]}
    table = play(acting(ann, rules=ALL, discard=NINES[:7]), "play Watcher")
    assert (table.facts["Ann.pairs"], table.facts["discard"]) == (3, ["9 of Acorns"])


def test_darkness_finds_the_rank_in_all_other_suits():
    ann = {"table": ["9P"], "hand": [], "specials": ["Darkness"]}
    table = play(acting(ann, rules=ALL), "play Darkness")
    assert set(table.moves()) == {"done", *(f"match 9 of Planets with {n}" for n in NINES[:7])}


def test_a_traveller_is_named_in_full_where_any_other_could_make_the_move():
    held = ["Traveller (Clouds/Hearts)", "Traveller (Planets/Spades)"]
    ann, bo = {"table": ["2H"], "hand": ["5H"], "specials": held}, {"table": ["3P"], "hand": []}
    swap = "giving 2 of Hearts taking 3 of Planets"
    assert plays(acting(ann, bo, rules=ALL)) == {f"play {name} {swap}" for name in held}
    own_suits = {**ALL, "traveller_suits": "own"}
    assert plays(acting(ann, bo, rules=own_suits)) == {f"play Traveller {swap}"}


@pytest.mark.parametrize("colours", ["red_blue", "black_green", "all"])
def test_no_name_stands_for_two_cards(colours):
    cards = wb.deal("pairs", rules={"colours": colours}).position.setup.cards
    names = [{n.lower() for n in (c.name, c.short, *c.aliases) if n} for c in cards]
    assert sum(map(len, names)) == len(set().union(*names))


def test_suits_with_the_same_initial_need_three_letters():
    table = acting({"table": ["9clo", "8Clu", "7Spa", "6Swo", "5K"]}, rules=ALL)
    suits = [card.split()[-1] for card in table.facts["Ann.table"]]
    assert suits == ["Clouds", "Clubs", "Spades", "Knives", "Knives"]
    for unclear, meant in (("9C", '"9Clo" or "9Clu"'), ("9S", '"9Swo" or "9Spa"')):
        with pytest.raises(wb.InvalidInput, match=f'"{unclear}". Did you mean {meant}'):
            acting({"table": [unclear]}, rules=ALL)


def test_a_joker_in_a_typed_pair_must_have_its_colour():
    assert acting({"pairs": [["9Spa", "Black Joker"]]}, rules=ALL).facts["Ann.pairs"] == 1
    with pytest.raises(wb.InvalidInput, match=r"9 of Spades and Red Joker are no pair.*P20"):
        acting({"pairs": [["9Spa", "Red Joker"]]}, rules=ALL)


def test_the_other_half_joins_a_game_under_the_piles():
    table = acting({"table": ["9C"], "hand": ["2H"], "specials": ["Crone"]})
    draw, stock = list(table.facts["draw"]), list(table.facts["stock"])
    table.edit.rules(colours="all")
    assert (short(table, "Ann.table"), table.facts["Ann.specials"]) == (["9Clo"], ["Crone"])
    assert (table.facts["draw"][:-64], table.facts["stock"][:-6]) == (draw, stock)
    assert dict(reopened(table).facts) == dict(table.facts)


def test_a_pair_leaves_with_either_of_its_cards():
    pairs = [["9H", "9Clu"], ["9D", "9Spa"], ["5A", "5P"], ["7Clo", "Blue Joker"]]
    table = acting({"table": ["2Clo", "2Clu"], "hand": ["8H"], "pairs": pairs}, rules=ALL)
    table.edit.rules(colours="red_blue")
    assert table.facts["Ann.pairs"] == [("7 of Clouds", "Blue Joker")]
    assert (table.facts["Ann.table"], table.problems) == (["2 of Clouds"], ())
    assert {"9 of Hearts", "9 of Diamonds"} <= set(table.facts["draw"])
    assert dict(reopened(table).facts) == dict(table.facts)


def test_the_exact_chance_of_drawing_a_partner():
    table = acting({"table": ["9H"], "hand": ["2P"]}, rules=ALL, phase="draw")
    answer = table.chance("Ann.pairs >= 1", "this turn", exact=True)
    # Seven nines and seven twos are among the 128 - 5 cards of the draw pile.
    assert answer.fraction[0] == Fraction(14, 123)


@pytest.mark.slow
def test_the_whole_deck_conforms():
    assert check_game("pairs", games=3, moves=80, rules={**ALL, "award": "everyone"}).moves > 50
