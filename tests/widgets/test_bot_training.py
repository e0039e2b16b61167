"""The bench's learned bot trains in the background."""

import threading

import pytest

import workbench as wb
from workbench.bots.learning import on_demand
from workbench.widgets.bench.bot_training import READY


@pytest.mark.slow
def test_a_click_does_not_wait_for_the_bot_to_learn(bench, monkeypatch):
    monkeypatch.setattr(on_demand, "DEFAULT_DECISIONS", 777)
    monkeypatch.setattr(on_demand, "_training_lock", busy := threading.Lock())
    driver = bench(wb.deal("pairs", 2))
    driver.press("Debug")
    with busy:
        driver.set("Bots", "learned")
        driver.press("Bot move")
        assert "learning" in driver.text("message").lower()
        assert driver.table.node.step == 0
    driver.view.state.trainer.debouncer.wait()
    assert READY in driver.text("message")
    driver.press("Bot move")
    assert driver.table.node.step == 1
