"""Background work: one executor, and cancelling, debouncing and progress bars on top of it."""
