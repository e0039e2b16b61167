"""A game between people and bots, and its file."""

import itertools
import json
import subprocess
import sys

import pytest

import workbench as wb
from tests.seat.player import start
from tests.widgets.positions import PAIRS
from workbench.formats.playtest import Participant
from workbench.history.loading import Scenario, read_mapping
from workbench.seat import Playtest


def test_a_bot_makes_one_move_at_a_time_and_none_for_a_person():
    table = wb.deal("pairs", 3, seed=5)
    game = start(table, "Cy", bots="random")
    while table.facts["to_move"] != "Cy":
        table.step(bots="random")
        game.advance()
        assert game.position.packed == table.position.packed
    game.advance()
    assert (game.node.step, game.waiting_for) == (table.node.step, 2)


def test_a_move_that_was_thought_of_at_an_earlier_step_is_dropped():
    game = start(wb.deal("pairs", 3), "Cy")
    node, move = game.node, game.bot_move(game.position)
    game.advance(move, node)
    game.advance(move, node)
    assert game.node.step == 1


def test_the_file_is_the_same_game_and_goes_on_as_it_would_have(tmp_path):
    table = wb.deal("pairs", 3, seed=5)
    table.step()
    game = start(table, "Bo", bots={"Ann": "random"})
    game.advance()
    (tmp_path / game.file_name).write_text(game.as_yaml(), "utf-8")
    opened = wb.load(tmp_path / game.file_name)
    assert dict(opened.facts) == dict(wb.Table(game.position).facts)
    assert opened.playtest_record == game.record
    assert game.record.first_step == 1
    assert game.record.players == (
        Participant("Ann", "random"),
        Participant("Bo"),
        Participant("Cy", "greedy"),
    )
    resumed = Playtest.resume(read_mapping(json.loads(json.dumps(game.document()))))
    for one, _ in itertools.product((game, resumed), range(12)):
        one.play(one.bot_move(one.position))
    assert resumed.document()["moves"] == game.document()["moves"]
    assert table.node.children == []


def test_minutes_add_up_and_a_break_counts_as_five():
    begun = start(wb.deal("pairs", 3), "Cy")
    seconds = iter([0, 30, 30 + 3600, 0])  # the last is a clock that was put back
    game = Playtest(begun.cursor, begun.record, "greedy", clock=lambda: next(seconds))
    for _ in range(3):
        game.play(game.bot_move(game.position))
    assert game.record.minutes == 5.5


@pytest.mark.parametrize(
    ("humans", "message"),
    [([], "At least one"), (["Anne"], 'Did you mean "Ann"'), ([2], "from 0 to 1")],
)
def test_the_people_must_be_players(humans, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        Playtest.start(Scenario(wb.load(PAIRS).node), humans)


def test_a_finished_game_and_a_plain_scenario_are_refused():
    table = wb.deal("pairs", 2)
    with pytest.raises(wb.WorkbenchError, match="which of its players are people"):
        Playtest.resume(Scenario(table.node))
    table.run()
    with pytest.raises(wb.WorkbenchError, match="is over"):
        start(table)


@pytest.mark.slow
def test_a_seat_needs_no_heavy_library_and_no_thread():
    program = """
import sys, threading
from workbench.history.loading import read_mapping
from workbench.seat import Device, Playtest
game = Playtest.start(read_mapping({"game": "hoarders", "players": 2}), ["Ann"])
device = Device(game)
for text in ("play Pardon", "draw"):
    version = device.update()["version"]
    device.receive({"action": ["choices.play", text], "version": version})
heavy = {"numpy", "pandas", "numba", "ipywidgets", "PIL", "tqdm", "platformdirs", "jinja2"}
print(game.node.step, game.fault, heavy & set(sys.modules), threading.active_count())
"""
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert printed.stdout.strip() == "1 None set() 1", printed.stderr
