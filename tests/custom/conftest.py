import pytest

from workbench.engine.model import registry


@pytest.fixture(autouse=True)
def own_games(monkeypatch):
    """Whatever a test registers is gone after it."""
    monkeypatch.setattr(registry, "registered", dict(registry.registered))
