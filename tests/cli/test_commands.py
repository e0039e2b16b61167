import argparse
import codecs
import os
import shutil
import stat
import sys
from pathlib import Path

import pytest

from workbench.bundled import copy_bundle
from workbench.cli import lab, main, make_parser

ROOT = Path(__file__).parents[2]
CRONE = ROOT / "scenarios/pairs-crone.yaml"


@pytest.mark.parametrize(
    ("addition", "status", "words"),
    [
        ("", 0, "mine.yaml: ok"),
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


@pytest.mark.slow
def test_the_bundle_is_copied_without_overwriting(tmp_path):
    mine = tmp_path / "scenarios/pairs-crone.yaml"
    mine.parent.mkdir()
    mine.write_text("mine")
    assert tmp_path / lab.TOUR in copy_bundle(tmp_path)
    assert (mine.read_text(), copy_bundle(tmp_path)) == ("mine", [])


def test_copies_from_a_read_only_install_can_be_changed(tmp_path, monkeypatch):
    (tmp_path / "scenarios").mkdir()
    Path(shutil.copy(CRONE, tmp_path / "scenarios")).chmod(0o444)
    monkeypatch.setattr("workbench.bundled.bundled_folder", tmp_path.joinpath)
    (copy,) = copy_bundle(tmp_path / "mine")
    assert copy.stat().st_mode & stat.S_IWUSR


def test_check_searches_a_folder_and_passes_over_its_decks(tmp_path, capsys):
    assert main(["deck", "hoarders", "-o", str(tmp_path / "deck.yaml")]) == 0
    assert main(["check", str(tmp_path)]) == 2
    (tmp_path / "old").mkdir()
    shutil.copy(CRONE, tmp_path / "old")
    assert main(["check", str(tmp_path)]) == 0
    assert "pairs-crone.yaml: ok" in capsys.readouterr().out


@pytest.mark.parametrize("source", [["mine.yaml"], ["hoarders", "--deck", "mine.yaml"]])
def test_a_table_of_games_never_replaces_its_source(tmp_path, monkeypatch, capsys, source):
    monkeypatch.chdir(tmp_path)
    shutil.copy(CRONE, "mine.yaml")
    assert main(["simulate", *source, "--games", "1", "--csv", "mine.yaml"]) == 2
    assert "being read" in capsys.readouterr().err
    assert Path("mine.yaml").read_bytes() == CRONE.read_bytes()


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs a named pipe")
def test_a_pipe_or_device_is_never_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "deck.csv")
    assert main(["deck", "hoarders", "-o", str(pipe), "--overwrite"]) == 2
    assert pipe.is_fifo()


@pytest.mark.parametrize("games", ["1,200", "1_200"])
def test_a_number_may_be_written_as_the_messages_write_it(tmp_path, games):
    assert main(["simulate", "pairs", "--games", games, "--csv", str(tmp_path / "g.csv")]) == 0
    header, *rows = (tmp_path / "g.csv").read_text().splitlines()
    assert (header.split(",")[:5], len(rows)) == (
        ["seed", "ending", "winner", "turns", "decisions"],
        1200,
    )


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["simulate", "pairs", "--rule", "specials={Crone: 2, Crone: 3}"], "given twice"),
        (["export", str(CRONE), "-o", "page.html", "--execute"], "Only a notebook"),
        (["lab", str(CRONE / "below")], "Not a directory."),
    ],
)
def test_a_mistake_is_a_message(tmp_path, monkeypatch, capsys, arguments, words):
    monkeypatch.chdir(tmp_path)
    assert main(arguments) == 2
    assert words in capsys.readouterr().err


@pytest.mark.slow
@pytest.mark.parametrize("mine", ["name,kind\n", "seed,my notes\n"])
def test_a_table_of_games_replaces_only_an_earlier_one_unasked(tmp_path, capsys, mine):
    (file := tmp_path / "games.csv").write_text(mine)
    command = ["simulate", "pairs", "--games", "5", "--csv", str(file)]
    assert (main(command), file.read_text()) == (2, mine)
    assert "--overwrite" in capsys.readouterr().err
    assert [main([*command, "--overwrite"]), main(command)] == [0, 0]
    assert len(file.read_text().splitlines()) == 6


def test_a_table_of_games_with_accents_is_marked_for_excel(tmp_path):
    scenario = tmp_path / "two.yaml"
    scenario.write_text("game: pairs\nplayers: [{name: Zoë}, {name: Bo}]", "utf-8")
    file = Path(shutil.copy(ROOT / "tests/samples/format-1/pairs-games.csv", tmp_path))
    unmarked = file.read_bytes()
    command = ["simulate", str(scenario), "--games", "3", "--fact", "Zoë.hand", "--csv", str(file)]
    assert [main(command), main(command)] == [0, 0]  # it replaces a table of either kind
    assert file.read_bytes().splitlines()[0] == codecs.BOM_UTF8 + unmarked.splitlines()[0]


def test_a_page_is_not_written_under_the_name_of_another_format(tmp_path):
    assert main(["export", str(CRONE), "-o", str(tmp_path / "game.pdf")]) == 2
    assert not list(tmp_path.iterdir())


def test_a_scenario_that_is_given_as_a_deck_names_its_deck_file(tmp_path, capsys):
    (file := tmp_path / "game.yaml").write_text("game: hoarders\ndeck: mine.xlsx\n")
    assert main(["deck", str(file)]) == 2
    assert 'line 2: Its cards are in "mine.xlsx"' in capsys.readouterr().err


def test_every_argument_of_every_command_is_explained():
    (action,) = [a for a in make_parser()._actions if isinstance(a, argparse._SubParsersAction)]
    for name, command in action.choices.items():
        assert [option.dest for option in command._actions if not option.help] == [], name
        assert command.format_help().startswith(f"usage: workbench {name}")


@pytest.mark.filterwarnings("default")
@pytest.mark.parametrize("command", [["show"], ["simulate", "--games", "1"]])
def test_what_a_file_is_warned_of_is_said_once(tmp_path, capsys, command):
    text = "game: pairs\nplayers: [Renée, Bø]\nexpect: {round: 2}"
    (file := tmp_path / "mine.yaml").write_text(text, "cp1252")
    assert main([*command, str(file)]) == 0
    said = "".join(capsys.readouterr())
    assert (said.count("encoding is unclear"), said.count("round should be 2")) == (1, 1)


@pytest.mark.parametrize(("buffering", "status"), [(-1, 1), (1, 141)])
def test_a_failed_check_does_not_pass_when_its_reader_has_gone(
    tmp_path, monkeypatch, buffering, status
):
    (file := tmp_path / "mine.yaml").write_text("game: pairs\nplayers: 2\nexpect: {round: 2}")
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w", buffering) as pipe, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", pipe)
        assert main(["check", str(file)]) == status
