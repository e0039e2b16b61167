"""Positions, and making a move in plain Python while it is recorded."""
