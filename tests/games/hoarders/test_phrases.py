"""What each phrase of the card-text language does on the table."""

import pytest

from tests.games.hoarders.tables import (
    hoarding_with,
    holding_card,
    play,
    refusal,
    seated,
    seen_by,
    story,
    tokens,
)

ANN = {"tokens": {"yellow": 3, "red": 5}, "hand": ["Gift"] * 3, "hoarders": ["Miner"] * 2}
BO = {"tokens": {"blue": 4, "red": 1}, "hand": ["Study"] * 2, "hoarders": ["Assassin"]}
CY = {"tokens": {"red": 3}, "hand": ["Peek"], "goal": "Goal C", "restriction": "No Yellow"}

# Each text, its choices, and every fact of FACTS that changes, with its new value.
CASES = [
    ("Gain 2 blue", "", {"Ann.blue": 2}),
    ("Gain 1 red and 2 blue", "", {"Ann.red": 6, "Ann.blue": 2}),
    ("Gain 1 of each colour", "", {"Ann.yellow": 4, "Ann.blue": 1, "Ann.red": 6}),
    ("Gain 2 of one colour", "taking 2 red", {"Ann.red": 7}),
    ("Lose 4 yellow", "", {"Ann.yellow": 0}),
    ("Everyone passes their hand to the left", "", {"Ann.hand": 1, "Bo.hand": 3, "Cy.hand": 2}),
    ("Lose 2 of one colour", "taking 2 red", {"Ann.red": 3}),
    ("Steal 2 of one colour", "on Bo taking 2 red", {"Ann.red": 6, "Bo.red": 0}),
    ("Steal 2 blue", "on Bo", {"Ann.blue": 2, "Bo.blue": 2}),
    ("Steal 2 red from each other player", "", {"Ann.red": 8, "Bo.red": 0, "Cy.red": 1}),
    (
        "Steal 1 of one colour from each other player",
        "taking 1 blue",
        {"Ann.blue": 1, "Bo.blue": 3},
    ),
    ("A player loses 3 of one colour", "on Bo taking 3 blue", {"Bo.blue": 1}),
    ("A player loses 2 red", "on Cy", {"Cy.red": 1}),
    ("A player gains 2 red and draws 1", "on Cy", {"Cy.red": 5, "Cy.hand": 2}),
    ("Each other player loses 2 red", "", {"Bo.red": 0, "Cy.red": 1}),
    ("Each other player loses 1 of one colour", "taking 1 blue", {"Bo.blue": 3}),
    ("Each other player gains 1 yellow", "", {"Bo.yellow": 1}),
    ("Each other player discards 1 at random", "", {"Bo.hand": 1, "Cy.hand": 0}),
    ("Each player draws 1", "", {"Ann.hand": 4, "Bo.hand": 3, "Cy.hand": 2}),
    (
        "Convert up to 3 of one colour to another",
        "giving 2 red taking 2 blue",
        {"Ann.red": 3, "Ann.blue": 2},
    ),
    (
        "Exchange 2 of one colour for 2 of another player's",
        "on Bo giving 2 red taking 1 blue 1 red",
        {"Ann.red": 4, "Ann.blue": 1, "Bo.blue": 3, "Bo.red": 2},
    ),
    ("Draw 2", "", {"Ann.hand": 5}),
    ("Any player draws 2", "on Ann", {"Ann.hand": 5}),
    ("Draw until you have 7 cards", "", {"Ann.hand": 7}),
    ("Each player draws back up to 2 cards", "", {"Cy.hand": 2}),
    ("Give 2 red to each opponent", "", {"Ann.red": 1, "Bo.red": 3, "Cy.red": 5}),
    ("You may give 1 blue to each opponent. If you do, draw 2", "", {}),
    ("Discard 2 at random", "", {"Ann.hand": 1}),
    ("A player discards 5 at random", "on Bo", {"Bo.hand": 0}),
    ("Take 1 at random from a player's hand", "on Cy", {"Ann.hand": 4, "Cy.hand": 0}),
    ("Take a card from each other player's hand", "", {"Ann.hand": 5, "Bo.hand": 1, "Cy.hand": 0}),
    ("Remove a hoarder", "on Ann's Miner", {"Ann.hoarders": 1}),
    ("Take over a hoarder", "on Bo's Assassin", {"Ann.hoarders": 3, "Bo.hoarders": 0}),
    ("Remove a restriction", "on Cy", {"Cy.restriction": None}),
    ("Swap goals with a player", "on Cy", {"Ann.goal": "Goal C", "Cy.goal": "Goal A"}),
    ("Pay 2 red and 1 yellow: Gain 1 blue", "", {"Ann.red": 3, "Ann.yellow": 2, "Ann.blue": 1}),
    ("Discard 2 cards: Gain 1 blue", "discarding Gift and Gift", {"Ann.hand": 1, "Ann.blue": 1}),
    ("Gain 2 blue for each hoarder you have", "", {"Ann.blue": 4}),
    ("Gain 1 blue for each hoarder in play", "", {"Ann.blue": 3}),
    ("Gain 1 blue for each card in your hand", "", {"Ann.blue": 3}),
    ("Draw 1 for each other player", "", {"Ann.hand": 5}),
    ("If you have at least 5 red, gain 1 blue", "", {"Ann.blue": 1}),
    ("If you have at least 8 tokens in all, gain 1 blue", "", {"Ann.blue": 1}),
    ("If you have at least 2 hoarders, gain 1 blue", "", {"Ann.blue": 1}),
    ("If you have at least 6 red, gain 1 blue and draw 1. Gain 1 red", "", {"Ann.red": 6}),
    ("Gain 1 red. If you have at least 6 of one colour, draw 1", "", {"Ann.red": 6, "Ann.hand": 4}),
    (
        "Draw 1. If you have at least 5 red, lose 5 red and draw 1",
        "",
        {"Ann.red": 0, "Ann.hand": 5},
    ),
    (
        "Remove a hoarder. A player loses 1 blue",
        "on Bo's Assassin",
        {"Bo.hoarders": 0, "Bo.blue": 3},
    ),
]
FACTS = [
    f"{name}.{fact}"
    for name in ("Ann", "Bo", "Cy")
    for fact in ("yellow", "blue", "red", "hand", "hoarders", "goal", "restriction")
]


def sizes(table):
    facts = {name: table.facts[name] for name in FACTS}
    return {name: len(value) if isinstance(value, list) else value for name, value in facts.items()}


@pytest.mark.slow
@pytest.mark.parametrize(("text", "choices", "changes"), CASES, ids=[case[0] for case in CASES])
def test_a_phrase_changes_just_what_it_says(text, choices, changes):
    table = holding_card(text, ANN, BO, CY)
    before, move = sizes(table), f"play X {choices}".strip()
    assert move in table.moves()
    assert sizes(play(table, move)) == before | {"Ann.hand": 3} | changes


@pytest.mark.parametrize(
    ("text", "move", "rule"),
    [
        ("Steal 2 of one colour", "on Bo taking 2 yellow", "H7"),
        ("Steal 2 of one colour", "on Bo taking 1 red", "H7"),
        ("Steal 2 blue", "on Cy", "H7"),
        ("A player loses 3 of one colour", "on Ann taking 3 red", "H7"),
        ("Convert up to 3 of one colour to another", "giving 4 red taking 4 blue", "H7"),
        ("Convert up to 3 of one colour to another", "giving 1 red taking 1 red", "H7"),
        ("Convert up to 3 of one colour to another", "giving 3 yellow taking 3 red", "H3"),
        ("Pay 4 red: Convert up to 3 of one colour to another", "giving 2 red taking 2 blue", "H7"),
        ("Take over a hoarder", "on Ann's Miner", "H7"),
        ("If you have at least 6 red, gain 1 blue", "", "H23"),
        ("If you have at least 4 yellow, Pay 1 red: Draw 1. Draw 1", "", "H23"),
    ],
)
def test_a_phrase_refuses_what_it_does_not_allow(text, move, rule):
    table = holding_card(text, ANN, BO, CY, rules={"pool": 11})
    assert refusal(table, f"play X {move}") == {rule}


def test_to_discard_down_spares_those_who_hold_no_more():
    table = holding_card("Each player discards down to 2 cards", ANN, BO, CY)
    play(table, "play X", "choose Gift")
    assert [len(table.facts[f"{name}.hand"]) for name in ("Ann", "Bo", "Cy")] == [2, 2, 1]
    assert table.facts["phase"] == "play"


def test_a_token_from_each_player_need_not_be_of_one_colour():
    table = play(holding_card("Take 1 token from each opponent", ANN, BO, CY), "play X")
    assert tokens(play(table, "choose 1 blue"), "Ann") == (3, 1, 6)  # Cy has only red


def test_to_skip_the_draw_phase_leaves_other_draws():
    cards = {"Fog": ("restriction", "They skip their draw phase"), "X": ("action", "Draw 2")}
    table = seated({"hand": ["X"], "restriction": "Fog"}, cards=cards, phase="draw")
    assert len(play(table, "draw").facts["Ann.hand"]) == 1
    assert len(play(table, "done", "play X").facts["Ann.hand"]) == 2


def test_a_draw_that_waits_for_a_response_is_in_the_log():
    cards = {"X": ("reaction", "Play at the start of an opponent's turn. Gain 1 red")}
    table = play(seated({}, {"hand": ["X"]}, cards=cards, phase="draw"), "draw")
    assert (table.moves(), story(table)) == (["play X", "pass"], "Ann is about to draw.")


def test_paid_tokens_are_back_in_the_pool_for_a_conversion():
    text = "Pay 1 red: Convert up to 3 of one colour to another"
    table = holding_card(text, ANN, BO, CY, rules={"pool": 11})
    assert tokens(play(table, "play X giving 3 yellow taking 3 red"), "Ann") == (0, 0, 7)


@pytest.mark.rule("H23")
@pytest.mark.parametrize(
    ("second", "choices", "left"),
    [
        ("Convert up to 3 of one colour to another", "giving 3 red taking 3 blue", (3, 1, 0)),
        (
            "Exchange 3 of one colour for 3 of another player's",
            "on Bo giving 3 red taking 3 blue",
            (3, 0, 1),
        ),
    ],
)
def test_a_later_effect_does_as_much_as_it_still_can(second, choices, left):
    table = holding_card(f"Lose 4 red. {second}", ANN, BO)
    assert tokens(play(table, f"play X {choices}"), "Ann") == left


@pytest.mark.parametrize("fact", ["goal", "hand"])
def test_looking_at_every_other_player(fact):
    table = play(holding_card(f"Look at each other player's {fact}", ANN, BO, CY), "play X")
    for name in ("Bo", "Cy"):
        assert seen_by(table, "Ann", f"{name}.{fact}") == table.facts[f"{name}.{fact}"]
    assert "?" in seen_by(table, "Bo", f"Cy.{fact}")


def test_taking_from_the_discard_pile():
    pile = ["Gift", "Study", "Gift"]
    table = holding_card("Take a card from the discard pile", discard=pile)
    assert set(table.moves()) == {"play X taking Gift", "play X taking Study", "done"}
    assert "H23" in refusal(table, "play X taking Peek")
    assert seen_by(play(table, "play X taking Study"), "Bo", "Ann.hand") == ["Study"]
    table = play(holding_card("Take the top card of the discard pile", discard=pile), "play X")
    assert (table.facts["Ann.hand"], table.facts["discard"]) == (["Gift"], ["X", "Study", "Gift"])


def test_a_bystander_cannot_tell_which_card_was_taken():
    cards = {"X": ("reaction", "Take a card from a player's hand")}
    players = ({"hand": ["Frisk"]}, {"hand": ["Gift", "Study"]}, {"hand": ["X"]})
    table = play(seated(*players, cards=cards), "play Frisk on Bo", "done", "play X on Bo")
    assert seen_by(table, "Ann", "Bo.hand") == seen_by(table, "Ann", "Cy.hand") == ["?"]
    assert seen_by(table, "Bo", "Cy.hand") == table.facts["Cy.hand"]
    assert seen_by(table, "Cy", "Bo.hand") == ["?"]
    assert "Cy takes a card at random" in story(table, "Ann")


@pytest.mark.parametrize("hand", [["Study", "Gift", "Study"], ["Gift", "Study", "Study"]])
def test_the_choices_from_a_hand_do_not_tell_its_order(hand):
    table = holding_card("Take 1 card of your choice from a player's hand", {}, {"hand": hand})
    assert play(table, "play X on Bo").moves() == ["choose Gift", "choose Study"]


def test_a_hoarder_that_is_taken_over_waits_a_turn():
    table = play(hoarding_with("Take over a hoarder", {}, BO), "use X on Bo's Assassin")
    assert refusal(table, "use Assassin 1") == {"H8"}


def test_every_set_of_discards_is_offered_once():
    table = holding_card("Discard 2 cards: Draw 1", {"hand": ["Goal B", "X", "Goal B", "Goal C"]})
    offered = [move.partition("discarding ")[2] for move in table.moves() if "discarding" in move]
    assert offered == ["Goal B and Goal B", "Goal B and Goal C", "Goal B and X", "Goal C and X"]


@pytest.mark.rule("H24")
def test_a_start_of_turn_ability_happens_before_the_draw_and_by_itself():
    text = "At the start of your turn, gain 1 red for each card in your hand"
    table = play(hoarding_with(text, {"hand": ["Goal B"] * 2}, phase="draw"), "draw")
    assert (table.facts["Ann.red"], table.moves()) == (2, ["done"])
    assert refusal(table, "use X") == {"H24"}
    assert play(table, "done", "done", "draw").facts["Ann.red"] == 2
    table.trigger("X 1", player="Ann")
    assert table.facts["Ann.red"] == 5


@pytest.mark.rule("H24")
def test_any_way_of_receiving_a_colour_sets_an_ability_off_once():
    ann = {"hand": ["Gift", "Gift", "Filch", "Convert"]}
    text = "Whenever you gain red, gain 1 blue"
    table = hoarding_with(text, ann, {"tokens": {"red": 2}}, phase="play")
    assert play(table, "play Gift taking 2 yellow").facts["Ann.blue"] == 0
    play(table, "play Gift taking 2 red", "play Filch on Bo taking 2 red")
    assert play(table, "play Convert giving 2 yellow taking 2 red").facts["Ann.blue"] == 3


@pytest.mark.rule("H24")
def test_abilities_that_feed_each_other_stop_after_twenty():
    text = "Whenever you gain red, gain 1 blue | Whenever you gain blue, gain 1 red"
    table = hoarding_with(text, {"hoarders": ["Assassin"]}, rules={"pool": "unlimited"})
    assert tokens(play(table, "use Assassin 1"), "Ann") == (0, 10, 11)
    assert table.log().iloc[-1][["event", "rule"]].tolist() == ["chain_stopped", "H24"]


@pytest.mark.parametrize(
    ("text", "enough", "short"),
    [
        ("Have 5 red and 3 blue", {"red": 5, "blue": 3}, {"red": 9, "blue": 2}),
        ("Have 2 of each colour", {"yellow": 2, "blue": 2, "red": 2}, {"yellow": 9, "blue": 9}),
        ("Have 6 of one colour", {"blue": 6}, {"red": 5, "blue": 5}),
        ("Have 6 tokens in all", {"red": 3, "blue": 3}, {"red": 5}),
    ],
)
def test_a_goal_over_several_colours(text, enough, short):
    for held, winner in ((enough, "Ann"), (short, None)):
        table = seated({"goal": "X", "tokens": held}, cards={"X": ("goal", text)})
        assert play(table, "done").facts["winner"] == winner


def restricted(text, phase, **ann):
    cards = {"X": ("restriction", text)}
    return seated({"restriction": "X", **ann}, phase=phase, cards=cards, draw=["Goal B"] * 3)


@pytest.mark.rule("H25")
@pytest.mark.parametrize(
    ("text", "held"), [("Cannot draw cards", 0), ("Cannot draw extra cards", 1)]
)
def test_a_restriction_on_drawing(text, held):
    table = play(restricted(text, "draw", hand=["Study"]), "draw", "done", "play Study")
    assert table.facts["Ann.hand"] == held
    assert "X keeps Ann from drawing" in story(table)


@pytest.mark.rule("H25")
@pytest.mark.parametrize(
    ("text", "barred"),
    [
        ("Cannot play hoarders", {"play Miner"}),
        ("Cannot play actions or goals", {"play Study", "play Goal B"}),
        ("Cannot play cards", {"play Miner", "play Study", "play Goal B"}),
        ("Cannot hoard", {"use Sentry 1"}),
        ("Cannot use hoarders", {"use Sentry 1", "use Sentry 2"}),
    ],
)
def test_a_restriction_on_playing_or_using(text, barred):
    ann = {"hand": ["Miner", "Study", "Goal B"], "hoarders": ["Sentry"], "tokens": {"blue": 1}}
    moves = {"hoard": ["use Sentry 1", "use Sentry 2"], "play": [f"play {c}" for c in ann["hand"]]}
    for phase, usual in moves.items():
        table = restricted(text, phase, **ann)
        assert set(usual) - set(table.moves()) == barred & set(usual)
        assert all(refusal(table, move) == {"H25"} for move in barred & set(usual))
