"""The wide panels for odds, the best move, chances and the timeline."""
