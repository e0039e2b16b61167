"""Worlds that a seat cannot tell apart send it the same bytes."""

import random

import pytest

import workbench as wb
from tests.seat.player import Player, start
from tests.widgets.positions import PAIRS
from workbench.engine.play.position import Position
from workbench.render.text import position_text
from workbench.seat.refusals import look_alike


def everything_sent(position, seat, typed):
    """What the seat gets from a click in each zone, and from moves that are not legal."""
    player = Player(start(position, seat))
    for place in position.setup.places:
        if not place.zone.stack:  # a click on a pile may be a move
            player.send("board.click", place.number, 0)
            player.send("choices.back")
    for text in typed:
        player.type(text)
    assert player.game.node.step == 0
    return player.sent


def told(node, seat):
    """What the engine says that the seat knows of a step."""
    events = [event.told_to(seat) for event in node.events]
    return node.change.told_to(seat), events, position_text(node.position, seat)


@pytest.mark.slow
def test_hidden_cards_and_the_seed_change_nothing_that_is_sent(any_game):
    table = wb.deal(**any_game, seed=4)
    table.run(limit=21, bots="random")
    position, chance = table.position, random.Random(0)
    made = {node.change.text for node in table.node.line()}
    illegal = [text for text in sorted(made) if "is legal" not in refusal(table, text)]
    typed = chance.sample(illegal, min(4, len(illegal)))
    for seat in (position.to_move, (position.to_move + 1) % 4):
        other = look_alike(position, seat, seed=77)
        assert dict(wb.Table(other).facts) != dict(table.facts)
        assert everything_sent(other, seat, typed) == everything_sent(position, seat, typed)


def refusal(table, text):
    try:
        return table.why_not(text)
    except wb.MoveError as error:
        return str(error)


@pytest.mark.slow
def test_nor_do_they_as_the_game_goes_on(any_game):
    table, compared = wb.deal(**any_game, seed=6), 0
    while compared < 3:
        table.step()
        step = table.node.step
        seat = (table.position.to_move + step % 2) % 4
        games = [start(p, seat) for p in (table.position, look_alike(table.position, seat, step))]
        for game in games:
            game.play(game.bot_move(game.position))
        if told(games[0].node, seat) == told(games[1].node, seat):
            assert Player(games[0]).sent == Player(games[1]).sent
            compared += 1


def test_a_refusal_that_reads_a_hidden_card_does_not_tell_it(monkeypatch):
    def telltale(position, move):
        return [((), f"Bo holds {position.cards(position.setup.place_of['Bo.hand'])[0].card.name}")]

    ann, bo = PAIRS["players"]
    games = [start({**PAIRS, "players": [ann, {**bo, "hand": [card]}]}) for card in ("7D", "7H")]
    players = list(map(Player, games))
    monkeypatch.setattr(Position, "reasons", telltale)
    for player in players:
        player.type("draw")
    assert "Bo holds" in players[0].text("message")
    assert players[0].sent == players[1].sent


def test_a_sealed_bid_is_told_only_to_its_bidder(auction):
    def sent(bid):
        game = start(wb.deal("auction", 3, seed=2), 0, 1, 2)
        players = [Player(game, [seat]) for seat in range(3)]
        players[0].type(bid)
        players[1].look()
        players[1].type("bid 2")
        for player in players:
            player.look()
        assert game.node.step == 2
        return [player.sent for player in players]

    assert [one == other for one, other in zip(sent("3"), sent("9"), strict=True)] == [0, 1, 1]


def test_the_designers_set_up_and_notes_are_not_sent():
    def sent(*cards):
        table = wb.load({**PAIRS, "title": cards[-1]})
        for card in cards:
            table.edit.set("Bo.hand", [card])
            table.note(card)
        return Player(start(table)).sent

    assert sent("7H") == sent("7C", "8C", "7K")
