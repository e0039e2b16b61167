import sys

from workbench.engine.plugins.fingerprint import fingerprint
from workbench.engine.plugins.loading import load_plugin


def test_an_edit_is_noticed_in_a_plugin_that_has_the_name_of_a_library(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    digests = set()
    for speed in (1, 22):
        (tmp_path / "turtle.py").write_text(f"def speed():\n    return {speed}", "utf-8")
        before = set(sys.modules)
        load_plugin(tmp_path / "turtle.py")
        (name,) = sys.modules.keys() - before
        digests.add(fingerprint(sys.modules.pop(name).speed))
    assert len(digests) == 2
