"""The HTML around a seat's table, for the page and for the host."""

from collections.abc import Mapping

from workbench.output.sharing import pages
from workbench.seat import client_script, client_style


def table_document(name: str, allow: Mapping[str, str], data: object, **fields: object) -> str:
    """The template `name`, with the table's client, the rules dialog, and `name`'s own script."""
    own = (pages.static(file, __package__) for file in ("rules.js", f"{name}.js"))
    return pages.render_page(
        name,
        scripts=["\n".join([client_script(), *own])],
        data=data,
        style=pages.static("table.css", __package__) + client_style(),
        package=__package__,
        allow=allow,
        **fields,
    )
