"""Looser wordings mean what their plain forms do, and doubtful ones are not guessed at."""

import pytest

from tests.games.hoarders.text.test_parser import meaning, refusal

SAME = {
    "hoarder": {
        "Flip a coin. Heads: gain 3 blue. Tails: draw 1": "Roll a d2. 1: gain 3 blue. 2: draw 1",
        "Flip a coin. If tails, gain 3 blue": "Roll a d2. On 2, gain 3 blue",
        "Trade 1 token with another player": "Exchange 1 of one colour for 1 of another player's",
        "Whenever you draw, gain 1 red. Once per turn": "Once a turn, when you draw, gain 1 red",
        "If you would gain red, draw 1 instead": "When you would gain red, cancel it. Draw 1",
        "Opponents' Actions cost {1} more": "Each other player's actions cost 1 more",
        "Your actions cost 1 less (minimum 0)": "Your actions cost 1 less",
        "Hoarders you control can't be destroyed": "Your hoarders cannot be removed",
        "Gain X {R}, where X is the number of cards in hand": "Gain 1 red for each card in hand",
        "Gain red equal to the number of Hoarders you own": "Gain 1 red per hoarder you have",
        "Roll a die. Gain blue tokens equal to the result": "Roll a die. Gain 1 blue for each pip",
        "Take 1 red per 2 Hoarders in your tableau": "Gain 1 red for every 2 hoarders you have",
        "Up to 3x: 1 yellow -> 1 red": "Up to 3 times: (pay 1 yellow: gain 1 red)",
        "Immediate: Take 3 red": "When this card enters play, gain 3 red",
        "Lose 1 red, +2 blue": "Lose 1 red. Gain 2 blue",
        "Lose 1 red\n+2 blue": "Lose 1 red | Gain 2 blue",
        "Lose 1 red + 2 blue": "Lose 1 red. Lose 2 blue",
        "Swap 2 of your yellow tokens for 3 red from the pool": "Pay 2 yellow: Gain 3 red",
        "Draw 1 or pay 2 blue to draw 3": "Choose one: (draw 1) or (pay 2 blue: draw 3)",
        "Draw 2 if you have no red, otherwise draw 1": "If you have no red, draw 2. Else, draw 1",
        "Use target Hoarder's ability": "Use an ability of another hoarder",
        "Each opponent loses 1 red, if able": "Each opponent loses 1 red",
    },
    "action": {
        "Double your red tokens": "Gain 1 red for each red you have",
        "Remove all Restrictions from play": "Remove a restriction from each player",
        "Pay up to 4 red. Take twice as many blue": "Pay up to 4 red: Gain twice that many blue",
    },
    "reaction": {
        "When you are targeted by an Action, stop it": (
            "Play when any player plays an action on you. Cancel it"
        ),
        "Counter target Action unless its controller pays 2 red": (
            "Play when an opponent plays an action. They may pay 2 red. If not, cancel it"
        ),
        "Copy target Action. You may choose new targets for the copy": (
            "Play when an opponent plays an action. Copy it"
        ),
        "When a Restriction is played, discard it": "When a Restriction is played, cancel it",
        "When an opponent steals, they get nothing": "When an opponent steals, cancel it",
        "When you would lose red, prevent it and draw 1 instead": (
            "When you would lose red, cancel it. Draw 1"
        ),
    },
    "goal": {
        "Have 6 sets (1 yellow + 1 blue + 1 red)": "Have 6 sets",
        "You win if you end your turn with exactly 17 blue": "Have exactly 17 blue",
    },
}


@pytest.mark.parametrize(
    ("kind", "loose", "plain"), [(kind, *pair) for kind in SAME for pair in SAME[kind].items()]
)
def test_a_loose_wording_means_its_plain_form(kind, loose, plain):
    assert meaning(loose, kind) == meaning(plain, kind)


@pytest.mark.parametrize(
    ("kind", "text", "message"),
    [
        ("action", "Choose an opponent. You each draw 2 cards", "unclear who"),
        ("action", "Look at an opponent's hand and discard a card", "whose card"),
        ("action", "Roll a die. Heads: gain 3 blue", "toss of a coin"),
        ("action", "You discard 2. Draw 1. Gain 1 red per card discarded", "which discards"),
        ("action", "Lose 1 red +2 blue", '"+2 blue"'),
        ("action", "If you have more red than you, draw 1", "with yourself"),
        ("action", "If you have no red, draw 2. Otherwise, (lose that many red)", "other case"),
        ("hoarder", "Roll a die. If you gain red, draw 1", "Whenever"),
        ("hoarder", "Copy target Hoarder", "Use an ability"),
        ("reaction", "When an opponent plays an action, draw 1. Discard it", "which card"),
        ("reaction", "When an opponent draws a card, discard it", "not what the card answers"),
        ("goal", "Have more red than you", "A Goal cannot"),
    ],
)
def test_a_doubtful_wording_is_refused(kind, text, message):
    assert message in refusal(text, kind)
