"""Positions, cards and results as SVG, text and charts. Import from the module that you need."""
