"""Trades with the pool give what their words say, and never a banned colour (H10)."""

import pytest

from tests.games.hoarders.tables import hoarding_with, holding_card, play, refusal, seated, tokens
from tests.games.hoarders.text import test_parser
from tests.games.hoarders.text.fuzzing import faults

FREE = {"tokens": {"yellow": 4}}
BANNED = FREE | {"restriction": "No Red"}
# Each takes 4 yellow and gives 4 red, with these answers.
TRADES = {
    "Convert 4 yellow into red": [],
    "Convert all your yellow into red": [],
    "Convert up to 4 yellow into red": ["choose 4 yellow"],
    "Convert up to 4 {Y} into {R}": ["choose 4 yellow"],
    "Turn any number of {Y} into {R}": ["choose 4 yellow"],
    "You may convert X {Y} to {R}": ["choose 4 yellow"],
    "Trade 4 yellow for 4 red": [],
    "You may pay 4 yellow to gain 4 red in exchange": [],
}


def moves(table):
    return [str(move) for move in table.moves()]


@pytest.mark.parametrize(("text", "answers"), TRADES.items())
def test_a_trade_gives_what_it_says_unless_the_colour_is_banned(text, answers):
    assert tokens(play(holding_card(text, FREE), "play X", *answers), "Ann") == (0, 0, 4)
    assert refusal(holding_card(text, BANNED), "play X") == {"H10"}
    assert faults("action", text) == []


def test_a_plain_gain_may_still_be_paid_for_in_vain():
    table = holding_card("Pay 4 yellow: Gain 4 red", BANNED)
    assert tokens(play(table, "play X"), "Ann") == (0, 0, 0)


@pytest.mark.parametrize(
    "text",
    ["Swap one of your tokens for a token of any other colour", "Trade 1 yellow for 1 red or blue"],
)
def test_a_banned_colour_cannot_be_chosen_in_a_trade(text):
    assert tokens(play(hoarding_with(text, BANNED), "use X"), "Ann") == (3, 1, 0)


def test_a_player_is_not_offered_a_trade_for_a_banned_colour():
    table = holding_card("Each player may trade 4 yellow for 4 red", BANNED, FREE)
    play(table, "play X", "choose yes")
    assert (tokens(table, "Ann"), tokens(table, "Bo")) == ((4, 0, 0), (0, 0, 4))


@pytest.mark.parametrize(("ann", "after"), [(FREE, (0, 0, 4)), (BANNED, (4, 0, 0))])
def test_an_automatic_or_borrowed_trade_heeds_a_ban(ann, after):
    text = "convert all your yellow into red"
    table = hoarding_with(f"At the start of your turn, {text}", ann, phase="draw")
    assert tokens(play(table, "draw"), "Ann") == after
    cards = {"X": ("hoarder", text), "Mimic": ("action", "Use an ability of another hoarder")}
    table = seated(ann | {"hand": ["Mimic"]}, {"hoarders": ["X"]}, cards=cards)
    assert tokens(play(table, *moves(table)[:1]), "Ann") == after


def test_icons_in_a_row_are_counted():
    table = holding_card("Convert {Y}{Y} into {R}", FREE)
    assert tokens(play(table, "play X"), "Ann") == (2, 0, 1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Convert 3 {R} into {Y}", "1 token, or 3?"),
        ("Trade up to 3 red for 3 blue", "how much is paid"),
        ("Pay up to 3 red: Gain 2 blue", "how much is paid"),
        ("Draw 1. You may pay any number of red to draw 2", "how much is paid"),
        ("Gain 3 blue in exchange", "what is paid"),
        ("Give an opponent 2 red and gain 3 blue in exchange", "what is paid"),
    ],
)
def test_a_trade_whose_rate_is_unclear_is_refused(text, message):
    assert message in test_parser.refusal(text, "action")
