import os
import subprocess
import sys
from pathlib import Path

import pytest

from workbench.engine.model.records import Enum
from workbench.engine.plugins.fingerprint import fingerprint
from workbench.games.pairs.rules import awards, checks, turn

MAIN = """
import helper
from workbench.engine.backend.compiling import Kernel

@Kernel
def answer(number):
    return helper.scaled(number)

print(answer(7))
"""
HELPER = """
from workbench.engine.backend.compiling import rule

@rule
def scaled(number):
    return number * {}
"""


@pytest.mark.slow
def test_a_change_in_another_module_is_never_hidden_by_the_cache(tmp_path):
    (tmp_path / "main.py").write_text(MAIN)
    environment = {**os.environ, "WORKBENCH_CACHE": str(tmp_path / "cache")}
    answers = []
    for factor in (2, 3, 2):
        (tmp_path / "helper.py").write_text(HELPER.format(factor))
        command = [sys.executable, "-B", "main.py"]
        answers.append(int(subprocess.check_output(command, cwd=tmp_path, env=environment)))
    assert answers == [14, 21, 14]
    assert len(list((tmp_path / "cache").rglob("*.nbc"))) == 2


def run_main(folder, prelude=""):
    (folder / "main.py").write_text(prelude + MAIN)
    (folder / "helper.py").write_text(HELPER.format(2))
    environment = {**os.environ, "WORKBENCH_CACHE": str(folder / "cache")}
    return int(subprocess.check_output([sys.executable, "main.py"], cwd=folder, env=environment))


@pytest.mark.slow
def test_a_damaged_cache_is_written_anew(tmp_path):
    run_main(tmp_path)
    for pattern in ("*.nbi", "*.nbc"):
        (file,) = (tmp_path / "cache").rglob(pattern)
        size = file.stat().st_size
        file.write_bytes(file.read_bytes()[: size // 2])
        assert run_main(tmp_path) == 14
        assert file.stat().st_size > 0.9 * size
    written = file.stat().st_mtime_ns
    assert (run_main(tmp_path), file.stat().st_mtime_ns) == (14, written)


@pytest.mark.skipif(os.name != "posix", reason="it limits the size of files")
@pytest.mark.slow
def test_a_full_disk_only_goes_without_the_cache(tmp_path):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))"
    assert run_main(tmp_path, limit) == 14
    assert not list(tmp_path.rglob("*.nbc"))


PUBLIC_WAY = """
import runpy, sys, warnings
sys.modules["workbench.engine.backend.jit.lowering"] = None  # so importing it fails
from workbench import kit
warnings.simplefilter("error", kit.SlowRuleWarning)
runpy.run_path(sys.argv[1])
print(kit.check_game("crazy_eights", games=1, moves=40))
"""


@pytest.mark.slow
def test_numba_s_public_way_compiles_the_same_games(tmp_path):
    game = Path(__file__).parents[2] / "samples/programs/crazy_eights.py"
    environment = {**os.environ, "WORKBENCH_CACHE": str(tmp_path)}
    said = subprocess.check_output([sys.executable, "-c", PUBLIC_WAY, game], env=environment)
    assert b"conforms" in said


@pytest.mark.slow
def test_numba_s_settings_are_left_alone(tmp_path):
    watch = """
import types, numba
class Watched(types.ModuleType):
    def __setattr__(self, name, value):
        raise SystemExit(f"{name} was changed")
numba.config.__class__ = Watched
"""
    assert run_main(tmp_path, watch) == 14


def test_the_fingerprint_follows_constants_and_functions_through_modules(monkeypatch):
    prints = [fingerprint(turn.apply)]
    monkeypatch.setattr(awards, "NO_CLAIM", -5)
    prints.append(fingerprint(turn.apply))
    renumbered = {tie.name: tie + 1 for tie in awards.AwardTie}
    monkeypatch.setattr(awards, "AwardTie", Enum("AwardTie", renumbered, module="workbench"))
    prints.append(fingerprint(turn.apply))
    monkeypatch.setattr(checks, "can_draw", lambda state: True)
    prints.append(fingerprint(turn.apply))
    assert len(set(prints)) == 4
    monkeypatch.undo()
    assert fingerprint(turn.apply) == prints[0]
