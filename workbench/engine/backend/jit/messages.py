"""Numba's errors, cut down to what a designer can act on."""

import re
from pathlib import Path

from workbench.engine.backend.code_cache import cache_folder
from workbench.engine.plugins.inspection import place

_COLOURS = re.compile(r"\x1b\[[0-9;]*m")
_LOCATION = re.compile(r'File "([^"]+)", line (\d+):\s+(?:def (\w+))?')
_NOISE = ("Failed in ", "Internal error at", "During:")


def summary_of(error: Exception) -> str:
    """The gist of a compiler's error, and the innermost line outside the workbench and Numba."""
    text = _COLOURS.sub("", str(error))
    lines = (line.strip() for line in text.splitlines())
    gist = next((line for line in lines if line and not line.startswith(_NOISE)), repr(error))
    advice = ["Write a loop in place of the generator."] if "yield in a closure" in text else []
    places = [
        place(function or "a function", file, int(line))
        for file, line, function in _LOCATION.findall(text)
        if not re.search(r"(^|[\\/])(workbench|numba)[\\/]\w+[\\/]", file)
        and not Path(file).is_relative_to(cache_folder())
    ]
    return "\n".join([gist, *places[:1], *advice])
