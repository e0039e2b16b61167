import os
from pathlib import Path

import pytest

from workbench.bundled import copy_bundle
from workbench.cli import lab, main

CRONE = Path(__file__).parents[2] / "scenarios/pairs-crone.yaml"


@pytest.mark.parametrize(
    ("addition", "status", "words"),
    [
        ("", 0, "ok"),
        ("expect: {round: 2}", 1, "line 3: round should be 2, but is 1."),
        ("moves: [done]", 1, "(P5)"),
        ("rond: 2", 2, 'line 3: Unknown key "rond". Did you mean "round"?'),
    ],
)
def test_check_tells_failure_from_a_bad_file(tmp_path, capsys, addition, status, words):
    (tmp_path / "mine.yaml").write_text(f"game: pairs\nplayers: 2\n{addition}")
    assert main(["check", str(tmp_path), str(CRONE)]) == status
    assert words in capsys.readouterr().out


def test_show_prints_the_position_the_moves_and_the_log(capsys):
    assert main(["show", str(CRONE)]) == 0
    output = capsys.readouterr().out
    for words in ("9 of Clouds, Beast of Hearts", "Legal moves:\n  done", "from Di. (P24)"):
        assert words in output


@pytest.mark.parametrize("command", ["show", "odds", "deck", "check"])
def test_a_missing_file_is_a_message(command, capsys):
    assert main([command, "nothing.yaml"]) == 2
    assert "nothing.yaml" in "".join(capsys.readouterr())


def test_the_bundle_is_copied_without_overwriting(tmp_path):
    mine = tmp_path / "scenarios/pairs-crone.yaml"
    mine.parent.mkdir()
    mine.write_text("mine")
    assert tmp_path / lab.TOUR in copy_bundle(tmp_path)
    assert (mine.read_text(), copy_bundle(tmp_path)) == ("mine", [])
    assert os.access(tmp_path / "scenarios/pairs-wheel.yaml", os.W_OK)
