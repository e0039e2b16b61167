"""Manual cards: people play them, bots do not, and every figure says so."""

from fractions import Fraction

import pytest

import workbench as wb
from tests.kit.ambush import ambush_scenario, run_ambush
from workbench import env
from workbench.errors import RuleFault, WorkbenchError

NOTICE = "1 card (2 copies) is manual: it is not simulated, and bots do not play it."


@pytest.fixture(autouse=True)
def ambush():
    run_ambush()


@pytest.fixture
def table():
    """Ambush scores a Riddle above any other move, so greedy would play it."""
    return wb.load(ambush_scenario(ann=["Riddle", "Raid"]))


def test_a_person_plays_a_manual_card_and_is_told_to_edit(table):
    told = "Riddle is not simulated. Make its effect by editing."
    assert [event.text for event in table.play("play Riddle")] == ["Ann plays Riddle.", told]
    assert wb.load(table.document()).log(knowing="Bo").text.iloc[-1] == told
    assert table.trigger("Riddle")[-1].text == told
    assert "Riddle [manual]" in repr(table)


def test_a_manual_card_that_is_played_face_down_is_not_named_to_others():
    run_ambush(
        ("card = kit.take(", "card = kit.take_secretly("), ("else state.out", "else state.draw")
    )
    table = wb.load(ambush_scenario(ann=["Riddle"], moves=["play Riddle"]))
    assert list(table.log(knowing="Bo").text) == ["Ann plays a card."]
    for reader in ("Ann", "designer"):
        assert "Riddle is not simulated" in table.log(knowing=reader).text.iloc[-1]


def test_no_bot_plays_a_manual_card(table):
    offered = []

    def first(view, moves):
        offered.extend(moves)
        return moves[0]

    table.step(bots=first)
    assert offered == ["play Raid", "wait"]
    table.undo()
    table.step(bots="greedy")
    assert table.node.change.text == "play Raid"


def test_a_python_bot_that_names_a_manual_card_is_refused(table):
    with pytest.raises(RuleFault, match="That card is manual"):
        table.step(bots=lambda view, moves: "play Riddle")


def test_a_bot_with_no_other_move_plays_the_manual_card():
    run_ambush(('"wait", phase=ACT', '"wait", phase=RESPOND'))
    table = wb.load(ambush_scenario(ann=["Riddle"]))
    table.step(bots="random")
    assert table.node.change.text == "play Riddle"


def test_exact_odds_leave_a_manual_card_out(table):
    odds = table.chance("phase == respond", within="1 move", bots="random", exact=True)
    assert odds["fraction"].iloc[0] == Fraction(1, 2)
    assert NOTICE in odds.caption


def test_an_environment_offers_no_manual_card():
    game = env.make("ambush", 2)
    hands = ((seed, wb.deal("ambush", 2, seed=seed).facts["Ann.hand"]) for seed in range(99))
    game.reset(seed=next(seed for seed, hand in hands if sorted(hand) == ["Raid", "Riddle"]))
    assert game.infos["Ann"]["moves"] == ["play Raid", "wait"]
    assert game.observe("Ann")["action_mask"].sum() == 2
    game.step(0)
    assert game.position.phase.name == "respond"


def test_a_manual_card_with_no_copies_is_not_counted():
    run_ambush(('"card", 2, "Ask', '"card", 0, "Ask'))
    assert wb.deal("ambush", 2).position.setup.manual_notice == ""


@pytest.mark.slow
def test_playouts_leave_manual_cards_alone_and_every_caption_says_so(table):
    for bots in ("random", "greedy", "search:20"):
        played = table.chance("out has Riddle", bots=bots, playouts=40, exact=False)
        assert played["chance"].iloc[0] == 0
    assert (
        table.chance("moves == 3", within="1 move", playouts=9, exact=False)["chance"].iloc[0] == 1
    )
    weighed = table.move_odds(playouts=20, exact=False)
    assert set(weighed["move"]) == {"play Raid", "wait"}
    report, worth = wb.report("ambush", games=50), wb.card_worth("ambush", games=20)
    assert [name for name in report.index if "Riddle" in name] == ["Riddle is not simulated"]
    assert report.loc["Riddle is not simulated", ["value", "low", "high"]].isna().all()
    assert worth.loc["Riddle", ["worth", "low", "high"]].isna().all()
    assert worth.worded().loc["Riddle", "verdict"] == "not simulated"
    assert "Riddle" in report._repr_html_()
    with pytest.raises(WorkbenchError, match="Riddle cannot be weighed"):
        wb.card_worth("ambush", cards="Riddle")
    results = [
        table.odds(playouts=20, exact=False),
        table.timeline(playouts=20),
        wb.simulate("ambush", games=20),
        wb.compare("ambush", {"responses": False}, games=20),
        wb.sweep("ambush", "responses", games=20),
        wb.tournament("ambush", ["random", "greedy"], games=20),
    ]
    for result in (weighed, report, worth, *results):
        assert NOTICE in result.caption
    worth.chart()
    assert NOTICE in wb.find("ambush", "round == 2", games=5, count=1).summary
    table.step(bots="search:20")
    assert table.node.change.text != "play Riddle"
