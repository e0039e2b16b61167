"""Files that a release saved keep opening. Never regenerate them: add new ones."""

import runpy
import shutil
from pathlib import Path, PurePosixPath

import pytest

import workbench as wb
from tests.widgets.card_editor.driver import press, with_banker
from workbench.bots.learning import file_format
from workbench.engine.plugins import custom
from workbench.formats.files.yaml_reader import parse
from workbench.formats.scenario.versions import NEWEST_FORMAT
from workbench.formats.stamp import version_stamp
from workbench.remote.host import saves
from workbench.widgets.core import drafts

SAMPLES = Path(__file__).parents[1] / "samples"


def test_every_format_has_samples():
    assert {folder.name for folder in SAMPLES.glob("format-*")} == {
        f"format-{n + 1}" for n in range(NEWEST_FORMAT)
    }
    assert (SAMPLES / f"format-{drafts.FORMAT}/drafts").is_dir()
    assert (SAMPLES / f"bot-{file_format.VERSION}").is_dir()
    assert (SAMPLES / f"host/format-{saves.FORMAT}").is_dir()


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*/*.yaml")), ids=lambda path: path.stem)
def test_a_sample_opens_whole(path, monkeypatch, auction, partner_hearts):
    monkeypatch.setattr(custom, "_defined", {})
    runpy.run_path(str(SAMPLES.parents[1] / "examples" / "house_rules.py"))
    document, table = parse(path.read_text("utf-8")).data, wb.load(path)
    lines = [document["moves"], *(branch["moves"] for branch in document.get("branches", ()))]
    entries = [{"move": e} if isinstance(e, str) else e for line in lines for e in line]
    nodes, changes = list(table.root.walk()), {"move", "edit", "trigger", "answer"}
    assert len(nodes) == 1 + sum(bool(changes & e.keys()) for e in entries)
    for key in ("note", "name"):
        kept = {getattr(node, key) for node in nodes} - {""}
        assert kept == {entry[key] for entry in entries if key in entry}
    assert table.node.expect
    assert (table.failures, table.title) == ((), document["title"])


@pytest.mark.parametrize("name", ["pairs-playtest", "pairs-from-paper"])
def test_a_playtest_still_has_the_version_of_its_rules(name):
    table = wb.load(SAMPLES / f"format-2/{name}.yaml")
    assert table.playtest_record.stamp == version_stamp(table.position.setup)


@pytest.mark.parametrize("ending", ["csv", "xlsx", "yml"])
def test_a_saved_deck_opens_whole(ending):
    cafe, toll, dance = wb.load_deck(SAMPLES / f"decks/saved.{ending}").cards
    assert (cafe.name, cafe.count, cafe.text) == ("Café", 2, "Gain 2 red\nPay 1 red: Draw 1")
    assert (cafe.flavour, cafe.extras) == ("Open late.", {"Artist": "Zoë"})
    assert (toll.cost, toll.logic, toll.simulated) == ("1 red", "Gain 3 blue", True)
    assert (dance.text, dance.simulated) == ("Everyone dances.", False)


def test_drafts_of_format_2_open_whole(tmp_path, monkeypatch):
    shutil.copytree(SAMPLES / "format-2/drafts", tmp_path, dirs_exist_ok=True)
    monkeypatch.setenv("WORKBENCH_DRAFTS", str(tmp_path))
    (cards, game), damaged = drafts.DraftFolder().read()
    table = wb.load(game.work.content)
    assert (table.title, table.node.step, damaged) == ("Café study", 3, [])
    assert table.node.note == "Is *this* too strong?"

    monkeypatch.setattr(Path, "cwd", lambda: PurePosixPath("/"))  # where they were written
    editor = wb.CardEditor()
    press(editor, "Restore it")
    assert (cards.work.kind, editor.deck) == ("deck", with_banker().deck)
