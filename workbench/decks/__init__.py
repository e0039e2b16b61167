"""Decks in files."""

from typing import Any

from workbench.engine.cards import Card, Deck
from workbench.engine.game import Game


def deck_from(source: Any, game: Game[Any]) -> Deck:
    """A checked deck from a `Deck`, a deck file or a list of rows."""
    if isinstance(source, Deck):
        return source
    rows = (Card(r["name"], r["kind"], int(r.get("count", 1)), r["text"], r.get("source", "")) for r in source)
    return Deck(game.name, tuple(map(game.read_card, rows)))
