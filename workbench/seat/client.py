"""The browser's half of a seat's table."""

from workbench.ui.assets import TABLE_SCRIPTS, read_static


def client_script() -> str:
    """JavaScript that defines `mountTable(element, send, options)`."""
    return read_static(*TABLE_SCRIPTS, "seat/client.js")


def client_style() -> str:
    return read_static("ui/base.css", "ui/table.css", "seat/client.css")
