"""Decks in grids of cells: CSV, TSV and workbooks."""
