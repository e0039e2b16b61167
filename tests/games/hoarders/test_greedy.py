"""What the greedy bot does, and that it beats chance."""

import pytest

import workbench as wb
from tests.games.hoarders.decks import random_deck
from tests.games.hoarders.tables import seated
from workbench.bots import Lineup
from workbench.games.hoarders.heuristic.progress import progress

LEADER = {"tokens": {"red": 15}, "hoarders": ["Assassin"]}
SLOW = {"tokens": {"blue": 4}, "hoarders": ["Sentry"]}


@pytest.mark.parametrize(
    ("ann", "phase", "choice"),
    [
        ({"hoarders": ["Miner"]}, "hoard", "use Miner 1"),
        ({"hoarders": ["Miner"], "tokens": {"yellow": 16}}, "hoard", "use Miner 2"),
        ({"hand": ["Assassin", "Miner"]}, "play", "play Miner"),
        ({"hand": ["Gift"]}, "play", "play Gift taking 2 yellow"),
        (
            {"hand": ["Convert"], "tokens": {"blue": 4}},
            "play",
            "play Convert giving 4 blue taking 4 yellow",
        ),
        ({"hand": ["Convert"], "tokens": {"yellow": 9}}, "play", "done"),
        ({"hand": ["Goal B", "Goal C"], "tokens": {"blue": 9}}, "play", "play Goal B"),
        ({"hand": ["Goal B"], "tokens": {"yellow": 9}}, "play", "done"),
        ({"hand": ["No Red"]}, "play", "play No Red on Cy"),
        ({"hand": ["No Yellow"]}, "play", "done"),
        ({"hand": ["Free"], "restriction": "No Yellow"}, "play", "play Free on Ann"),
        ({"hand": ["Free"], "restriction": "No Red"}, "play", "done"),
        ({"hand": ["Filch"]}, "play", "play Filch on Cy taking 2 red"),
        ({"hand": ["Raid", "Goal A"]}, "play", "play Raid on Cy's Assassin discarding Goal A"),
        ({"hand": ["Peek"]}, "play", "play Peek on Cy"),
        ({"hand": ["Miner"] * 4 + ["Gift"] * 3 + ["Goal A"]}, "end", "discard Goal A"),
    ],
)
def test_greedy_makes_the_plain_choice(ann, phase, choice):
    position = seated(ann, SLOW, LEADER, phase=phase).position
    assert Lineup(position.setup, "greedy").move(position) == choice


def test_greedy_does_not_fetch_cards_for_ever():
    table = seated({"hand": ["Study"] * 3}, discard=["Study"] * 2, rest="out")
    table.step("turn")
    assert (table.facts["turn"], table.facts["ending"]) == ("Bo", None)


@pytest.mark.parametrize("deck", [None, random_deck(1)], ids=["stand-in", "random"])
def test_greedy_beats_random_from_the_last_seat(deck):
    table = wb.deal("hoarders", 3, deck=deck, seed=1)
    odds = table.odds(knowing="Cy", bots=["random", "random", "greedy"], playouts=400)
    assert odds.low.iloc[2] > 0.5


def test_standing_is_the_share_of_the_goal_that_is_held():
    cards = {"X": ("goal", "Have 6 red and 4 blue")}
    ann = {"goal": "X", "tokens": {"red": 9, "blue": 1}}
    state = seated(ann, {"tokens": {"yellow": 5}}, cards=cards).position.state
    assert (progress(state, 0), progress(state, 1)) == (70, 25)
