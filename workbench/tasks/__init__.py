"""Background work: threads, cancelling and progress."""
