import pytest

from workbench import games
from workbench.engine import custom


@pytest.fixture(autouse=True)
def own_rules(monkeypatch):
    """Whatever a test defines or registers is gone after it."""
    monkeypatch.setattr(games, "_games", dict(games._games))
    before = dict(custom._defined)
    yield
    custom._defined.clear()
    custom._defined.update(before)
