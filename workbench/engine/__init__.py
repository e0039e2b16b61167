"""The game-neutral core: records, piles, chance, knowledge, events and compiling."""
