"""What leaves the bench: printed cards and shared pages."""
