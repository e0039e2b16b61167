"""The card editor, driven by the messages that its page sends."""

import base64
import re

import numba.core.event
import openpyxl
import pytest

import workbench as wb
from tests.formats.decks.samples import written
from tests.widgets.card_editor.driver import BANKER, press, send, with_banker


def test_faults_show_as_they_are_typed_and_bar_every_use(tmp_path):
    editor = with_banker()
    parts = send(editor, "type", **BANKER | {"name": "assassin", "count": "", "text": "<i>Win"})
    assert all(cause in parts["faults"] for cause in ("this name", "count is empty", "&lt;i&gt;"))
    assert "<i>Win" not in parts["face"]
    assert all("disabled" in parts[use] for use in ("try", "measure", "save"))
    assert "same name" in send(editor, "save", file=str(tmp_path / "deck.csv"))["message"]
    assert not list(tmp_path.iterdir())
    with pytest.raises(wb.InvalidInput):
        len(editor.deck)


def test_a_removed_card_is_restored_and_late_typing_reaches_no_other():
    editor, standard = wb.CardEditor(), wb.load_deck("hoarders")
    send(editor, "pick", card=3)
    send(editor, "remove")
    send(editor, "type", card=3, **BANKER)
    assert editor.deck == standard.remove("Assassin")
    send(editor, "restore")
    assert editor.deck == standard


def test_a_changed_card_loses_its_source_until_it_is_changed_back():
    editor = wb.CardEditor()
    goal = {"name": "Goal A", "kind": "goal", "count": "4"}
    send(editor, "type", **goal, text="Have 2 yellow")
    assert editor.deck["Goal A"].source == ""
    send(editor, "type", **goal, text="Have 20 yellow")
    assert editor.deck["Goal A"].source == "described"


def test_a_card_is_tried_on_the_given_table_and_that_can_be_undone():
    table = wb.deal("hoarders", 2, seed=1)
    before = table.position
    send(with_banker(table), "try", place="Bo.hoarders")
    assert table.facts["Bo.hoarders"] == ["Banker"]
    table.goto(0)
    assert table.position is before


def test_a_deck_too_small_to_deal_can_be_edited_and_says_why_it_cannot_be_tried():
    editor = wb.CardEditor([BANKER])
    assert "Goal" in send(editor, "try", place="Ann.hand")["message"]
    assert len(editor.children) == 1


def test_only_its_own_unchanged_file_is_replaced_unasked(tmp_path):
    editor, path = with_banker(), written(tmp_path, "notes")
    assert "Replace it" in send(editor, "save", file=str(path))["message"]
    assert path.read_text("utf-8") == "notes"
    press(editor, "Replace it", file=str(path))
    assert "Not saved" in send(editor, "type", **BANKER | {"count": "3"})["save"]
    assert "Not saved" not in send(editor, "save", file=str(path))["save"]
    assert wb.load_deck(path)["Banker"].count == 3
    path.write_text("edited elsewhere", "utf-8")
    assert "Replace it" in send(editor, "save", file=str(path))["message"]


@pytest.mark.slow
def test_changing_the_deck_drops_the_old_worth_and_compiles_nothing():
    def measured():
        send(editor, "measure", games="50")
        editor._worth_job.wait()
        return editor._view.parts["worth"]

    editor = with_banker()
    assert "Banker" in measured()
    with numba.core.event.install_recorder("numba:compiler_lock") as compiler:
        card = BANKER | {"name": "Baker", "text": "Whenever you gain red, draw 1"}
        assert send(editor, "type", **card)["worth"] == ""
        assert "Baker" in measured()
    assert not compiler.buffer


def test_a_game_with_a_fixed_deck_is_refused():
    with pytest.raises(wb.WorkbenchError, match="Pairs has a fixed deck"):
        wb.CardEditor(wb.deal("pairs", 2))


@pytest.mark.slow
def test_the_opened_workbook_gets_only_the_changed_cell(tmp_path):
    path = tmp_path / "mine.xlsx"
    wb.save_deck("hoarders", path)
    book = openpyxl.load_workbook(path)
    book.active["F1"], book.active["F2"] = "artist", "Kim"
    book.create_sheet("Ideas")["A1"] = "A dragon"
    book.save(path)
    before, editor = path.read_bytes(), wb.CardEditor(path)
    assert "already holds" in send(editor, "save", file=str(path))["message"]
    send(editor, "type", **editor._view.form | {"count": "5"})
    assert path.read_bytes() == before
    assert "Saved" in send(editor, "save", file=str(path))["message"]
    book = openpyxl.load_workbook(path)
    cells = book["Cards"]["C2"], book["Cards"]["F2"], book["Ideas"]["A1"]
    assert [cell.value for cell in cells] == [5, "Kim", "A dragon"]


def test_leave_to_replace_one_file_does_not_pass_to_a_name_typed_since(tmp_path):
    one, two = written(tmp_path, "notes", "one.csv"), written(tmp_path, "notes", "two.csv")
    editor = with_banker()
    send(editor, "save", file=str(one))
    assert "two.csv already exists" in press(editor, "Replace it", file=str(two))["message"]
    press(editor, "Replace it", file=str(tmp_path / "three.csv"))
    assert one.read_text("utf-8") == two.read_text("utf-8") == "notes"
    assert wb.load_deck(tmp_path / "three.csv") == editor.deck


def test_a_name_gets_its_ending_and_holds_after_a_change_of_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    editor = with_banker()
    assert "ends in .csv" in send(editor, "save", file="deck.ods")["message"]
    assert "Give the file a name" in send(editor, "save", file=" ")["message"]
    send(editor, "save", file="v1.2")
    (tmp_path / "below").mkdir()
    monkeypatch.chdir("below")
    send(editor, "type", **BANKER | {"count": "3"})
    send(editor, "save", file="v1.2")
    assert list(tmp_path.rglob("*.*")) == [tmp_path / "v1.2.csv"]
    assert wb.load_deck(tmp_path / "v1.2.csv")["Banker"].count == 3


def test_a_repeated_remove_takes_one_card():
    editor = wb.CardEditor()
    for _ in range(2):
        send(editor, "remove", card=3)
    assert editor.deck == wb.load_deck("hoarders").remove("Assassin")


def test_trying_a_card_keeps_what_else_has_changed_in_the_tables_deck():
    table = wb.deal("hoarders", 2, seed=1)
    editor = with_banker(table)
    changed = wb.load_deck("hoarders").remove("Masquerade").change("Oracle", count=5)
    changed = changed.add("Baker", "hoarder", "Gain 2 blue")
    table.edit.deck(changed)
    send(editor, "try", place="Bo.hoarders")
    banker = changed.add("Banker", "hoarder", BANKER["text"], count=2)
    assert set(table.position.setup.deck) == set(editor.deck) == set(banker)


def test_an_untouched_editor_follows_its_table_there_and_back():
    table, standard = wb.deal("hoarders", 2, seed=1), wb.load_deck("hoarders")
    editor, changed = wb.CardEditor(table), standard.remove("Masquerade").change("Goal A", count=5)
    table.edit.deck(changed)
    assert (editor.deck, editor._view.form["count"]) == (changed, "5")
    assert "Not saved" not in editor._view.parts["save"]
    table.undo()
    assert editor.deck == standard
    table.open({"game": "pairs", "players": 2})
    assert editor.deck == standard


@pytest.mark.slow
def test_undoing_a_try_loses_nothing_typed_and_a_later_change_to_the_card_is_followed():
    table = wb.deal("hoarders", 2, seed=1)
    editor = wb.CardEditor(table)
    send(editor, "remove", card=3)
    send(editor, "add")
    for count in "23":
        send(editor, "type", **BANKER | {"count": count})
        send(editor, "try", place="Bo.hoarders")
    typed = editor.deck
    while table.undo():
        assert editor.deck == typed
    table.goto(-1)
    table.edit.deck(typed.change("Banker", count=7))
    assert editor.deck == typed.change("Banker", count=7)


def test_a_card_changed_on_both_sides_stays_as_typed_and_is_named():
    table = wb.deal("hoarders", 2, seed=1)
    editor = wb.CardEditor(table)
    send(editor, "type", **editor._view.form | {"count": "6"})
    table.edit.deck(wb.load_deck("hoarders").change("Goal A", count=5))
    assert editor.deck["Goal A"].count == 6
    assert "keeps its own Goal A" in editor._view.parts["message"]


def test_a_visitor_writes_no_file_and_can_download_the_deck(tmp_path, monkeypatch):
    wb.save_deck("hoarders", tmp_path / "private.csv")
    monkeypatch.setenv("SERVER_SOFTWARE", "voila/0.5.13")
    editor = with_banker(tmp_path / "private.csv")
    assert "private" not in editor._view.frame
    parts = send(editor, "save", file=str(tmp_path / "new.csv"))
    assert "A served page cannot" in parts["message"]
    assert not (tmp_path / "new.csv").exists()
    data = base64.b64decode(re.search('base64,(.*?)"', parts["save"])[1])
    assert wb.load_deck(written(tmp_path, data)) == editor.deck


@pytest.mark.slow
def test_a_games_own_values_are_typed_tried_and_saved(auction, tmp_path):
    editor = wb.CardEditor("auction")
    send(editor, "add")
    typed = editor._view.form | {"name": "Hill", "value:points": "99", "value:reserve": ""}
    assert "from -20 to 20" in send(editor, "type", **typed)["faults"]
    assert "points: 9" in send(editor, "type", **typed | {"value:points": "9"})["face"]
    send(editor, "try", place="sale")
    editor.table.play("bid 1")
    editor.table.play("bid 0")
    editor.table.play("bid 0")
    assert editor.table.facts["Ann.score"] == 9
    press(editor, "Save the deck", file=str(tmp_path / "lots.xlsx"))
    saved = wb.load_deck(tmp_path / "lots.xlsx")["Hill"]
    assert saved.values == {"school": "landscape", "points": 9, "reserve": 0}
    editor.close()


def test_unsaved_values_are_offered_back(auction, tmp_path, monkeypatch):
    monkeypatch.setenv("WORKBENCH_DRAFTS", str(tmp_path))
    editor = wb.CardEditor("auction")
    send(editor, "type", **editor._view.form | {"value:points": "9"})
    editor.close()
    editor = wb.CardEditor("auction")
    press(editor, "Restore it")
    assert editor.deck.cards[0].values["points"] == 9
    editor.close()


@pytest.mark.filterwarnings("error")
def test_warnings_about_the_sheet_are_shown_in_the_editor(tmp_path):
    (path := tmp_path / "cards.csv").write_text("Name,Type,Cost,Effect\nErrand,Action,2 red,Draw 2")
    assert "changes what Errand does" in wb.CardEditor(path)._view.parts["cautions"]
