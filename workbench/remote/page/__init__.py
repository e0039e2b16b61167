"""The playtest page: one HTML file that runs the engine on Pyodide."""
