"""Dealing, playing and drawing a table need none of the numerical libraries."""

import subprocess
import sys
from pathlib import Path

import pytest

PLAY = """
import runpy, sys
import workbench as wb

for path in sys.argv[1:]:
    runpy.run_path(path)
tables = [wb.deal(game) for game in ("pairs", "hoarders", "partner_hearts", "auction")]
tables.append(wb.deal("pairs", rules={"award": "reddest", "specials": {"Magpie": 2}}))
for table in tables:
    table.play(table.moves()[0])
    for bots in ("random", "greedy", lambda view, moves: moves[0]):
        table.step("turn", bots=bots)
    table.undo()
    assert "image/svg" in table._repr_html_() and repr(table) and dict(table.facts)
print(*sorted({"numba", "numpy", "pandas", "plotly", "scipy"} & set(sys.modules)), end="")
"""


@pytest.mark.slow
def test_a_table_imports_no_numerical_library():
    examples = Path(__file__).parents[2] / "examples"
    files = ("house_rules.py", "partner_hearts/partner_hearts.py", "auction/auction.py")
    command = [sys.executable, "-c", PLAY, *(examples / file for file in files)]
    assert subprocess.check_output(command, text=True) == ""
