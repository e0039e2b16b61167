"""Storing a notebook's outputs, and failing it when they no longer hold."""

import json
import os
import re
import subprocess
import sys

import pytest
from nbformat.v4 import new_code_cell

from tests.output.sharing.samples import SCENARIO, showing, write_notebook
from workbench.cli import main, make_parser
from workbench.output.sharing.notebooks import read_notebook
from workbench.render.charts import PLOTLY_MIME

pytestmark = pytest.mark.slow

CELLS = (
    "import workbench as wb\ntable = wb.load('position.yaml')\ntable.play('match 4K with 4D')\n"
    "table.play('match 9H with 9C')\ntable.play('done')\ntable",
    "wb.Bench(table)",
    "table.odds(playouts=200, exact=False)",
)


def test_a_notebook_holds_until_a_rule_changes(tmp_path, capsys):
    scenario = tmp_path / "position.yaml"
    scenario.write_text(json.dumps(SCENARIO))
    notebook = write_notebook(tmp_path / "study.ipynb", *CELLS)
    assert main(["refresh", str(tmp_path)]) == 0
    stored = notebook.read_text("utf-8")
    assert not any(word in stored for word in ("model_id", '"widgets"', '"execution"'))
    assert "wb-placeholder" in stored
    (chart,) = (o.data for o in read_notebook(notebook).cells[2].outputs if PLOTLY_MIME in o.data)
    assert chart["image/png"]
    assert main(["guard", str(tmp_path)]) == 0, capsys.readouterr().out

    scenario.write_text(json.dumps({**SCENARIO, "rules": {"award": "highest", "specials": 2}}))
    assert main(["guard", str(tmp_path)]) == 1
    report = capsys.readouterr().out
    assert f"{scenario}: ok" in report
    assert report.count("differs.") == 3  # the table, the bench and the odds each notice
    nbval = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", notebook.name]
    done = subprocess.run(nbval, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert "3 failed" in done.stdout  # nbval, which guards our own notebooks, agrees
    assert notebook.read_text("utf-8") == stored


def test_refreshing_twice_gives_the_same_bytes(tmp_path, capsys):
    code = "import ipywidgets\nprint(1, flush=True)\nprint(2)\nipywidgets.Label('x')"
    notebook = write_notebook(tmp_path / "a.ipynb", code, code)
    nameless = json.loads(notebook.read_text()) | {"nbformat_minor": 4}
    for cell in nameless["cells"]:
        del cell["id"]
    for name in "ab":
        (tmp_path / f"{name}.ipynb").write_text(json.dumps(nameless))
    assert main(["refresh", str(tmp_path)]) == 0
    assert notebook.read_bytes() == (tmp_path / "b.ipynb").read_bytes()
    assert json.loads(notebook.read_text())["cells"][1]["outputs"][0]["text"] == ["1\n", "2\n"]


@pytest.mark.parametrize(
    ("code", "said"),
    [("1 / 0", "cell 2 failed.\n    1 / 0\nZeroDivisionError"), ("os._exit(1)", "died in cell 2")],
)
def test_a_failing_notebook_is_left_as_it_is(tmp_path, capsys, code, said):
    notebook = write_notebook(tmp_path / "a.ipynb", "import os", code)
    before = notebook.read_bytes()
    assert main(["refresh", str(notebook)]) == 1
    assert said in capsys.readouterr().out
    assert notebook.read_bytes() == before


def test_an_edit_made_during_the_run_is_kept(tmp_path, capsys):
    notebook = write_notebook(tmp_path / "a.ipynb", "open('a.ipynb', 'w').write('edited')")
    assert main(["refresh", str(notebook)]) == 2
    assert notebook.read_text() == "edited"


def test_a_notebook_with_nothing_stored_is_not_called_sound(tmp_path, capsys):
    assert main(["guard", str(write_notebook(tmp_path / "a.ipynb", "1"))]) == 1
    assert "has not been run" in capsys.readouterr().out


def test_a_search_finds_scenarios_and_passes_over_other_files(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "environment.yml").write_text("name: cards")
    assert main(["guard"]) == 2
    for folder in ("deep", ".ipynb_checkpoints"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "a.yaml").write_text(
            json.dumps({**SCENARIO, "expect": {"turn": "Bo"}})
        )
    assert main(["guard"]) == 1
    assert "Guarded 1 scenario and 0 notebooks. FAILED" in capsys.readouterr().out
    assert main(["guard", "environment.yml"]) == 2


def test_a_missing_extra_is_named(tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "voila", None)
    assert main(["serve", str(write_notebook(tmp_path / "a.ipynb"))]) == 2
    assert "pip install voila" in capsys.readouterr().err


def test_serving_is_local_unless_asked():
    assert make_parser().parse_args(["serve", "a.ipynb"]).host == "127.0.0.1"


READ = "value = open('value').read()\nfrom IPython.display import *\nimport ipywidgets, warnings"
FOLLOWING_THE_VALUE = (
    "print('first'); clear_output(); print(value)",
    "for n in range(3): clear_output(wait=True); display(Markdown(f'{n} {value}'))",
    "print(value); clear_output(wait=True)",
    "handle = display('first', display_id=True); handle.update(value)",
    "display('first', display_id='late');",
    "warnings.warn(value)",
    "display({'application/json': {'odds': [value]}}, raw=True)",
    "if value == 'b': print('more')",
)
NOT_FOLLOWING_IT = (
    "update_display(value, display_id='late')",
    "print(value); clear_output()",
    "print(value, end='', flush=True); print('\\rdone')",
    "with ipywidgets.Output(): print(value)",
    "# NBVAL_IGNORE_OUTPUT\nvalue",
    "# NBVAL_SKIP\nassert value == 'a'",
    new_code_cell("1 / 0", metadata={"tags": ["raises-exception"]}),
    new_code_cell("value", metadata={"tags": ["nbval-ignore-output"]}),
    new_code_cell("1 / 0", metadata={"tags": ["skip-execution"]}),
)


def test_a_cell_is_held_to_what_it_shows_in_the_end(tmp_path, capsys):
    (folder := tmp_path / "-a b é [1]").mkdir()
    notebook = folder / "study [v2] 100%.IPYNB"
    write_notebook(notebook, READ, *FOLLOWING_THE_VALUE, *NOT_FOLLOWING_IT)
    (folder / "value").write_text("a")
    assert main(["refresh", str(notebook)]) == 0, capsys.readouterr().out
    assert main(["guard", str(notebook)]) == 0, capsys.readouterr().out
    (folder / "value").write_text("b")
    assert main(["guard", str(tmp_path)]) == 1
    report = capsys.readouterr().out
    numbers = [int(number) for number in re.findall(r"cell (\d+) differs", report)]
    assert numbers == list(range(2, 2 + len(FOLLOWING_THE_VALUE)))
    assert "In stdout:\n    stored: a\n       new: b" in report


def test_a_cell_may_fail_only_if_it_is_marked(tmp_path, capsys):
    marked = showing(source="# NBVAL_RAISES_EXCEPTION\n# NBVAL_IGNORE_OUTPUT\n1 / 0")
    notebook = write_notebook(tmp_path / "a.ipynb", marked, showing(source="1 / 0"))
    assert main(["guard", str(notebook)]) == 1
    assert "cell 2 failed" in capsys.readouterr().out


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
def test_ctrl_c_stops_the_whole_run(tmp_path):
    interrupt = "import os, signal, time\nos.kill(os.getppid(), signal.SIGINT)\ntime.sleep(600)"
    write_notebook(tmp_path / "a.ipynb", showing(source=interrupt))
    write_notebook(tmp_path / "b.ipynb", showing())
    command = [sys.executable, "-m", "workbench", "guard"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (130, "")
