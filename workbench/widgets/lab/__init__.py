"""The lab's experiments without code."""
