"""The steps of the fixed `greedy` bot, in order."""

import pytest

from tests.games.pairs.tables import acting

BO = {"table": ["3H", "5H"], "hand": ["6H"], "pairs": [["JH", "JC"]]}
TRAVELLER = "Traveller (Clouds/Hearts)"


def choices(table, hand, specials=(), **keys):
    """Every move that greedy makes here, over a number of seeds."""
    ann, made = {"table": table, "hand": hand, "specials": list(specials)}, set()
    for seed in range(16):
        game = acting(ann, BO, seed=seed, **keys)
        game.step()
        made.add(game.node.change.text)
    return made


@pytest.mark.parametrize(
    ("keys", "move"),
    [
        ({"discard": ["2H"]}, "take discard"),
        ({"discard": ["8H", "2H"], "rules": {"discard_pick": "any"}}, "draw"),
        ({"discard": ["8H"], "rest": "out", "rules": {"reshuffle": False}}, "take discard"),
    ],
)
def test_taking_a_card(keys, move):
    assert choices(["2C"], ["KC"], phase="draw", **keys) == {move}


@pytest.mark.slow
def test_the_order_of_matches():
    assert choices(["2C", "2D", "9C"], ["9H", "KC"]) == {"match 9 of Hearts with 9 of Clouds"}
    assert choices(["2C", "2D", "9C"], ["KH", "KC"]) == {"match 2 of Diamonds with 2 of Clouds"}
    assert choices(["9C"], ["KH", "KC"], ["Watcher"]) == {
        "match King of Hearts with King of Clouds"
    }


@pytest.mark.slow
def test_the_order_of_specials():
    assert choices(["9C"], [], ["Watcher"]) == {"draw"}
    assert choices(["9C"], ["KC"], ["Crone", "Darkness", "Watcher"]) == {"play Watcher"}
    assert choices(["9C"], ["KC"], ["Crone", "Darkness"]) == {"play Darkness"}
    assert choices(["9H"], ["KC"], ["Crone", "Red Joker"]) == {
        "play Crone",
        "play Red Joker with 9 of Hearts",
    }
    assert choices(["9C"], ["KC"], ["Omnihedron"]) == {"done"}


@pytest.mark.slow
def test_a_traveller_is_played_only_to_pair_with_a_card_that_is_kept():
    assert choices(["3C", "9C"], ["KC"], [TRAVELLER]) == {
        "play Traveller giving 9 of Clouds taking 3 of Hearts"
    }
    assert choices(["3C"], ["KC"], [TRAVELLER]) == {"done"}


def test_a_search_pairs_if_it_can():
    made = choices(["9C", "2C"], [], phase="search", draw=["9H", "KH"], rest="out")
    assert made == {"match 9 of Clouds with 9 of Hearts"}


def test_the_lower_card_is_discarded():
    assert choices(["2C"], ["BH", "11H"]) == {"discard 11 of Hearts"}
