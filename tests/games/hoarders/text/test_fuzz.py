"""Any text gives a card or a clear refusal, and no word that matters is passed over."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games.hoarders.text import fuzzing
from workbench.games.hoarders.model.enums import KIND_NAMES


@given(st.sampled_from(KIND_NAMES), st.text(max_size=60))
def test_any_text_is_read_soundly_or_refused(kind, text):
    assert fuzzing.faults(kind, text) == []


@pytest.mark.slow
@pytest.mark.parametrize("make", fuzzing.MAKERS)
def test_a_made_up_text_is_read_soundly_or_refused(make):
    chance, cards = random.Random(0), fuzzing.real_cards()
    texts = [make(chance, cards) for _ in range(60)]
    assert [fault for text in texts for fault in fuzzing.faults(*text)] == []
    assert sum(fuzzing.reading(*text) is not None for text in texts) >= 5


def test_a_word_that_is_passed_over_would_be_found(monkeypatch):
    read = fuzzing.reading
    monkeypatch.setattr(fuzzing, "reading", lambda kind, text: read(kind, text.replace("3", "2")))
    assert "reads like 'Gain 3 red'" in fuzzing.faults("action", "Gain 2 red")[0]
