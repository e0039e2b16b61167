"""The server behind `workbench host`."""
