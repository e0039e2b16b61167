import os
import runpy
import signal
from functools import cache
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.inference.signals import SIGNALS
from workbench import kit
from workbench.engine.model import registry
from workbench.engine.plugins import custom

EXAMPLES = Path(__file__).parents[1] / "examples"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """Long files go first, so that no worker is left with one at the end.

    The wheel's leads, since it can be installed while the games are still compiling.
    """

    def rank(item):
        is_long = item.path.suffix == ".ipynb" or item.get_closest_marker("browser")
        return 0 if item.get_closest_marker("install") else 1 if is_long else 2

    items.sort(key=rank)


@pytest.fixture(autouse=True, scope="session")
def private_drafts(tmp_path_factory):
    """Keep the tests' unsaved work out of the user's data folder."""
    os.environ["WORKBENCH_DRAFTS"] = str(tmp_path_factory.mktemp("drafts"))


@pytest.fixture(autouse=True, scope="session")
def interruptible():
    """A shell's background job ignores Ctrl+C, and the tests that press it would never end."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def own_rules():
    """The rules in Python that a test defines are gone after it."""
    before = dict(custom._defined)
    yield
    custom._defined.clear()
    custom._defined.update(before)


@pytest.fixture(autouse=True)
def own_games(monkeypatch):
    """The games that a test registers are gone after it."""
    monkeypatch.setattr(registry, "registered", dict(registry.registered))


@cache
def example_game(name):
    """Each is run once, so that it compiles once."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(registry, "registered", {})
        runpy.run_path(str(EXAMPLES / name / f"{name}.py"))
        return registry.registered[name]


@pytest.fixture
def partner_hearts(monkeypatch):
    monkeypatch.setitem(registry.registered, "partner_hearts", example_game("partner_hearts"))
    return example_game("partner_hearts")


@pytest.fixture
def auction(monkeypatch):
    monkeypatch.setitem(registry.registered, "auction", example_game("auction"))
    return example_game("auction")


@pytest.fixture
def signals():
    kit.register(SIGNALS)


@pytest.fixture
def short_training(monkeypatch):
    """Inference learns from few games, for a test that does not need it to be good."""
    monkeypatch.setattr("workbench.inference.budget.POSITIONS", 3_000)
    monkeypatch.setattr("workbench.inference.budget.game_count", lambda *_: 300)
