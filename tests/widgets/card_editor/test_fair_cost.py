"""Find a fair cost."""

import pytest

import workbench as wb
from tests.widgets.card_editor.driver import buttons, send

pytestmark = pytest.mark.slow


def editor_with(text, **cells):
    editor = wb.CardEditor(wb.deal("hoarders", 2))
    send(editor, "add")
    send(editor, "type", **{"name": "Gift", "kind": "action", "text": text} | cells)
    return editor


def find(editor, low="", high="", games=100):
    send(editor, "tune", **{"worth from": low, "worth to": high, "games": games})
    editor._worth_job.wait()
    return editor._view.parts


def test_a_marked_number_is_found_and_goes_to_its_own_card():
    editor = editor_with("Gain {12..14} of one colour")
    assert "A number is still open" in editor._view.parts["faults"]
    assert editor._view.parts["unread"] == ""
    assert "Gift is fair like this" in find(editor, "10")["worth"]
    button = buttons(editor, "worth")["Use it"]
    send(editor, "pick", 0)
    cells, key = button.get("data-cells"), int(button.get("data-card"))
    editor._receive({"action": "use", "card": key, "cells": cells})
    assert editor.deck["Gift"].text == editor._view.form["text"] == "Gain 13 of one colour"
    assert editor.deck.remove("Gift") == wb.load_deck("hoarders")


def test_without_a_mark_or_a_worth_the_cost_is_set_by_the_others_of_its_kind():
    editor = editor_with("Steal 2 red", kind="reaction", cost="1 red")
    assert "mean worth of the deck&#39;s 2 other reactions" in find(editor, games=30)["worth"]


@pytest.mark.parametrize(
    ("text", "low", "high", "message"),
    [
        ("Draw 2", "", "", "Gift has no cost to pay"),
        ("Draw {1..2}", "3", "1", "the lower number first"),
        ("Draw {2..1}", "", "", "smaller number first"),
        ("Drew {1..2} lots", "", "", "Cannot read"),
    ],
)
def test_what_cannot_be_searched_is_said(text, low, high, message):
    assert message in find(editor_with(text), low, high)["message"]
