import pytest

from tests.conftest import example_game
from workbench.engine.model import registry

TABLES = {
    "pairs": {"game": "pairs"},
    "hoarders": {"game": "hoarders"},
    "chains": {"game": "hoarders", "deck": "hoarders:plain"},
    "partner_hearts": {"game": "partner_hearts"},
    "auction": {"game": "auction"},
    "crazy_eights": {"game": "crazy_eights"},
}


@pytest.fixture(params=TABLES)
def any_game(request, monkeypatch):
    """The arguments of `wb.deal` for each kind of game."""
    arguments = TABLES[request.param]
    if (name := arguments["game"]) not in ("pairs", "hoarders"):
        monkeypatch.setitem(registry.registered, name, example_game(name))
    return arguments
