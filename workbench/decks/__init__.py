"""Decks in spreadsheets, YAML files, lists and DataFrames."""

from workbench.decks.deck import EditableDeck
from workbench.decks.loading import DeckSource, deck_from, load_deck
from workbench.decks.saving import save_deck

__all__ = ["DeckSource", "EditableDeck", "deck_from", "load_deck", "save_deck"]
