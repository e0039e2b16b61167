"""Scores, teams, sealed moves, secret counters and printed values, in pictures and in text."""

import subprocess
import sys
from itertools import pairwise
from xml.etree import ElementTree

import pytest

import workbench as wb
from tests.kit.games import run_duel
from tests.odds.positions import last_trick
from tests.render.test_drawing import SVG, words
from workbench.engine.model.cards import Card
from workbench.render.cards import CardFace, card_face, card_svg
from workbench.render.table import table_svg
from workbench.render.text import position_text
from workbench.render.wording import SPECTATOR

SIZES = [(880, 540), (660, 490), (374, None)]


def plates(position, **options):
    """The words on each seat's mat, apart from those on its cards."""
    root = ElementTree.fromstring(table_svg(position, **options))
    mats = root.findall(".//*[@data-seat]")
    return [" | ".join(text.text for text in mat.findall(f"{SVG}text")) for mat in mats]


def bidding(tastes, *bids):
    players = [{"name": n, "taste": t} for n, t in zip(("Ann", "Bo", "Cy"), tastes, strict=True)]
    table = wb.load({"game": "auction", "players": players, "sale": "The Old Queen"})
    for name in ("Ann", "Bo", "Cy"):
        table.edit.set(f"{name}.coins", 12)
    for bid in bids:
        table.play(f"bid {bid}")
    return table.position


@pytest.mark.parametrize(("width", "height"), SIZES)
def test_a_sealed_move_and_a_secret_counter_show_to_their_owner(auction, width, height):
    position = bidding(["portrait", "landscape", "still life"], 4, 7)
    assert plates(position, seat=1, width=width, height=height) == [
        "Ann | coins 12, taste ?, score 0 | sealed",
        "Bo | coins 12, taste landscape, score 0 | sealed: bid 7",
        "Cy | coins 12, taste ?, score 0 | to move",
    ]
    assert "Ann (coins 12, taste ?, score 0, sealed)\n" in position_text(position, 1)
    assert "Ann (coins 12, taste portrait, score 0, sealed: bid 4)\n" in position_text(position)


@pytest.mark.parametrize("viewer", [2, SPECTATOR, None, 0])
def test_other_seats_secrets_change_no_byte(auction, viewer):
    one = bidding(["portrait", "landscape", "still life"], 4, 7)
    other = bidding(["still life", "portrait", "still life"], 12, 0)
    may_differ = viewer in (None, 0)
    assert (table_svg(one, seat=viewer) != table_svg(other, seat=viewer)) == may_differ
    assert (position_text(one, viewer) != position_text(other, viewer)) == may_differ


def test_partners_win_together_with_their_scores_added(partner_hearts):
    table = last_trick()
    assert "Scores: Bo and Di -3, Ann and Cy -9" in words(table_svg(table.position))
    table.run()
    headline, scores = "Ann and Cy win", "Final scores: Ann and Cy -9, Bo and Di -17"
    for shown in (words(table_svg(table.position)), position_text(table.position)):
        assert headline in shown
        assert scores in shown
    assert plates(table.position)[:3] == [
        "Ann | with Cy, score -5 | winner",
        "Bo | with Di, score -14",
        "Cy | with Ann, score -4 | winner",
    ]


def test_an_eliminated_player_is_marked():
    run_duel()
    table = wb.deal("duel", 4)
    table.play(next(move for move in table.moves() if move.startswith("strike Cy")))
    assert ["eliminated" in plate for plate in plates(table.position)] == [0, 0, 1, 0]
    assert "Cy (note ?, role ?, eliminated)" in position_text(table.position, 0)


@pytest.mark.parametrize(("width", "height"), SIZES)
def test_a_hand_of_13_is_sorted_and_shows_every_index(partner_hearts, width, height):
    position = wb.deal("partner_hearts", 4).position
    hand = position.setup.place("hand", 1)
    root = ElementTree.fromstring(table_svg(position, width=width, height=height))
    cards = root.findall(f".//*[@data-place='{hand.number}']/*[@data-face]")
    faces = [position.cards(hand)[int(card.get("data-index"))].face for card in cards]
    assert faces == sorted(held.face for held in position.cards(hand))
    lefts = [float(card.get("transform").split("(")[1].split()[0]) for card in cards]
    assert min(right - left for left, right in pairwise(lefts)) > 15
    assert lefts[-1] < width - 30


def test_cards_show_their_printed_values_only(auction, partner_hearts):
    assert "school: portrait points: 6 reserve: 3" in words(table_svg(bidding(["portrait"] * 3)))
    queen = next(card for card in partner_hearts.faces if card.name == "Queen of Spades")
    assert words(card_svg(card_face(queen, partner_hearts))) == "Q Queen of Spades points: -13"
    assert words(card_svg(card_face(queen, partner_hearts), width=44)) == "Q -13"


def test_a_value_stays_text():
    face = CardFace(Card("Trap", "lot"), values=(("<b>", "<i>&"),))
    assert "<b>: <i>&" in words(card_svg(face))


@pytest.mark.slow
def test_drawing_imports_no_numerical_library():
    code = """
import sys
from workbench.engine.model.registry import find_game
from workbench.engine.model.setup import make_setup
from workbench.engine.play.position import Position
from workbench.render.table import table_svg
from workbench.render.text import position_text
position = Position.dealt(make_setup(find_game("hoarders"), 3), 0)
table_svg(position), position_text(position)
print(*{"numpy", "pandas", "scipy", "plotly"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == []
