"""The card editor, driven by the messages that its page sends."""

import numba.core.event
import pytest

import workbench as wb
from tests.decks.samples import written

BANKER = {"name": "Banker", "kind": "hoarder", "count": "2", "text": "Gain 5 of one colour"}


def send(editor, action, card=None, **fields):
    card = editor._view.form["card"] if card is None else card
    editor._receive({"action": action, "card": card, "fields": fields, **fields})
    return editor._view.parts


def with_banker(source=None):
    editor = wb.CardEditor(source)
    send(editor, "add")
    send(editor, "type", **BANKER)
    return editor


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
    send(editor, "replace", path=str(path))
    assert "Not saved" in send(editor, "type", **BANKER | {"count": "3"})["save"]
    assert "Not saved" not in send(editor, "save", file=str(path))["save"]
    assert wb.load_deck(path)["Banker"].count == 3
    path.write_text("edited elsewhere", "utf-8")
    assert "Replace it" in send(editor, "save", file=str(path))["message"]


def test_changing_the_deck_drops_the_old_worth_and_compiles_nothing():
    def measured():
        send(editor, "measure", games="50")
        editor._lab.finish()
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


def test_unsaved_cards_are_offered_when_the_cell_runs_again(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    wb.save_deck(wb.load_deck("hoarders"), "mine.xlsx")
    first = with_banker("mine.xlsx")
    first._keeping.finish()
    second = wb.CardEditor("mine.xlsx")
    assert "Restore it" in second._view.parts["offer"]
    assert 'value="mine.xlsx"' in second._view.frame
    assert not send(second, "resume", index=0)["offer"]
    assert second.deck == first.deck
    send(second, "save", file="other.csv")
    second._keeping.finish()
    assert not wb.CardEditor("mine.xlsx")._view.parts["offer"]


def test_restoring_cards_puts_those_that_they_replace_on_offer(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first = with_banker()
    first._keeping.finish()
    second = wb.CardEditor()
    send(second, "remove")
    for deck in (first.deck, second.deck):
        send(second, "resume", index=0)
        assert second.deck == deck
