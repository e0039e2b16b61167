import pytest

import workbench as wb
from workbench.widgets.card_editor.draft import DeckDraft


@pytest.mark.slow
def test_text_that_belongs_to_another_kind_says_which():
    draft = DeckDraft(wb.load_deck("hoarders"))
    cells = {"name": "New", "kind": "action", "count": 1}
    draft.type(0, {**cells, "text": "Have 9 red"})
    assert draft.faults()[0]["text"].endswith("if the kind is goal.")
    draft.type(0, {**cells, "text": "Juggle"})
    assert "if the kind" not in draft.faults()[0]["text"]
