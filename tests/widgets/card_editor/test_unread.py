"""Working down a sheet's unread cards."""

import json

import pytest

import workbench as wb
from tests.formats.decks.samples import workbook, written
from tests.widgets.card_editor.driver import buttons, press, send

SHEET = """Card,Type,Qty,Effect,Notes
Errand,Action,2,Draw 2,fine
Song,Action,1,Sing a <b>song</b>,loud
Hop,Action,0,Hop about,
Dance,Action,1,"Do a dance.
Then bow.",
"""


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setenv("WORKBENCH_DRAFTS", str(tmp_path / "drafts"))
    return written(tmp_path, SHEET)


def test_unread_cards_are_gone_through_and_saved_bit_by_bit(path):
    editor = wb.CardEditor(path)
    assert editor._view.form["name"] == "Song"
    assert "2 unread cards" in editor._view.parts["unread"]
    assert "Ignored: &#34;Notes&#34;" in editor._view.parts["deck"]
    assert "1 unread card" in send(editor, "type", logic="Draw 1")["unread"]
    send(editor, "next")
    assert editor._view.form["name"] == "Dance"
    send(editor, "type", logic="Dra")
    assert "Saved" in send(editor, "save", file=str(path))["message"]
    assert [card.simulated for card in editor.deck] == [True, True, False, False]
    assert wb.CardEditor(path)._view.form["logic"] == "Dra"

    mark = buttons(editor, "logic")["Mark as manual"].get("data-logic")
    parts = send(editor, "type", logic=mark)
    assert ("No unread" in parts["unread"], "Not saved" in parts["save"]) == (True, True)
    send(editor, "save", file=str(path))
    ends = ("Notes,Logic", "fine,", "loud,Draw 1", "about,,", "dance.", 'bow.",,manual')
    assert all(map(str.endswith, path.read_text("utf-8").splitlines(), ends))
    assert wb.load_deck(path) == editor.deck


def test_a_card_that_was_read_does_not_become_manual_by_a_slip(path):
    editor = wb.CardEditor(path)
    send(editor, "pick", card=0)
    assert "disabled" in send(editor, "type", logic="Dra")["save"]


def test_a_manual_card_is_not_measured(path):
    assert "Song is manual" in send(wb.CardEditor(path), "measure", games="9")["message"]


def test_a_restored_draft_keeps_all_cells_and_asks_before_it_goes_into_the_sheet(path):
    first = wb.CardEditor(path)
    send(first, "type", logic="Draw 1", flavour="La la")
    first.close()
    second = wb.CardEditor(path)
    press(second, "Restore it")
    assert second.deck == first.deck
    assert "all else in it kept" in send(second, "save", file=str(path))["message"]
    assert path.read_text("utf-8") == SHEET
    press(second, "Replace it", file=str(path))
    assert wb.load_deck(path, manual=True)["Song"].extras == {"Notes": "loud"}


def test_a_draft_from_before_the_further_cells_leaves_them_as_they_are(path):
    editor = wb.CardEditor(path)
    main = ("name", "kind", "count", "text", "source")
    rows = [{key: " ".join(str(row[key]).split()) for key in main} for row in editor.deck.rows()]
    expected, rows[0]["count"] = editor.deck.change("Errand", count=9), "9"
    editor._draft.retype(json.loads(json.dumps(rows)))
    assert editor.deck == expected


def test_of_two_editors_the_second_does_not_save_over_the_first(path):
    editors = wb.CardEditor(path), wb.CardEditor(path)
    for editor, logic in zip(editors, ("Draw 1", "Draw 3"), strict=True):
        send(editor, "type", logic=logic)
        message = send(editor, "save", file=str(path))["message"]
    assert "its cards have changed" in message
    assert wb.load_deck(path, manual=True)["Song"].logic == "Draw 1"


def test_editors_of_one_loaded_deck_ask_before_they_undo_what_another_saved(path):
    deck, file = wb.load_deck(path, manual=True), str(path)
    first, beside = wb.CardEditor(deck), wb.CardEditor(deck)
    for logic in ("Draw 1", "Draw 2"):
        send(first, "type", logic=logic)
        assert "Saved" in send(first, "save", file=file)["message"]
    for editor in (beside, wb.CardEditor(deck)):  # the second is its cell, run again
        send(editor, "type", count="7")
        assert "would be replaced" in send(editor, "save", file=file)["message"]
    assert wb.load_deck(path, manual=True) == first.deck
    press(beside, "Replace it", file=file)
    assert wb.load_deck(path, manual=True) == beside.deck


def test_a_named_sheet_is_opened_and_saved(tmp_path):
    path = written(
        tmp_path, workbook(adjust=lambda book: book.copy_worksheet(book.active)), "a.xlsx"
    )
    editor = wb.CardEditor(f"{path}#Sheet Copy")
    send(editor, "type", count="9")
    assert "a.xlsx#Sheet Copy" in editor._view.frame
    send(editor, "save", file=f"{path}#Sheet Copy")
    assert [wb.load_deck(path, sheet=s)["Goal A"].count for s in ("Sheet", "Sheet Copy")] == [4, 9]


def test_a_manual_card_is_tried_on_a_table_that_knows_the_decks_folder(tmp_path):
    wb.save_deck("hoarders", tmp_path / "deck.csv")
    editor = wb.CardEditor(
        written(tmp_path, (tmp_path / "deck.csv").read_bytes() + b"Jig,action,1,Hop,")
    )
    assert "It is manual" in send(editor, "try", place="Ann.hand")["message"]
    assert editor.table.position.setup.deck.folder == tmp_path
    assert "logic: manual" in editor.table.as_yaml()


def test_the_games_completions_are_offered_whole_and_shown_by_their_ends(path, monkeypatch):
    editor, typed = wb.CardEditor(path), "Gain 1 red. " * 4 + "Dr"
    game = type(editor._draft.game)
    monkeypatch.setattr(game, "complete_logic", lambda _, card, start: [start, f"{start}aw 1"])
    send(editor, "type", logic=typed)
    ((label, button),) = buttons(editor, "completions").items()
    assert (label[0], label[-6:], button.get("data-logic")) == ("…", "Draw 1", f"{typed}aw 1")


def test_an_offer_of_the_cards_own_text_names_all_that_it_leaves_out(path):
    editor = wb.CardEditor(path)
    send(editor, "type", text="Whoosh! Gain 2 red. You win!")
    (label, first), *others = buttons(editor, "completions").items()
    assert label == 'Use the text without "Whoosh" and "You win"'
    assert first.get("data-logic") == "Gain 2 red."
    assert "Gain 2 red" not in dict(others)


@pytest.mark.parametrize("name", ["cards.csv", "cards.xlsx"])
def test_save_names_the_decks_own_sheet_unless_the_deck_was_changed_in_python(
    path, name, monkeypatch
):
    monkeypatch.chdir(path.parent)
    written(path.parent, SHEET if name.endswith("csv") else workbook(), name)
    deck = wb.load_deck(name, manual=True)
    assert f'value="{name}"' in wb.CardEditor(deck)._view.frame
    assert 'value="my-deck.csv"' in wb.CardEditor(deck.remove(deck.cards[-1].name))._view.frame


def test_a_number_that_is_changed_in_the_text_and_not_in_the_logic_is_pointed_out(path):
    editor = wb.CardEditor(path)
    assert "⚠" not in send(editor, "type", text="La! Draw 1.", logic="Draw a card")["faults"]
    assert "Only the text says 12." in send(editor, "type", text="La! Draw 12.")["faults"]
