"""Going on with a saved game, or refusing to."""

import os
import shutil
from pathlib import Path

import pytest

import workbench as wb
from tests.remote.plans import plan_for
from workbench.remote.host.saves import HostFolder

SAMPLE = Path(__file__).parents[2] / "samples" / "host" / "format-1"


def kept(folder, count=1):
    saves = HostFolder(folder, plan_for())
    saves.keep(tables := saves.new_tables(count), 9000)
    return tables


def test_the_same_options_give_the_same_games_and_links(tmp_path):
    tables = kept(tmp_path, 2)
    again = HostFolder(tmp_path, plan_for())
    found = [(each.game.document(), each.secrets) for each in again.earlier_tables(2)]
    assert (found, again.port) == ([(each.game.document(), each.secrets) for each in tables], 9000)
    secrets = {secret for table in tables for secret in table.secrets.values()}
    assert len(secrets) == 4
    assert not any(secret in table.path.read_text() for secret in secrets for table in tables)
    assert os.name == "nt" or (tmp_path / ".pairs-links.json").stat().st_mode & 0o077 == 0


def test_a_saved_sample_goes_on(tmp_path):
    shutil.copytree(SAMPLE, tmp_path, dirs_exist_ok=True)
    (table,) = HostFolder(tmp_path, plan_for(players=2)).earlier_tables(1)
    assert (table.game.node.step, table.secrets) == (2, {0: "a" * 48, 1: "b" * 48})


@pytest.mark.parametrize(
    "other",
    [
        {"rules": {"award": "lowest"}},
        {"players": 3},
        {"humans": 1},
        {"bots": "random"},
        {"seed": 1},
    ],
)
def test_other_options_do_not_replace_an_unfinished_game(tmp_path, other):
    (table,) = kept(tmp_path)
    with pytest.raises(wb.WorkbenchError, match=r"unfinished game.*--new"):
        HostFolder(tmp_path, plan_for(**other)).earlier_tables(1)
    table.game.stop()
    table.save()
    assert HostFolder(tmp_path, plan_for(**other)).earlier_tables(1) == []


def test_a_game_that_was_taken_away_leaves_room_for_another(tmp_path):
    kept(tmp_path)[0].path.unlink()
    assert HostFolder(tmp_path, plan_for()).earlier_tables(1) == []


@pytest.mark.parametrize(
    ("pattern", "old", "new"),
    [
        (".*.json", "{", "["),
        (".*.json", '"format": 1', '"format": 2'),
        (".*.json", '"0": "', '"0": "", "2": "'),
        (".*.json", '"0":', '"3":'),
        ("*.yaml", "players:", "players: ["),
        ("*.yaml", "turn:", "moves: [nonsense]\nturn:"),
    ],
)
def test_a_damaged_file_is_named(tmp_path, pattern, old, new):
    kept(tmp_path)
    (file,) = tmp_path.glob(pattern)
    file.write_text(file.read_text().replace(old, new, 1))
    with pytest.raises(wb.WorkbenchError, match=rf"(?s){file.name}.*--new"):
        HostFolder(tmp_path, plan_for()).earlier_tables(1)
