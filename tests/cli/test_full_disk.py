"""With no room to write, a command says so and leaves every file as it was."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.output.sharing.samples import showing, write_notebook
from workbench.cli import main

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits and devices")

# A limit on the size of files fails a write part of the way through, as a full disk does.
WITHOUT_ROOM = """
import resource, sys
from workbench.cli import main

sys.dont_write_bytecode = True
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
for command in sys.argv[1:]:
    assert main(command.split()) == 2, command
"""
NAMED_IN_THE_MESSAGE = {
    "deck hoarders -o deck.csv": "deck.csv",
    "deck hoarders -o deck.xlsx": "deck.xlsx",
    "deck hoarders -o deck.yaml": "deck.yaml",
    "print pairs -o earlier.pdf": "earlier.pdf",
    "export game.yaml --no-odds": "game.html",
    "export study.ipynb": "study.html",
    "export study.ipynb --execute": "study.ipynb",
    "refresh study.ipynb": "study.ipynb",
    "simulate pairs --games 9 --csv games.csv": "games.csv",
    "simulate pairs --games 9 --parquet rows": "rows",
    "lab my-games --no-browser": "my-games",
}


@pytest.mark.slow
def test_each_command_names_what_it_cannot_write(tmp_path):
    assert main(["simulate", "pairs", "--games", "9"]) == 0  # compiles while there is room
    (tmp_path / "game.yaml").write_text("game: pairs\nplayers: 2")
    (tmp_path / "earlier.pdf").write_text("earlier")
    write_notebook(tmp_path / "study.ipynb", showing())

    def files():
        return {p: data for p in tmp_path.rglob("*") if p.is_file() and (data := p.read_bytes())}

    before, command = files(), [sys.executable, "-uc", WITHOUT_ROOM, *NAMED_IN_THE_MESSAGE]
    said = subprocess.check_output(command, cwd=tmp_path, stderr=subprocess.STDOUT, text=True)
    for message, name in zip(said.splitlines(), NAMED_IN_THE_MESSAGE.values(), strict=True):
        assert name in message, said
        assert "File too large" in message, said
    assert files() == before


@pytest.mark.slow
def test_printed_output_that_cannot_be_written_is_a_message():
    command, buffered = [sys.executable, "-m", "workbench", "deck", "hoarders"], os.environ.copy()
    buffered.pop("PYTHONUNBUFFERED", None)
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, env=buffered)
    assert (done.returncode, done.stderr) == (2, b"workbench deck: No space left on device.\n")
