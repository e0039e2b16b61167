"""The three formats of a rule book, read back, and the files that they are written to."""

import html
import re
from types import SimpleNamespace
from xml.etree import ElementTree

import pypdf
import pytest
from markdown_it import MarkdownIt

import workbench as wb
from tests.books import slips
from tests.custom.cells import Cells
from tests.games.hoarders.test_book import SMALLEST
from tests.project.test_docs import blocks
from workbench.cli import main
from workbench.engine.model.registry import find_game
from workbench.engine.model.setup import make_setup
from workbench.formats.stamp import version_stamp
from workbench.output.rulebook import html_fragment
from workbench.output.rulebook.example import play_example
from workbench.output.rulebook.picture import WIDTH, Lettering, Rectangle, table_picture

pytestmark = pytest.mark.slow

CHAPTERS = "The aim|What you need|Setting up|How to play|An example|The end of the game|Credits"


def html_text(markup):
    bare = re.sub(
        "<(style|svg|title).*?</\\1>|<!--.*?-->|</?(span|strong)[^>]*>", "", markup, flags=re.S
    )
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", bare)).split())


def read(path):
    if path.suffix == ".pdf":
        return " ".join(" ".join(p.extract_text() for p in pypdf.PdfReader(path).pages).split())
    text = path.read_text("utf-8")
    return html_text(MarkdownIt().render(text) if path.suffix == ".md" else text)


@pytest.mark.parametrize("ending", ["pdf", "html", "md"])
def test_each_format_has_the_whole_book_in_teaching_order(ending, tmp_path, capsys):
    path = tmp_path / f"rules.{ending}"
    assert main(["rulebook", "pairs", "-o", str(path), "--rule", "award_tie=all"]) == 0
    text, setup = read(path), wb.deal("pairs", rules={"award_tie": "all"}).position.setup
    version = version_stamp(setup)
    assert capsys.readouterr().out == f"{path.name}: the rules of Pairs, version {version}.\n"
    assert re.search(
        f"Rules for 2 to 8 players. Version {version}.*{CHAPTERS.replace('|', '.*')}", text
    )
    assert all(p.text in text for p in setup.game.write_book(setup).passages() if len(p.text) < 150)
    assert all(
        words in text for words in ("by matt", "not the author's", "Reference card", "Refill:")
    )
    assert "each of them gets a special" in text
    assert "nobody gets" not in text
    assert slips("pairs", text.replace(" †", "")) == []


def test_a_designers_words_stay_text_in_every_format(tmp_path):
    names = ["<script>x</script>", "**a** [b](c) `d` _e_ $f$ &amp;", "1. # Zoë \\ Ёж", "W" * 60]
    deck = [*SMALLEST, *({"name": name, "kind": "action", "text": "Gain {R}"} for name in names)]
    for ending in ("pdf", "html", "md"):
        text = read(wb.rulebook(deck, tmp_path / f"rules.{ending}").path)
        assert all(name in text for name in names[:3]), ending
    page = (tmp_path / "rules.html").read_text("utf-8")
    assert "<script" not in page
    assert page.count('aria-label="red"') == len(names)
    assert set(re.findall(r"\w+://[^\"]+", page)) == {"http://www.w3.org/2000/svg"}


def test_letters_that_a_pdf_cannot_show_are_refused_there_alone(tmp_path):
    deck = [*SMALLEST, {"name": "龍", "kind": "action", "text": "Draw 1"}]
    with pytest.raises(wb.InvalidInput, match=r"(?s)lacks.*龍.*HTML"):
        wb.rulebook(deck, tmp_path / "rules.pdf")
    assert not list(tmp_path.iterdir())
    assert "龍" in wb.rulebook(deck)._repr_html_()


def test_edited_markdown_is_not_replaced_unasked(tmp_path, auction):
    path = tmp_path / "my rules.md"
    wb.rulebook("auction", path)
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    wb.rulebook("auction", path, rules={"coins": 9})
    pictures = re.findall(r"\]\((.*)\)", path.read_text("utf-8"))
    assert pictures == ["my%20rules-setup.svg", "my%20rules-example.svg"]
    picture = ElementTree.parse(tmp_path / "my rules-setup.svg")
    assert "coins 9" in picture.getroot().get("aria-label")

    path.write_text(path.read_text("utf-8").replace("9 coins", "nine coins"), "utf-8")
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    with pytest.raises(wb.WorkbenchError, match=r"was edited.*--overwrite"):
        wb.rulebook("auction", path)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before
    assert "12 coins" in read(wb.rulebook("auction", path, overwrite=True).path)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("pairs -o rules.docx", "must end in .pdf, .html or .md"),
        ("pairs -o nowhere/rules.md", "no folder"),
        ("pairs -o rules.md --players 9", "2 to 8 players, not 9"),
        ("pairs -o rules.md --rule award=nicest", "nicest"),
        ("pairs -o rules.md --rule ranks=4 --rule table_size=10", "needs 22 ranked cards"),
        ("pairs -o rules.md --deck hoarders:plain", "Pairs"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(
    arguments, message, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    assert main(["rulebook", *arguments.split()]) == 2
    assert message in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_the_book_is_for_the_players_that_it_holds_for(auction, partner_hearts, monkeypatch):
    def players(source, **options):
        return re.search("Rules for (.*?) players", wb.rulebook(source, **options)._repr_html_())[1]

    assert players("pairs", rules={"ranks": 5}) == "2 or 3"  # 20 cards, and 6 for each
    assert players("partner_hearts") == "4"
    assert players("auction", players=3) == players(wb.deal("auction", 3)) == "3"
    monkeypatch.setattr(auction, "write_book", lambda s: wb.kit.Book(aim=f"{len(s.names) > 2}"))
    assert players("auction") == "3 to 5"


@pytest.mark.parametrize(
    ("game", "stride"),
    [("pairs", "turn"), ("hoarders", "turn"), ("auction", "round"), ("partner_hearts", "round")],
)
def test_the_example_is_a_whole_turn_of_a_real_game(game, stride, auction, partner_hearts):
    example = play_example(make_setup(find_game(game), 4))
    table = wb.deal(game, 4, seed=example.dealt.state.seed)
    while table.position.packed != example.before.packed:
        table.step(stride)
    assert example.stride == stride
    assert " ".join(example.moves) == " ".join(event.text for event in table.step(stride))


@pytest.mark.parametrize(
    ("game", "players", "rules"),
    [("pairs", 8, {"colours": "all", "table_size": 10}), ("hoarders", 2, {"hand_size": 30})],
)
def test_a_picture_holds_the_deal_within_its_edges(game, players, rules):
    table = wb.deal(game, players, rules=rules)
    picture = table_picture(table.position, shown=[0])
    boxes = [shape.box for shape in picture.shapes if isinstance(shape, Rectangle)]
    assert all(box.right <= WIDTH and box.bottom <= picture.height for box in boxes)
    faces = [s for s in picture.shapes if isinstance(s, Rectangle) and s.fill == "#fffdf7"]
    zones = ["Ann.hand", *(f"{name}.table" for name in table.players if game == "pairs")]
    assert len(faces) == sum(len(table.facts[zone]) for zone in zones) + (game == "hoarders")
    labels = [shape.text for shape in picture.shapes if isinstance(shape, Lettering)]
    assert f"draw pile ({len(table.facts['draw'])})" in labels


def test_the_fragment_tells_nothing_of_the_game_in_play():
    setups = (wb.deal("pairs", names).position.setup for names in (["Ann", "Bo"], ["X", "Y"]))
    one, other = map(html_fragment, setups)
    assert one == other
    assert re.fullmatch(r'(?s)<article class="wb-rulebook.*<style>.*for 2 players.*</article>', one)


def test_the_examples_of_the_manual_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cells = Cells(*blocks("docs/guide/make-a-rule-book.md", "python"))
    book = cells["write_book"](None, SimpleNamespace(switches={"hand_size": 6, "must_play": False}))
    assert [passage.text for passage in book.turn] == ["Play a card that fits, or draw one."]
