"""Intervals, and the sums from which they are made."""
