"""Playing many games: the one play loop, the threads and workers that run it, and statistics."""
