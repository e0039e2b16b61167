"""Where the kernel is running: for which notebook, and for the designer or for a visitor."""

import os

from IPython.core.getipython import get_ipython

from workbench.errors import WorkbenchError
from workbench.render.front_end import is_served


def notebook_path() -> str:
    """The notebook that the kernel was started for, or "" if the front end does not say."""
    names = getattr(get_ipython(), "user_ns", {})
    return str(names.get("__vsc_ipynb_file__") or os.environ.get("JPY_SESSION_NAME", ""))


def refuse_if_served() -> None:
    if is_served():
        raise WorkbenchError("A served page cannot open or save files on its server.")
