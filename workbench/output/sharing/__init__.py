"""Handing work to someone else: pages that stand alone, and notebooks that stay true."""

from pathlib import Path

NOTEBOOKS = (".ipynb",)


def is_notebook(path: Path) -> bool:
    return path.suffix.lower() in NOTEBOOKS
