"""The tables, charts and example games that experiments return."""
