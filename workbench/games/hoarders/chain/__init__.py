"""Resolving abilities, one instruction at a time, with their choices, triggers and responses."""
