"""What every table that can be clicked has in common, on the bench and outside Jupyter."""
