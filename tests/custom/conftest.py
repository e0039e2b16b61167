import pytest

from workbench.engine.model import registry
from workbench.engine.plugins import custom


@pytest.fixture(autouse=True)
def own_rules(monkeypatch):
    """Whatever a test defines or registers is gone after it."""
    monkeypatch.setattr(registry, "registered", dict(registry.registered))
    before = dict(custom._defined)
    yield
    custom._defined.clear()
    custom._defined.update(before)
