"""How `greedy` scores moves, and how the lab tells who leads."""
