"""The rule book follows the switches and the deck, and the engine does what it says."""

import random
import re
from pathlib import Path

import pytest

import workbench as wb
from tests.books import book_of, check_phrases, slips, text_of, variants
from tests.custom.cells import Cells
from tests.games.hoarders.tables import play, seated, tokens
from tests.games.pairs.test_book import allows
from workbench.games.hoarders.rulebook import RULES, SWITCHES

# For each value of `samples()`, the phrases that only it may have, parted by bars.
PHRASES = {
    "goal_tokens": ["Have 20 yellow”. ", "Have 10 yellow”.†"],
    "pool": [
        "30 each|take what is left",
        "20 each|take what is left",
        "40 each|take what is left",
        "never run out",
    ],
    "hand_size": ["Deal 7 cards", "Deal 3 cards"],
    "hoarding": ["use each Hoarder|use each of your", "just one of the Hoarders|use one of your"],
    "hoarders_per_turn": ["at most 1 Hoarder", "at most 2 Hoarders"],
    "restrict_self": ["even yourself|on any player", "never on yourself|on another player who"],
    "restriction_scope": ["in everyone's turns", "only during that player's|only in their turns"],
    "hand_limit": ["more than 7 cards|down to 7", "more than 4 cards|down to 4"],
    "round_limit": ["100 rounds", "20 rounds"],
    "turn_limit": ["200 moves", "30 moves"],
    "holding": ["Deal 7 cards|down to 7", "holding area|Deal 5 cards|down to 5|Goals and Hoarders"],
    "holding_size": ["until everyone has 3", "picks one. Keep"],
}
# A card's kind and text, and words that it alone brings into the book of the smallest deck.
TERMS = [
    ("action", "Pay 2 red: Draw 1", "Tokens that you pay"),
    ("action", "Cost: 2 red. Draw 1", "never given back"),
    ("action", "A player loses 2 red", "another player of your choice"),
    ("action", "Any player draws 1", "“Any player” may be you"),
    ("action", "Each player draws 1", "you go first"),
    ("action", "Gain 2 of one colour", "you choose it"),
    ("action", "Lose 2 red", "loses what they have"),
    ("action", "Steal 2 red", "as many as the giver has"),
    ("action", "Give 2 red to a player", "as many as the giver has"),
    ("action", "Convert up to 2 of one colour to another", "one other colour"),
    ("action", "Exchange 2 of one colour for 2 of another player's", "no exchange"),
    ("action", "Remove a hoarder", "even your own"),
    ("action", "Remove a restriction", "even your own"),
    ("action", "Look at a player's hand", "Only you see"),
    ("action", "Look at a player's goal", "Only you see"),
    ("action", "Swap goals with a player", "Both Goals"),
    ("action", "Guess a player's goal. If you are right, draw 1", "truthfully"),
    ("action", "Use each of your hoarders again", "has arrived in this turn"),
    ("action", "Draw 1. You may pay 1 red to draw 1", "each choice when you reach it"),
    ("action", "Roll a d8. On 5+, draw 1", "One with 8 sides"),
    ("action", "A player skips their next turn", "has not begun"),
    ("action", "Take an extra turn", "never another extra turn"),
    ("action", "A player cannot gain red for 2 turns", "Count turns"),
    ("hoarder", "Put 2 red on this card | Take all tokens on this card", "belong to nobody"),
    ("hoarder", "Use an ability of another hoarder", "borrow"),
    ("hoarder", "Anytime, Pay 1 red: Draw 1", "use their anytime abilities"),
    ("hoarder", "Once in your turn, draw 1", "Once in your turn"),
    ("hoarder", "At the start of your turn, draw 1", "just before its draw"),
    ("hoarder", "At the end of your turn, draw 1", "before the discards"),
    ("hoarder", "Whenever you gain red, draw 1", "a gain of its own"),
    ("hoarder", "Your hand limit is 4", "lowest holds"),
    ("hoarder", "Your hoarders cost 1 less", "A discount"),
    ("hoarder", "Your tokens cannot be stolen", "protected player"),
    ("restriction", "Cannot gain red", "receives no more"),
    ("restriction", "Cannot draw cards", "forbidden draw"),
    ("reaction", "Steal 1 red", "Others react"),
    ("reaction", "Play when an opponent plays an action. Cancel it", "cancelled card"),
    ("reaction", "Play when an opponent plays an action. Copy it", "A copy makes"),
]
SMALLEST = [
    {"name": "Rich", "kind": "goal", "count": 6, "text": "Have 9 red"},
    {"name": "Mine", "kind": "hoarder", "count": 50, "text": "Gain 1 red"},
]


def deck_with(*cards, **cells):
    added = (
        {"name": f"X{number}", "kind": kind, "count": 1, "text": text, **cells}
        for number, (kind, text, *_) in enumerate(cards)
    )
    return [*SMALLEST, *added]


def test_every_switch_is_covered():
    assert set(PHRASES) == {switch.name for switch in SWITCHES}


@pytest.mark.parametrize("name", PHRASES)
def test_each_value_has_its_own_words_and_no_others(name):
    check_phrases("hoarders", name, PHRASES[name], {"holding": name == "holding_size"})


@pytest.mark.slow
def test_switches_read_well_together_also_at_their_least():
    chance = random.Random(1)
    least = {switch.name: getattr(switch, "low", switch.default) for switch in SWITCHES}
    mixes = [
        {switch.name: chance.choice(switch.samples()) for switch in SWITCHES} for _ in range(6)
    ]
    for rules in (least, *mixes):
        assert slips("hoarders", text_of("hoarders", rules, "hoarders:plain")) == [], rules
    text = text_of("hoarders", least)
    assert all(words in text for words in ("an empty hand", "no Hoarder", "your whole hand"))


@pytest.mark.parametrize("card", TERMS, ids=lambda card: card[1])
def test_a_term_is_explained_only_for_a_deck_that_needs_it(card):
    assert card[2] in text_of("hoarders", deck=deck_with(card))
    assert card[2] not in text_of("hoarders", deck=deck_with(card, count=0))


def test_a_coin_is_no_die_of_two_sides():
    text = text_of("hoarders", deck=deck_with(("action", "Flip a coin. On heads, gain 2 red")))
    assert "One to flip" in text
    assert "2 sides" not in text


def test_a_deck_with_only_responses_has_no_step_for_reacting():
    text = text_of("hoarders", deck=deck_with(TERMS[-1]))
    assert "Responses." in text
    assert not re.search(
        "Others react|React:|Restriction|Actions", text.replace("their Restriction", "")
    )


@pytest.mark.slow
def test_every_rule_is_stated_for_a_deck_that_needs_them_all_and_fits_the_summary(tmp_path):
    deck = [*deck_with(*TERMS), {"name": "Odd", "kind": "action", "text": "?", "logic": "manual"}]
    book = book_of("hoarders", {"holding": True}, deck)
    assert {rule for each in book.passages() for rule in each.rules} == {rule.id for rule in RULES}
    options = {"rules": {"holding": True}, "paper": "Letter", "cards": False, "summary": True}
    assert wb.print_cards(deck, tmp_path / "summary.pdf", **options).pages == 1


@pytest.mark.parametrize("kind", ["action", "goal"])
def test_a_manual_card_is_carried_out_by_its_player(kind):
    odd = {"name": "Odd", "kind": kind, "text": "?", "logic": "manual"}
    text = text_of("hoarders", deck=[*deck_with(TERMS[0]), odd])
    assert "cannot carry out Odd. Do what such a card says yourself" in text
    assert ("Goal is never met" in text) == (kind == "goal")


def test_the_manual_gives_the_rulings_for_own_cards_in_the_games_words():
    page = (Path(__file__).parents[3] / "docs/reference/hoarders.md").read_text(encoding="utf-8")
    words = " ".join(re.sub(r"^- |\[|\]\(.*?\)", "", page, flags=re.MULTILINE).split())
    assert [rule.id for rule in RULES if int(rule.id[1:]) > 22 and rule.text not in words] == []


def test_our_rulings_are_marked():
    ours = {rule.id for rule in RULES if rule.basis == "ruling"} - {"H17"}  # memory, not a rule
    passages = book_of("hoarders", {"holding": True}, deck_with(*TERMS)).passages()
    assert [p.title for p in passages if ours & set(p.rules) and "†" not in p.text] == []


def test_a_designers_effect_replaces_the_term_whose_words_it_takes():
    Cells(
        "from workbench.games.hoarders import effect\n"
        '@effect("Gain N COLOUR")\n'
        "def gain(player, amount, colour):\n"
        '    """Take twice as many."""\n'
    )
    text = text_of("hoarders", deck=SMALLEST)
    assert "Gain [number] [colour]. Take twice as many." in text
    assert "from the pool. If" not in text


def second_hoarder_hoards(rules):
    table = seated({"hoarders": ["Miner", "Assassin"]}, phase="hoard", rules=rules)
    return allows(play(table, "use Miner 1"), "use Assassin 1")


def second_hoarder_is_played(rules):
    table = seated({"hand": ["Miner", "Assassin"]}, rules=rules)
    return allows(play(table, "play Miner"), "play Assassin")


def restricted_player_steals(rules):
    bo = {"hand": ["Filch"], "restriction": "No Red"}
    table = seated({"tokens": {"red": 2, "blue": 2}}, bo, rules=rules)
    return allows(play(table, "done"), "play Filch on Ann taking 2 red")


def must_discard_the_fifth_card(rules):
    return play(seated({"hand": ["Gift"] * 5}, rules=rules), "done").facts["phase"] == "end"


def gains_nothing_beyond_20(rules):
    table = seated({"hoarders": ["Miner"]}, {"tokens": {"yellow": 20}}, phase="hoard", rules=rules)
    allows(table, "use Miner 1")
    return tokens(table, "Ann") == (0, 0, 0)


def wins_with_10(rules):
    return play(seated({"tokens": {"yellow": 10}}, rules=rules), "done").facts["winner"] == "Ann"


CLAIMS = [
    ("use each Hoarder", "hoarding", second_hoarder_hoards),
    ("at most 2 Hoarders", "hoarders_per_turn", second_hoarder_is_played),
    (
        "even yourself",
        "restrict_self",
        lambda rules: allows(seated({"hand": ["No Red"]}, rules=rules), "play No Red on Ann"),
    ),
    ("only during that player's own", "restriction_scope", restricted_player_steals),
    ("down to 4", "hand_limit", must_discard_the_fifth_card),
    ("20 each", "pool", gains_nothing_beyond_20),
    ("Have 10 yellow", "goal_tokens", wins_with_10),
    ("each picks one", "holding", lambda r: wb.deal("hoarders", rules=r).facts["phase"] == "draft"),
    ("Deal 3", "hand_size", lambda r: len(wb.deal("hoarders", rules=r).facts["Ann.hand"]) == 3),
]


@pytest.mark.slow
@pytest.mark.parametrize(("phrase", "name", "happens"), CLAIMS, ids=[c[0] for c in CLAIMS])
def test_the_book_says_it_exactly_where_the_engine_does_it(phrase, name, happens):
    said = [phrase in text_of("hoarders", rules) for rules in variants("hoarders", name)]
    assert said == [happens(rules) for rules in variants("hoarders", name)]
    assert set(said) == {True, False}
