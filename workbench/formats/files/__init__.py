"""Reading text and YAML as people really save them, and writing files safely."""
