"""Every rule id and every switch value has a test that is marked with it."""

import importlib
from pathlib import Path

import pytest

from workbench.games.hoarders import Hoarders
from workbench.games.pairs import Pairs

GAMES = pytest.mark.parametrize("game", [Pairs(), Hoarders()], ids=lambda game: game.name)


def marks_of(game, name):
    """The marks called `name` on the tests of `game`, and on their single cases."""
    for file in (Path(__file__).parent / "games" / game.name).glob("test_*.py"):
        module = importlib.import_module(f"tests.games.{game.name}.{file.stem}")
        for test in (value for key, value in vars(module).items() if key.startswith("test_")):
            for mark in getattr(test, "pytestmark", ()):
                cases = mark.args[1] if mark.name == "parametrize" else ()
                inner = [each for case in cases for each in getattr(case, "marks", ())]
                yield from (each for each in (mark, *inner) if each.name == name)


@GAMES
def test_each_rule_has_a_test(game):
    tested = {rule for mark in marks_of(game, "rule") for rule in mark.args}
    assert tested == {rule.id for rule in game.rules}


@GAMES
def test_each_switch_value_has_a_test(game):
    tested = [item for mark in marks_of(game, "switch") for item in mark.kwargs.items()]
    wanted = [(switch.name, value) for switch in game.switches for value in switch.samples()]
    assert [item for item in wanted if item not in tested] == []


@GAMES
def test_whatever_is_cited_is_a_rule(game):
    cited = {each.rule for each in (*game.events, *game.switches, *game.phases, *game.endings)}
    cited |= {rule for refusal in game.refusals for rule in refusal.rules}
    assert cited <= {rule.id for rule in game.rules}
