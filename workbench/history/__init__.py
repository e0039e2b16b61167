"""The parts of a `Table`: its tree of steps, and ways to change, examine and save it."""
