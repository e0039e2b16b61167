"""Errors as a widget shows them."""

from workbench.errors import WorkbenchError


def error_text(error: Exception) -> str:
    """Return what to tell the user. An error that no input explains keeps its type's name."""
    return str(error) if isinstance(error, WorkbenchError | OSError) else repr(error)
