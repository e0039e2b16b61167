"""Decks in spreadsheets, YAML files, lists and DataFrames."""

from workbench.formats.decks.deck import EditableDeck
from workbench.formats.decks.loading import DeckSource, deck_from, load_deck, read_deck_file
from workbench.formats.decks.saving import save_deck

__all__ = ["DeckSource", "EditableDeck", "deck_from", "load_deck", "read_deck_file", "save_deck"]
