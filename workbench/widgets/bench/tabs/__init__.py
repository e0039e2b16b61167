"""The tabs beside the table. To add one, write `NAME.py` with a `Section` called `NameTab` in this
folder, and add NAME to `TABS`.
"""

import importlib

from workbench.widgets.bench.sections.base import Section

TABS = ("log", "edit", "trigger", "paper", "debug", "lines", "rules", "analyse", "files", "review")


def tab_class(name: str) -> type[Section]:
    module = importlib.import_module(f"{__name__}.{name}")
    found: type[Section] = getattr(module, f"{name.title()}Tab")
    return found
