"""The records of Hoarders, and the names that all its other parts share."""
