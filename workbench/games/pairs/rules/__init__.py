"""What may be done in Pairs, and what each move does."""
