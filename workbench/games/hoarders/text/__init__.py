"""The card-text language: what is printed on a card is what it does."""
