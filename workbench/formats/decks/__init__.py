"""Decks in spreadsheets, YAML files, lists and DataFrames."""

from workbench.formats.decks.deck import EditableDeck
from workbench.formats.decks.loading import DeckSource, deck_from, load_deck
from workbench.formats.decks.saving import save_deck

__all__ = ["DeckSource", "EditableDeck", "deck_from", "load_deck", "save_deck"]
