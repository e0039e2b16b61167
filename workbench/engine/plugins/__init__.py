"""A designer's own Python: defining it, inspecting it and noticing when it changes."""
