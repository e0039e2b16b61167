"""Where a card comes from, and when it is not handed over."""

import pytest

import workbench as wb
from tests.kit.games import run_duel, run_example
from tests.odds.positions import pairs
from workbench.bots import Lineup
from workbench.engine.model.state import NONE
from workbench.engine.play.position import Position
from workbench.engine.query.facts import Facts
from workbench.sim.interventions import CardAction, Intervention, hand_over, must_wait
from workbench.sim.simulation import Origin, Simulation, WorkerBuffers


def after(table, card, zone, seat, action=CardAction.GIVE):
    """The facts once `seat` has had `action` done, or None if it could not be."""
    setup, state = table.position.setup, table.position.copy_state()
    record = Intervention(face=setup.face_of[card], action=action, zone=zone).record(setup)
    return Facts(Position.of(setup, state)) if hand_over(state, record, seat) else None


def test_a_copy_comes_from_the_players_own_cards_then_a_shared_pile_then_another_player():
    def crones(ann, copies):
        table = pairs(
            {"specials": ann}, {"specials": ["Crone"]}, rules={"specials": {"Crone": copies}}
        )
        facts = after(table, "Crone", "specials", 0)
        return list(facts["Ann.specials"]), list(facts["Bo.specials"])

    assert crones(["Crone"], 3) == (["Crone"], ["Crone"])
    assert crones([], 2) == (["Crone"], ["Crone"])
    assert crones([], 1) == (["Crone"], [])


def test_a_swap_keeps_the_size_of_every_hand(partner_hearts):
    table = wb.deal(partner_hearts)
    card, given_up = table.facts["Bo.hand"][0], table.facts["Ann.hand"][-1]
    facts = after(table, card, "hand", 0, CardAction.SWAP_IN)
    assert (facts["Ann.hand"][-1], facts["Bo.hand"][0]) == (card, given_up)
    assert (len(facts["Ann.hand"]), len(facts["Bo.hand"])) == (13, 13)
    assert after(table, card, "hand", 1, CardAction.SWAP_IN) is None


def test_an_eliminated_player_gets_no_card():
    run_duel()
    table = wb.deal("duel", 4)
    assert after(table, "Sword", "hand", 2) is not None
    table.edit.set("Cy.eliminated", "yes")
    assert after(table, "Sword", "hand", 2) is None


def test_a_card_waits_only_for_a_player_who_has_sealed_a_move(auction):
    table = wb.deal(auction, 4)
    table.step()
    setup = table.position.setup
    gift = Intervention(face=setup.face_of[table.facts["draw"][-1]], zone="gallery")
    simulation = Simulation(
        Origin(setup, table.position), Lineup(setup, "random"), intervention=gift
    )
    played = simulation.play(WorkerBuffers.of(setup), simulation.seeds(range(40)))
    handed = set(zip(played["subject"], played["handed_at"], strict=True))
    assert {pair for pair in handed if pair[1] != NONE} == {(0, 3), (1, 0), (2, 0), (3, 0)}


def test_a_card_waits_for_a_sealed_move_that_names_it(auction):
    table = wb.deal(auction, 4)
    table.step()
    state = table.position.copy_state()
    state.sealed_moves[0].card = 2
    assert [must_wait(state, face, 1) for face in (1, 2)] == [False, True]


@pytest.mark.slow
def test_rules_that_fail_because_a_card_was_moved_say_so():
    run_example("partner_hearts", ('source="hand")', 'source="hand", trigger=True)'))
    with pytest.raises(wb.RuleFault, match=r"after 2 of Clubs was moved.*no move is legal"):
        wb.card_worth("partner_hearts", cards="2 of Clubs", games=40)
