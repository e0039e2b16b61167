"""Files that a release saved keep opening. Never regenerate them: add new ones."""

import runpy
from pathlib import Path

import pytest

import workbench as wb
from workbench.engine.plugins import custom
from workbench.formats.files.yaml_reader import parse
from workbench.formats.scenario.versions import NEWEST_FORMAT

SAMPLES = Path(__file__).parents[1] / "samples"


def test_every_format_has_samples():
    assert {folder.name for folder in SAMPLES.glob("format-*")} == {
        f"format-{n + 1}" for n in range(NEWEST_FORMAT)
    }


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*/*.yaml")), ids=lambda path: path.stem)
def test_a_sample_opens_whole(path, monkeypatch, auction, partner_hearts):
    monkeypatch.setattr(custom, "_defined", {})
    runpy.run_path(str(SAMPLES.parents[1] / "examples" / "house_rules.py"))
    document, table = parse(path.read_text("utf-8")).data, wb.load(path)
    lines = [document["moves"], *(branch["moves"] for branch in document.get("branches", ()))]
    entries = [{"move": e} if isinstance(e, str) else e for line in lines for e in line]
    nodes, changes = list(table.root.walk()), {"move", "edit", "trigger", "answer"}
    assert len(nodes) == 1 + sum(bool(changes & e.keys()) for e in entries)
    for key in ("note", "name"):
        kept = {getattr(node, key) for node in nodes} - {""}
        assert kept == {entry[key] for entry in entries if key in entry}
    assert table.node.expect
    assert (table.failures, table.title) == ((), document["title"])
