"""File names as they are typed into a widget, and a link for a page that may write no file."""

import base64
import itertools
import os
from collections.abc import Sequence
from pathlib import Path

from workbench.errors import WorkbenchError
from workbench.formats.files.paths import user_path
from workbench.markup import Html, h
from workbench.widgets.core.session import refuse_if_served


def typed_path(text: str) -> Path:
    """Every file that a widget opens or saves is named through this, so a visitor can name none."""
    refuse_if_served()
    path = user_path(text.strip())
    if path.name in ("", "..") or text.strip().endswith(("/", os.sep)):
        raise WorkbenchError("Give the file a name.")
    return path


def with_ending(path: Path, endings: Sequence[str]) -> Path:
    """`path`, with the first of `endings` added unless it has one. The 2 of `v1.2` is no ending."""
    if path.suffix.lower() in endings:
        return path
    return path.with_name(path.name.removesuffix(".") + endings[0])


def shortened(path: Path) -> Path:
    """`path` from the working folder, if it lies within that."""
    here = Path.cwd()
    return path.relative_to(here) if path.is_relative_to(here) else path


def free_name(stem: str, ending: str) -> str:
    """A name that nothing in the working folder has."""
    names = (f"{stem}{f'-{n}' if n > 1 else ''}{ending}" for n in itertools.count(1))
    return next(name for name in names if not os.path.lexists(name))


def download_link(name: str, data: bytes) -> Html:
    address = f"data:application/octet-stream;base64,{base64.b64encode(data).decode()}"
    return h("a", f"Download {name}", href=address, download=name)
