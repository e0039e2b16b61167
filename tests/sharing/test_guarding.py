"""Storing a notebook's outputs, and failing it when they no longer hold."""

import importlib.util
import json

import pytest

from tests.sharing.samples import SCENARIO, write_notebook
from workbench.cli import main, make_parser, serve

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
    assert "wb-snapshot" in stored
    assert main(["guard", str(tmp_path)]) == 0, capsys.readouterr().out

    scenario.write_text(json.dumps({**SCENARIO, "rules": {"award": "highest", "specials": 2}}))
    assert main(["guard", str(tmp_path)]) == 1
    report = capsys.readouterr().out
    assert f"{scenario}: ok" in report
    assert "3 failed" in report  # the table, the bench and the odds each notice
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
    assert "no stored run" in capsys.readouterr().out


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


@pytest.mark.parametrize(("command", "package"), [("guard", "nbval"), ("serve", "voila")])
def test_a_missing_extra_is_named(tmp_path, monkeypatch, capsys, command, package):
    notebook, find = write_notebook(tmp_path / "a.ipynb"), importlib.util.find_spec
    monkeypatch.setattr(importlib.util, "find_spec", lambda n: None if n == package else find(n))
    assert main([command, str(notebook)]) == 2
    assert f"pip install {package}" in capsys.readouterr().err


def test_serving_is_local_unless_asked_and_then_needs_a_token():
    def command(*flags):
        return serve.voila_command(make_parser().parse_args(["serve", "a.ipynb", *flags]))

    assert "--Voila.ip=127.0.0.1" in command()
    assert "--Voila.auto_token=True" not in command()
    assert "--Voila.auto_token=True" in command("--host", "0.0.0.0")
