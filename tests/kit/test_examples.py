"""The example games use the public names alone, follow their rules, and get the whole bench."""

import ast

import pytest
from pypdf import PdfReader

import workbench as wb
from tests.custom.cells import agreed_games
from tests.kit.games import EXAMPLES, run_example
from workbench import kit
from workbench.kit import text

NAMES = ("auction", "crazy_eights", "partner_hearts")

pytestmark = pytest.mark.filterwarnings("error::workbench.kit.SlowRuleWarning")


@pytest.mark.parametrize("name", NAMES)
def test_it_uses_public_names_only(name):
    used = set()
    for node in ast.walk(ast.parse((EXAMPLES / name / f"{name}.py").read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("workbench"):
            used |= {f"{node.module}.{alias.name}" for alias in node.names}
        elif isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "kit":
            used.add(f"workbench.kit.{node.attr}")
    public = {f"{module.__name__}.{name}" for module in (kit, text) for name in module.__all__}
    assert used - public == {"workbench.kit"}


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_it_gets_the_whole_bench(name, tmp_path):
    run_example(name)
    assert kit.check_game(name, games=3).moves > 50
    table = wb.deal(name)
    table.step()
    assert tuple(table.odds(playouts=200, knowing="Bo").player) == table.players
    assert table.step(bots="search:50")
    assert "rounds" in wb.report(name, games=200).index
    wb.print_cards(name, tmp_path / "cards.pdf")
    printed = "".join(page.extract_text() for page in PdfReader(tmp_path / "cards.pdf").pages)
    assert table.position.setup.game.title in printed


@pytest.mark.slow
def test_crazy_eights_plays_the_same_games_compiled():
    run_example("crazy_eights")
    assert len(agreed_games("crazy_eights")) == 6


def last_tricks(hands, scores=(0, 0, 0, 0), **keys):
    names = ("Ann", "Bo", "Cy", "Di")
    players = [
        {"name": name, "hand": hand.split(), "score": score}
        for name, hand, score in zip(names, hands, scores, strict=True)
    ]
    return wb.load({"game": "partner_hearts", "players": players, **keys})


def test_hearts_are_not_led_early_and_suits_are_followed(partner_hearts):
    table = last_tricks(["2H 5S", "QS 3C", "4H 5C", "2S 3S"])
    assert table.moves() == ["play 5 of Spades"]
    assert table.why_not("2H").rules == ("T3",)
    table.play("play 5S")
    assert table.why_not("3C").rules == ("T2",)
    table.play("play QS")
    assert table.moves() == ["play 4 of Hearts", "play 5 of Clubs"]
    table.play("play 4H")
    table.play("play 2S")
    assert (table.facts["Bo.score"], table.facts["turn"], table.facts["round"]) == (-14, "Bo", 2)


@pytest.mark.parametrize(
    ("scores", "results", "winner"),
    [
        ((-3, -20, -2, 0), (-6, -20, -6, -20), "Ann and Cy"),
        ((0, -6, -13, -6), (-14, -12, -14, -12), "Bo and Di"),
        ((-12, -13, 0, 0), (-13,) * 4, "Ann, Bo, Cy and Di"),
    ],
)
def test_partners_add_their_scores_and_a_tie_is_shared(partner_hearts, scores, results, winner):
    table = last_tricks(["AC", "2H", "3C", "4C"], scores)
    table.run()
    assert (table.position.results, table.facts["winner"]) == (results, winner)
    assert table.position.winner is None


@pytest.mark.parametrize(
    ("bids", "coins", "scores"),
    [
        ((5, 7, 2), [12, 5, 12], [0, 6, 0]),
        ((7, 7, 2), [12] * 3, [0] * 3),
        ((0, 1, 2), [12] * 3, [0] * 3),
    ],
)
def test_the_highest_bid_alone_buys_a_lot_at_its_reserve(auction, bids, coins, scores):
    table = wb.deal("auction", 3)
    table.edit.set("sale", "The Old Queen")
    for bid in bids[:2]:
        table.play(f"bid {bid}")
    assert list(table.log("Cy").move[-2:]) == ["seal a move"] * 2
    assert table.position.sealed(0) == {0: f"bid {bids[0]}", 1: None}
    table.play(f"bid {bids[2]}")
    assert [table.facts[f"{name}.coins"] for name in table.players] == coins
    assert [table.facts[f"{name}.score"] for name in table.players] == scores
    assert (table.position.sealed(), table.facts["round"], table.facts["to_move"]) == ({}, 2, "Ann")


SEALING = "    emit(state, SEALED, state.to_move)\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (SEALING, "    emit(state, REVEALED, state.to_move, amount=move.amount)\n", "logs tell"),
        (SEALING, SEALING + "    kit.add_score(state, 0, move.amount)\n", "position tells"),
        (
            "    return -max(1,",
            "    worth = kit.sealed_move(state, 0).amount if kit.has_sealed(state, 0) else worth\n"
            "    return -max(0,",
            "depends on cards, secret counters or sealed moves",
        ),
        ("bonus_for(state, state.to_move,", "bonus_for(state, 0,", "secret counters"),
        ("    if not kit.seal(state, move):\n", "    if move.amount >= 0:\n", "is not sealed"),
        (SEALING, SEALING + "    state.faces[0].points += 1\n", "changed a record of Constants"),
    ],
)
def test_a_planted_leak_fails_conformance(old, new, message):
    run_example("auction", (old, new))
    with pytest.raises(kit.ConformanceError, match=message):
        kit.check_game("auction", games=30, compiled=False)
