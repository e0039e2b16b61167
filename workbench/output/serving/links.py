"""The files that a notebook's prose links to."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt

from workbench.errors import WorkbenchError
from workbench.output.sharing import is_notebook
from workbench.output.sharing.notebooks import read_notebook


def linked_files(notebook: Path) -> set[Path]:
    """`notebook`, and each file that it links to, directly or through other notebooks."""
    found, waiting = {notebook}, [notebook]
    while waiting:
        with contextlib.suppress(WorkbenchError, OSError):  # a broken notebook has no links
            new = set(_links(waiting.pop())) - found
            found |= new
            waiting += filter(is_notebook, new)
    return found


def _links(notebook: Path) -> Iterator[Path]:
    prose = (c.source for c in read_notebook(notebook).cells if c.cell_type == "markdown")
    for block in (block for text in prose for block in MarkdownIt().parse(text)):
        for link in (token for token in block.children or () if token.type == "link_open"):
            address = urlsplit(str(link.attrs["href"]))
            name = unquote(address.path)
            if not (address.scheme or address.netloc or name.startswith(("/", "\\"))):
                # As in a browser, ".." is taken from the name and not from where a link leads.
                file = Path(os.path.normpath(notebook.parent / name))
                if file.is_file():
                    yield file
