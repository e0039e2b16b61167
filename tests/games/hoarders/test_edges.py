"""Cards play as their words say in awkward positions, or are refused."""

import pytest

import workbench as wb
from tests.games.hoarders.tables import NAMES, hoarding_with, holding_card, play, seated, tokens
from tests.games.hoarders.text.fuzzing import faults
from tests.games.hoarders.text.test_parser import refusal

STORE = "Anytime, put 2 red on this card | "
MINER = {"hoarders": ["Miner"]}
# By the words of the refusal, the kind of card and its text.
REFUSED = {
    "in every turn": [
        ("hoarder", "Pay 2 red: Draw 3. At the end of your turn, discard 2"),
        ("hoarder", "Pay 2 red: Draw 3. Discard 2 at the end of your turn"),
        ("hoarder", "Whenever you gain red, draw 1. At the end of your turn, discard 1 card"),
    ],
    "have been taken": [("hoarder", "Take all tokens on this card. Draw 1 for each token on it")],
    "back in the pool": [
        ("hoarder", "When this card is removed, if this card has 2 or more tokens on it, draw 2")
    ],
    "in the discard pile": [
        ("hoarder", "Remove this card: Put 2 red on this card"),
        ("hoarder", "When this card is removed, pass this card to the player on your left"),
    ],
    "never be played": [("action", "Only if you have no cards in hand: Draw 3")],
    "from this player": [
        ("action", "For each opponent, steal 1 red"),
        ("action", "Each opponent may discard a card. If they don't, you steal 2 red"),
    ],
    "change the count": [
        ("action", "Each opponent gives you 1 token of their choice for every 2 red you have")
    ],
    "not others": [("action", "Steal 1 token from each opponent. If you do, draw 1")],
    "counts the cost": [
        ("hoarder", "Whenever an opponent gains red, you may pay 1 blue to gain that many red")
    ],
}


def red(count, **more):
    return {"tokens": {"red": count}, **more}


def each(table, fact):
    return [table.facts[f"{name}.{fact}"] for name in NAMES[: len(table.players)]]


def moves(table):
    return [str(move) for move in table.moves()]


@pytest.mark.parametrize(
    ("kind", "text", "message"),
    [(*card, message) for message, cards in REFUSED.items() for card in cards],
)
def test_a_card_that_would_not_play_as_it_reads_is_refused(kind, text, message):
    assert message in refusal(text, kind)


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("hoarder", "Remove this card: Draw 1 for each Hoarder you control, including this one"),
        ("action", "Remove a Hoarder. That player may draw a card"),
        ("action", "Remove a Hoarder from any player. They may draw a card"),
        ("action", "Each opponent discards up to 3 red"),
        ("action", "For each opponent, steal 1 red from a player"),
        ("action", "If your hand is empty, draw 3"),
        ("action", "Roll a die. You may pay 1 blue to gain that many red"),
    ],
)
def test_the_reading_means_the_same(kind, text):
    assert refusal(text, kind) == ""
    assert faults(kind, text) == []


@pytest.mark.parametrize(
    "text",
    [
        "Pay 2 red: Draw 3 | At the end of your turn, lose 1 red",
        "Pay 2 red: Draw 3\nAt the end of your turn, lose 1 red",
        "Pay 2 red: Draw 3. At the end of each of your turns, lose 1 red",
        "At the start of your turn, draw 1. At the end of your turn, lose 1 red",
    ],
)
def test_an_ability_that_stands_apart_happens_in_every_turn(text):
    assert play(hoarding_with(text, red(3)), "done", "done").facts["Ann.red"] == 2


@pytest.mark.parametrize(
    "text",
    [
        "Remove this card: Gain 1 blue for each token on it",
        "Remove this card: If there are 2 or more tokens on this card, gain 2 blue",
        "Return this card to your hand. Gain 1 blue for each token on it",
        "Gain 1 blue for each token on this card",
    ],
)
def test_the_tokens_on_a_card_count_after_it_has_left(text):
    assert tokens(play(hoarding_with(STORE + text), "use X 1", "use X 2"), "Ann") == (0, 2, 0)


@pytest.mark.parametrize(
    "opening", ["", "Remove this card: ", "Pass this card to the player on your left. "]
)
def test_including_this_one_counts_it_once_wherever_it_is(opening):
    text = f"{opening}Gain 2 red for each Hoarder you control, including this one"
    assert play(hoarding_with(text, MINER), "use X").facts["Ann.red"] == 4


def test_a_removed_card_can_return_to_the_hand():
    cards = {"X": ("hoarder", "When this card is removed, return this card to your hand")}
    table = seated({"hand": ["Raid", "Gift"]}, {"hoarders": ["X"]}, cards=cards)
    play(table, "play Raid on Bo's X discarding Gift")
    assert (each(table, "hand"), sorted(table.facts["discard"])) == ([0, 1], ["Gift", "Raid"])


@pytest.mark.parametrize(("kind", "place"), [("hoarder", ["X"]), ("restriction", "X")])
def test_a_card_that_is_passed_on_is_set_off_once(kind, place):
    text = "At the end of each turn, lose 1 red and pass this card to the player on your left"
    ann = red(3) | {"hoarders" if kind == "hoarder" else kind: place}
    table = play(seated(ann, red(3), red(3), cards={"X": (kind, text)}), "done")
    assert each(table, "red") == [2, 3, 3]
    assert each(play(table, "draw", "done", "done"), "red") == [2, 2, 3]


def test_a_saved_position_remembers_the_card_that_was_passed_on(tmp_path):
    text = (
        "At the end of each turn, lose 1 red and pass this card to the player on your left."
        " You may gain 1 blue"
    )
    table = seated(red(3) | {"hoarders": ["X"]}, red(3), red(3), cards={"X": ("hoarder", text)})
    wb.Table(play(table, "done").position).save(tmp_path / "passed.yaml")
    assert each(play(wb.load(tmp_path / "passed.yaml"), "choose no"), "red") == [2, 3, 3]


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("Remove a Hoarder. An opponent may draw a card", ["Cy", "yes"]),
        ("Remove a Hoarder. An opponent draws up to 2 cards", ["Cy", "1"]),
    ],
)
def test_an_opponent_is_chosen_after_a_card_of_your_own(text, answers):
    table = play(holding_card(text, MINER, {}, {}), "play X on Ann's Miner")
    assert moves(table) == ["choose Bo", "choose Cy"]
    assert each(play(table, *(f"choose {each}" for each in answers)), "hand") == [0, 0, 1]


def test_the_only_opponent_discards_after_your_own_restriction_goes():
    text, gift = "Remove a Restriction. An opponent discards a card", {"hand": ["Gift"]}
    table = holding_card(text, {"restriction": "No Red", **gift}, gift)
    assert each(play(table, "play X on Ann"), "hand") == [1, 0]


def test_an_opponent_is_not_you_when_your_card_was_the_only_choice():
    text = "At the start of your turn, remove a Hoarder. An opponent gains 1 red"
    assert each(play(hoarding_with(text, MINER, phase="draw"), "draw"), "red") == [0, 1]


@pytest.mark.parametrize("owner", ["Ann", "Bo"])
@pytest.mark.parametrize("opening", [". That player", " from any player. They", ". Its owner"])
def test_that_player_is_the_owner_even_if_it_is_you(opening, owner):
    table = holding_card(f"Remove a Hoarder{opening} may gain 1 red", MINER, MINER, {})
    assert play(table, f"play X on {owner}'s Miner", "choose yes").facts[f"{owner}.red"] == 1


def test_a_plain_list_shares_one_opponent():
    table = holding_card("Remove a Hoarder. That player draws a card", MINER, MINER)
    assert moves(table) == ["play X on Bo's Miner", "done"]


def test_they_are_nobody_if_nobody_met_the_condition():
    text = "Draw 1. Remove a Hoarder from an opponent with at least 5 red. They lose 2 red"
    assert each(play(holding_card(text, None, red(2, **MINER)), "play X"), "red") == [0, 2]


@pytest.mark.parametrize(
    ("text", "before", "after"),
    [
        ("Each player gives 1 red to the player on their left", [1, 0, 0], [0, 1, 0]),
        ("Each player gives 1 red to the player on their left", [1, 0], [0, 1]),
        ("Each player gives 2 red to the player on their right", [3, 1, 0], [2, 0, 2]),
        ("Each player gives 40 red to the player on their left", [45, 0, 3], [8, 40, 0]),
        ("Each opponent gives 1 red to the player on their left", [0, 1, 0], [0, 0, 1]),
        ("Each player passes 1 token to the left", [1, 0, 0], [0, 1, 0]),
        ("For each player, this player gives 1 red to the left", [1, 0, 0], [0, 1, 0]),
    ],
)
def test_nobody_passes_on_tokens_that_they_have_just_received(text, before, after):
    table = holding_card(text, *map(red, before), rules={"pool": 50})
    assert each(play(table, "play X"), "red") == after


def test_a_saved_game_remembers_which_tokens_were_just_received(tmp_path):
    bo = {"tokens": {"blue": 1, "yellow": 1}}
    table = play(holding_card("Each player passes 1 token to the left", red(1), bo), "play X")
    wb.Table(table.position).save(tmp_path / "passing.yaml")
    assert moves(wb.load(tmp_path / "passing.yaml")) == ["choose 1 yellow", "choose 1 blue"]


def test_nobody_may_pass_on_a_card_that_they_have_just_received():
    text = "Each player may give a card to the player on their left"
    table = play(holding_card(text, {"hand": ["Gift"]}, {}, {}), "play X", "choose yes")
    assert (table.facts["phase"], each(table, "hand")) == ("play", [0, 1, 0])


@pytest.mark.parametrize(("yours", "left"), [(9, 5), (5, 5), (4, 3)])
def test_anyone_else_includes_you(yours, left):
    text = "Each opponent with more red than anyone else loses 2 red"
    table = holding_card(text, red(yours), red(5), red(3))
    assert each(play(table, "play X"), "red") == [yours, left, 3]


@pytest.mark.parametrize(
    ("text", "answers", "chooser"),
    [
        ("Each player may lose up to 3 red", ["no", "yes"], "Bo"),
        ("Each opponent chooses one: (they lose up to 3 red) or (they draw 1)", ["1"], "Bo"),
        ("Each opponent pays up to 3 red", [], "Bo"),
        ("Each opponent discards any number of red", [], "Bo"),
        ("Each opponent loses up to 3 red", [], "Ann"),
        ("Each opponent may draw 1. If they don't, they lose up to 3 red", ["no"], "Ann"),
    ],
)
def test_whoever_gives_tokens_up_by_choice_says_how_many(text, answers, chooser):
    table = play(holding_card(text, red(5), red(5)), "play X", *(f"choose {a}" for a in answers))
    assert table.facts["to_move"] == chooser
    assert each(play(table, "choose 1 red"), "red") == [5, 4]


@pytest.mark.parametrize(
    "text",
    [
        "An opponent may give you 2 red. If they don't, you gain 3 blue",
        "An opponent may lose 1 red and 1 yellow. If they don't, you gain 3 blue",
        "An opponent may discard a card at random. If they don't, you gain 3 blue",
        "An opponent may return one of their hoarders to their hand. Otherwise, you gain 3 blue",
        "An opponent chooses one: (they sacrifice a hoarder) or (you gain 3 blue)",
        "An opponent chooses one: (they discard 2 at random) or (you gain 3 blue)",
    ],
)
def test_a_player_cannot_get_off_by_giving_up_what_they_lack(text):
    table = play(holding_card(text, None, red(1)), "play X on Bo")
    assert (tokens(table, "Ann"), tokens(table, "Bo")) == ((0, 3, 0), (0, 0, 1))


@pytest.mark.parametrize(("card", "answers"), [("Gift", ["no"]), ("Miner", ["yes", "no"])])
def test_a_player_is_asked_for_a_kind_of_card_even_if_they_have_none(card, answers):
    text = "An opponent may give you a Hoarder card. If they don't, they lose 3 red"
    table = play(holding_card(text, None, {"hand": [card]}), "play X on Bo")
    assert moves(table) == [f"choose {each}" for each in answers]


@pytest.mark.parametrize(
    ("blue", "answers", "left"), [(1, [], (0, 1, 1)), (2, ["choose yes"], (0, 0, 3))]
)
def test_a_loss_is_replaced_only_by_a_whole_one(blue, answers, left):
    text = "Lose 2 red | If you would lose red, you may lose 2 blue instead"
    table = hoarding_with(text, {"tokens": {"red": 3, "blue": blue}})
    assert tokens(play(table, "use X 1", *answers), "Ann") == left


@pytest.mark.parametrize(
    "effect",
    [
        "Each opponent loses X tokens of their choice",
        "For each opponent, this player loses X red",
    ],
)
def test_a_player_with_too_few_does_not_lower_the_number_for_the_next(effect):
    table = holding_card(f"Pay X red: {effect}", red(3), red(1), red(5))
    assert each(play(table, "play X", "choose 3 red"), "red") == [0, 0, 2]


def test_a_player_who_pays_does_not_change_the_colour_for_the_next():
    text = "Name a colour. Each opponent may pay 1 token. If they don't, they lose 3 of that colour"
    table = holding_card(text, None, {"tokens": {"blue": 1}}, red(5))
    assert each(play(table, "play X", "choose red", "choose yes", "choose no"), "red") == [0, 0, 2]


def test_a_printed_colour_does_not_replace_the_named_one():
    text = "Name a colour. Gain up to 2 red. Gain 1 of that colour"
    table = play(holding_card(text), "play X", "choose blue", "choose 2 red")
    assert tokens(table, "Ann") == (0, 1, 2)


def test_a_printed_cost_does_not_replace_the_roll():
    text = "Roll a die. You may pay 7 blue to gain that many red"
    table = play(holding_card(text, {"tokens": {"blue": 7}}), "play X", "choose yes")
    assert 1 <= table.facts["Ann.red"] <= 6


@pytest.mark.parametrize(("others", "gained"), [(0, 3), (1, 0)])
@pytest.mark.parametrize("test", ["your hand is empty", "you have the fewest cards in hand"])
def test_a_card_that_is_played_has_left_the_hand(test, others, gained):
    table = holding_card(f"If {test}, gain 3 red", {"hand": ["Gift"] * others})
    assert play(table, "play X").facts["Ann.red"] == gained


def test_taking_over_your_own_hoarder_does_nothing():
    text = "Take over a hoarder from the player with the most hoarders. If you do, gain 1 red"
    assert play(holding_card(text, MINER), "play X").facts["Ann.red"] == 0


@pytest.mark.parametrize(
    ("own", "rival", "wins"), [(14, 13, True), (14, 14, False), (13, 0, False)]
)
def test_a_goal_may_ask_for_a_number_and_for_the_most(own, rival, wins):
    cards = {"X": ("goal", "Control more {R} than each opponent and at least 14 {R}")}
    table = play(seated(red(own, goal="X"), red(rival), cards=cards), "done")
    assert (not moves(table)) == wins
