"""Reading and running notebooks, and storing outputs that are the same after every run."""

import hashlib
import itertools
import json
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.kernelspec import NATIVE_KERNEL_NAME
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError

from workbench.errors import WorkbenchError
from workbench.formats.files.atomic import write_atomically
from workbench.output.sharing.kernels import running_kernel
from workbench.render.charts import PLOTLY_MIME, with_picture

Notebook = Any  # nbformat's nested dictionaries

WIDGET_MIME = "application/vnd.jupyter.widget-view+json"
SKIP_TAG = "skip-execution"  # nbclient does not run a cell that has it

_KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": NATIVE_KERNEL_NAME}
_COLOURS = re.compile(r"\x1b\[[0-9;]*m")
_CELL_FILE = re.compile(r"^.*ipykernel_\d+[/\\]\d+\.py(?=:\d+: )", re.MULTILINE)
_FIRST_WITH_IDS = 5  # the minor version of the notebook format
_format: Any = nbformat  # it has no annotations


class CellFailed(WorkbenchError):
    """A cell raised an error, or its kernel died."""


def read_notebook(path: Path) -> Notebook:
    """The notebook at `path`, with an id on every cell."""
    data = path.read_bytes()
    try:
        raw = json.loads(data)
        if raw["nbformat"] == 4:
            raw["nbformat_minor"] = max(raw["nbformat_minor"], _FIRST_WITH_IDS)
            _add_cell_ids(raw["cells"])
        with warnings.catch_warnings(action="ignore"):
            notebook = _format.convert(_format.reader.reads(json.dumps(raw)), 4)
            _format.validate(notebook)
    except _format.ValidationError as error:
        raise WorkbenchError(f"{path} is not a valid notebook: {error.message[:200]}.") from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise WorkbenchError(f"{path} is not a Jupyter notebook.") from None
    return notebook


def _add_cell_ids(cells: list[dict[str, Any]]) -> None:
    """Jupyter would give a random id to a cell that has none of its own."""
    taken = set[str]()
    for cell in cells:
        attempts = itertools.count()
        while "id" not in cell or cell["id"] in taken:
            text = f"{next(attempts)} {''.join(cell['source'])}"
            cell["id"] = hashlib.sha256(text.encode(errors="replace")).hexdigest()[:8]
        taken.add(cell["id"])


def run_notebook(path: Path, notebook: Notebook | None = None) -> Notebook:
    """The notebook after a run from top to bottom, in its own folder and with this Python.

    If `notebook` is given, it is run in place of what the file holds.
    """
    notebook = notebook or read_notebook(path)
    started: list[int] = []
    client = NotebookClient(
        notebook,
        extra_arguments=["--log-level=ERROR"],
        startup_timeout=180,
        record_timing=False,
        coalesce_streams=True,
        on_cell_start=lambda cell, cell_index: started.append(cell_index + 1),
    )
    try:
        with running_kernel(client, path):
            client.execute(cleanup_kc=False)
    except CellExecutionError as error:
        source = notebook.cells[started[-1] - 1].source
        cause = without_colours(f"{error.ename}: {error.evalue}")
        code = "\n".join(f"    {line}" for line in source.splitlines())
        raise CellFailed(f"{path}: cell {started[-1]} failed.\n{code}\n{cause}") from None
    except DeadKernelError:
        raise CellFailed(f"{path}: the kernel died in cell {started[-1]}.") from None
    _normalize(notebook)
    return notebook


def _normalize(notebook: Notebook) -> None:
    """Remove what differs from run to run, or from machine to machine."""
    notebook.metadata.pop("widgets", None)
    notebook.metadata.setdefault("kernelspec", _KERNEL)
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)
        for output in cell.get("outputs", ()):
            if output.get("data", {}).pop(WIDGET_MIME, None):
                output.metadata.widget = True
            if output.output_type == "stream":
                output.text = without_cell_files(output.text)


def without_cell_files(text: str) -> str:
    """A warning names its cell's temporary file, whose name differs in each run."""
    return _CELL_FILE.sub("<cell>", text)


def is_widget(output: Any) -> bool:
    """Whether this output stands for something that only a kernel can show."""
    return WIDGET_MIME in output.data or output.metadata.get("widget") is True


def without_colours(text: str) -> str:
    """`text` without a terminal's colour codes."""
    return _COLOURS.sub("", text)


def code_cells(notebook: Notebook) -> Iterator[tuple[int, Any]]:
    """Each cell that has code to run, with its number among all cells, from 1."""
    for number, cell in enumerate(notebook.cells, start=1):
        is_skipped = SKIP_TAG in cell.metadata.get("tags", ())
        if cell.cell_type == "code" and cell.source.strip() and not is_skipped:
            yield number, cell


def unrun_cells(notebook: Notebook) -> list[int]:
    """The numbers of the code cells that have no stored run."""
    return [number for number, cell in code_cells(notebook) if cell.execution_count is None]


def _with_pictures(notebook: Notebook) -> Notebook:
    """Our charts come with a picture. This adds one to those that a designer made with Plotly."""
    for _, cell in code_cells(notebook):
        for output in cell.outputs:
            forms = output.get("data", {})
            if PLOTLY_MIME in forms and not any(form.startswith("image/") for form in forms):
                output.data = with_picture(forms)
    return notebook


def refresh(path: Path) -> bool:
    """Run a notebook and store its outputs. Returns whether that changed the file."""
    before = path.read_bytes()
    after = f"{_format.writes(_with_pictures(run_notebook(path)))}\n".encode()
    if path.read_bytes() != before:
        raise WorkbenchError(f"{path} was changed while it ran, so it is left as it is.")
    if after != before:
        write_atomically(path, after)
    return after != before
