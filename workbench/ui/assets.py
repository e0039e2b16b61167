"""Reading our scripts and style sheets."""

from pathlib import Path

TABLE_SCRIPTS = ("ui/input.js", "ui/morph.js", "ui/controls.js", "ui/cards.js")

_PACKAGE = Path(__file__).parents[1]


def read_static(*names: str) -> str:
    """Join the named files into one text. `ui/input.js` lies in `ui/static/`."""
    paths = (_PACKAGE / name for name in names)
    return "\n".join((path.parent / "static" / path.name).read_text("utf-8") for path in paths)
