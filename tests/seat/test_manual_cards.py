"""Carrying out a manual card by hand."""

import pytest

import workbench as wb
from tests.seat.player import Player, start
from workbench.history.loading import read_mapping
from workbench.seat import Playtest

DECK = wb.load_deck("hoarders:plain").add("Riddle", "action", "Ask a riddle.", logic="manual")


def riddle(*bos_hand):
    """Ann has just played it, and Bo is a person too."""
    players = [
        {"name": "Ann", "hand": ["Riddle", "Spy"], "tokens": {"red": 1}},
        {"name": "Bo", "hand": list(bos_hand)},
        {"name": "Cy", "hand": []},
    ]
    scenario = {"game": "hoarders", "deck": DECK.rows(), "phase": "play", "players": players}
    game = start({**scenario, "draw": ["Dragon"]}, "Ann", "Bo")
    ann, bo = Player(game, [0]), Player(game, [1])
    ann.type("play Riddle")
    return ann, bo


@pytest.mark.slow
def test_the_player_moves_cards_and_tokens_and_all_are_told():
    ann, bo = riddle("Miner")
    assert "Ask a riddle." in ann.text("choices")
    ann.press("Move", card="the top card of the draw pile", to="Ann.hand")
    ann.press("Move", card="a random card from Bo's hand", to="discard")
    ann.press("Add", amount="3", number="Ann.red")
    resumed = Player(Playtest.resume(read_mapping(ann.game.document())), [0])
    assert resumed.screen == ann.screen
    bo.look()
    assert "Ann carries out Riddle by hand" in bo.text("choices")
    bo.send("by_hand.finish")
    ann.press("Done")
    facts = wb.load(ann.game.document()).facts
    assert (facts["Ann.hand"], facts["Bo.hand"], facts["Ann.red"]) == (["Spy", "Dragon"], [], 4)
    assert "done" in ann.buttons("choices")
    bo.look()
    assert "Ann moves a card from the draw pile to Ann's hand." in bo.text("log")
    assert "Ann moves Miner from Bo's hand to the discard pile." in bo.text("log")
    assert "Dragon" not in "".join(bo.sent)


@pytest.mark.slow
def test_an_impossible_change_is_refused():
    ann, _ = riddle("Miner")
    for name, fields in [
        ("Move", {"card": "a random card from Bo's hand", "to": "Ann.hoarders"}),
        ("Add", {"amount": "-2", "number": "Ann.red"}),
        ("Add", {"amount": "500", "number": "Ann.red"}),
    ]:
        ann.press(name, **fields)
        assert (ann.screen["failed"], ann.game.node.step) == (True, 1)
    assert "Miner" not in "".join(ann.sent)


@pytest.mark.slow
def test_it_is_carried_out_after_the_responses():
    ann, bo = riddle("Nope")
    assert ann.game.manual_play is None
    bo.look()
    bo.type("pass")
    assert ann.game.manual_play.card.name == "Riddle"


@pytest.mark.slow
def test_one_that_stays_in_play_can_be_used_again():
    deck = DECK.add("Goose", "hoarder", "Lay an egg.", logic="manual").rows()
    players = [{"name": "Ann", "hoarders": ["Goose", "Miner"]}, {"name": "Bo"}]
    ann = Player(start({"game": "hoarders", "deck": deck, "phase": "hoard", "players": players}))
    assert [text for text in ann.buttons() if "by hand" in text] == ["Use Goose by hand"]
    ann.press("Use Goose by hand")
    ann.press("Add", amount="1", number="Ann.yellow")
    assert "Lay an egg." in ann.text("choices")
    ann.press("Done")
    assert "Ann uses Goose." in ann.text("log")
    assert ann.game.manual_play is None
