"""What a replay, or a comparison of lines, may claim."""

import pytest

import workbench as wb


def test_steps_ahead_of_the_present_one_are_replayed(pairs):
    pairs.play("play Hunter taking 9H with 9K")
    pairs.play("play Crone")
    pairs.goto(0)
    assert pairs.replay({"crone_target": "most"}).step == 2
    same = pairs.replay({"award": "none"})
    assert (repr(same), same.table.node.step, same.table.redo()) == ("Nothing differs.", 0, True)


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("pairs", {"table_size": 3}),
        ("pairs", {"ranks": 13}),
        ("hoarders", {"hand_size": 1}),
        ("hoarders", {"holding": True}),
    ],
)
def test_a_switch_that_changes_a_fresh_deal_is_dealt(game, rules):
    table = wb.deal(game, 3, seed=5)
    table.run(limit=4)
    replay = table.replay(rules)
    assert replay.step == 0
    assert replay.table.facts == wb.deal(game, 3, seed=5, rules=rules).facts


def test_a_switch_that_was_not_tried_is_said_to_be_untried(pairs):
    replay = pairs.replay({"table_size": 3})
    assert (replay.step, "Nothing differs" in repr(replay)) == (None, False)
    assert "would also deal other cards. That was not tried" in repr(replay)


def test_other_legal_moves_and_other_lines_are_mentioned():
    players = [{"table": ["2H", "2C", "5H"], "hand": ["9K"]}, {}]
    table = wb.load({"game": "pairs", "players": players, "draw": ["KH"], "moves": ["draw"]})
    assert "legal, first after step 1" in repr(table.replay({"must_match": False}))
    table.undo()
    table.edit.set("Ann.age", 9)
    assert "other lines of play were not replayed" in repr(table.replay({"award": "none"}))


def test_a_comparison_names_the_switches_and_cards_that_differ(hoarders):
    hoarders.edit.rules(round_limit=7)
    assert hoarders.diff(0).to_numpy().tolist() == [["rules.round_limit", 100, 7]]
    hoarders.edit.deck(wb.load_deck("hoarders").change("Windfall", text="Gain 1 red."))
    assert list(hoarders.diff(1)["fact"]) == ["deck.Windfall"]
