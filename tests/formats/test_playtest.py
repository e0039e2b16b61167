"""The `playtest` key of a scenario."""

import pytest

import workbench as wb
from workbench.formats.playtest import Participant, PlaytestRecord

RECORD = PlaytestRecord(
    "paper",
    (Participant("Ann", rating=4, remarks="no\nnull: <b>#1</b>"), Participant("Bo", bot="greedy")),
    id="0012",
    stamp="3F9A-C2D1",
    date="2026-03-31",
    minutes=12.5,
    first_step=1,
    stopped=True,
)


def loaded(playtest):
    return wb.load({"game": "pairs", "players": 2, "playtest": playtest}).playtest_record


def test_a_record_survives_saving_and_loading(tmp_path):
    table = wb.deal("pairs", 2)
    assert table.document()["format"] == 1
    table.playtest_record = RECORD
    table.save(tmp_path / "game.yaml")
    assert table.document()["format"] == 2
    assert wb.load(tmp_path / "game.yaml").playtest_record == RECORD


def test_only_the_place_is_needed():
    assert loaded({"where": "Page", "minutes": None}) == PlaytestRecord("page")


@pytest.mark.parametrize(
    ("playtest", "message"),
    [
        ({}, 'playtest needs "where"'),
        ("yes", "playtest must be a mapping"),
        ({"where": "pub"}, 'Unknown place "pub"'),
        ({"where": "page", "minutes": "nan"}, "minutes must be a number"),
        ({"where": "page", "minutes": -3}, "minutes must be a number"),
        ({"where": "page", "date": "Monday"}, "date must be written as"),
        ({"where": "page", "players": [{"name": "Ann", "rating": 6}]}, "from 1 to 5"),
        ({"where": "page", "players": [{"rating": 3}]}, 'players needs "name"'),
        ({"where": "page", "minute": 3}, 'Did you mean "minutes"'),
    ],
)
def test_a_mistake_is_named(playtest, message):
    with pytest.raises(wb.InvalidInput, match=message):
        loaded(playtest)
