"""What may be done in Hoarders, and what each move does."""
