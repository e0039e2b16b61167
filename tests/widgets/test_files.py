"""The Files tab."""

import base64
import random
from pathlib import Path

import pytest

import workbench as wb
from tests.widgets.positions import HOARDERS, PAIRS
from workbench.bundled import copy_bundle
from workbench.cli import main
from workbench.widgets.bench.fragments import thumbnail


def decoded(address):
    return base64.b64decode(address.partition(",")[2]).decode()


def test_saving_asks_before_it_replaces_another_file(bench):
    user = bench(PAIRS)
    user.press("Keep note", text="*Why?*")
    assert "<em>Why?</em>" in user.html("side")
    Path("mine.yaml").write_text("precious", encoding="utf-8")
    user.press("Files")
    user.press("Save", file="mine")
    assert Path("mine.yaml").read_text(encoding="utf-8") == "precious"
    user.press("Replace it")
    assert wb.load("mine.yaml").node.note == "*Why?*"


def test_a_saved_test_holds_and_copied_code_makes_the_position(bench):
    user = bench({**PAIRS, "moves": ["match 9H with 9C"]})
    user.press("Files")
    user.press("Save as test…")
    user.press("Save test")
    assert "Ann.pure_pairs: 1" in Path("test-pairs.yaml").read_text(encoding="utf-8")
    assert main(["check", "test-pairs.yaml"]) == 0
    user.press("Copy as code")
    names = {}
    exec(user.page("dialog").find(".//pre").text, names)
    assert dict(names["table"].facts) == dict(user.table.facts)


@pytest.mark.slow
def test_the_gallery_asks_before_dropping_work_and_leaves_bundled_files_alone(bench):
    Path("broken.yaml").write_text("game: [", encoding="utf-8")
    user = bench(PAIRS)
    user.press("Bot move")
    user.press("Files")
    user.press("Gallery")
    assert "broken.yaml" in user.text("dialog")
    user.press(next(text for text in user.buttons() if text.endswith("pairs-crone.yaml")))
    assert not user.table.title
    user.press("Drop them")
    assert "Crone" in user.table.title
    assert user.page("side").find(".//input[@name='file']").get("value") == "my-pairs-crone.yaml"


@pytest.mark.slow
@pytest.mark.parametrize("cause", ["an example", "read-only"])
def test_a_file_that_may_not_be_replaced_leads_to_a_new_name(bench, cause):
    copy_bundle(Path())
    path = Path("scenarios/pairs-crone.yaml")
    if cause == "read-only":
        path = path.rename("pairs-crone.yaml")
        path.chmod(0o444)
    before, user = path.read_bytes(), bench(path)
    user.press("Keep note", text="Mine")
    user.press("Files")
    assert f"pairs-crone.yaml is {cause}" in user.text("side")
    user.press("Save")
    user.press("Save", file=str(path))
    assert "Replace it" not in user.buttons()
    user.press("Save")
    user.press("Save as test…")
    user.press("Save test", file=str(path))
    user.press("Save test")
    names = [f"my-pairs-crone{n}.yaml" for n in ("", "-2", "-3")]
    assert {wb.load(name).node.note for name in names} == {"Mine"}
    assert path.read_bytes() == before


@pytest.mark.slow
@pytest.mark.parametrize("save", ["Save", "Save test"])
def test_leave_to_replace_one_file_does_not_pass_to_a_name_typed_since(bench, save):
    for name in ("one.yaml", "two.yaml"):
        Path(name).write_text("precious", encoding="utf-8")
    user = bench({**PAIRS, "moves": ["match 9H with 9C"]})
    user.press("Files")
    if save == "Save test":
        user.press("Save as test…")
    user.press(save, file="one")
    user.press("Replace it", file="two")
    assert "two.yaml exists" in user.text()
    user.press("Replace it", file="three")
    assert wb.load("three.yaml").node.step == 1
    assert {Path(name).read_text("utf-8") for name in ("one.yaml", "two.yaml")} == {"precious"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("typed", "saved"),
    [("v1.2", "v1.2.yaml"), ("a.YML", "a.YML"), ("draft.", "draft.yaml"), ("old", "old.yaml")],
)
def test_a_saved_file_gets_its_ending_and_opens_by_the_name_typed(bench, typed, saved):
    Path("old").mkdir()
    user = bench(PAIRS)
    user.press("Files")
    user.press("Save", file=typed)
    assert {path.name for path in Path().iterdir()} == {"old", saved}
    other = bench(HOARDERS)
    other.press("Files")
    other.press("Open", file=typed)
    assert other.table.game == "pairs"
    other.press("Gallery")
    assert saved in other.text("dialog")


@pytest.mark.parametrize("typed", [" ", ".", "..", "folder/"])
def test_a_file_needs_a_name(bench, typed):
    user = bench(PAIRS)
    user.press("Files")
    user.press("Save", file=typed)
    assert "Give the file a name" in user.text("message")
    assert not list(Path().iterdir())


@pytest.mark.slow
def test_a_typed_title_and_name_outlast_a_visit_to_another_tab(bench):
    user = bench(PAIRS)
    user.press("Files")
    user.set("Title", "Crone study")
    user.set("File", "crone")
    user.press("Log")
    user.press("Files")
    assert "unsaved changes" in user.text("side")
    user.press("Save")
    assert wb.load("crone.yaml").title == "Crone study"
    assert "unsaved changes" not in user.text("side")


def test_a_thumbnail_shows_the_step_that_the_file_opens_at(bench):
    table = wb.load({**PAIRS, "moves": ["match 9H with 9C"]})
    table.save("a.yaml")
    user = bench(PAIRS)
    user.press("Files")
    user.press("Gallery")
    picture = decoded(user.page("dialog").find(".//img").get("src"))
    assert picture == thumbnail(table.position) != thumbnail(table.root.position)


def test_new_games_differ_whatever_a_cell_has_seeded(bench):
    user, deals = bench(PAIRS), set()
    user.press("Files")
    for _ in range(4):
        random.seed(1)
        user.send("files.new", "pairs")
        deals.add(tuple(user.table.facts["draw"]))
    assert len(deals) > 2  # one seed in a million repeats


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "value"), [("SERVER_SOFTWARE", "voila/0.5.13"), ("VOILA_PREHEAT", "True")]
)
def test_a_visitor_reaches_no_file_and_can_download_the_game(bench, monkeypatch, name, value):
    wb.load({**HOARDERS, "title": "Private"}).save("private.yaml")
    monkeypatch.setenv(name, value)
    user = bench({**PAIRS, "moves": ["match 9H with 9C"]})
    user.press("Files")
    assert not {"Save", "Open", "Gallery", "Save as test…"} & set(user.buttons())
    for action in (
        ("files.gallery", "hoarders"),
        ("files.open", True, "private.yaml"),
        ("files.save", "private.yaml", "", "private.yaml"),
        ("files.save_test", "", "new.yaml"),
        ("files.offer_test",),
    ):
        user.send(*action)
        assert "A served page cannot" in user.text("message")
        assert "Private" not in user.html()
    assert [wb.load(path).title for path in Path().iterdir()] == ["Private"]
    user.press("Download…")
    Path("got.yaml").write_text(decoded(user.page("dialog").find(".//a").get("href")), "utf-8")
    assert wb.load("got.yaml").facts["Ann.pure_pairs"] == 1
