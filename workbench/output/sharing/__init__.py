"""Exporting pages, and refreshing and checking notebooks."""

from pathlib import Path

NOTEBOOKS = (".ipynb",)


def is_notebook(path: Path) -> bool:
    return path.suffix.lower() in NOTEBOOKS
