"""All that imports Numba. Stepping through a game needs none of it."""
