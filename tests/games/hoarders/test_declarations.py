"""An effect is one declaration, and one that lacks a part is refused."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import workbench
from workbench.games.hoarders.effects.declaring import EffectKind, Wording
from workbench.games.hoarders.model import events
from workbench.games.hoarders.model.enums import Subject, Target

PARTS = {
    "phrases": (Wording("Rest", "rest", Subject.YOU),),
    "targets": Target.SUBJECT,
    "event": events.FIZZLED,
    "act": staticmethod(lambda state, context, move: None),
    "worth": staticmethod(lambda state, context, move: 0),
}


@pytest.mark.parametrize("part", PARTS)
def test_a_forgotten_part_is_an_error(part):
    with pytest.raises(TypeError, match=f"the effect Rest. It needs `{part}`"):
        type("Rest", (EffectKind,), {name: PARTS[name] for name in PARTS if name != part})


@pytest.mark.parametrize(
    ("changed", "message"),
    [
        ({"countabel": True}, "`countabel` is no part"),
        ({"act": lambda state, context, move: None}, "`act` must be a static method"),
        ({"worth": staticmethod(lambda state: 0)}, "`worth` must be a static method"),
        ({"event": "rested"}, "must come from events.KINDS"),
        ({"phrases": (Wording("burn TOKENS", "burn TOKENS", Subject.YOU),)}, "needs a `flow`"),
        ({}, "module that effects.kinds imports"),
    ],
)
def test_a_declaration_that_could_not_work_is_an_error(changed, message):
    with pytest.raises(TypeError, match=message):
        type("Rest", (EffectKind,), PARTS | changed)


PLUNDER = """

class Plunder(EffectKind):
    phrases = (Wording("plunder PLAYERS", "(plunder|loot) PLAYERS", Subject.TARGET),)
    targets = Target.SUBJECT
    event = events.KINDS.add("plundered", "H23", "{player} plunders {other}.")

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        emit(state, context.event, context.actor, other=context.seat)
        for colour in range(COLOURS):
            steal(state, context.actor, context.seat, colour, 99)

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        return 100 * state.players[context.seat].tokens[0]
"""
STEPPED = """
from tests.games.hoarders.tables import holding_card, rows, story, tokens
table = holding_card("Loot an opponent", {}, {"tokens": {"red": 9}}, {"tokens": {"yellow": 4}})
assert table.moves() == ["play X on Bo", "play X on Cy", "done"]
table.step()
assert "Ann plunders Cy." in story(table)
assert (tokens(table, "Ann"), tokens(table, "Cy")) == ((4, 0, 0), (0, 0, 0))
"""
PLAYED_OUT = """
from workbench.kit import check_game
table.undo()
assert table.chance("Ann.yellow == 4", within="1 move", playouts=20).chance.iloc[0] == 1
check_game("hoarders", deck=rows({"X": ("action", "Plunder a player")}), games=1, moves=60)
"""


@pytest.mark.slow
def test_one_declaration_adds_an_effect_to_text_moves_log_greedy_and_playouts(tmp_path):
    package = Path(workbench.__file__).parent
    shutil.copytree(package, tmp_path / "workbench")
    with (tmp_path / "workbench/games/hoarders/effects/kinds/tokens.py").open("a") as file:
        file.write(PLUNDER)
    done = subprocess.run(
        [sys.executable, "-c", STEPPED + PLAYED_OUT],
        cwd=tmp_path,
        # The working folder comes first. Compiling would take a minute, and goes through the same
        # dispatch as for the built-in effects.
        env=os.environ | {"PYTHONPATH": str(package.parent), "WORKBENCH_BACKEND": "plain"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
