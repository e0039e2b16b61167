import dataclasses
import errno
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import workbench as wb
from workbench import bundled
from workbench.cli import main
from workbench.engine.model.cards import Deck
from workbench.engine.model.registry import find_game
from workbench.engine.ops import chance
from workbench.formats.files.atomic import write_atomically


@pytest.fixture
def path(tmp_path):
    return tmp_path / "mine.yaml"


def test_branches_names_notes_and_the_present_step_are_saved(pairs, path):
    pairs.note("At the *start*:\n\n- one\n# two")
    pairs.play("play Crone")
    pairs.play("discard 7C")
    pairs.name_line("robbery")
    pairs.undo()
    pairs.play("discard KH")
    pairs.goto(0)
    pairs.play("play Omnihedron")
    pairs.step("turn")
    pairs.undo()
    pairs.breakpoints.add("P24")
    pairs.save(path)
    again = wb.load(path)
    assert (again.facts, list(again.breakpoints)) == (pairs.facts, ["P24"])
    assert sorted(map(repr, again.root.walk())) == sorted(map(repr, pairs.root.walk()))
    assert again.redo()
    again.goto("robbery")
    assert (again.facts["discard_top"], again.root.note) == ("7 of Clouds", pairs.root.note)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["pairs", "hoarders"])
def test_a_file_outlives_the_generator_the_defaults_and_the_deck(game, path, monkeypatch):
    table = wb.deal(game, 5, seed=8, rules={"award": "random"} if game == "pairs" else None)
    table.run(bots="random", limit=700)
    assert any(node.chance for node in table.node.line())
    table.save(path)
    definition = find_game(game)
    monkeypatch.setattr(chance, "mix", lambda key, index: 12345 << 40)
    changed = [
        dataclasses.replace(s, default=1) if s.name == "round_limit" else s
        for s in definition.switches
    ]
    monkeypatch.setattr(definition, "switches", changed)
    if definition.deck:
        monkeypatch.setattr(definition, "deck", Deck(game, definition.deck.cards[:5]))
    assert wb.load(path).log().iloc[-200:].to_csv(index=False) == table.log().iloc[-200:].to_csv(
        index=False
    )
    assert wb.load(path).facts == table.facts


def test_saving_over_a_typed_file_keeps_its_comments(path):
    path.write_text(
        "# Our first test\ngame: pairs\ntitle: 'No #1'\nplayers:\n"
        "  # the eldest\n  - Ann\n  - Bo  # my brother\n"
        "rest: draw # as usual\nmoves:\n  - draw  # a lucky one\n# the end\n"
    )
    table = wb.load(path)
    table.step()
    table.save()
    table.save()
    lines = [line.strip() for line in path.read_text().splitlines()]
    assert (lines[0], lines[-1]) == ("# Our first test", "# the end")
    assert {"- name: Bo  # my brother", "- draw  # a lucky one", "# as usual"} <= set(lines)
    assert lines[lines.index("# the eldest") + 1] == "- name: Ann"
    assert (wb.load(path).title, path.read_text().count("#")) == ("No #1", 7)


def test_another_file_is_never_overwritten_unasked(pairs, path):
    path.write_text("precious")
    with pytest.raises(FileExistsError, match="overwrite=True"):
        pairs.save(path)
    assert path.read_text() == "precious"
    pairs.save(path, overwrite=True)
    path.write_text("changed by someone else")
    with pytest.raises(FileExistsError):
        pairs.save()


def fill_the_disk(descriptor):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_full_disk_leaves_the_old_file_whole(pairs, path, monkeypatch):
    pairs.save(path)
    before = path.read_bytes()
    pairs.step()
    monkeypatch.setattr(os, "fsync", fill_the_disk)
    with pytest.raises(wb.WorkbenchError, match="No space left"):
        pairs.save()
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


@pytest.mark.slow
def test_a_kill_during_a_save_leaves_the_old_file_whole(pairs, path):
    pairs.save(path)
    before = path.read_bytes()
    code = (
        "import os, sys; from workbench.table import load;"
        "table = load(sys.argv[1]);"
        "table.play('play Crone'); os.fsync = lambda _: os._exit(9); table.save()"
    )
    assert subprocess.call([sys.executable, "-c", code, path]) == 9
    assert path.read_bytes() == before


def test_a_saved_test_passes_and_can_fail(pairs, path):
    pairs.play("play Crone")
    pairs.save_as_test(path, ["*.pairs", "winner", "phase"])
    assert main(["check", str(path)]) == 0
    path.write_text(path.read_text().replace("fewest_with_pairs", "most"))
    assert main(["check", str(path)]) == 1


def test_copied_code_makes_the_same_position(hoarders):
    hoarders.edit.set("Bart.red", 6)
    hoarders.play("draw")
    hoarders.trigger("Assassin 2", "Bart")
    made = {}
    exec(hoarders.as_code(), made)
    assert made["table"].facts == hoarders.facts


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    table = wb.deal("pairs")
    table.save("~/mine.yaml")
    wb.load("~/mine.yaml").export("~/mine.html", odds=False)
    assert {file.name for file in tmp_path.iterdir()} == {"mine.yaml", "mine.html"}
    with pytest.raises(wb.WorkbenchError, match="path of a file"):
        table.save(3)


def test_half_an_emoji_is_named_and_the_old_file_stays(pairs, tmp_path):
    pairs.save(file := tmp_path / "mine.yaml")
    before = file.read_bytes()
    pairs.note("A good move \ud83d")
    with pytest.raises(wb.WorkbenchError, match=r"A good move.* half a character, U\+D83D"):
        pairs.save()
    assert file.read_bytes() == before


def test_saving_follows_the_file_and_not_the_working_folder(tmp_path, monkeypatch):
    (elsewhere := tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path)
    saved = wb.deal("pairs")
    saved.save("saved.yaml")
    saved.save("loaded.yaml")
    loaded = wb.load("loaded.yaml")
    saved.save("saved.yaml")
    assert loaded.path == Path("loaded.yaml")
    monkeypatch.chdir(elsewhere)
    for table, name in ((saved, "saved.yaml"), (loaded, "loaded.yaml")):
        table.note("Still here.")
        table.save()
        assert table.path == tmp_path / name
        assert wb.load(tmp_path / name).node.note == "Still here."
    assert list(elsewhere.iterdir()) == []


@pytest.mark.parametrize(
    "write",
    [
        lambda table, path: table.save(path),
        lambda table, path: table.save(path, overwrite=True),
        lambda table, path: table.save_as_test(path, ["turn"], overwrite=True),
        lambda table, path: write_atomically(path, b"anything else that we write"),
    ],
)
def test_a_read_only_file_is_never_replaced(pairs, path, write):
    pairs.save(path)
    path.chmod(0o444)
    before = path.read_bytes()
    pairs.step()
    with pytest.raises(wb.WorkbenchError, match="read-only"):
        write(pairs, path)
    assert path.read_bytes() == before


@pytest.mark.slow
def test_an_example_in_a_designers_folder_is_not_saved_over_unasked(tmp_path):
    bundled.copy_bundle(tmp_path)
    example = tmp_path / "notebooks" / ".." / "scenarios" / "pairs-midgame.yaml"
    before, table = example.read_bytes(), wb.load(example)
    table.play("play Crone")
    with pytest.raises(FileExistsError, match="example that the notebooks rely on"):
        table.save()
    assert example.read_bytes() == before
    table.save(overwrite=True)
    assert wb.load(example).facts == table.facts


def test_every_bundled_scenario_is_listed():
    files = bundled.bundled_folder("scenarios").glob("*.yaml")
    assert {file.name for file in files} == bundled.example_names(), "see workbench/bundled.txt"


def test_a_designers_file_among_the_examples_of_a_checkout_is_their_own(tmp_path, monkeypatch):
    monkeypatch.setattr(bundled, "bundled_folder", tmp_path.joinpath)
    (tmp_path / "scenarios").mkdir()
    (mine := tmp_path / "scenarios" / "mine.yaml").write_text("game: pairs\nplayers: 2\n")
    table = wb.load(mine)
    table.play("draw")
    table.save()
    assert wb.load(mine).node.step == 1


@pytest.mark.parametrize("slip", ["", "notes: [half typed\n"], ids=["merged", "not YAML"])
def test_a_comment_added_since_loading_outlives_an_overwrite(pairs, path, slip):
    pairs.save(path)
    path.write_text(f"# Ask Bo\n{path.read_text()}{slip}")
    pairs.step()
    pairs.save(overwrite=True)
    assert path.read_text().startswith("# Ask Bo\n")
    assert wb.load(path).facts == pairs.facts


@pytest.mark.slow
def test_the_events_that_follow_an_edit_or_a_typed_start_are_reloaded(hoarders):
    hoarders.edit.set("phase", "end")
    typed = wb.load({"game": "hoarders", "players": 2, "phase": "end"})
    drafted = wb.deal("hoarders", 2, rules={"holding": True})
    drafted.edit.set("draft", [])
    for table in (hoarders, typed, drafted):
        assert table.log()["event"].iloc[-1] == "turn_began"
        again = wb.load(table.document())
        assert again.log().equals(table.log())
        assert again.document() == table.document()


def test_a_bundled_file_is_copied_whole_or_not_at_all(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", fill_the_disk)
    with pytest.raises(wb.WorkbenchError, match=r"01-tour\.ipynb: No space left"):
        bundled.copy_bundle(tmp_path)
    assert [file for file in tmp_path.rglob("*") if file.is_file()] == []


def test_code_makes_a_position_that_recorded_chance_led_to():
    table, made = wb.deal("pairs", 4), {}
    table.run(limit=55)
    document = table.document()
    assert any("chance" in entry for entry in document["moves"] if isinstance(entry, dict))
    reseeded = wb.load(document | {"seed": 1})
    exec(reseeded.as_code(), made)
    assert dict(made["table"].facts) == dict(table.facts)


@pytest.mark.parametrize("pay", [0, None, np.False_])
def test_a_trigger_whose_pay_is_not_a_bool_opens_again(hoarders, pay):
    hoarders.trigger("Ruby Miner 1", pay=pay)
    assert wb.load(hoarders.document()).facts == hoarders.facts


def test_a_list_given_to_the_watch_list_is_refused_and_spoils_nothing(pairs):
    with pytest.raises(wb.WorkbenchError, match="text of its own"):
        pairs.watch.add(["round", "draw"])
    assert "watch" not in pairs.document()


def test_none_removes_a_note_and_a_name(pairs):
    before = pairs.document()
    for change in (pairs.note, pairs.name_line):
        change("Look")
        change(None)
    assert pairs.document() == before


@pytest.mark.parametrize(
    ("given", "kept"), [(None, ""), (7, "7"), (["a"], "['a']"), (Path("a"), "a")]
)
def test_any_title_and_notes_give_a_file_that_opens(path, given, kept):
    table = wb.deal("pairs", 2)
    table.title = table.notes = given
    table.save(path)
    opened = wb.load(path)
    assert (table.title, opened.title, opened.notes) == (kept, kept, kept)


def test_code_makes_the_middle_of_a_move():
    table, made = wb.deal("pairs", 2, seed=1), {}
    table.step("round")
    after = dict(table.facts)
    while dict(table.facts) == after or not table.mid_move:
        table.undo("event")
    exec(table.as_code(), made)
    assert (dict(made["table"].facts), made["table"].event) == (dict(table.facts), table.event)
