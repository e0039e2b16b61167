"""A designer's own words and art on the table, on the bench and on exported pages."""

import base64
import warnings
from xml.etree import ElementTree

import pytest
from PIL import Image

import workbench as wb
from workbench.engine.model.cards import Card
from workbench.output.sharing.sanitizing import sanitize
from workbench.render import suits
from workbench.render.cards import CardFace, card_svg
from workbench.render.cards.art import read_art
from workbench.render.table import table_svg
from workbench.widgets.bench.sections.board import Board
from workbench.widgets.bench.view import BenchView

SVG = "{http://www.w3.org/2000/svg}"
SHEET = """name,kind,count,text,art
Mine,goal,1,Have 20 red,red.png
Theirs,goal,1,Have 20 blue,blue.png
Errand,action,40,Gain 1 red,green.png
"""


@pytest.fixture
def table(tmp_path):
    for colour in ("red", "blue", "green"):
        Image.new("RGB", (600, 400), colour).save(tmp_path / f"{colour}.png")
    (tmp_path / "deck.csv").write_text(SHEET)
    players = [{"name": "Ann", "goal": "Mine"}, {"name": "Bo", "goal": "Theirs"}]
    deck = "deck: deck.csv"
    (tmp_path / "game.yaml").write_text(f"format: 1\ngame: hoarders\n{deck}\nplayers: {players}\n")
    return wb.load(tmp_path / "game.yaml")


def copies(markup, folder):
    """How often the red, the blue and the green picture are embedded."""
    pictures = (read_art(f"{colour}.png", folder) for colour in ("red", "blue", "green"))
    return [markup.count(base64.b64encode(art.for_screen).decode()) for art in pictures]


def test_a_card_shows_its_cost_lines_abilities_icons_and_flavour():
    cells = {"cost": "2 {R}", "abilities": ("Rest",), "flavour": "<b>Hot</b>"}
    card = Card("Kiln", "lot", text="Dig\nSell", **cells)
    svg = card_svg(CardFace(card, colours=("red",)))
    root = ElementTree.fromstring(svg)
    lines = [text.text for text in root.iter(f"{SVG}text")]
    assert lines == ["Kiln", "Cost: 2", "lot", "Dig", "Sell", "Rest", "<b>Hot</b>"]
    assert suits.token_path("red") in svg
    assert root.find(f"{SVG}title").text == "Kiln: Cost: 2 {R} | Dig | Sell | Rest | <b>Hot</b>"


@pytest.mark.parametrize("rank", ["", "7"])
@pytest.mark.parametrize("width", [30, 60, 150])
def test_art_shows_at_any_size_beside_any_text(table, tmp_path, width, rank):
    face = CardFace(
        Card("A", "lot", text="word " * 90, rank=rank), art=read_art("red.png", tmp_path)
    )
    assert copies(card_svg(face, width=width), tmp_path) == [1, 0, 0]


def test_a_table_holds_each_picture_once_and_only_those_in_view(table, tmp_path):
    assert copies(table_svg(table.position), tmp_path) == [1, 1, 1]
    assert copies(table_svg(table.position, seat=0), tmp_path) == [1, 0, 1]
    assert copies(sanitize(table_svg(table.position), tmp_path, {}), tmp_path) == [1, 1, 1]


@pytest.mark.parametrize(("seat", "expected"), [("designer", [1, 1, 1]), ("Ann", [1, 0, 1])])
def test_a_page_holds_each_picture_once_and_only_those_in_view(table, tmp_path, seat, expected):
    table.play(table.moves()[0])
    table.export(tmp_path / "page.html", knowing=seat, odds=False)
    assert copies((tmp_path / "page.html").read_text("utf-8"), tmp_path) == expected


def test_missing_art_gets_one_warning_however_often_it_is_drawn(table, tmp_path):
    for colour in ("red", "blue"):
        (tmp_path / f"{colour}.png").unlink()
    with warnings.catch_warnings(record=True, action="always") as caught:
        for seat in (0, 1, None):
            table_svg(table.position, seat=seat)
    (warning,) = caught
    assert 'Mine: The art "red.png" is missing.\n  Theirs:' in str(warning.message)


def test_a_bench_sends_each_picture_once_to_each_view(table, tmp_path):
    view, sent = BenchView(table, 0, "alone"), []
    board = Board(view.state)
    view.fill([board], {"board": board.draw})
    view.send = lambda message: sent.append(message.get("art", ""))
    for views in (1, 2):
        view.receive({"size": [800, 500]})
        table.play(table.moves()[0])
        assert copies("".join(sent), tmp_path) == [views, 0, views]
        assert "base64" not in view.board_html
    view.close()


def test_only_a_face_is_marked_as_manual():
    goal = {"name": "Win", "kind": "goal", "count": 2, "text": "Have 3 red"}
    song = {"name": "Song", "kind": "action", "count": 40, "text": "Sing", "logic": "manual"}
    position = wb.deal("hoarders", 2, deck=[goal, song]).position
    root = ElementTree.fromstring(table_svg(position))
    draw, hand = (
        root.find(f".//*[@data-place='{position.setup.place(*place).number}']")
        for place in (("draw",), ("hand", 0))
    )
    assert "manual" in "".join(hand.itertext())
    assert "manual" not in "".join(draw.itertext())


def test_a_bench_names_missing_art_on_the_table_and_gives_no_warning(table, tmp_path):
    (tmp_path / "red.png").unlink()
    with warnings.catch_warnings(action="error"):
        bench = wb.Bench(table)
        bench._ipython_display_()
    assert "The art of 1 card cannot be shown" in bench.children[0].board_html
    assert "red.png" in bench.children[0].board_html
