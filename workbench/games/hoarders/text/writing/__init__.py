"""Writing a script in one plain form, which reads back as the same script."""
