"""Saying which cards of a deck are not the author's own."""

from workbench.kit import Deck
from workbench.kit.text import listing

_NOT_THE_AUTHORS = ("inferred", "invented")  # as a card's source
_MOST_BY_CHANCE = 2  # any designer may write a Research that says "Draw 2"
_MOST_NAMED = 3


def deck_notice(deck: Deck, stand_in: Deck) -> str:
    """The stand-in's notice, a word on the cards that were made up for the bench, or nothing."""
    if deck is stand_in or deck.rows() == stand_in.rows():
        return "This is a stand-in deck: the author's cards are not available, so most are ours."
    ours = {(card.name, card.text) for card in stand_in if card.source in _NOT_THE_AUTHORS}
    cards = [card for card in deck if card.count]
    copied = [card for card in cards if (card.name, card.text) in ours]
    if 2 * len(copied) > max(len(ours), len(cards)):
        return "This is a changed stand-in deck: most of its cards are ours, not the author's."
    suspect = ours if len(copied) > _MOST_BY_CHANCE else ()
    names = [c.name for c in cards if c.source in _NOT_THE_AUTHORS or (c.name, c.text) in suspect]
    if len(names) > _MOST_NAMED:
        return f"{len(names)} of this deck's {len(cards)} different cards are not the author's own."
    verb = "is" if len(names) == 1 else "are"
    return f"{listing(names)} {verb} not the author's own." if names else ""
