import pytest

import workbench as wb


def test_undo_rewinds_chance(pairs):
    before = dict(pairs.facts)
    pairs.play("play Omnihedron")
    after = dict(pairs.facts)
    assert pairs.undo()
    assert dict(pairs.facts) == before != after
    assert (
        pairs.position.after(pairs.position.read("play Omnihedron")).position.packed
        == pairs.root.next.position.packed
    )
    assert (pairs.undo(), pairs.redo(), pairs.redo()) == (False, True, False)
    assert dict(pairs.facts) == after


def test_another_move_starts_a_branch_and_the_same_move_does_not(pairs):
    for move, name in (
        ("play Crone", "robbery"),
        ("play Omnihedron", "chaos"),
        ("play crone", "robbery"),
    ):
        pairs.goto(0)
        pairs.play(move)
        pairs.name_line(name)
    assert list(pairs.lines()["name"]) == ["robbery", "chaos"]
    pairs.goto("Chaos")
    pairs.undo()
    pairs.redo()
    assert pairs.node.change.text == "play Omnihedron"
    assert "Di.pairs" in set(pairs.diff("robbery")["fact"])
    with pytest.raises(wb.WorkbenchError, match="already called"):
        pairs.name_line("Robbery")


def test_an_illegal_move_changes_nothing(pairs):
    before = pairs.document()
    with pytest.raises(wb.IllegalMove):
        pairs.play("done")
    assert pairs.document() == before


def test_stepping_by_turn_and_round():
    table = wb.deal("pairs", 3, seed=1)
    table.step("turn")
    assert (table.facts["turn"], table.facts["phase"]) == ("Bo", "draw")
    table.step("round")
    assert (table.facts["turn"], table.facts["round"]) == ("Ann", 2)
    table.undo("turn")
    assert (table.facts["turn"], table.facts["phase"]) == ("Cy", "draw")
    table.undo("round")
    assert table.node is table.root
    table.redo("turn")
    assert (table.facts["turn"], table.facts["phase"]) == ("Bo", "draw")


def test_stepping_by_event_shows_the_table_in_mid_move(pairs):
    events = pairs.play("play Omnihedron")
    pairs.undo()
    sizes = []
    while pairs.redo("event"):
        sizes.append(sum(len(pairs.facts[f"{name}.table"]) for name in pairs.players))
        if pairs.event.kind == "redealt":
            assert pairs.cursor.moved == set(pairs.event.cards)
    assert sizes == [13, 0, *range(1, 14), 13, 13]
    pairs.undo("event")
    assert (pairs.event, len(pairs.log()), pairs.moves()) == (events[-2], len(events) - 1, [])
    with pytest.raises(wb.WorkbenchError, match="middle of a move"):
        pairs.play("discard 7C")


def test_a_seats_log_hides_what_it_has_not_seen():
    table = wb.load({"game": "pairs", "players": 2, "draw": ["KH"], "moves": ["draw"]})
    texts = [table.log(knowing)["text"].iloc[-1] for knowing in ("designer", "Ann", "Bo")]
    assert texts == ["Ann draws King of Hearts.", "Ann draws King of Hearts.", "Ann draws a card."]


def test_a_seats_log_hides_a_goal_that_is_played():
    players = [{"name": "Ann", "goal": "Goal A", "hand": ["Goal B"]}, {"name": "Bo", "hand": []}]
    table = wb.load(
        {"game": "hoarders", "players": players, "phase": "play", "moves": ["play Goal B"]}
    )
    assert ["Goal B" in table.log(name).to_csv() for name in table.players] == [True, False]


def test_listeners_hear_once_of_many_bot_moves(pairs):
    heard = []
    stop = pairs.subscribe(lambda: heard.append(pairs.node.step))
    pairs.step("round")
    stop()
    pairs.undo()
    assert heard == [pairs.node.step + 1]


def test_a_step_of_another_table_is_refused(pairs, hoarders):
    with pytest.raises(wb.WorkbenchError, match="another table"):
        pairs.goto(hoarders.node)
