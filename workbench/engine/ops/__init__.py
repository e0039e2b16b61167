"""What rules do to a state: move cards, use chance, report events and pass the turn."""
