"""A draft comes back whole after the designer's Python has changed."""

import pytest

import workbench as wb
from tests.custom.test_outdated import contents, define_award, first_step_that_differs, played
from tests.widgets.driver import BenchDriver


@pytest.mark.slow
def test_a_draft_is_restored_under_a_redefined_rule_and_says_where_it_differs(
    tmp_path, monkeypatch
):
    monkeypatch.setenv("WORKBENCH_DRAFTS", str(tmp_path))
    table = played()
    first = BenchDriver(wb.Bench(table))
    first.set("Odds bots", "")
    first.look()
    table.note("Not saved.")
    first.widget.close()
    define_award(-1)
    second = BenchDriver(wb.Bench(wb.deal("pairs", 3, seed=4, rules={"award": "favourite"})))
    second.press("Restore it")
    assert contents(second.table) == contents(table)
    assert f"step {first_step_that_differs(table)}" in second.text("message").lower()
    second.widget.close()
