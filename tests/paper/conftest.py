import pytest

import workbench as wb
from tests.conftest import example_game
from workbench.engine.model import registry


@pytest.fixture
def examples(monkeypatch):
    for name in ("auction", "crazy_eights", "partner_hearts"):
        monkeypatch.setitem(registry.registered, name, example_game(name))


@pytest.fixture
def hoarders():
    """Ann has drawn, and is about to hoard."""
    table = wb.record("hoarders", 3)
    table.play("draw")
    return table


@pytest.fixture
def eights(examples):
    table = wb.record("crazy_eights", 3)
    table.answer("5H")
    return table
