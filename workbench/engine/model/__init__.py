"""What a game is made of: its state, cards, moves and declarations."""
