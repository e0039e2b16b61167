"""Amounts and players that depend on who has the card, or on what has just happened."""

import pytest

from tests.games.hoarders.tables import NAMES, hoarding_with, holding_card, play, seated, tokens


def red(count):
    return {"tokens": {"red": count}}


def reds(table):
    return [tokens(table, name)[2] for name in NAMES[: len(table.players)]]


@pytest.mark.parametrize("cost", ["", "Remove this card: "])
def test_other_hoarders_leave_out_this_copy_only(cost):
    text = f"{cost}Gain 1 red for each other Hoarder you control"
    table = hoarding_with(text, {"hoarders": ["X", "Miner"]}, {"hoarders": ["Miner"]})
    assert reds(play(table, "use X")) == [2, 0]


@pytest.mark.parametrize(("rivals", "left"), [(1, [1, 4]), (2, [2, 4, 4]), (3, [2, 4, 5, 4])])
def test_each_neighbour_gives_once(rivals, left):
    table = holding_card("Take 1 red from each neighbor", {}, *[red(5)] * rivals)
    assert reds(play(table, "play X")) == left


def test_more_than_you_leaves_out_a_tie_and_yourself():
    text = "Each player with more red than you loses 2 red"
    table = holding_card(text, red(4), red(5), red(4), red(9))
    assert reds(play(table, "play X")) == [4, 3, 4, 7]


@pytest.mark.parametrize(("theirs", "left"), [(4, [5, 2]), (3, [3, 3])])
def test_fewer_than_that_player(theirs, left):
    text = "Choose an opponent. If you have fewer red than that player, steal 2 red from them"
    table = holding_card(text, red(3), red(theirs))
    assert reds(play(table, "play X on Bo")) == left


@pytest.mark.parametrize(("gain", "reward"), [(2, 0), (3, 1)])
def test_only_a_large_gain_sets_the_ability_off(gain, reward):
    cards = {
        "X": ("action", f"Gain {gain} blue"),
        "Envy": ("hoarder", "Whenever an opponent gains 3+ tokens, gain 1 red. Once per turn."),
    }
    table = seated({"hand": ["X", "X"]}, {"hoarders": ["Envy"]}, cards=cards)
    assert reds(play(table, "play X", "play X")) == [0, reward]


def test_cards_discarded_are_counted():
    text = "Discard any number of cards. Gain 2 red for each card discarded"
    table = holding_card(text, {"hand": ["Gift", "Free", "Study"]})
    assert reds(play(table, "play X", "choose Gift", "choose Study", "choose none")) == [4, 0]


def test_cards_that_pay_are_counted():
    text = "Discard 2 cards: Gain 2 red for each card discarded"
    table = holding_card(text, {"hand": ["Gift", "Free"]})
    assert reds(play(table, "play X discarding Gift and Free")) == [4, 0]


def test_all_restrictions_go():
    restricted = {"restriction": "No Red"}
    table = holding_card("Remove all Restrictions from play", restricted, {}, restricted)
    play(table, "play X")
    assert sorted(table.facts["discard"]) == ["No Red", "No Red", "X"]


@pytest.mark.parametrize(("answer", "blue"), [("yes", 0), ("no", 3)])
def test_a_gain_is_replaced_only_if_its_player_wants(answer, blue):
    cards = {
        "X": ("action", "Gain 3 blue"),
        "Dye": ("hoarder", "If you would gain blue, you may gain that much red instead"),
    }
    table = seated({"hand": ["X"], "hoarders": ["Dye"]}, cards=cards)
    assert tokens(play(table, "play X", f"choose {answer}"), "Ann") == (0, blue, 3 - blue)


def test_a_conversion_is_one_for_one():
    table = holding_card("Convert up to 3 yellow into red", {"tokens": {"yellow": 5}})
    assert tokens(play(table, "play X", "choose 2 yellow"), "Ann") == (3, 0, 2)
