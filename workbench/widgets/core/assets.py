"""The scripts and style sheets of the widgets."""

from pathlib import Path

_STATIC = Path(__file__).parents[1] / "static"


def static(*names: str) -> str:
    """The named files, joined into one."""
    return "\n".join((_STATIC / name).read_text("utf-8") for name in names)
