"""The scripts and style sheets of the widgets."""

from pathlib import Path

_WIDGETS = Path(__file__).parents[1]


def static(*names: str) -> str:
    """Join the named files into one text. `core/input.js` lies in `core/static/`."""
    paths = (_WIDGETS / name.replace("/", "/static/") for name in names)
    return "\n".join(path.read_text("utf-8") for path in paths)
