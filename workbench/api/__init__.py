"""Finding positions."""
