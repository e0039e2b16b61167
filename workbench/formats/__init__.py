"""The files that designers write and we save: decks and scenarios."""
