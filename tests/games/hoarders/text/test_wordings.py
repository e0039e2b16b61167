"""Looser wordings mean what their plain forms do, and doubtful ones are not guessed at."""

import pytest

from tests.games.hoarders.text.test_parser import meaning, refusal
from tests.games.hoarders.text.wordings import SAME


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
        ("goal", "Have 30 tokens of any colour", "Nearest"),
        ("hoarder", "Lose 1 red each turn", "Say when"),
        ("hoarder", "In your hoarding phase, whenever you gain red, draw 1", "one timing"),
        ("hoarder", "In your hoarding phase, you cannot be robbed. Draw 1", "at character"),
        ("action", "The richest player loses 1 red. Repeat once", "chosen again"),
        ("hoarder", "On your turn, you may draw 1 | Gain 1 red", "as well as"),
        ("hoarder", "Draw 2. After you draw, discard 1 card", '"Then"'),
        ("hoarder", "Gain 1 extra red", "which tokens"),
        ("hoarder", "Whenever you draw a card, draw an extra card", 'leave out "extra"'),
        ("hoarder", "Pay 2 tokens to play a Hoarder", "at character"),
        ("hoarder", "He takes 2 red", "Nearest"),
        ("hoarder", "Skip your hoarding phase", "Skip your next"),
        ("hoarder", "Tom is busy today. Gain 2 red", "only flavour"),
        ("action", "Discard a Hoarder and Action from your hand: Draw 3", "how many cards"),
        ("action", "Discard any cards, then draw that many", "how many cards"),
        ("action", "Get rid of any Restrictions", "how many cards"),
        ("action", "Instant. Gain 2 red", 'kind "reaction"'),
        ("action", "Gain 2 of one colour. Gain 1 more", "which tokens"),
        ("action", "Gain 2 red. Draw 1. Gain 1 more", "which tokens"),
        ("action", "Make an opponent lose 2 red and draw a card", "unclear who"),
        ("action", "You and an opponent each lose 2 red", "unclear who"),
        ("action", "Draw 3 cards. Keep one and discard the other three", "the rest discarded"),
        ("action", "Look at each opponent's hand. Take a card from it", "whose hand"),
        ("action", "Choose a Hoarder and discard it", "at character"),
        ("action", "An opponent cannot gain red during their next turn", "from now on"),
        ("action", "You cannot play Actions during your next turn", "from now on"),
        ("action", "Gain 1 red. Discard this card. If you do, draw 1", "last of all"),
        ("action", "Convert up to 4 yellow into red (2:1)", "at character"),
        ("reaction", "When an opponent steals from an opponent, you keep your tokens", "not what"),
        ("reaction", "When an opponent gains red, draw 2 and take 1 of them", "which tokens"),
        ("restriction", "Opponents' Hoarders produce 1 less", "at character"),
        ("hoarder", "You may pay 2 red. Gain 3 blue", "If you do"),
        ("hoarder", "You may discard a card.\nGain 3 blue", "If you do"),
        ("action", "Each opponent may pay 1 red. Draw 1", "If you do"),
        ("action", "Gain 2 red and draw 1 if you have no Hoarders", "also covers"),
        ("action", "An opponent loses 2 red and discards 1 unless they pay 3 blue", "also covers"),
        ("action", "An opponent reveals their hand. Discard a card of your choice", "whose card"),
        ("action", "Roll a die. On 1-3, gain 1 red. Draw 1. On 4-6, gain 2 red", "two outcomes"),
        ("action", "Roll a die. 1-3: Gain 1 red. 4-6: Gain 2 red. Draw 1", "item before it"),
        ("action", "Choose one:\n• Gain 3 red.\n• Draw 2. Lose 1 red.", "item before it"),
        ("action", "Draw 2. Take 1 of your choice", "what these are"),
        ("action", "Gain 3 red. Gain 1 blue for each token lost this way", "which effect"),
        ("action", "Gain 1 red for each Hoarder an opponent controls", "Choose an opponent"),
        ("action", "If you have 5 red, draw 1", '"at least 5" or "exactly 5"'),
        ("action", "Take 1 red, but if you have no Hoarders, take 3 red", "at character"),
        ("reaction", "When an opponent steals, you take them instead", "not what the card"),
        ("reaction", "Play when an opponent plays a Hoarder. Destroy it.", "Nearest"),
        ("restriction", "They cannot gain red. They cannot hoard for 2 turns", "the others end"),
        ("action", "Gain 2 red. If you have no blue, gain twice that many red instead", "replaces"),
        ("action", "If you have no red, nothing happens. Otherwise, nothing", "either case"),
        ("action", "Gain 3 red. If you have 10+ red, you get nothing", "at character"),
        ("restriction", "Cannot hoard until the end of your left neighbour's next turn", "whole"),
        ("action", "Gain 1 red and 1 blue for each red you have", "change the count"),
        ("action", "Gain 1 of each colour for each set you have", "change the count"),
        ("action", "Choose an opponent. Lose 3 tokens of their choice", "chosen by you, or"),
        ("restriction", "At the end of their turn, they lose 1 token of your choice", "by the pl"),
    ],
)
def test_a_doubtful_wording_is_refused(kind, text, message):
    assert message in refusal(text, kind)
