"""Wordings whose meaning is easily lost play as their words say, or are refused."""

import pytest

from tests.games.hoarders.tables import hoarding_with, holding_card, play, seated, tokens
from tests.games.hoarders.text.fuzzing import faults
from tests.games.hoarders.text.test_parser import meaning, refusal

# Each text, and a longer one that leaves nothing to be understood.
SPELT_OUT = {
    "hoarder": {
        "Your opponents cannot gain red and cannot gain blue": (
            "Each other player cannot gain red. Each other player cannot gain blue"
        ),
        "Your opponents cannot gain red and can only play 1 card each turn": (
            "Opponents cannot gain red. Opponents cannot play more than 1 card each turn"
        ),
        "Each player draws 1 extra card each turn and cannot be robbed": (
            "Each player draws 1 extra card each turn. Each player cannot be robbed"
        ),
        "Your opponents cannot gain red. Cannot gain blue": (
            "Your opponents cannot gain red. You cannot gain blue"
        ),
        "Whenever an opponent is robbed, they draw a card": (
            "Whenever an opponent is robbed, the victim draws a card"
        ),
        "Whenever a Restriction is played on an opponent, they lose 1 red": (
            "Whenever a Restriction is played on an opponent, the victim loses 1 red"
        ),
        "Whenever a player removes a Hoarder, they lose 2 red": (
            "Whenever a Hoarder is removed, the player who did it loses 2 red"
        ),
        "When an opponent would steal from you, they may pay 1 red instead": (
            "When an opponent would steal from you, they may pay 1 red. If they do, cancel it"
        ),
    },
    "restriction": {
        "Play on any player. At the end of each turn, they lose 1 red": (
            "At the end of each turn, the restricted player loses 1 red"
        ),
        "Whenever they remove a Hoarder, they lose 1 red": (
            "Whenever you remove a Hoarder, you lose 1 red"
        ),
        "When you play this, you draw a card": (
            "When this card enters play, the player who played this card draws a card"
        ),
    },
    "action": {
        "An opponent loses 2 red and cannot gain red for 2 turns": (
            "An opponent loses 2 red. That player cannot gain red for 2 turns"
        ),
        "Each opponent cannot play reactions this turn and discards a card": (
            "Each opponent cannot play reactions this turn. Each opponent discards a card"
        ),
        "Any player cannot be robbed and cannot gain red for 2 turns": (
            "Any player cannot gain red for 2 turns. They cannot be robbed for 2 turns"
        ),
        "An opponent draws a card, then discards a card or loses 2 red": (
            "An opponent draws a card. They may discard a card. If they don't, they lose 2 red"
        ),
        "Each opponent may either lose 1 red or draw a card": (
            "Each opponent may (this player chooses one: (they lose 1 red) or (they draw 1))"
        ),
        "Choose an opponent. Choose one:\n- They discard a card.\n- Gain 2 red.": (
            "Choose an opponent. Choose one: (they discard a card) or (you gain 2 red)"
        ),
        "An opponent chooses one:\n- You gain 2 red.\n- Discard a card.": (
            "An opponent chooses one: (you gain 2 red) or (they discard a card)"
        ),
        "2 red -> opponents lose 1 blue. Draw a card": (
            "Pay 2 red: Each opponent loses 1 blue. You draw a card"
        ),
        "Draw 1. If you have no red, roll a die. On 4+, gain 3 red. Otherwise, lose 1 blue": (
            "Draw 1. If you have no red, (roll a die. On 4+, gain 3 red. Otherwise, lose 1 blue)"
        ),
        "Roll a die. Gain that many red and draw that many cards": (
            "Roll a die. Gain that many red. Draw 1 for each pip rolled"
        ),
        "Each opponent discards 2 tokens of one colour": (
            "Each opponent loses 2 tokens of one colour of their choice"
        ),
        "Each opponent loses 2 red and 1 blue unless they discard a card": (
            "Each opponent may discard a card. If they don't, they lose 2 red and 1 blue"
        ),
        "Any player loses 2 red unless they discard a card": (
            "Any player of your choice may discard a card. If they don't, they lose 2 red"
        ),
    },
    "goal": {
        "Have 10 red, 10 blue, or 10 yellow": "Have 10 red. OR Have 10 blue. OR Have 10 yellow",
        "Have 5 red, 5 blue and 5 yellow, or 20 red": (
            "Have 5 red and 5 blue and 5 yellow. OR Have 20 red"
        ),
    },
}
# By the words of the refusal, the texts that could mean two things.
DOUBTFUL = {
    "hoarder": {
        "how much is repeated": ["Draw 1. You may pay 1 red to draw 1. Do this up to 3 times"],
        "time of every effect": ["Draw 2, then discard a card at the end of your turn"],
        "next sentence depends": ["If you have no red, discard this card. Gain 2 blue"],
        'which card "it" is': [
            "Remove a hoarder. Gain 1 red for each token on it",
            "Whenever another Hoarder is removed, take all tokens on it",
        ],
        "back in the pool": ["When this card is removed, take all tokens on it"],
        "the number before": ["Whenever an opponent gains red, draw 1 and gain that many red"],
    },
    "restriction": {
        'whether "you" is': [
            "At the start of your turn, the restricted player loses 1 red",
            "You cannot be robbed. The restricted player cannot gain red",
            "At the end of their turn, return this card to your hand",
        ],
        "who does this": ["When you play this, draw a card. Cannot gain red"],
        "who this is": [
            "Whenever they steal from an opponent, they lose 1 red",
            "Whenever a player gains red, this player loses 1 red",
            "At the end of each turn, they lose 1 red",
        ],
        "who owns": [
            "At the end of your turn, return this card to its owner's hand",
            "When this card is removed, its owner draws a card",
        ],
    },
    "action": {
        "who does this": [
            "Each opponent chooses one: (lose 2 red) or (discard a card)",
            "An opponent may (draw 2. Lose 1 red)",
            "Each opponent (draw 2. Lose 1 red)",
            "An opponent rolls a die. On a 1, lose 3 red",
            "An opponent rolls a die. On a 1, they lose 3 red. Otherwise, lose 1 red",
            "Each opponent discards a card; loses 1 red",
            "Opponents cannot play reactions this turn and lose 1 red",
        ],
        "who this is about": ["Choose an opponent. Cannot gain red for 2 turns"],
        "new sentence": ["Each opponent discards a card, then gains 1 red or draws a card"],
        "card's own player": [
            "An opponent may play another hoarder this turn",
            "An opponent may up to 2 times: pay 1 red: draw 1",
        ],
        "one player or all": [
            "Any player may pay 2 red to draw 2",
            "Any player with 10 or more red loses 3 red",
            "Gain 5 red unless an opponent pays 2 blue",
        ],
        "each or in all": ["Steal 4 tokens from other players", "Give 3 red to your opponents"],
        "share one target": ["Any player draws 2. Another player discards 1 card"],
        "who chooses this player": ["Each opponent gives 1 red to a player"],
        "just got": ["Each player gives all their red to the player on their left"],
        "in their hand": ["Each opponent gives you 1 red for each card in hand"],
        "another player's": ["An opponent discards 2. Gain 1 red for each card you discarded"],
        "others not": ["Each opponent discards a card. If they don't, they lose 2 red"],
        "which of these": ["Lose 3 red and 2 blue. If you do, draw 3"],
        "which side": ["You may pay 2 red or discard a card. If you do, draw 2"],
        "choice of costs": ["Discard a card or pay 2 red: Draw 2"],
        '"may" or the "if"': ["You may draw 2 if you have no red. Otherwise, gain 1 blue"],
        "which roll": [
            "For each opponent, roll a die. On a 6, gain 1 red",
            "Gain 1 red or roll a die. On 3 or less, draw 2",
        ],
        "the number before": ["Discard your hand. Gain that many red and draw that many cards"],
        "chosen since": ["Name a colour. Steal 1 token. Gain 2 of the named colour"],
        "printed before": [
            "Give 2 red to a player. Gain 1 token of the same colour",
            "Name a colour. Gain 2 red and 1 token of another colour",
        ],
        "from the pool": ["Take 2 red from an opponent. If you have no red, take 3 red instead"],
    },
    "reaction": {
        "steal those": ["When an opponent gains tokens, take those tokens"],
        "when this replaces": ["When you would lose red, each opponent may pay 1 red instead"],
    },
    "goal": {
        '"or" joins': ["Have 10 red or 10 blue, 3 hoarders", "Have 5 red, 5 blue OR 20 red"],
        "count for both": ["Have 15 red and 5 tokens of any colours"],
    },
}


def red(number):
    return {"tokens": {"red": number}}


@pytest.mark.parametrize(
    ("kind", "text", "spelt_out"),
    [(kind, *pair) for kind in SPELT_OUT for pair in SPELT_OUT[kind].items()],
)
def test_a_text_means_what_it_leaves_to_be_understood(kind, text, spelt_out):
    assert meaning(text, kind) == meaning(spelt_out, kind)
    assert faults(kind, text) == []


@pytest.mark.parametrize(
    ("kind", "text", "message"),
    [
        (kind, text, message)
        for kind in DOUBTFUL
        for message, texts in DOUBTFUL[kind].items()
        for text in texts
    ],
)
def test_a_text_with_two_meanings_is_refused(kind, text, message):
    assert message in refusal(text, kind)


@pytest.mark.parametrize(("held", "blue"), [(0, 0), (2, 0), (3, 5), (4, 5)])
def test_if_you_do_needs_the_whole_loss(held, blue):
    table = play(holding_card("Lose 3 red. If you do, gain 5 blue", red(held)), "play X")
    assert tokens(table, "Ann") == (0, blue, max(held - 3, 0))


@pytest.mark.parametrize(("cards", "left"), [(0, 2), (1, 2), (2, 5)])
def test_if_they_dont_follows_a_discard_that_falls_short(cards, left):
    text = "The player on your left discards 2 cards. If they don't, they lose 3 red"
    table = play(holding_card(text, None, {"hand": ["Gift"] * cards, **red(5)}), "play X")
    assert tokens(table, "Bo") == (0, 0, left)


def test_players_who_are_taken_one_by_one_each_answer_for_themselves():
    text = "For each other player, (this player discards 1 card. If they don't, they lose 2 red)"
    table = play(holding_card(text, None, {"hand": ["Gift"], **red(5)}, red(5)), "play X")
    assert (tokens(table, "Bo"), tokens(table, "Cy")) == ((0, 0, 5), (0, 0, 3))


@pytest.mark.parametrize(("held", "blue"), [(0, 2), (1, 0)])
def test_a_die_that_is_not_rolled_has_no_outcome(held, blue):
    text = "Draw 1. If you have no red, roll a die. On 1 to 6, gain 2 blue"
    assert tokens(play(holding_card(text, red(held)), "play X"), "Ann") == (0, blue, held)


def test_if_you_dont_follows_the_offer_to_roll_and_not_the_roll():
    text = "You may roll a die. On a 6, gain 3 red. If you don't, gain 1 blue"
    assert tokens(play(holding_card(text), "play X", "choose no"), "Ann") == (0, 1, 0)
    assert play(holding_card(text), "play X", "choose yes").facts["Ann.blue"] == 0


def test_that_many_is_still_the_roll_after_a_gain_that_was_barred():
    text = "Roll a die. Gain that many red and gain that many blue"
    table = play(holding_card(text, {"restriction": "No Red"}), "play X")
    assert 1 <= table.facts["Ann.blue"] <= 6


def test_that_many_is_what_was_cancelled():
    text = "Gain 3 red | Whenever you would gain red, cancel it. Gain that many blue"
    assert tokens(play(hoarding_with(text), "use X 1"), "Ann") == (0, 3, 0)


@pytest.mark.parametrize(
    ("effect", "answer", "fact", "value"),
    [
        ("gains up to 3 red", "1 red", "Bo.red", 6),
        ("gives you up to 3 red", "1 red", "Ann.red", 1),
        ("draws up to 3 cards", "1", "Bo.hand", 1),
    ],
)
def test_players_say_for_themselves_how_many_up_to_is(effect, answer, fact, value):
    table = play(holding_card(f"The player on your left {effect}", None, red(5)), "play X")
    assert table.facts["to_move"] == "Bo"
    assert play(table, f"choose {answer}").facts[fact] == value


def test_a_second_ban_falls_on_the_same_players():
    cards = {"X": ("hoarder", "Your opponents cannot gain red and cannot gain yellow")}
    ann = {"hoarders": ["Miner"]}
    own = seated({"hoarders": ["X", "Miner"]}, cards=cards, phase="hoard")
    rivals = seated(ann, {"hoarders": ["X"]}, cards=cards, phase="hoard")
    assert tokens(play(own, "use Miner 1"), "Ann") == (1, 0, 0)
    assert tokens(play(rivals, "use Miner 1"), "Ann") == (0, 0, 0)


def test_cards_that_are_discarded_one_at_a_time_add_up():
    text = "You discard 2 cards. If you do, gain 5 blue"
    table = holding_card(text, {"hand": ["Gift", "Study", "Peek"]})
    assert tokens(play(table, "play X", "choose Gift", "choose Peek"), "Ann") == (0, 5, 0)


def test_a_restrictions_cost_speaks_to_whoever_plays_it():
    card = meaning("They cannot gain red", "restriction", cost="Discard a card from your hand")
    assert card == meaning("Cost: discard a card. Cannot gain red", "restriction")
