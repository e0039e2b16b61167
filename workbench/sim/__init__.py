"""Playing many games: the play loop, and where its results go."""
