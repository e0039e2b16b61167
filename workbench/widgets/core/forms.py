"""What the lab's form and the analysis panels' forms share."""

import re
from typing import Any

import ipywidgets

from workbench.markup import NO_MATH
from workbench.table import Table

WIDE = "1 1 180px"  # the flex of a field that takes up the spare room
# Not the comma of `1,000`, nor one between braces.
_COMMA = re.compile(r"(?:(?<!\d),|,(?!\d{3}\b))(?![^{]*\})")


def text_field(label: str, example: str = "", **layout: str) -> ipywidgets.Text:
    """A text field. `example` is shown while it is empty, so it must be fit to be typed."""
    # Sent key by key, the end of a text can arrive after the click that uses it.
    return ipywidgets.Text(
        description=label, placeholder=example, continuous_update=False, layout=layout
    )


def split_list(text: str) -> list[str]:
    """The parts of a list with commas, or with semicolons where the parts hold commas."""
    parts = text.split(";") if ";" in text else _COMMA.split(text)
    return [part.strip() for part in parts if part.strip()]


def set_options(menu: ipywidgets.Dropdown, options: list[tuple[str, Any]], *wanted: Any) -> None:
    """Give a menu other options, and choose the first of the `wanted` values that it has."""
    values = [value for _, value in options]
    menu.options = options
    menu.index = next(values.index(value) for value in wanted if value in values)


def without_math(widget: ipywidgets.DOMWidget) -> ipywidgets.DOMWidget:
    """Keep Jupyter from typesetting what lies between two dollar signs in `widget`."""
    for name in NO_MATH.split():
        widget.add_class(name)
    return widget


def plain_html() -> ipywidgets.HTML:
    return without_math(ipywidgets.HTML())


def close_children(box: ipywidgets.Widget) -> None:
    """A box does not close what it holds, and what stays open is saved with the notebook."""
    for child in getattr(box, "children", ()):
        child.close()
        close_children(child)


def shown_step(table: Table) -> object:
    """A value that changes when an answer about `table` goes out of date."""
    return table.node, table.mid_move


def detached_copy(table: Table) -> Table:
    """A copy for another thread to ask, which stands where `table` does.

    It has the history too, from which inference rules cards out.
    """
    with table.lock:
        copy = table.branch_off()
        if table.mid_move:
            copy.cursor.arrive(copy.node, table.cursor.event_index)
        return copy
