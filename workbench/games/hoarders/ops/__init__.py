"""Changes to tokens and cards that the turn, several effects or a designer's code share."""
