"""What experiments ask about single cards and abilities."""
