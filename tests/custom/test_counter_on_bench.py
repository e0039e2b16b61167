"""A designer's own counter, as the bench shows it."""

import contextlib

import workbench as wb
from tests.custom.test_third_game import example
from tests.widgets.driver import BenchDriver
from workbench import kit


def test_a_counter_of_minus_one_is_shown_and_can_go_lower():
    class InDebt(example()["CrazyEights"]):
        counters = (kit.Counter("debt", "named", role="detail", high=50),)

    kit.register(InDebt())
    table = wb.deal("crazy_eights", 2)
    table.edit.set("debt", -1)
    with contextlib.closing(wb.Bench(table)) as bench:
        user = BenchDriver(bench)
        user.press("Edit")
        field = user.page("side").find(".//input[@aria-label='debt']")
        assert (field.get("value"), field.get("min")) == ("-1", "-50")
        assert "debt -1" in user.text("board")
