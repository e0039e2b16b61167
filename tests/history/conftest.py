from pathlib import Path

import pytest

import workbench as wb

SCENARIOS = Path(__file__).parents[2] / "scenarios"


@pytest.fixture
def pairs():
    return wb.load(SCENARIOS / "pairs-midgame.yaml")


@pytest.fixture
def hoarders():
    players = [
        {
            "name": "Albert",
            "goal": "Goal A",
            "hand": [],
            "hoarders": ["Artificer"],
            "tokens": {"red": 2, "yellow": 4},
        },
        {"name": "Bart", "goal": "Goal B", "hand": [], "tokens": {"blue": 3}},
    ]
    return wb.load({"game": "hoarders", "players": players})
