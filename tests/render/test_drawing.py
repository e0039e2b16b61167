"""The picture and the text of a position, for every registered game."""

import random
import re
from itertools import pairwise
from xml.etree import ElementTree

import pytest

import workbench as wb
from workbench.bundled import bundled_folder
from workbench.engine.model.cards import Card, Paragraph
from workbench.engine.model.registry import all_games
from workbench.engine.model.setup import make_setup
from workbench.engine.play.position import Position
from workbench.errors import Problem
from workbench.render import suits
from workbench.render.cards import CardFace, card_svg
from workbench.render.markdown import markdown_html
from workbench.render.table import table_svg
from workbench.render.text import position_text

SVG = "{http://www.w3.org/2000/svg}"
HOSTILE = '<img src=x onerror="alert(1)">&'
each_game = pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)


def played(game, players, moves):
    position, chooser = Position.dealt(make_setup(game, players), 1), random.Random(1)
    for _ in range(moves):
        if not position.ending:
            position = position.after(position.spell(chooser.choice(position.codes()))).position
    return position


def card_elements(svg):
    return [e for e in ElementTree.fromstring(svg).iter() if "wb-card" in e.get("class", "")]


def words(svg):
    return " ".join(text.text for text in ElementTree.fromstring(svg).iter(f"{SVG}text"))


@pytest.mark.slow
@each_game
@pytest.mark.parametrize("end", [0, -1])
@pytest.mark.parametrize("editing", [False, True])
def test_every_held_card_lies_within_a_laptop_picture(game, end, editing):
    position = played(game, game.seats[end], 60)
    svg = table_svg(position, width=640, height=490, editing=editing)
    root = ElementTree.fromstring(svg)
    assert root.get("viewBox") == "0 0 640 490"
    for place in position.setup.places:
        if place.seat is not None:
            drawn = root.findall(f".//*[@data-place='{place.number}']/*[@data-face]")
            faces = [held.face for held in position.cards(place)]
            assert sorted(int(card.get("data-face")) for card in drawn) == sorted(faces)
    for card in card_elements(svg):
        x, y = map(float, re.findall(r"[-\d.]+", card.get("transform")))
        assert 0 < x < 640 - 26
        assert 0 < y < 490 - 26


@each_game
def test_a_seat_is_shown_nothing_of_what_it_has_not_seen(game):
    position = played(game, 3, 25)
    state = position.copy_state()
    unseen = [card for card in range(state.card_count) if not state.cards[card].seen & 1]
    faces = [state.cards[card].face for card in unseen]
    for card, face in zip(unseen, reversed(faces), strict=True):
        state.cards[card].face, state.cards[card].pinned = face, True
    other = Position.of(position.setup, state)
    problems = [Problem("secret", cards=tuple(unseen))]
    assert table_svg(other, seat=0, highlight=unseen, problems=problems) == table_svg(
        position, seat=0
    )
    assert position_text(other, 0) == position_text(position, 0)
    assert table_svg(other) != table_svg(position)
    assert position_text(other) != position_text(position)


@each_game
def test_names_stay_text_and_references_stay_inside(game):
    position = played(game, [HOSTILE, "Bo"], 5)
    root = ElementTree.fromstring(table_svg(position, width=1200))
    assert {element.tag.removeprefix(SVG) for element in root.iter()} <= {
        *("svg", "defs", "g", "use", "path", "rect", "text", "title", "style")
    }
    assert any(HOSTILE in text.text for text in root.iter(f"{SVG}text"))
    assert {use.get("href")[1:] for use in root.iter(f"{SVG}use")} == {
        element.get("id") for element in root.find(f"{SVG}defs")
    }


@each_game
def test_highlights_pins_and_problems_are_marked_on_their_cards(game):
    position = played(game, 2, 0)
    hand, draw = position.setup.place("hand", 0), position.setup.place("draw")
    mine, top = position.cards(hand)[0], position.cards(draw)[0]
    state = position.copy_state()
    state.cards[top.id].pinned = True
    state.cards[mine.id].seen |= 2
    problems = [Problem("Something is wrong.", cards=(mine.id,))]
    svg = table_svg(Position.of(position.setup, state), highlight=[top.id], problems=problems)
    titles = {card.find(f"{SVG}title").text: card.get("class") for card in card_elements(svg)}
    (lit,) = (title for title, classes in titles.items() if "wb-lit" in classes)
    assert lit.startswith(top.card.name)
    assert lit.endswith("pinned")
    (faulty,) = (title for title in titles if title.endswith("seen by Bo\nSomething is wrong."))
    assert faulty.startswith(mine.card.name)


@each_game
def test_a_card_shows_all_its_text(game):
    for card in make_setup(game, 2).cards:
        printed = words(card_svg(CardFace(card)))
        assert all(line.text in printed for line in card.paragraphs)
        assert card.name.partition(" (")[0] in printed


def drawing_of(svg, place):
    """The first card in `place`, and the drawing that it uses."""
    root = ElementTree.fromstring(svg)
    card = root.find(f".//*[@data-place='{place.number}']/*[@data-face]")
    return card, root.find(f".//*[@id='{card.find(f'{SVG}use').get('href')[1:]}']")


@pytest.mark.slow
@pytest.mark.parametrize(("width", "height"), [(660, 490), (880, 540), (374, None)])
def test_a_crowded_seat_hides_neither_a_goal_nor_what_a_hoarder_does(width, height):
    players = [{"name": name, "hand": []} for name in ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")]
    players[1] |= {"hoarders": ["Oracle"]}
    table = wb.load({"game": "hoarders", "players": players})
    for _ in range(14):
        table.edit.move(table.facts["draw"][0], "Ann.hand")
    setup, state = table.position.setup, table.position.copy_state()
    (goal,) = table.position.cards(setup.place("goal", 0))
    state.cards[goal.id].seen |= 2
    svg = table_svg(Position.of(setup, state), width=width, height=height)

    _, oracle = drawing_of(svg, setup.place("hoarders", 1))
    assert " ".join(oracle.itertext()).endswith("Gain 1 blue Pay 2 blue: Look at a player's goal")
    card, drawing = drawing_of(svg, setup.place("goal", 0))
    lines = [text for text in drawing.iter(f"{SVG}text") if text.text in goal.card.text]
    assert " ".join(line.text for line in lines) == goal.card.text
    descent = float(lines[-1].get("y")) + 0.21 * float(lines[-1].get("font-size"))
    assert descent < float(card.find(f"{SVG}g/{SVG}rect").get("y"))  # the tag of who has seen it


@pytest.mark.parametrize("size", [(620, 400), (690, 410), (660, 490), (1000, 480)], ids=str)
def test_on_a_laptop_no_card_of_a_game_under_way_hides_another_s_rank(size):
    table = wb.load(bundled_folder("scenarios") / "pairs-midgame.yaml")
    svg = table_svg(table.position, width=size[0], height=size[1], zoom="none")
    zones = [e for e in ElementTree.fromstring(svg).iter() if "data-place" in e.attrib]
    for zone in (zone for zone in zones if zone.get("aria-label").endswith(("table", "hand"))):
        lefts = [
            float(re.search(r"[\d.]+", card.get("transform"))[0])
            for card in zone.findall(f"{SVG}g")
        ]
        width = float(zone.find(f"{SVG}rect").get("width")) - 8 - (lefts[-1] - lefts[0])
        assert all(right - left >= 0.35 * width for left, right in pairwise(lefts))


def test_a_text_that_does_not_fit_is_cut_short():
    card = Card("Long", "action", text="Gain 1 red. " * 40)
    assert re.fullmatch(r"Long Gain 1 red\. .*…", words(card_svg(CardFace(card), width=44)))


@pytest.mark.slow
@each_game
def test_a_card_shows_its_suits_at_any_size(game):
    for card in make_setup(game, 2).cards:
        for width in range(26, 80, 4):
            svg = card_svg(CardFace(card), width=width)
            assert all(suits.suit_path(suit) in svg for suit in card.suits)


@pytest.mark.parametrize("name", [HOSTILE, "W" * 500, "\x00", "卡" * 30, " "])
def test_any_card_is_well_formed(name):
    card = Card(name, name, suits=(name,), colour=name, lines=(Paragraph(name * 9, italic=True),))
    title = ElementTree.fromstring(card_svg(CardFace(card))).find(f"{SVG}title").text
    assert title == f"{name}: {name * 9}".replace("\x00", "\ufffd")


def test_symbols_differ_and_keep_to_the_unit_box():
    paths = [*suits.SUITS.values(), *suits.TOKENS.values()]
    assert len(set(paths)) == len(paths)
    for path in [*paths, *(suits.suit_path(f"unknown {n}") for n in range(50))]:
        assert set(re.findall("[A-Za-z]", path)) <= set("MLCZ")
        assert all(-0.11 <= float(n) <= 1.11 for n in re.findall(r"-?[\d.]+", path))


@pytest.mark.parametrize(
    "text",
    [
        HOSTILE,
        "<script>alert(1)</script>",
        "[a](javascript:alert(1))",
        "[a](JaVa&#83;cript:alert(1))",
        "<javascript:alert(1)>",
        "[a](data:text/html,x)",
        "![a](data:image/png;base64,AAAA)",
    ],
)
def test_markdown_runs_nothing(text):
    assert re.findall(r"<(\w+)", markdown_html(text)) == ["p"]


def test_markdown_keeps_emphasis_and_turns_an_image_into_a_link():
    html = markdown_html("*so* ![a](https://example.org/a.png)")
    assert re.findall(r"<(\w+)", html) == ["p", "em", "a"]
