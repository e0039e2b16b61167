"""A card's reading is one plain text, which reads back as the same card."""

import random
from dataclasses import replace

import pytest

import workbench as wb
from tests.games.hoarders.decks import random_card
from workbench.games.hoarders.deck import script_of
from workbench.games.hoarders.model.enums import KIND_NAMES


@pytest.mark.parametrize("kind", KIND_NAMES)
def test_the_reading_of_a_random_card_reads_back_as_the_same_card(kind):
    chance = random.Random(0)
    for _ in range(40):
        card = random_card(chance, kind)
        assert script_of(replace(card, logic=card.reads_as)) == script_of(card), card.text


def test_the_stand_in_deck_is_written_as_it_is_read():
    changed = [card.name for card in wb.load_deck("hoarders") if card.reads_as != card.text]
    assert changed == ["Shakedown"]  # whose second "a player" is "the chosen player"
