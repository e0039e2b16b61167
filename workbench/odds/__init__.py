"""Odds: sampled by compiled playouts, or counted exactly."""
