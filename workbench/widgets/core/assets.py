"""The scripts and style sheets of the widgets."""

from workbench.ui.assets import read_static


def static(*names: str) -> str:
    """Join the named files into one text. Each is one of `ui`, or of a package of widgets."""
    return read_static(*(name if name.startswith("ui/") else f"widgets/{name}" for name in names))
