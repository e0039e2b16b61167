"""A turn, rule by rule."""

import pytest

from tests.games.hoarders.tables import play, refusal, seated, seen_by, story, switch, tokens


@pytest.mark.rule("H5")
def test_the_turn_opens_with_a_draw_that_others_do_not_see():
    table = seated({"hand": ["Gift"]}, phase="draw", draw=["Study"])
    assert table.moves() == ["draw"]
    assert "H5" in refusal(table, "play Gift taking 2 red")
    table.play("draw")
    assert table.facts["Ann.hand"] == ["Gift", "Study"]
    assert story(table, "Bo").endswith("Ann draws a card.")
    assert refusal(table, "draw") == {"H5", "H6"}


@pytest.mark.rule("H5")
@pytest.mark.parametrize(("discards", "drawn"), [(3, 1), (0, 0)])
def test_an_empty_draw_pile_is_refilled_if_it_can_be(discards, drawn):
    table = play(seated(phase="draw", discard=["Gift"] * discards, rest="out"), "draw")
    assert (table.facts["Ann.hand"], table.facts["draw"]) == (drawn, discards - drawn)
    assert (table.facts["discard"], table.facts["phase"]) == (0, "hoard")


@pytest.mark.rule("H6")
@pytest.mark.parametrize(("rules", "uses"), [switch(2, hoarding="each"), switch(1, hoarding="one")])
def test_each_copy_hoards_once_a_turn(rules, uses):
    ann = {"hoarders": ["Miner", "Miner"]}
    table = seated(ann, phase="hoard", rules=rules, draw=["Goal B"] * 2)
    play(table, *["use Miner 1"] * uses)
    assert table.moves() == ["done"]
    assert refusal(table, "use Miner 2") == {"H6"}
    play(table, "done", "done", "draw", "done", "done", "draw", "use Miner 1")
    assert table.facts["Ann.yellow"] == uses + 1


def test_a_hoarder_that_removed_itself_was_the_one_of_the_turn():
    table = seated({"hoarders": ["Miner", "Assassin"]}, phase="hoard", rules={"hoarding": "one"})
    assert refusal(play(table, "use Miner 2"), "use Assassin 1") == {"H6"}


def test_a_player_who_gets_the_turn_by_an_edit_has_not_hoarded():
    miner = {"hoarders": ["Miner"]}
    table = play(seated(miner, miner, phase="hoard", rules={"hoarding": "one"}), "use Miner 1")
    table.edit.set("turn", "Bo")
    assert "use Miner 1" in table.moves()


@pytest.mark.rule("H7")
def test_a_cost_is_paid_in_full_and_a_card_cannot_pay_for_itself():
    bo = {"hoarders": ["Miner"]}
    poor = seated({"hoarders": ["Assassin"], "tokens": {"red": 5}}, bo, phase="hoard")
    assert refusal(poor, "use Assassin 2 on Bo's Miner") == {"H7"}
    raid = "play Raid on Bo's Miner discarding Raid"
    assert refusal(seated({"hand": ["Raid"]}, bo), raid) == {"H7"}
    assert refusal(seated({"hand": ["Raid", "Gift"]}, bo), raid) == {"H7"}
    assert play(seated({"hand": ["Raid"] * 2}, bo), raid).facts["Ann.hand"] == 0


@pytest.mark.rule("H7")
def test_a_target_must_exist_but_an_empty_hand_or_pile_will_do():
    table = seated({"hand": ["Free", "Frisk", "Study"]}, rest="out")
    assert table.moves() == ["play Frisk on Bo", "play Study", "done"]
    for move in ("play Free on Bo", "play Free", "play Frisk on Ann", "play Study on Bo"):
        assert refusal(table, move) == {"H7"}


@pytest.mark.rule("H8")
@pytest.mark.parametrize(
    ("rules", "count"), [switch(1, hoarders_per_turn=1), switch(2, hoarders_per_turn=2)]
)
def test_hoarders_are_limited_and_wait_a_turn(rules, count):
    table = play(seated({"hand": ["Miner"] * 3 + ["Gift"]}, rules=rules), *["play Miner"] * count)
    assert refusal(table, "play Miner") == {"H8"}
    assert refusal(table, "use Miner 1") == {"H6", "H8"}
    assert play(table, "play Gift taking 2 red").facts["Ann.hoarders"] == count


@pytest.mark.rule("H9")
@pytest.mark.parametrize(
    ("rules", "targets"),
    [switch(["Ann", "Bo"], restrict_self=True), switch(["Bo"], restrict_self=False)],
)
def test_a_restriction_goes_on_a_player_who_has_none(rules, targets):
    table = seated({"hand": ["No Red"]}, {}, {"restriction": "No Yellow"}, rules=rules)
    assert table.moves() == [*(f"play No Red on {name}" for name in targets), "done"]
    assert refusal(table, "play No Red on Cy") == {"H9"}
    assert play(table, "play No Red on Bo", "done").facts["Bo.restriction"] == "No Red"


@pytest.mark.rule("H10")
def test_a_restricted_colour_never_arrives():
    ann = {"restriction": "No Red", "hand": ["Gift", "Convert", "Filch"]}
    table = seated(ann | {"tokens": {"red": 2, "blue": 1}}, {"tokens": {"red": 3}})
    assert refusal(table, "play Convert giving 1 blue taking 1 red") == {"H10"}
    assert refusal(table, "play Filch on Bo taking 2 red") == {"H10"}
    assert tokens(play(table, "play Gift taking 2 red"), "Ann") == (0, 1, 2)
    assert "No Red keeps 2 red from Ann" in story(table)


@pytest.mark.rule("H10")
@pytest.mark.parametrize(
    ("rules", "allowed"),
    [switch(False, restriction_scope="always"), switch(True, restriction_scope="own_turn")],
)
def test_a_restriction_on_another_players_turn(rules, allowed):
    ann = {"hoarders": ["Artificer"], "tokens": {"red": 3}}
    bo = {"restriction": "No Red", "tokens": {"blue": 3}, "hoarders": ["Assassin"]}
    table = seated(ann, bo, phase="hoard", rules=rules, draw=["Goal B"])
    assert ("use Artificer 1 on Bo giving 3 red taking 3 blue" in table.moves()) == allowed
    assert play(table, "done", "done", "draw", "use Assassin 1").facts["Bo.red"] == 0


@pytest.mark.rule("H11")
def test_an_action_is_discarded_only_after_it_resolves():
    table = play(seated({"hand": ["Study"]}, discard=["Gift"], rest="out"), "play Study")
    assert (table.facts["Ann.hand"], table.facts["discard"]) == (["Gift"], ["Study"])
    table = play(seated({"hand": ["Free"], "restriction": "No Red"}), "play Free on Ann")
    assert seen_by(table, "Bo", "discard") == ["Free", "No Red"]


@pytest.mark.rule("H12")
def test_a_new_goal_lies_face_down_and_the_old_one_face_up():
    table = play(seated({"hand": ["Goal C"]}), "play Goal C")
    assert (table.facts["Ann.goal"], seen_by(table, "Bo", "Ann.goal")) == ("Goal C", "?")
    assert seen_by(table, "Bo", "discard_top") == "Goal A"
    assert "Goal C" not in table.log("Bo").to_csv()
    assert table.log("Bo").move.iloc[-1] == "play a Goal"


@pytest.mark.rule("H13")
def test_windows_open_once_from_the_left_and_only_for_those_who_can_react():
    ready = {"hand": ["Filch", "Filch", "Gift"]}
    table = seated(ready, {"tokens": {"red": 9}}, {}, ready, turn="Bo")
    assert play(table, "done").facts["to_move"] == "Di"
    assert refusal(table, "play Gift taking 2 red") == {"H13"}
    play(table, "play Filch on Bo taking 2 red", "play Filch on Bo taking 2 red")
    assert table.moves() == ["done"]
    assert play(table, "done").facts["to_move"] == "Ann"
    assert (play(table, "done").facts["turn"], table.facts["Bo.red"]) == ("Cy", 5)


@pytest.mark.rule("H13")
def test_a_reaction_with_no_target_opens_no_window_and_one_may_be_played_in_turn():
    assert play(seated({}, {"hand": ["Filch"]}), "done").facts["phase"] == "draw"
    table = seated({"hand": ["Filch"]}, {"tokens": {"blue": 1}})
    assert play(table, "play Filch on Bo taking 2 blue").facts["Ann.blue"] == 1


@pytest.mark.rule("H14")
def test_an_anytime_ability_works_once_in_every_turn_from_its_arrival():
    table = seated({"hand": ["Sentry"], "tokens": {"blue": 5}}, draw=["Goal B"] * 2)
    play(table, "play Sentry", "use Sentry 2")
    assert refusal(table, "use Sentry 2") == {"H14"}
    play(table, "done", "draw", "done", "done")
    assert (table.facts["to_move"], table.moves()) == ("Ann", ["use Sentry 2", "done"])
    assert refusal(table, "use Sentry 1") == {"H6", "H13"}
    play(table, "use Sentry 2", "done")
    assert refusal(table, "use Sentry 2") == {"H5", "H14"}
    play(table, "draw", "use Sentry 2", "use Sentry 1")
    assert tokens(table, "Ann") == (0, 3, 3)


def test_an_anytime_ability_spends_a_used_copy_before_an_unused_one():
    cards = {"X": ("hoarder", "Gain 1 red | Anytime, Remove this card: Gain 1 blue")}
    table = seated({"hoarders": ["X", "X"]}, phase="hoard", cards=cards)
    assert tokens(play(table, "use X 1", "use X 2", "use X 1"), "Ann") == (0, 1, 2)


@pytest.mark.rule("H15")
@pytest.mark.parametrize(("rules", "limit"), [switch(7, hand_limit=7), switch(4, hand_limit=4)])
def test_the_win_comes_after_discarding_down(rules, limit):
    ann = {"hand": ["Goal B"] * 4 + ["Goal C"] * 4, "tokens": {"yellow": 21}}
    table = play(seated(ann, rules=rules), "done")
    assert refusal(table, "done") == {"H15"}
    for _ in range(8 - limit):
        assert table.facts["ending"] is None
        table.play("discard Goal B")
    assert (table.facts["ending"], table.facts["winner"]) == ("goal_met", "Ann")
    assert seen_by(table, "Bo", "Ann.goal") == "Goal A"


@pytest.mark.rule("H15")
def test_nobody_wins_on_anothers_turn_and_a_reaction_can_undo_a_win():
    bo = {"hand": ["Filch"], "goal": "Goal C", "tokens": {"red": 20}}
    table = seated({"tokens": {"yellow": 20}}, bo, draw=["Goal B"])
    play(table, "done", "play Filch on Ann taking 2 yellow", "done")
    assert (table.facts["ending"], table.facts["turn"]) == (None, "Bo")
    assert play(table, "draw", "done", "done").facts["winner"] == "Bo"


@pytest.mark.rule("H16")
@pytest.mark.parametrize(
    ("rules", "limit"), [switch(100, round_limit=100), switch(20, round_limit=20)]
)
def test_the_last_round_stalls_the_game(rules, limit):
    assert play(seated(turn="Bo", round=limit - 1, rules=rules), "done").facts["round"] == limit
    facts = play(seated(turn="Bo", round=limit, rules=rules), "done").facts
    assert (facts["ending"], facts["winner"], facts["round"]) == ("stalled", None, limit)


@pytest.mark.slow
@pytest.mark.rule("H16")
@pytest.mark.parametrize(
    ("rules", "limit"), [switch(200, turn_limit=200), switch(30, turn_limit=30)]
)
def test_two_draw_cards_that_fetch_each_other_stall_the_turn(rules, limit):
    table = seated({"hand": ["Study", "Study"]}, rest="out", rules=rules)
    assert play(table, *["play Study"] * (limit - 1)).facts["ending"] is None
    assert (play(table, "play Study").facts["ending"], table.facts["winner"]) == ("stalled", None)


@pytest.mark.rule("H17")
def test_a_goal_stays_known_through_a_swap_until_it_is_replaced():
    bo = {"goal": "Goal B", "hand": ["Swap"]}
    cy = {"goal": "Goal C", "hand": ["Goal A"]}
    table = play(seated({"hand": ["Peek"]}, bo, cy, draw=["Gift"] * 2), "play Peek on Bo")
    assert (seen_by(table, "Ann", "Bo.goal"), seen_by(table, "Cy", "Bo.goal")) == ("Goal B", "?")
    assert "Goal B" not in story(table, "Cy")
    play(table, "done", "draw", "done", "play Swap on Cy")
    assert (seen_by(table, "Ann", "Bo.goal"), seen_by(table, "Ann", "Cy.goal")) == ("?", "Goal B")
    assert seen_by(table, "Cy", "Bo.goal") == "Goal C"
    play(table, "done", "draw", "done", "play Goal A")
    assert seen_by(table, "Ann", "Cy.goal") == seen_by(table, "Bo", "Cy.goal") == "?"


@pytest.mark.rule("H17")
def test_a_hand_stays_known_until_its_owner_plays_a_goal():
    table = seated({"hand": ["Frisk"]}, {"hand": ["Goal B", "Gift", "Miner"]}, draw=["Study"])
    play(table, "play Frisk on Bo", "done", "draw", "done", "play Miner")
    assert seen_by(table, "Ann", "Bo.hand") == ["Goal B", "Gift", "?"]
    table.play("play Goal B")
    assert (seen_by(table, "Ann", "Bo.hand"), seen_by(table, "Ann", "Bo.goal")) == (["?"] * 2, "?")


@pytest.mark.rule("H18")
def test_the_assassin_removes_any_hoarder_but_itself():
    ann = {"hoarders": ["Assassin", "Miner"], "tokens": {"red": 6}}
    table = seated(ann, {"hoarders": ["Assassin"]}, phase="hoard")
    removals = [move for move in table.moves() if move.startswith("use Assassin 2")]
    assert removals == ["use Assassin 2 on Ann's Miner", "use Assassin 2 on Bo's Assassin"]
    assert refusal(table, "use Assassin 2 on Ann's Assassin") == {"H7", "H18"}
    table.play(removals[1])
    assert (table.facts["Bo.hoarders"], table.facts["pool.red"]) == ([], 30)


@pytest.mark.rule("H18")
def test_a_used_copy_is_removed_before_an_unused_one():
    table = seated({"hoarders": ["Assassin"] * 3, "tokens": {"red": 5}}, phase="hoard")
    play(table, "use Assassin 1", "use Assassin 2 on Ann's Assassin", "use Assassin 1")
    assert (table.facts["Ann.hoarders"], table.moves()) == (2, ["done"])


@pytest.mark.rule("H19")
def test_the_artificer_trades_exactly_three_for_tokens_held_before():
    ann = {"hoarders": ["Artificer"], "tokens": {"blue": 3, "red": 2}}
    table = seated(ann, {"tokens": {"yellow": 3, "blue": 1}}, phase="hoard")
    opening = "use Artificer 1 on Bo giving"
    assert {move for move in table.moves() if move.startswith(opening)} == {
        f"{opening} 3 blue taking 3 yellow",
        f"{opening} 3 blue taking 1 blue 2 yellow",
    }
    for ending in ("3 blue taking 3 blue", "2 red taking 2 yellow", "1 blue 2 red taking 3 yellow"):
        assert "H19" in refusal(table, f"{opening} {ending}")
    table.play(f"{opening} 3 blue taking 2 yellow 1 blue")
    assert (tokens(table, "Ann"), tokens(table, "Bo")) == ((2, 1, 2), (1, 3, 0))


@pytest.mark.rule("H19")
def test_the_artificer_is_discarded_before_its_cards_are_drawn():
    table = seated({"hoarders": ["Artificer"]}, phase="hoard", draw=["Gift"], rest="out")
    assert play(table, "use Artificer 2").facts["Ann.hand"] == ["Gift", "Artificer"]


def test_a_trigger_works_out_of_turn_and_uses_nothing_up():
    table = seated({"hoarders": ["Miner"]}, phase="hoard", rules={"hoarding": "one"})
    table.trigger("Assassin 1", player="Bo")
    table.trigger("Miner 1", player="Ann")
    table.play("use Miner 1")
    assert (table.facts["Ann.yellow"], table.facts["Bo.red"]) == (2, 1)
    table.trigger("Raid on Ann's Miner", player="Bo", pay=False)
    assert (table.facts["Ann.hoarders"], table.facts["to_move"]) == ([], "Ann")


def test_why_not_explains_a_permanent_card():
    table = play(seated({"hand": ["Miner", "Sentry"]}), "play Miner")
    assert "no more Hoarders" in str(table.why_not("Sentry"))
