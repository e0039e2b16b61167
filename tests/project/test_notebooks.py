"""What nbval does not check of the notebooks."""

import json
import re
from pathlib import Path

import pytest

from workbench.output.sharing.notebooks import read_notebook, unrun_cells
from workbench.render.charts import PLOTLY_MIME

NOTEBOOKS = sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))
pytestmark = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def test_it_is_small_and_shows_without_a_kernel(path):
    assert path.stat().st_size < 1_500_000
    notebook = read_notebook(path)
    assert unrun_cells(notebook) == []
    assert "widgets" not in notebook.metadata
    assert "model_id" not in json.dumps(notebook)


def test_each_chart_has_a_picture(path):
    outputs = [output for cell in read_notebook(path).cells for output in cell.get("outputs", ())]
    charts = [output.data for output in outputs if PLOTLY_MIME in output.get("data", {})]
    assert [chart["text/plain"] for chart in charts if "image/png" not in chart] == []


def test_its_links_lead_somewhere(path):
    prose = " ".join(c.source for c in read_notebook(path).cells if c.cell_type == "markdown")
    targets = re.findall(r"\]\(([^)]+)\)", prose)
    assert [target for target in targets if not (path.parent / target).exists()] == []
