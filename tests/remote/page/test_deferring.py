"""A deferred module is imported at its first use. The browser's test shows that Pyodide starts."""

import sys

from workbench.remote.page import deferring


def test_a_module_is_imported_only_for_a_name_that_was_not_given(tmp_path, monkeypatch):
    (tmp_path / "costly.py").write_text("ANSWER = 42")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(sys.modules, "costly", None)  # so that it is gone afterwards
    deferring.defer("costly", GIVEN=1)
    import costly
    from costly import GIVEN

    assert (GIVEN, sys.modules["costly"]) == (1, costly)
    deferring.withdraw()
    assert "costly" not in sys.modules
    assert (costly.ANSWER, sys.modules["costly"].ANSWER) == (42, 42)
