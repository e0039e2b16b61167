"""Input past a limit is refused within a cap on memory and processor time."""

import subprocess
import sys
import zipfile

import pytest

CAPPED = """
import resource, sys
import openpyxl, psutil
from workbench.cli import main
import workbench.history

room = psutil.Process().memory_info().vms + 200 * 2**20
resource.setrlimit(resource.RLIMIT_AS, (room, room))
resource.setrlimit(resource.RLIMIT_CPU, (120, 120))
for file in sys.argv[1:]:
    assert main(["check" if file.endswith(".yaml") else "deck", file]) == 2, file
"""
START = "game: pairs\nplayers: 2\n"
ALIASES = "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(20))
TEXTS = {
    "moves.yaml": (START + "moves:\n" + "- draw\n" * 700_000, "100,000 moves"),
    "lines.yaml": (
        START + f"moves: &m [{'draw,' * 1000}]\nbranches: [{'{moves: *m},' * 100}]",
        "100,000 moves",
    ),
    "aliases.yaml": ("a0: &a0 [xxxxxxxxxx]\n" + ALIASES, "Aliases"),
    "deep.yaml": (START + "notes: " + "[" * 1_000_000, "nest"),
    "keys.yaml": (START + "rules:\n" + "".join(f" k{n}: 1\n" for n in range(9999)), "1,000 keys"),
    "move.yaml": (START + f"moves: [{'draw ' * 500_000}]", "1,000 characters"),
    "condition.yaml": (START + f"breakpoints: [{'1 + ' * 500_000}1]", "1,000 characters"),
    "cards.csv": ("name,kind,text\n" + "A,action,Draw 1\n" * 300_000, "500 cards"),
}


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap on memory")
def test_input_past_a_limit_is_refused_under_a_cap(tmp_path):
    causes = {name: cause for name, (_, cause) in TEXTS.items()}
    for name, (text, _) in TEXTS.items():
        (tmp_path / name).write_text(text)
    with (tmp_path / "huge.yaml").open("wb") as file:
        file.truncate(2**30)
    with (
        zipfile.ZipFile(
            tmp_path / "packed.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1
        ) as zip_,
        zip_.open("xl/sharedStrings.xml", "w") as part,
    ):
        for _ in range(256):
            part.write(bytes(2**20))
    causes |= {"huge.yaml": "5 MB", "packed.xlsx": "5 MB"}

    command = [sys.executable, "-uc", CAPPED, *causes]
    said = subprocess.check_output(command, cwd=tmp_path, stderr=subprocess.STDOUT, text=True)
    messages = dict(line.split(": ", 1) for line in said.splitlines())
    assert [name for name, cause in causes.items() if cause not in messages[name]] == []
