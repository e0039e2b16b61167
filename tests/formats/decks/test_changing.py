"""Deriving a deck in a notebook, and saving it."""

import csv
import pickle

import openpyxl
import pytest

import workbench as wb
from tests.formats.decks.samples import ROWS, written

FORMULAS = ["=1+1", "+2 Sword", "-Curse", "@home", "'=quoted", '=HYPERLINK("x","y")', "a;=1+1"]


def test_a_change_gives_a_new_checked_deck():
    deck = wb.load_deck("hoarders")
    mine = deck.add("Banker", "Hoarder", "Gain 2 red", count=2).change("windfall", count=1)
    mine = mine.remove("Pardon", "Masquerade")
    assert (len(deck), len(mine)) == (72, 72 + 2 - 3 - 5 - 1)
    assert "banker" in mine
    assert "Pardon" not in mine
    assert wb.load_deck(mine.to_frame()) == pickle.loads(pickle.dumps(mine)) == mine != deck
    assert deck == wb.deal("hoarders", 3).position.setup.deck


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda deck: deck.add("assassin", "action", "Draw 1"), "same name"),
        (lambda deck: deck.change("Assassin", text="Win"), "Assassin: Cannot read"),
        (lambda deck: deck.change("Assassin", cuont=2), 'Did you mean "count"'),
        (lambda deck: deck.remove("Asassin"), 'Did you mean "Assassin"'),
        (lambda deck: wb.deal("pairs", 2, deck=deck), "Pairs has a fixed deck"),
        (lambda deck: wb.load_deck("pairs"), "Pairs has a fixed deck"),
    ],
)
def test_a_bad_change_is_refused(change, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        change(wb.load_deck("hoarders"))


def test_a_card_with_new_text_is_no_longer_credited_to_the_author():
    deck = wb.load_deck("hoarders")
    assert deck.change("Assassin", count=1)["Assassin"].source == "described"
    assert deck.change("Assassin", text="Gain 2 red")["Assassin"].source == ""


def test_a_shown_deck_keeps_text_as_text_and_names_the_stand_in():
    shown = wb.load_deck("hoarders").add("<b>Bold</b>", "action", "Draw 1")._repr_html_()
    assert "&lt;b&gt;Bold" in shown
    assert "stand-in" in shown


@pytest.mark.parametrize("ending", ["csv", "tsv", "xlsx", "yaml"])
def test_text_like_a_formula_stays_text(tmp_path, ending):
    rows = [{**ROWS[0], "name": name, "source": name} for name in FORMULAS]
    path = tmp_path / f"deck.{ending}"
    wb.save_deck(rows, path)
    assert wb.load_deck(path).rows() == rows
    if ending == "xlsx":
        cells = [cell for row in openpyxl.load_workbook(path).active for cell in row]
        assert {cell.data_type for cell in cells} == {"s", "n"}
    elif ending != "yaml":
        lines = path.read_text("utf-8").splitlines()
        saved = csv.reader(lines, delimiter="," if ending == "csv" else "\t")
        assert not any(cell.startswith(tuple("=+-@")) for row in saved for cell in row)


def test_another_file_is_replaced_only_on_request(tmp_path):
    path = written(tmp_path, "my notes")
    with pytest.raises(FileExistsError, match="overwrite=True"):
        wb.save_deck(ROWS, path)
    assert path.read_text("utf-8") == "my notes"
    wb.save_deck(ROWS, path, overwrite=True)
    wb.save_deck(ROWS, path)
    assert wb.load_deck(path).rows() == ROWS
    with pytest.raises(wb.WorkbenchError, match=r"\.csv, \.tsv"):
        wb.save_deck(ROWS, tmp_path / "deck.pdf")


@pytest.mark.slow
def test_awkward_names_survive_move_text_and_scenario_files(tmp_path):
    names = ["Miner", "Miner 2", "Trap on Bo", "Trap", "Salt and Pepper", "Salt", "Pepper", "null"]
    names += ["No", "Bo's Miner", "A, B", "#1: [x]", "done", "Miner taking 1 red", "1.5", "~"]
    deck = wb.load_deck("hoarders")
    for name in names:
        text = "Gain 1 red | Discard 2 cards: Steal 1 red"
        deck = deck.add(name, "hoarder", "Gain 1 blue" if name == "Miner 2" else text, count=2)
    players = [{"name": "Ann", "hoarders": names, "hand": names[:7]}, {"tokens": {"red": 1}}]
    table = wb.load({"game": "hoarders", "deck": deck.rows(), "players": players, "phase": "hoard"})
    moves = table.moves()
    assert len({str(move) for move in moves}) == len(moves) > len(names)
    for move in moves[::7]:
        assert table.position.read(str(move)) == move
    table.save(tmp_path / "saved.yaml")
    assert wb.load(tmp_path / "saved.yaml").facts["Ann.hoarders"] == names


def test_a_column_can_be_named_by_its_heading_in_the_sheet(tmp_path):
    deck = wb.load_deck(written(tmp_path, "Card,Type,Qty,Rules Text\nErrand,Action,2,Draw 2\n"))
    card = deck.change("Errand", Qty=3, Rules_Text="Draw 1")["Errand"]
    assert (card.count, card.text) == (3, "Draw 1")
