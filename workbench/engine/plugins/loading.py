"""Running a designer's Python file, which happens only when the designer names it."""

import importlib.util
import sys
import traceback
from pathlib import Path

from workbench.engine.plugins.references import LIBRARIES
from workbench.errors import WorkbenchError


def load_plugin(file: Path) -> None:
    """Import `file` as a module, with its folder on the path for its own imports."""
    path = file.resolve()
    # Under a library's name, its code would be taken for one that nobody edits.
    is_taken = path.stem in sys.modules or path.stem in LIBRARIES
    name = f"plugin_{path.stem}" if is_taken else path.stem
    spec = importlib.util.spec_from_file_location(name, path)
    if not path.is_file() or spec is None or spec.loader is None:
        raise WorkbenchError(f"{file}: A plugin must be a Python file (.py) that exists.")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    sys.path.append(str(path.parent))
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f"line {frame.lineno}: " for frame in frames if frame.filename == str(path)]
        kind = "" if isinstance(error, WorkbenchError) else f"{type(error).__name__}: "
        raise WorkbenchError(f"{file}: {''.join(lines[-1:])}{kind}{error}") from error
