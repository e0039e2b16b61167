"""Printing a designer's own words and art."""

import os

import pypdf
import pytest
from PIL import Image

import workbench as wb

ERRAND = {"name": "Errand", "kind": "action", "text": "Gain 1 red"}


def printed_text(rows, folder):
    (page,) = pypdf.PdfReader(wb.print_cards(rows, folder / "out.pdf").path).pages
    return page.extract_text()


def deck_with_art(folder, colour):
    folder.mkdir(exist_ok=True)
    Image.new("RGB", (60, 40), colour).save(folder / "errand.png")
    rows = "Errand,action,3,Gain 1 red,errand.png\nNap,action,1,Draw 1,A hammock\n"
    (folder / "deck.csv").write_text(f"name,kind,count,text,art\n{rows}")
    return folder / "deck.csv"


def test_an_unreadable_card_prints_in_its_own_words(tmp_path):
    card = ERRAND | {"text": "Sing\nDance for {R}{R}", "cost": "A hat", "flavour": "Tra la"}
    text = printed_text([card | {"ability 2": "Then bow"}], tmp_path)
    assert "Then bow" in text
    assert text.startswith("Errand\nCost: A hat\nSing\nDance for")
    assert "Tra la" in text
    assert "{" not in text
    assert "stand-in" not in text


def test_an_emoji_that_is_no_token_is_spelt_out(tmp_path):
    with pytest.warns(UserWarning, match="no emoji, so their names are printed on Errand"):
        assert "Roll [game die]" in printed_text([ERRAND | {"text": "Roll 🎲 🔴"}], tmp_path)


def test_flavour_gives_way_with_a_warning_but_rules_never_do(tmp_path):
    with pytest.warns(UserWarning, match="flavour does not fit, and is left out, on Errand"):
        assert "la la" not in printed_text([ERRAND | {"flavour": "la " * 300}], tmp_path)
    with pytest.raises(wb.InvalidInput, match="Errand: The text does not fit"):
        printed_text([ERRAND | {"text": "Sing along " * 170}], tmp_path)


@pytest.mark.filterwarnings("error::UserWarning")
def test_a_picture_is_embedded_once_and_a_description_is_no_fault(tmp_path):
    path = wb.print_cards(deck_with_art(tmp_path, "red"), tmp_path / "out.pdf").path
    assert path.read_bytes().count(b"/DCTDecode") == 1


def test_many_missing_pictures_give_one_short_warning(tmp_path):
    rows = [ERRAND | {"name": f"Errand {n}", "art": f"{n}.png"} for n in range(8)]
    with pytest.warns(UserWarning, match=r"(?s)art of 8 cards.*And 3 more") as caught:
        printed_text(rows, tmp_path)
    assert len(caught) == 1


def test_a_changed_picture_is_printed_again(tmp_path):
    old, out = deck_with_art(tmp_path / "old", "red"), tmp_path / "out.pdf"
    result = wb.print_cards(deck_with_art(tmp_path / "new", "blue"), out, changed_since=old)
    assert (result.cards, result.obsolete) == (3, {"Errand": 3})
    with pytest.raises(wb.WorkbenchError, match="No card is new or changed"):
        wb.print_cards(deck_with_art(tmp_path / "same", "red"), out, changed_since=old)


def test_a_picture_that_both_decks_share_is_doubted_if_it_is_newer(tmp_path):
    deck = deck_with_art(tmp_path, "red")
    os.utime(deck, (1, 1))
    with pytest.warns(UserWarning, match="art of Errand is newer than deck.csv"):
        wb.print_cards(deck, tmp_path / "out.pdf", changed_since=deck, blanks=1)


@pytest.mark.parametrize(("column", "cards"), [("flavour", 1), ("cost", 1), ("notes", 0)])
def test_only_printed_cells_count_as_changes(tmp_path, column, cards):
    new = [ERRAND | {column: "2 red"}]
    result = wb.print_cards(new, tmp_path / "out.pdf", changed_since=[ERRAND], blanks=1)
    assert result.cards == cards
