import contextlib
from pathlib import Path

import pytest

import workbench as wb
from workbench.bots.learning import on_demand, training

LOWEST = {"players": 3, "rules": {"award": "lowest"}}
SAMPLE = Path(__file__).parents[2] / "samples" / "bot-1" / "pairs-lowest.bot"


@pytest.fixture(scope="session")
def bot():
    """Pairs under `lowest`, where `greedy` throws away the card that would win the award."""
    return wb.learn("pairs", decisions=150_000, **LOWEST)


@pytest.fixture
def trainings(monkeypatch, tmp_path):
    """An empty cache of bots, and a list of the set-up of each training that begins."""
    begun, begin = [], training.Training

    def noted(setup, *more):
        begun.append(setup)
        return begin(setup, *more)

    monkeypatch.setattr(training, "Training", noted)
    monkeypatch.setattr(on_demand, "_remembered", type(on_demand._remembered)())
    monkeypatch.setattr(on_demand, "_interrupted", {})
    monkeypatch.setattr(on_demand, "_cached_file", lambda d: contextlib.nullcontext(tmp_path / d))
    return begun
