"""Inferring what a seat has not seen from what it can see, given the bots that have played.

The bots play many games, and a small network learns to tell each true deal from deals that differ
by one swap. Its outputs are weights for each card in each hidden zone, and for each value of each
secret counter. They say only how much likelier a deal is than it would be if all were dealt evenly,
so what the seat has seen, and the number of copies, are never counted twice.
"""
