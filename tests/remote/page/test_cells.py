"""Copying rules out of a notebook."""

import pytest

from tests.custom.cells import Cells
from workbench import WorkbenchError
from workbench.remote.page.cells import module_source

EARLIER = """
import math as m
from functools import cache
from os.path import basename as base
password, player, WEIGHTS = "not for testers", "nor this", {"red": (2, 0.5)}
def steps(n):
    return 0 if n < 1 else 1 + steps(n - 1)
"""


def test_a_function_takes_along_what_it_reads_and_no_more():
    cells = Cells(
        EARLIER,
        "print(password)\ndef doubled(f):\n    return lambda x: 2 * f(x)",
        "def keep(f):\n    return f\n@keep\ndef mine(player):\n"
        "    return m.floor(WEIGHTS['red'][0] * steps(player)) + len(base('a/bc'))",
        "WEIGHTS = {'red': (3, 0.5)}",
    )
    source = module_source([cells["mine"]])
    assert Cells(source)["mine"](4) == 3 * 4 + 2
    assert [word for word in ("testers", "nor this", "doubled", "cache") if word in source] == []


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("mine = lambda player: 1", "not defined with def"),
        ("thing = object()\ndef mine(player):\n    return thing", "mine .* reads thing"),
        ("class Box: pass\ndef mine(player):\n    return Box()", "mine .* reads Box"),
    ],
)
def test_what_cannot_be_copied_is_refused(cell, message):
    with pytest.raises(WorkbenchError, match=f"{message}.*plugins="):
        module_source([Cells(cell)["mine"]])
