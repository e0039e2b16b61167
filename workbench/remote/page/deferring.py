"""Putting off the imports that a first table does not need. A page runs this as `sitecustomize`.

Pyodide compiles each module from its source, and that is most of a start.
"""

import importlib
import site
import sys
from pathlib import Path
from types import ModuleType
from typing import Any


class DeferredModule(ModuleType):
    """Stands in `sys.modules` until it is asked for a name that it was not given."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):  # importing and `inspect` ask these of every module
            raise AttributeError(name)
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]
        return getattr(importlib.import_module(self.__name__), name)


def defer(module: str, **given: object) -> None:
    sys.modules[module] = DeferredModule(module)
    vars(sys.modules[module]).update(given)


def _nothing() -> None:
    pass


def defer_all() -> None:
    for module in ("difflib", "pprint", "shutil", "yaml"):
        defer(module)
    # Pyodide sets up an event loop and an installer of packages, and a page uses neither.
    defer("asyncio", get_event_loop=_nothing)
    defer("pyodide.webloop", _initialize_event_loop=_nothing)
    folders = {"SITE_PACKAGES": Path(site.getsitepackages()[0]), "DSO_DIR": Path("/usr/lib")}
    defer("pyodide._package_loader", init_loaded_packages=_nothing, **folders)


def withdraw() -> None:
    """From now on an import gives the real module, as a designer's code may expect."""
    for name in [name for name, each in sys.modules.items() if isinstance(each, DeferredModule)]:
        del sys.modules[name]


if __name__ == "sitecustomize":
    defer_all()
