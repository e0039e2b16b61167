"""Other seats cannot tell whether a player was asked and passed, or was skipped."""

import pytest

from tests.kit.ambush import ambush_scenario, run_ambush
from tests.seat.player import Player, start
from tests.seat.twins import ASKED, SKIPPED, STEAL, passing, theft

ASKS_ALWAYS = "asks = move.card == RAID and state.rules.responses"
NEXT_HAND = "state.players[1 - seat].hand"


def sent_to(name, scenario, moves):
    """With the number of moves that the game took."""
    game = start(scenario, name, bots=passing)
    player = Player(game)
    for move in moves:
        game.play(game.position.read(move))
        player.look()
    return player.sent, game.node.step


@pytest.mark.parametrize("name", ["Ann", "Cy"])
def test_chances_to_respond_and_to_react_leave_no_trace(name):
    moves = [STEAL, "done", "done"]
    (asked, more), (skipped, fewer) = (sent_to(name, theft(c), moves) for c in (ASKED, SKIPPED))
    assert more >= fewer + 2
    assert asked == skipped
    assert "Ann steals" in asked[-1]


def test_a_response_is_shown_with_what_it_answers():
    game = start(theft(ASKED), "Ann", "Bo", "Cy")
    ann, bo, cy = (Player(game, [seat]) for seat in range(3))
    ann.type(STEAL)
    cy.look()
    assert cy.sent[0] == cy.sent[1]
    assert ann.text("status") == "Waiting for the others"
    assert ann.buttons("choices") == []
    bo.look()
    assert "Your answer, Bo" in bo.text("status")
    assert "Ann is about to" in bo.text("latest")
    bo.type(f"play {ASKED}")
    cy.look()
    assert "Ann is about to" in cy.text("log")
    assert f"Bo responds with {ASKED}" in cy.text("log")


@pytest.mark.slow
def test_a_designers_game_needs_to_declare_nothing():
    run_ambush((ASKS_ALWAYS, f"{ASKS_ALWAYS} and kit.contains(state, {NEXT_HAND}, BLOCK)"))
    sent = [
        sent_to("Ann", ambush_scenario(bo=hand), ["play Raid"])
        for hand in (["Block", "Raid"], ["Raid", "Raid"])
    ]
    assert [steps for _, steps in sent] == [2, 1]
    assert sent[0][0] == sent[1][0]
    assert "Ann plays Raid" in sent[0][0][-1]


@pytest.mark.slow
def test_where_everybody_is_asked_a_pass_is_public():
    run_ambush()
    ann = Player(start(ambush_scenario(), "Ann", bots=passing))
    ann.type("play Raid")
    assert "Waiting for Bo" in ann.text("status")
    ann.send("game.advance")
    assert "Bo passes." in ann.text("log")
