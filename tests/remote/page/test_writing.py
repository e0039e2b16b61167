"""Writing a page. Pyodide is left out; tests/browser runs the real one."""

import random

import pytest
from PIL import Image

import workbench as wb
from workbench.cli import main
from workbench.remote.page import writing

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def no_runtime(monkeypatch, tmp_path):
    monkeypatch.setattr(writing, "runtime_files", lambda _: None)
    monkeypatch.setattr(writing, "with_library_unzipped", lambda _: ({}, {}))
    monkeypatch.chdir(tmp_path)


def test_the_command_and_its_twin_write_the_same_page(tmp_path, capsys):
    names = ["Mia", "<script>Tom"]
    flags = ["--players", ",".join(names), "--rule", "award=lowest", "--bots", "random"]
    assert main(["playtest", "pairs", "-o", "a.html", *flags]) == 0
    assert "a determined player can look" in capsys.readouterr().out
    wb.playtest("pairs", "b.html", players=names, rules={"award": "lowest"}, bots="random")
    page = (tmp_path / "a.html").read_text("utf-8")
    assert page == (tmp_path / "b.html").read_text("utf-8")
    assert names[1] not in page
    assert all(text in page for text in ("Mozilla Public License", "Kirill Simonov", "Pallets"))


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"bots": "search:50"}, "cannot compile, so search:50"),
        ({"bots": lambda view, moves: moves[0]}, "Python function cannot go"),
        ({"path": "notes.html"}, "already exists"),
        ({"path": "page.pdf"}, r"should end in \.html"),
        ({"path": "page"}, r"should end in \.html"),
        ({"plugins": "missing.py"}, "must be a Python file"),
    ],
)
def test_a_refusal_changes_nothing(tmp_path, given, message):
    (tmp_path / "notes.html").write_text("Mine.")
    with pytest.raises(wb.WorkbenchError, match=message):
        wb.playtest("pairs", **{"path": "page.html", **given})
    assert [file.read_text() for file in tmp_path.iterdir()] == ["Mine."]


def test_art_shrinks_to_fit_the_limit_but_not_for_ever(tmp_path, monkeypatch):
    noise = random.Random(0).randbytes(270 * 180 * 3)
    Image.frombytes("RGB", (270, 180), noise).save(tmp_path / "noise.png")
    deck = wb.load_deck("hoarders")
    wb.save_deck(deck.change(deck.cards[0].name, art="noise.png"), "deck.csv")
    size = wb.playtest("hoarders", "page.html", deck="deck.csv").size
    monkeypatch.setattr(writing, "MOST_BYTES", size - 10_000)
    assert wb.playtest("hoarders", "page.html", deck="deck.csv").size <= size - 10_000
    monkeypatch.setattr(writing, "MOST_BYTES", size // 2)
    with pytest.raises(wb.WorkbenchError, match="The page would be"):
        wb.playtest("hoarders", "page.html", deck="deck.csv")
