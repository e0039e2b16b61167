"""The debugger and the odds, through a chain of responses in Hoarders."""

from fractions import Fraction

import pytest

import workbench as wb

CARDS = [
    {"name": "Goal", "kind": "goal", "count": 3, "text": "Have 20 red"},
    {"name": "Tip", "kind": "action", "count": 20, "text": "Gain 1 blue"},
    {"name": "Bet", "kind": "action", "text": "Roll a die. On 5 to 6, gain 4 red"},
    {
        "name": "Nope",
        "kind": "reaction",
        "text": "Play when an opponent plays an action. Cancel it",
    },
    {"name": "Riddle", "kind": "action", "text": "Ask a riddle.", "logic": "manual"},
]


def chain_scenario(*moves):
    players = [{"name": "Ann", "hand": ["Bet", "Riddle"]}, {"name": "Bo", "hand": ["Nope"]}]
    return {"game": "hoarders", "deck": CARDS, "players": players, "phase": "play", "moves": moves}


@pytest.fixture
def asked():
    """Bo may answer Ann's Bet."""
    return wb.load(chain_scenario("play Bet"))


def test_a_response_is_logged_under_its_cause_and_can_be_undone(asked):
    events = asked.play("play Nope")
    assert events[0].depth > 0
    assert asked.source(events[0]).code
    assert (asked.facts["phase"], asked.facts["to_move"]) == ("play", "Ann")
    for _ in events:
        asked.undo("event")
        assert "Ann" in repr(asked)
    assert (asked.facts["phase"], asked.facts["to_move"]) == ("respond", "Bo")


def test_a_breakpoint_stops_within_a_chain():
    table = wb.load(chain_scenario())
    table.breakpoints.add("phase == respond")
    table.run(bots=lambda view, moves: "play Bet")
    assert table.position.notes()[0] == "Bo may respond to Ann's Bet."


def test_why_not_cites_a_rule_within_a_chain(asked):
    assert asked.why_not("done").rules
    assert not asked.why_not("Nope").rules


def test_exact_odds_count_the_response_and_the_die(asked):
    odds = asked.chance("Ann.red == 4", within="1 move", bots="random", exact=True)
    assert odds["fraction"].iloc[0] == Fraction(1, 2) * Fraction(2, 6)


def test_a_chain_is_saved_and_replayed(asked):
    again = wb.load(wb.Table(asked.position).document())
    assert repr(again.play("pass")) == repr(asked.play("pass"))
    assert asked.replay({"round_limit": 77}).step is None


def test_a_seat_is_not_shown_what_the_other_could_answer_with(asked):
    asked.play("pass")
    assert "Nope" not in asked.log(knowing="Ann").to_string()


def test_a_trigger_that_is_answered_ends_where_it_began():
    table = wb.load(chain_scenario() | {"turn": "Bo", "phase": "draw"})
    table.trigger("Bet", "Ann")
    table.play("play Nope")
    assert [table.facts[fact] for fact in ("phase", "turn", "to_move")] == ["draw", "Bo", "Bo"]


def test_a_manual_action_has_no_effect():
    table = wb.load(chain_scenario())
    table.edit.move("Nope", "discard")
    assert table.play("play Riddle")[-1].reminder
    assert [table.facts[f"Ann.{colour}"] for colour in ("yellow", "blue", "red")] == [0, 0, 0]
