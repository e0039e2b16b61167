"""The parts of the bench, other than its tabs."""
