"""Facts and conditions: questions about a state that compile nothing."""
