"""What a player can do at a device, and what comes of it."""

import itertools
import json
import random
import re

import pytest

import workbench as wb
from tests.seat.player import Player, start
from tests.widgets import positions
from workbench.formats.files.yaml_reader import parse
from workbench.kit import Book
from workbench.seat import Device
from workbench.seat.rules import SeatRules

PAIRS = {**positions.PAIRS, "rules": {"must_match": False}}
OPEN_TURN = {**PAIRS, "phase": "draw", "players": [{"name": "Ann", "hand": ["4K"]}, {"name": "Bo"}]}
SABOTAGE = {
    "game": "hoarders",
    "deck": "hoarders:plain",
    "phase": "play",
    "players": [{"name": "Ann", "hand": ["Research"]}, {"name": "Bo", "hand": ["Nope"]}],
}


@pytest.mark.slow
def test_any_game_is_played_by_its_buttons_and_opens_as_the_same_game(any_game):
    player, chance = Player(start(wb.deal(**any_game, seed=1), "Ann", "Cy")), random.Random(1)
    while player.game.node.step < 30 and not player.game.is_over:
        if player.screen["pause"] is None:
            player.press_any(chance)
        else:
            player.send("game.advance")
        assert player.text("message") == ""
    opened = wb.load(player.game.document())
    assert dict(opened.facts) == dict(wb.Table(player.game.position).facts)


def test_a_move_is_built_by_clicking_cards():
    player = Player(start(PAIRS))
    player.click("Ann.hand", "4 of Knives")
    assert player.game.node.step == 0
    player.press("discard 4 of Knives")
    assert player.game.node.change.text == "discard 4 of Knives"
    assert "Ann discards 4 of Knives" in player.text("latest")


def test_a_double_click_and_a_second_tab_make_one_move():
    game = start(OPEN_TURN)
    player, other = Player(game), Player(game)
    version = player.screen["version"]
    player.type("draw")
    player.type("discard 4K", version=version)
    other.type("discard 4K")
    assert game.node.step == 1
    assert player.text("message") == ""
    other.type("discard 4K")  # now that it has the new screen
    assert game.node.step == 2


def test_two_devices_that_ask_for_the_same_bots_move_get_one():
    game = start(wb.deal("pairs", 3), "Bo", "Cy")
    players = [Player(game, [1]), Player(game, [2]), Player(game, [2], sets_pace=False)]
    for player in players[:2]:
        player.send("game.advance")
    players[2].look()
    players[2].send("game.advance")
    assert (game.node.step, game.can_advance, players[2].screen["pause"]) == (1, True, None)


def test_a_screen_is_still_good_after_a_restart():
    game = start(OPEN_TURN)
    Player(game).type("draw", version=Player(start(OPEN_TURN)).screen["version"])
    assert game.node.step == 1


def test_a_refused_move_is_explained_with_its_rule():
    player = Player(start(PAIRS))
    player.type("draw")
    assert "Before anything else, take into your hand" in player.text("message")
    assert player.screen["failed"]
    player.click("Ann.table", "3 of Clouds")
    assert not re.search(r"\bP\d", "".join(json.loads(s)["slots"]["message"] for s in player.sent))
    player.type("<b>dance</b>")
    assert '"<b>dance</b>"' in player.text("message")
    assert player.game.node.step == 0


def test_the_rules_beside_a_refusal_are_those_that_are_played():
    ann = {"name": "Ann", "hand": ["Research"]}
    scenario = {**SABOTAGE, "rules": {"hand_limit": 4}, "players": [ann, {"name": "Bo"}]}
    player = Player(start(scenario))
    player.type("discard Research")
    assert "down to 4" in player.text("message")
    assert "down to 7" not in player.text("message")


def test_a_changed_rule_that_the_book_does_not_place_is_not_quoted(monkeypatch):
    setup = wb.deal("hoarders", rules={"hand_limit": 4}).position.setup
    monkeypatch.setattr(type(setup.game), "write_book", lambda *_: Book(aim="Win."))
    shown = str(SeatRules(setup).draw(["H5", "H15"]))
    assert "The turn player draws a card." in shown
    assert "See the rule book" in shown
    assert "down to 7" not in shown


def test_nobody_moves_for_another_seat():
    game = start(OPEN_TURN, "Ann", "Bo")
    bo = Player(game, [1])
    bo.type("draw")
    assert "not your move" in bo.text("message")
    bo.click("draw")
    for action in ("choices.cover", "choices.uncover", "ending.stop", "ending.finish"):
        bo.send(action)
    assert (game.changes, bo.screen["file"]) == (0, None)
    assert "as Bo sees it" in bo.text("board")
    with pytest.raises(wb.WorkbenchError, match="seats that people play"):
        Device(start(OPEN_TURN), [1])


def test_people_seal_their_moves_in_any_order(auction):
    game = start(wb.deal("auction", 3), "Ann", "Bo", "Cy")
    ann, bo, cy = (Player(game, [seat]) for seat in range(3))
    assert "Your move, Cy" in cy.text("status")
    cy.type("bid 99")
    assert cy.screen["failed"]
    cy.type("bid 5")
    cy.type("bid 6")
    assert "Your move is sealed" in cy.text("choices")
    bo.type("bid 2")
    ann.look()
    assert ann.sent[0] == ann.sent[1]
    ann.type("bid 3")
    assert [node.change.text for node in game.node.line()[1:]] == ["bid 3", "bid 2", "bid 5"]
    cy.look()
    assert "Your move, Cy" in cy.text("status")


def test_a_response_is_asked_out_of_turn():
    bo = Player(start({**SABOTAGE, "moves": ["play Research"]}, "Bo"))
    assert bo.screen["pause"] is None
    assert "Your answer, Bo" in bo.text("status")
    assert "Ann" in bo.text("choices")
    assert any("Nope" in text for text in bo.buttons("choices"))


@pytest.mark.parametrize(("humans", "waits"), [(["Bo"], False), (["Ann", "Bo"], True)])
def test_an_only_answer_is_made_for_a_person_who_plays_alone(humans, waits):
    players = [SABOTAGE["players"][0], {"name": "Bo", "hand": ["Bodyguard"]}]
    game = start({**SABOTAGE, "players": players, "moves": ["play Research"]}, *humans)
    assert (game.position.to_move, len(game.position.moves())) == (1, 1)
    assert game.can_advance != waits


def test_one_device_is_passed_round():
    player = Player(start(PAIRS, "Ann", "Bo"))

    def shown():
        return [card for card in ("9 of Hearts", "7 of Diamonds") if card in player.sent[-1]]

    assert shown() == []
    player.press("I am Ann: show my cards")
    assert shown() == ["9 of Hearts"]
    player.type("discard 4K")
    player.send("choices.uncover")
    player.type("draw")
    assert (shown(), player.game.node.step) == (["9 of Hearts"], 1)
    player.press("Hide my cards")
    assert shown() == []
    player.press("I am Bo: show my cards")
    assert shown() == ["7 of Diamonds"]


def test_the_end_asks_for_a_rating_and_remarks_and_gives_the_file():
    player = Player(start(PAIRS))
    player.send("ending.rate", 0, 5)
    player.press("End game")
    assert player.game.changes == 0
    player.press("End it")
    player.press("4")
    player.send("ending.remark", 0, "</textarea> dull \ud83d")
    player.send("ending.rate", 1, 1)
    assert player.page("ending").find(".//textarea").text == "\n</textarea> dull ?"
    player.send("ending.remark", 0, "x" * 4001)
    assert "at most 4,000" in player.text("message")
    assert not any('"file": {' in sent for sent in player.sent)
    player.press("Save the file to send back")
    record = wb.load(parse(player.screen["file"]["text"]).data).playtest_record
    ann, bo = record.players
    assert (record.stopped, ann.rating, ann.remarks, bo.rating) == (
        True,
        4,
        "</textarea> dull ?",
        None,
    )
    player.type("discard 4K")
    assert (player.screen["file"], player.game.node.step) == (None, 0)


@pytest.mark.slow
def test_the_result_is_shown_and_a_host_keeps_the_file():
    game = start(wb.deal("pairs", 2))
    while not game.is_over:
        game.play(game.bot_move(game.position))
    player = Player(game, gives_file=False)
    assert f"{game.names[game.position.winner]} wins" in player.text("ending")
    player.press("Done")
    assert player.screen["file"] is None
    assert "Thank you" in player.text("ending")


def test_an_error_in_a_bot_stops_the_game_and_names_no_card():
    def clumsy(view, moves):
        raise ValueError(view.mine("hand"))

    player = Player(start(PAIRS, "Bo", bots=clumsy))
    player.wait()
    assert "cannot go on" in player.text("choices")
    assert "9 of Hearts" in str(player.game.fault)
    assert "9 of Hearts" not in player.sent[-1]


ACTIONS = ["board.click", "board.click_seat", "choices.choose", "choices.choose_amount"]
ACTIONS += ["choices.play", "ending.rate", "by_hand.add", "game.update", "game.game", "board.state"]
VALUES = [None, True, -1, 3, 10**30, 1.5, "", "a", [], [1, "a"], [[]], [-5, 10**9], {"text": 1}]


@pytest.mark.slow
def test_nonsense_changes_nothing():
    game = start(PAIRS)
    device, chance = Device(game), random.Random(0)
    version = device.update()["version"]
    for name, value, count in itertools.product(ACTIONS, VALUES, range(3)):
        asked = {"action": [name, *chance.choices(VALUES, k=count)], "version": version}
        for each in (value, {"size": value}, {"action": value}, asked, asked | {"fields": value}):
            device.receive(each)
        version = device.update()["version"] if count == 2 and value is None else version
    assert (game.changes, game.fault) == (0, None)
