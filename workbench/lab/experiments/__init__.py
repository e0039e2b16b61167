"""One module for each public experiment."""
