"""What the moves of a history prove, in Partner Hearts, where a player must follow suit."""

from itertools import pairwise

import pytest

import workbench as wb
from tests.conftest import example_game
from workbench.engine.query.facts import Facts
from workbench.inference.ruling_out import ruled_out

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("partner_hearts")]

SEED, MOVES = 0, 30


@pytest.fixture
def table():
    table = wb.deal("partner_hearts", seed=SEED)
    table.run(limit=MOVES)
    return table


def suit(card):
    return card.split()[-1]


def barred_by_the_log(table):
    """For each rival who failed to follow a suit, the cards of it that Ann had not seen by then."""
    line, found = table.node.line(), set()
    for number, (before, step) in enumerate(pairwise(line)):
        led, player = suit(line[number - number % 4 + 1].change.text), step.change.player
        if player and suit(step.change.text) != led:
            facts, zone = Facts(before.position), f"{table.players[player]}.hand"
            unseen = (card for name in table.players[1:] for card in facts[f"{name}.hand"])
            found |= {(zone, card) for card in unseen if suit(card) == led}
    return found


def test_a_player_who_did_not_follow_suit_is_believed_to_have_none(table, short_training):
    barred = barred_by_the_log(table)
    assert ruled_out(table.node, 0) == barred != set()

    def barred_chances(table):
        beliefs = table.beliefs(knowing="Ann", playouts=300).set_index(["secret", "value"])
        assert beliefs.chance.groupby("secret").sum()["Bo.hand"] == pytest.approx(len(hand))
        return beliefs.chance[beliefs.index.isin(barred)]

    hand = table.facts["Bo.hand"]
    assert barred_chances(table).max() == 0
    assert barred_chances(wb.Table(table.position)).mean() > 0.1
    asked = {"knowing": "Ann", "infer": True}
    answers = table.timeline(playouts=1, **asked), wb.simulate(table, games=1, **asked)
    assert all("would have had to play" in answer.caption for answer in answers)


def test_it_uses_nothing_that_the_seat_has_not_seen(table):
    """Two cards that are still held change hands before the first move."""
    barred = ruled_out(table.node, 0)
    free = [
        (one, other)
        for one in table.facts["Bo.hand"]
        for other in table.facts["Cy.hand"]
        if suit(one) == suit(other)
    ]
    twin, (one, other) = wb.deal("partner_hearts", seed=SEED), free[0]
    twin.edit.move(one, "Cy.hand")
    twin.edit.move(other, "Bo.hand")
    for node in table.node.line()[1:]:
        twin.play(node.change.text)
    assert ruled_out(twin.node, 0) == barred


def test_an_edit_ends_what_the_moves_before_it_proved(table):
    table.edit.set("Ann.score", 3)
    assert ruled_out(table.node, 0) == set()


def test_a_card_that_is_drawn_ends_it_too():
    """A player who cannot play must draw, and may draw just the card that they lacked."""
    table = wb.deal(example_game("crazy_eights"), seed=1)
    while table.node.change.text != "draw" or table.node.change.player == 0:
        table.step()
    assert ruled_out(table.node, 0) == set()
