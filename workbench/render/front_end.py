"""What shows this Python's outputs."""

import os

from IPython.core.getipython import get_ipython


def has_kernel() -> bool:
    """Whether outputs go to a notebook, and not to a terminal or a script."""
    return hasattr(get_ipython(), "kernel")


def is_served() -> bool:
    """Whether Voilà runs the kernel. One that it starts ahead of a visit has no SERVER_SOFTWARE."""
    software = os.environ.get("SERVER_SOFTWARE", "")
    return software.startswith("voila") or "VOILA_PREHEAT" in os.environ
