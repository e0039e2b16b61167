import subprocess
import sys

import pytest

PLAY = """
import sys
import workbench as wb
for game in ("pairs", "hoarders"):
    table = wb.deal(game)
    table.play(table.moves()[0])
    table.step()
    table.run(limit=5)
    repr(table), table._repr_html_(), wb.load(table.document())
print(*{"numba", "numpy", "pandas", "plotly", "scipy"} & set(sys.modules))
"""


@pytest.mark.slow
def test_playing_and_showing_a_table_imports_no_large_library():
    assert subprocess.check_output([sys.executable, "-c", PLAY], text=True).split() == []
