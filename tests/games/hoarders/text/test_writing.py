"""A card's reading is one plain text. The fuzz tests hold that it reads back as the same card."""

import re

import pytest

import workbench as wb
from workbench.engine.model.cards import Card
from workbench.games.hoarders.deck import read_card


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("Target player gains 3 red", "An opponent gains 3 red"),
        ("Remove any Restrictions from play", "Remove a restriction"),
        ("Steal a hoarder card from an opponent", "Take over a hoarder"),
        ("Lose 2 red. Gain 1 token of the same colour", "Lose 2 red. Gain 1 of one colour"),
        (
            "Each player draws 1 for each card in hand",
            "Each player draws 1 for each card in your hand",
        ),
        (
            "Each player draws 1. That player loses 1 red",
            "Each player draws 1. An opponent loses 1 red",
        ),
        ("Target player loses 3 red", "An opponent loses 3 red"),
        (
            "Look at the goal of the richest opponent",
            "Look at the opponent with the most tokens' goal",
        ),
        ("Whoever has the fewest tokens draws 1", "The player with the fewest tokens draws 1"),
        ("Look at the hand of a neighbor", "Look at a neighbour's hand"),
        ("Flip a coin. Tails: draw a card", "Flip a coin. On tails, draw 1"),
        ("Play an extra Hoarder this turn", "You may play 1 more hoarder this turn"),
    ],
)
def test_a_reading_says_plainly_what_was_understood(text, reading):
    assert read_card(Card("X", "action", text=text)).reads_as == reading


def test_the_stand_in_deck_is_written_as_it_is_read():
    texts = {
        card: re.sub("([Aa]) player", r"\1n opponent", card.text)
        for card in wb.load_deck("hoarders")
    }
    changed = [card.name for card, text in texts.items() if card.reads_as != text]
    assert changed == ["Shakedown"]  # whose second "a player" is "the chosen player"
