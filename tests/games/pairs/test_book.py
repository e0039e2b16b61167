"""The rule book says what each variant is, and nothing else; and the engine does what it says."""

import random
import re

import pytest

import workbench as wb
from tests.books import book_of, check_phrases, slips, text_of, variants
from tests.custom.cells import Cells
from tests.games.pairs.tables import acting, play
from tests.games.pairs.test_awards import end_of_round, winners
from workbench.games.pairs.rulebook import RULES
from workbench.games.pairs.switches import SWITCHES

# For each value of `samples()`, the phrases that only it may have, parted by bars.
PHRASES = {
    "ranks": ["64 ranked|Queen and King", "16 ranked|2 and 3.", "52 ranked|11 and Beast"],
    "colours": [
        "blue Clouds and Knives.|Blue Joker, Hunter",
        "4 suits: black Clubs|Wheel, Black Joker",
        "128 ranked|8 suits|17 specials",
    ],
    "specials": [
        "11 specials",
        "no special to win",
        "22 specials|2 × Crone",
        "44 specials",
        "10 specials|Watcher and Darkness.",
    ],
    "table_size": [
        f"deal {cards} face up" for cards in ("5 cards", "1 card", "3 cards", "10 cards")
    ],
    "discard_pick": ["top card of the discard pile", "any one card of the discard pile"],
    "reshuffle": ["shuffle the whole discard pile", "never shuffled back"],
    "table_pairs": ["make a pair too", "cannot be paired|not both from the table"],
    "must_match": ["must make every pair|whenever you can", "leave a pair unmade|if you wish"],
    "redraw_from": ["from either pile", "only from the draw pile|empty hand from the draw pile"],
    "ending": ["ends at once", "finish the turn", "finish the round"],
    "round_limit": ["100 rounds", "20 rounds"],
    "award": [
        "has the highest rank|Everyone shows",
        "has the lowest rank|Everyone shows",
        "the player with the fewest pairs",
        "most cards on their table",
        "chosen by lot",
        "every player takes",
        "play no part",
    ],
    "award_every": ["After every round", "After every 2 rounds"],
    "award_tie": ["nobody gets a special", "each of them gets", "oldest of them gets"],
    "award_shows": ["Everyone shows", "gets a special shows", "No hand is shown"],
    "award_spends_card": ["nobody gets a special.† While", "discards their hand card"],
    "traveller_suits": ["suits do not matter", "Traveller's two suits|opponent's of its suits"],
    "crone_target": [
        "leaving out those who have none|with the fewest.",
        "cannot play the Crone while|with the fewest.",
        "who has the most pairs|with the most.",
    ],
    "watcher": ["must play it in your next turn", "while the discard pile holds a pair"],
    "piles_out": [
        "shuffle the whole discard pile|table is empty. Most",
        "a turn, the draw pile is empty|never shuffled back|pile is empty after a turn",
        "shuffle the whole discard pile|are both empty",
    ],
    "going_out": ["no card left on their table|a table is empty", "simply plays on"],
}
OWN_RULES = '''
from workbench.games.pairs import award_rule, ending_rule, special, tie_break
@award_rule
def reddest(player):
    """Count the red cards
    on your table"""
    return 1
@ending_rule
def five_pairs(player):
    """They have five pairs."""
    return player.pairs >= 5
@tie_break
def small_table(player):
    """Lose 1 for each table card."""
    return 1
@special
def magpie(player, target):
    """Take a pair from them."""
@award_rule
def mute(player):
    return 1
'''


def test_every_switch_is_covered():
    assert {*PHRASES, "ending_rule", "tie_break"} == {switch.name for switch in SWITCHES}


@pytest.mark.parametrize("name", PHRASES)
def test_each_value_has_its_own_words_and_no_others(name):
    check_phrases("pairs", name, PHRASES[name])


@pytest.mark.slow
def test_switches_read_well_together():
    chance = random.Random(1)
    for _ in range(50):
        rules = {
            k: v for s in SWITCHES for k, v in chance.choice(variants("pairs", s.name)).items()
        }
        text = text_of("pairs", rules)
        assert slips("pairs", text) == [], rules
        if rules["award"] == "none" or rules["specials"] == 0:
            assert not re.search("[Pp]lay (any|spec)|pure|gets a special|Watcher[.:]", text), rules
        if rules["award"] not in ("highest", "lowest"):
            assert not re.search("show[sn]|rank takes", text), rules
        if rules["award"] in ("random", "everyone"):
            assert "If players tie" not in text, rules


@pytest.mark.parametrize("rules", [{}, {"colours": "all", "piles_out": "both_piles"}])
def test_every_rule_in_use_is_stated(rules):
    cited = {rule for passage in book_of("pairs", rules).passages() for rule in passage.rules}
    unused = wb.deal("pairs", rules=rules).position.setup.unused_rules
    assert cited == {rule.id for rule in RULES} - unused


def test_our_rulings_and_changes_are_marked_and_the_authors_rules_are_not():
    passages = list(book_of("pairs").passages())
    for rule in RULES:
        marked = ["†" in passage.text for passage in passages if passage.rules == (rule.id,)]
        assert rule.basis == "written" or all(marked), rule.id
        assert rule.basis == "ruling" or rule.ruling or not any(marked), rule.id
    assert "each player. This" in text_of("pairs")
    assert "each player.† This" in text_of("pairs", {"table_size": 3})


def test_a_designers_rules_are_told_by_their_docstrings_in_place_of_ours():
    Cells(OWN_RULES)
    rules = {"award": "reddest", "ending_rule": "five_pairs", "tie_break": "small_table"}
    text = text_of("pairs", rules | {"specials": {"Magpie": 2}, "going_out": False})
    for own in (
        "each player. Count the red cards on your table. Then the player with the highest score",
        "They have five pairs. If it holds for anyone, the game ends.",
        "Lose 1 for each table card. The highest score wins.† If a tie remains, the oldest",
        "Magpie. Play it on an opponent. Take a pair from them.",
    ):
        assert own in text
    assert not re.search("highest rank|shows|no card left|reddest|five_pairs|small_table", text)


def test_a_rule_without_a_docstring_is_not_passed_over():
    Cells(OWN_RULES)
    with pytest.warns(UserWarning, match='"mute" has no docstring'):
        assert "has not written this rule down" in text_of("pairs", {"award": "mute"})


def allows(table, move):
    try:
        table.play(move)
    except wb.IllegalMove:
        return False
    return True


def ann(rules, table=("2H", "9C"), hand=("5D",), specials=(), **keys):
    cards = {"table": list(table), "hand": list(hand), "specials": list(specials)}
    return acting(cards, rules=rules, **keys)


def with_empty_draw_pile(rules, **keys):
    return ann(rules, discard=["7H"], rest="out", **keys)


def gone_out(rules):
    return play(ann(rules, ["2H"], ["2D", "5D"]), "match 2H with 2D")


def is_over(table):
    return table.position.ending is not None


def robbed_by_crone(rules):
    others = [{"table": [card], "pairs": n} for card, n in (("3H", 0), ("4H", 1), ("6H", 2))]
    table = acting({"table": ["2H"], "hand": ["5D"], "specials": ["Crone"]}, *others, rules=rules)
    allows(table, "play Crone")
    return [name for n, name in enumerate(table.players[1:]) if table.facts[f"{name}.pairs"] < n]


def shown(rules):
    return sum(" shows " in text for text in end_of_round(rules).log().text)


def after_tie(rules):
    return winners(end_of_round(rules, hands=("KH", "KD", "7H", "8H")))


# A phrase, the switches that bear on it, and whether the engine does what it says.
CLAIMS = [
    (
        "any one card of the discard",
        "discard_pick",
        lambda r: allows(ann(r, phase="draw", discard=["7H", "8H"]), "take 8H"),
    ),
    ("make a pair too", "table_pairs", lambda r: allows(ann(r, ["2H", "2C"]), "match 2H with 2C")),
    ("leave a pair unmade", "must_match", lambda r: allows(ann(r, hand=["2D"]), "done")),
    (
        "from either pile",
        "redraw_from",
        lambda r: allows(ann(r, hand=[], discard=["7H"]), "take discard"),
    ),
    (
        "shuffle the whole discard pile",
        "reshuffle piles_out",
        lambda r: allows(with_empty_draw_pile(r, phase="draw"), "draw"),
    ),
    (
        "of a turn, the draw pile is empty",
        "piles_out ending",
        lambda r: is_over(play(with_empty_draw_pile(r), "done")),
    ),
    ("ends at once", "ending going_out", lambda r: is_over(gone_out(r))),
    (
        "finish the turn",
        "ending going_out",
        lambda r: not is_over(table := gone_out(r)) and is_over(play(table, "done")),
    ),
    ("has the lowest rank", "award", lambda r: winners(end_of_round(r)) == ["Bo"]),
    ("every player takes", "award", lambda r: len(winners(end_of_round(r))) == 4),
    ("veryone shows", "award_shows specials", lambda r: shown(r) == 4),
    ("gets a special shows", "award_shows", lambda r: shown(r) == 1),
    ("each of them gets", "award_tie", lambda r: after_tie(r) == ["Ann", "Bo"]),
    ("oldest of them gets", "award_tie", lambda r: after_tie(r) == ["Bo"]),
    (
        "discards their hand card",
        "award_spends_card",
        lambda r: "King of Hearts" in end_of_round(r).facts["discard"],
    ),
    (
        "suits do not matter",
        "traveller_suits",
        lambda r: allows(
            ann(r, specials=["Traveller (Diamonds/Knives)"]), "play Traveller giving 2H taking 3H"
        ),
    ),
    ("leaving out those who have none", "crone_target", lambda r: robbed_by_crone(r) == ["Cy"]),
    ("who has the most pairs", "crone_target", lambda r: robbed_by_crone(r) == ["Di"]),
    ("cannot play the Crone", "crone_target", lambda r: robbed_by_crone(r) == []),
    ("you may save it, or", "watcher", lambda r: allows(ann(r, specials=["Watcher"]), "done")),
]


@pytest.mark.slow
@pytest.mark.parametrize(("phrase", "names", "happens"), CLAIMS, ids=[c[0] for c in CLAIMS])
def test_the_book_says_it_exactly_where_the_engine_does_it(phrase, names, happens):
    tried = [r for r in variants("pairs", *names.split()) if r.get("award") != "random"]
    said = [phrase in text_of("pairs", rules) for rules in tried]
    assert said == [happens(rules) for rules in tried]
    assert set(said) == {True, False}


@pytest.mark.slow
def test_its_numbers_are_those_of_the_deal():
    for name in ("ranks", "colours", "specials", "table_size"):
        for rules in variants("pairs", name):
            text, facts = text_of("pairs", rules), wb.deal("pairs", 2, rules=rules).facts
            table, stock = len(facts["Ann.table"]), len(facts["stock"])
            assert f"deal {table} card" in text
            assert f"{len(facts['draw']) + 2 * (table + 1)} ranked cards" in text
            assert (f"{stock} specials." in text) == (stock > 0)


def test_the_crones_own_card_agrees_with_the_book():
    for rules in variants("pairs", "crone_target"):
        cards = wb.deal("pairs", rules=rules).position.setup.cards
        (crone,) = [card.text for card in cards if card.name == "Crone"]
        assert crone.endswith("the most." if rules["crone_target"] == "most" else "the fewest.")
