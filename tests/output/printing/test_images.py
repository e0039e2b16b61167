"""PNG files, and the files for Tabletop Simulator, read as its documentation says that it does."""

import io
import json
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image, ImageChops, ImageStat

import workbench as wb
from workbench.cli import main
from workbench.engine.model.cards import Card
from workbench.output.printing.folders import RECORD, write_folder
from workbench.output.printing.images import file_names
from workbench.output.printing.tabletop import SAVED_OBJECT, tabletop_files
from workbench.render.cards import CardFace

BACK = (0, 0, 200)


def tabletop(counts):
    """The deck and its files, for cards that are each of one colour, which gives their number."""
    faces = [CardFace(Card(f"[{n}]", "lot", count)) for n, count in enumerate(counts)]
    pictures = (Image.new("RGB", (1, 1), (n, 9, 9)) for n in range(len(counts)))
    back = Image.new("RGB", (1, 1), BACK)
    files = tabletop_files(faces, pictures, back, Path("/my cards"), "Game", "By me.")
    (deck,) = json.loads(files[SAVED_OBJECT])["ObjectStates"]
    return deck, {f"file:///my cards/{name}": content for name, content in files.items()}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(("faces", "sheets"), [(2, 1), pytest.param(70, 2, marks=pytest.mark.slow)])
def test_every_copy_is_cut_from_the_slot_that_its_id_names(faces, sheets):
    counts = [1 + n % 3 for n in range(faces)]
    deck, files = tabletop(counts)
    assert (deck["Name"], len(deck["CustomDeck"])) == ("DeckCustom", sheets)
    colours = {}
    for number, sheet in deck["CustomDeck"].items():
        image = Image.open(io.BytesIO(files[sheet["FaceURL"]]))
        across, down = sheet["NumWidth"], sheet["NumHeight"]
        assert (image.mode, max(image.size) <= 4096) == ("RGB", True)
        assert (2 <= across <= 10, 2 <= down <= 7) == (True, True)
        assert (image.width / across) / (image.height / down) == pytest.approx(63 / 88, abs=0.002)
        slots = image.resize((across, down), Image.Resampling.NEAREST)
        for slot in range(across * down):
            colours[100 * int(number) + slot] = slots.getpixel((slot % across, slot // across))
        assert slots.getpixel((across - 1, down - 1)) == BACK
        assert Image.open(io.BytesIO(files[sheet["BackURL"]])).getpixel((0, 0)) == BACK
    cards = deck["ContainedObjects"]
    assert deck["DeckIDs"] == [card["CardID"] for card in cards]
    assert [(card["Nickname"], colours[card["CardID"]]) for card in cards] == [
        (f"({n})", (n, 9, 9)) for n, count in enumerate(counts) for _ in range(count)
    ]
    assert all(list(card["CustomDeck"]) == [str(card["CardID"] // 100)] for card in cards)


def test_one_card_is_no_deck():
    card, _ = tabletop([1])
    assert (card["Name"], card["CardID"], list(card["CustomDeck"])) == ("Card", 100, ["1"])


def test_file_names_are_safe_and_distinct():
    names = ["../Up", "up!", "UP 2", "CON", "?", "*", "Fête", "x" * 300]
    stems = ["card-up", "card-up_2", "card-up-2", "card-con", "card", "card_2", "card-fête"]
    assert file_names(names) == [f"{stem}.png" for stem in (*stems, "card-" + "x" * 45)]


@pytest.mark.slow
def test_a_png_looks_like_the_card_in_the_pdf(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Image.new("RGB", (60, 40), "green").save("a.png")
    Path("deck.csv").write_text("name,kind,count,text,art\nMiner,hoarder,2,Dig {R},a.png\n")
    assert main(["print", "deck.csv", "-o", "out.pdf", "--images", "images"]) == 0
    assert "tabletop-simulator.json are in images" in capsys.readouterr().out
    page = pypdfium2.PdfDocument("out.pdf")[0].render(scale=4 * 25.4 / 72).to_pil()
    printed = page.convert("RGB").crop((90, 68, 342, 420))  # the first card, at 4 dots a millimetre
    with Image.open("images/card-miner.png") as image:
        assert image.size == (744, 1039)
        difference = ImageChops.difference(image.resize(printed.size), printed)
    assert max(ImageStat.Stat(difference.reduce(4)).mean) < 4
    (deck,) = json.loads(Path("images", SAVED_OBJECT).read_text())["ObjectStates"]
    assert deck["DeckIDs"] == [100, 100]


def test_a_folder_loses_only_our_unchanged_files(tmp_path):
    write_folder(tmp_path, {"kept": b"1", "stale": b"1", "retouched": b"1"})
    (tmp_path / "retouched").write_bytes(b"mine")
    (tmp_path / "other").write_bytes(b"mine")
    write_folder(tmp_path, {"kept": b"2"})
    found = contents(tmp_path)
    del found[RECORD]
    assert found == {"kept": b"2", "retouched": b"mine", "other": b"mine"}


@pytest.mark.parametrize("name", ["card-errand.png", RECORD])
def test_a_file_in_the_way_stops_everything(tmp_path, name):
    (tmp_path / name).write_bytes(b"mine")
    rows = [{"name": "Errand", "kind": "action", "text": "Gain 1 red"}]
    with pytest.raises(wb.WorkbenchError, match="was not written by workbench"):
        wb.print_cards(rows, tmp_path / "out.pdf", images=tmp_path)
    assert contents(tmp_path) == {name: b"mine"}


def test_a_failed_write_changes_nothing(tmp_path):
    write_folder(tmp_path, {"a": b"1"})
    before = contents(tmp_path)
    for folder in (tmp_path, tmp_path / "new"):
        with pytest.raises(wb.WorkbenchError, match="Cannot write into"):
            write_folder(folder, {"a": b"2", "too long" * 50: b"2"})
    assert contents(tmp_path) == before
