"""Cards that meet each other: redirects, responses to several colours, losses and protection."""

import pytest

import workbench as wb
from tests.games.hoarders.tables import holding_card, play, seated, tokens
from tests.games.hoarders.text.test_parser import refusal

TO_THE_LEFT = "When an opponent plays an action on you, redirect it to the player on your left"
GAINS = "Play when an opponent gains tokens. "


def has(yellow, blue, red, **more):
    return {"tokens": {"yellow": yellow, "blue": blue, "red": red}, **more}


def moves(table):
    return [str(move) for move in table.moves()]


def answered(action, reaction, ann=None, bo=None, *others):
    """Ann holds the action `X`, and Bo the reaction `R`."""
    cards = {"X": ("action", action), "R": ("reaction", reaction)}
    hands = (ann or {}) | {"hand": ["X"]}, (bo or {}) | {"hand": ["R"]}
    return seated(*hands, *others, cards=cards)


@pytest.mark.parametrize(
    "text", ["Remove a hoarder", "Take over a hoarder", "Return a hoarder to its owner's hand"]
)
def test_a_redirected_card_takes_a_hoarder_of_the_new_target(text, tmp_path):
    miner, cy = {"hoarders": ["Miner"]}, {"hoarders": ["Assassin", "Artificer"]}
    table = play(answered(text, TO_THE_LEFT, miner, miner, cy), "play X on Bo's Miner", "play R")
    table.branch_off().save(tmp_path / "turned.yaml")
    table = wb.load(tmp_path / "turned.yaml")
    assert moves(table) == ["choose Cy's Assassin", "choose Cy's Artificer"]
    play(table, "choose Cy's Assassin")
    assert (table.facts["Bo.hoarders"], table.facts["Cy.hoarders"]) == (["Miner"], ["Artificer"])


@pytest.mark.parametrize(
    ("text", "named", "after"),
    [
        ("Steal 3 of one colour", "taking 3 red", (0, 3, 1)),
        (
            "Exchange 1 of one colour for 1 of another player's",
            "giving 1 red taking 1 red",
            (0, 1, 0),
        ),
    ],
)
def test_a_redirected_card_takes_tokens_that_the_new_target_has(text, named, after):
    table = answered(text, TO_THE_LEFT, has(0, 0, 1), has(0, 0, 1), has(0, 5, 0))
    assert tokens(play(table, f"play X on Bo {named}", "play R"), "Ann") == after


def test_a_redirected_theft_is_of_the_tokens_that_were_about_to_go():
    turn = "When an opponent steals from you, redirect it to the player on your left"
    table = answered("Steal 3 red", turn, None, has(0, 0, 1), has(0, 0, 5))
    assert tokens(play(table, "play X on Bo", "play R"), "Cy") == (0, 0, 4)


@pytest.mark.parametrize(
    ("reaction", "ann", "bo"),
    [
        (GAINS + "Gain that many of that colour", (0, 1, 2), (0, 1, 2)),
        (GAINS + "They lose that many of that colour", (0, 0, 0), (0, 0, 0)),
        (
            "When an opponent would gain tokens, gain that many of that colour instead",
            (0, 0, 0),
            (0, 1, 2),
        ),
    ],
)
def test_that_many_of_that_colour_is_each_colour_that_moved(reaction, ann, bo):
    table = play(answered("Gain 2 red and 1 blue", reaction), "play X", "play R")
    assert (tokens(table, "Ann"), tokens(table, "Bo")) == (ann, bo)


@pytest.mark.parametrize(
    ("effect", "red"), [("Steal 1 of them", 1), ("Gain twice that many of that colour", 4)]
)
def test_that_colour_is_chosen_among_those_that_moved(effect, red):
    table = play(answered("Gain 2 red and 1 blue", GAINS + effect), "play X", "play R")
    assert moves(table) == ["choose blue", "choose red"]
    assert tokens(play(table, "choose red"), "Bo") == (0, 0, red)
    table = play(answered("Gain 2 red", GAINS + effect), "play X", "play R")
    assert tokens(table, "Bo") == (0, 0, red)


@pytest.mark.parametrize("action", ["Steal 2 red", "A player loses 2 red"])
@pytest.mark.parametrize(
    ("reaction", "after"),
    [
        ("Play when you would lose tokens. You lose none instead", (0, 0, 3)),
        ("Play when you lose tokens. Gain that many blue", (0, 2, 1)),
    ],
)
def test_stolen_tokens_are_lost_too(action, reaction, after):
    table = play(answered(action, reaction, None, has(0, 0, 3)), "play X on Bo", "play R")
    assert tokens(table, "Bo") == after


def test_a_player_who_cannot_lose_tokens_is_safe_from_thieves_and_restrictions():
    cards = {
        "X": ("action", "Steal 2 red"),
        "Safe": ("hoarder", "You cannot lose tokens"),
        "Leak": ("restriction", "At the start of their turn, they lose 1 red"),
    }
    bo = has(0, 0, 3, hoarders=["Safe"], restriction="Leak")
    table = play(seated({"hand": ["X"]}, bo, cards=cards), "play X on Bo", "done", "draw")
    assert tokens(table, "Bo") == (0, 0, 3)


@pytest.mark.parametrize("owner", ["Ann", "Bo"])
def test_a_card_that_cannot_be_removed_stays_whoever_tries(owner):
    cards = {
        "Wall": ("hoarder", "This Hoarder can't be destroyed"),
        "Curse": ("restriction", "Cannot gain red. This card cannot be removed"),
    }
    front = {"hoarders": ["Wall"], "restriction": "Curse"}
    table = seated(front | {"hand": ["Raid", "Gift", "Free"]}, front, cards=cards)
    play(table, f"play Raid on {owner}'s Wall discarding Gift", f"play Free on {owner}")
    assert [table.facts[f"{owner}.{place}"] for place in front] == [["Wall"], "Curse"]


def test_a_limit_on_holding_takes_nothing_away():
    cards = {"Cap": ("restriction", "They cannot hold more than 12 yellow")}
    table = seated(has(15, 0, 0, restriction="Cap", hand=["Gift"]), cards=cards)
    assert tokens(play(table, "play Gift taking 2 yellow", "done"), "Ann") == (15, 0, 0)


@pytest.mark.parametrize("later", ["Steal 1 blue", "Take over a hoarder"])
def test_a_target_who_may_be_you_is_not_taken_for_a_victim(later):
    assert "who may be you" in refusal(f"Any player gains 2 red. {later}", "action")
    text = "Any player gains 2 red. Steal 1 blue from that player"
    table = play(holding_card(text, None, has(0, 1, 0)), "play X on Bo")
    assert (tokens(table, "Ann"), tokens(table, "Bo")) == ((0, 1, 0), (0, 0, 2))


@pytest.mark.parametrize(("red", "allowed"), [(2, False), (3, True)])
def test_a_large_gain_counts_only_the_colour_that_is_waited_for(red, allowed):
    table = answered(f"Gain {red} red and 2 blue", "When an opponent gains 3 or more red, draw 1")
    assert ("play R" in moves(play(table, "play X"))) == allowed


def test_a_limit_on_each_gain_holds_for_a_theft():
    cards = {"Cap": ("restriction", "Cannot gain more than 1 red at a time")}
    table = seated({"restriction": "Cap", "hand": ["Filch"]}, has(0, 0, 3), cards=cards)
    play(table, "play Filch on Bo taking 2 red")
    assert (tokens(table, "Ann"), tokens(table, "Bo")) == ((0, 0, 1), (0, 0, 2))


def test_a_copy_of_an_action_is_free():
    copy = "Play when an opponent plays an action. Copy it"
    table = play(answered("Pay 2 blue: Gain 3 red", copy, has(0, 2, 0)), "play X", "play R")
    assert tokens(table, "Bo") == (0, 0, 3)
