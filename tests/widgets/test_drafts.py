"""Unsaved work of benches and card editors. A new widget on a new table stands for a restart."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

import workbench as wb
from tests.full_disk import full_disk
from tests.widgets.card_editor.driver import BANKER, buttons, press, send, with_banker
from tests.widgets.driver import BenchDriver, text_of
from tests.widgets.positions import HOARDERS, PAIRS
from workbench.render.svg import data_uri
from workbench.widgets import Panel
from workbench.widgets.bench.fragments import thumbnail
from workbench.widgets.core.autosave import flush_all

DEAL = {"game": "pairs", "players": 4, "seed": 3}
OLD_DRAFTS = Path(__file__).parents[1] / "samples/format-1/drafts"
DAY = 24 * 3600


@pytest.fixture(autouse=True)
def folder(tmp_path, tmp_path_factory, monkeypatch):
    drafts = tmp_path_factory.mktemp("drafts")
    monkeypatch.setenv("WORKBENCH_DRAFTS", str(drafts))
    monkeypatch.chdir(tmp_path)
    return drafts


@pytest.fixture
def played(bench):
    """Call it for a bench that is being looked at, after some moves and a pause."""

    def make(source, moves=0):
        user = bench(source)
        user.set("Odds bots", "")
        user.look()
        play(user, moves)
        return user

    return make


def play(user, moves):
    for _ in range(moves):
        user.table.play(user.table.moves()[0])
    flush_all()


def recent(user):
    user.press("Files")
    return user.page("side").findall(".//button[@class='wb-recent']")


def click(user, button):
    user.send(*json.loads(button.get("data-do")))


def sizes(user):
    """The number of steps in each entry of the recent work."""
    return [int(entry.find("span/span").text.split()[0]) for entry in recent(user)]


# The bench


@pytest.mark.slow
def test_work_after_a_save_is_offered_and_saved_work_is_not(played):
    wb.load(DEAL).save("mine.yaml")
    first = played("mine.yaml", 2)
    first.table.save()
    flush_all()
    assert not played("mine.yaml").buttons("message")
    play(first, 3)
    second = played("mine.yaml")
    second.press("Restore it")
    assert second.table.document() == first.table.document()
    second.press("Files")
    second.press("Save")
    assert wb.load("mine.yaml").node.step == 5


@pytest.mark.slow
def test_benches_on_one_table_keep_one_draft(played):
    table = played(DEAL, 3).table
    assert not played(table, 7).buttons("message")
    after = played(DEAL)
    after.press("Restore it")
    assert after.table.node.step == 10


def test_moves_on_a_lone_panel_are_kept(played):
    user = BenchDriver(Panel(wb.load(DEAL), "table"))
    user.look()
    user.press("Bot move")
    user.widget.close()
    assert sizes(played(DEAL)) == [1]


@pytest.mark.slow
def test_benches_that_begin_alike_each_keep_their_work(played):
    one, other = played(DEAL), played(DEAL)
    for user, moves in ((one, 1), (other, 1), (one, 2), (other, 1)):
        play(user, moves)
    after = played(DEAL)
    assert after.buttons("message") == ["Restore 2 steps", "Restore 3 steps", "Discard"]
    after.press("Restore 3 steps")
    assert after.table.document() == one.table.document()
    play(after, 1)
    assert sizes(after) == [4, 2, 3]


def test_work_is_offered_to_a_cell_that_is_run_again_before_the_pause(played):
    first = played(DEAL)
    first.press("Bot move")
    assert "Restore it" in played(DEAL).buttons("message")


@pytest.mark.slow
def test_a_save_by_another_bench_does_not_pass_for_ones_own(played):
    wb.load(DEAL).save("mine.yaml")
    one, other = played("mine.yaml", 3), played("mine.yaml", 1)
    other.table.save()
    play(one, 1)
    assert sizes(one) == [4]


@pytest.mark.slow
def test_restored_work_does_not_replace_a_later_save_unasked(played):
    wb.load(DEAL).save("mine.yaml")
    played("mine.yaml", 3)
    played("mine.yaml", 1).table.save()
    after = played("mine.yaml")
    after.press("Restore it")
    after.press("Files")
    after.press("Save")
    assert "Replace it" in after.buttons()
    assert wb.load("mine.yaml").node.step == 1


@pytest.mark.slow
def test_work_on_a_file_opened_later_is_offered_and_the_first_file_is_safe(played):
    wb.load(PAIRS).save("first.yaml")
    wb.load(HOARDERS).save("second.yaml")
    before = played("first.yaml")
    before.table.open("second.yaml")
    play(before, 1)
    assert "Restore it" in played("second.yaml").buttons("message")
    after = played("first.yaml")
    after.press("Restore it")
    assert (after.table.game, after.table.path.name) == ("hoarders", "second.yaml")
    for user in (before, after):
        user.press("Files")
        user.press("Save", file="first.yaml")
        assert wb.load("first.yaml").game == "pairs"


@pytest.mark.slow
def test_a_second_click_on_restore_changes_nothing_and_displaced_work_goes_on_offer(played):
    played(DEAL, 1)
    second = played(DEAL, 2)
    restore = second.page("message").find(".//button")
    for _ in range(2):
        click(second, restore)
        assert second.table.node.step == 1
    second.press("Restore it")
    assert second.table.node.step == 2


@pytest.mark.slow
def test_identical_work_is_offered_once_and_equal_sizes_show_their_times(played):
    played(DEAL, 2), played(DEAL, 2)
    assert played(DEAL).buttons("message") == ["Restore it", "Discard"]
    played(DEAL, 2).table.note("Different")
    *offers, _ = played(DEAL).buttons("message")
    assert [offer[:27] for offer in offers] == ["Restore 2 steps from today "] * 2


@pytest.mark.slow
def test_work_that_cells_make_again_is_not_offered_and_unseen_work_is_not_kept(bench, played):
    play(bench(DEAL), 2)
    assert not sizes(played(DEAL))
    played(DEAL, 2)
    assert not played(DEAL, 2).buttons("message")
    assert not recent(bench(DEAL))


@pytest.mark.slow
def test_discarded_and_dropped_work_is_not_offered_and_can_still_be_restored(played):
    played(DEAL, 1).widget.close()
    second = played(DEAL, 2)
    second.press("Discard")
    second.send("files.new", "hoarders")
    second.press("Drop them")
    after = played(DEAL)
    assert not after.buttons("message")
    assert sizes(after) == [2, 1]
    click(after, recent(after)[1])
    assert after.table.node.step == 1


def test_a_bench_cannot_discard_the_work_that_another_still_shows(played):
    played(DEAL, 1)
    second = played(DEAL)
    second.press("Discard")
    assert not second.buttons("message")
    assert "Restore it" in played(DEAL).buttons("message")


@pytest.mark.slow
def test_recent_work_shows_its_time_notebook_and_picture(played, monkeypatch):
    Path("crone.ipynb").touch()
    monkeypatch.setenv("JPY_SESSION_NAME", str(Path("crone.ipynb").resolve()))
    earliest = time.strftime("%H:%M")
    table = played({**DEAL, "title": "<b>Study"}, 2).table
    monkeypatch.setenv("JPY_SESSION_NAME", "other.ipynb")
    other = played(DEAL)
    (entry,) = recent(other)
    times = {earliest, time.strftime("%H:%M")}
    assert text_of(entry) in {f"<b>Study2 steps, today {clock}crone.ipynb" for clock in times}
    assert entry.find("img").get("src") == data_uri(thumbnail(table.position))
    assert not other.buttons("message")
    Path("crone.ipynb").rename("other.ipynb")
    assert "Restore it" in played(DEAL).buttons("message")


@pytest.mark.slow
def test_all_recent_work_can_be_reached(played):
    for moves in range(1, 7):
        user = played(DEAL, moves)
    assert sizes(user) == [6, 5, 4, 3]
    user.press("Show older")
    assert sizes(user) == [6, 5, 4, 3, 2, 1]


@pytest.mark.slow
def test_a_seat_is_offered_its_game_and_shown_no_title_or_picture(played):
    played({**DEAL, "title": "Bo holds the Crone"}, 2)
    user = played(DEAL)
    for eyes in ("designer", "Ann"):
        user.set("Eyes", eyes)
        user.send("tabs.pick", "files")
        for secret in ("Bo holds", "<img"):
            assert (secret in user.html()) == (eyes == "designer")
    user.press("Restore it")
    assert user.table.node.step == 2


@pytest.mark.slow
def test_visitors_are_offered_nothing_and_leave_nothing(played, folder, monkeypatch):
    played(DEAL, 2)
    with_banker()
    flush_all()
    before = set(folder.iterdir())
    monkeypatch.setenv("SERVER_SOFTWARE", "voila/0.5.13")
    visitor, editor = played(DEAL, 1), wb.CardEditor()
    assert not visitor.buttons("message")
    assert not recent(visitor)
    for file in folder.glob("*.json"):
        visitor.send("offer.restore", file.stem)
    assert visitor.table.node.step == 1
    send(editor, "add")
    editor._receive({"action": "list", "most": "9"})
    assert not buttons(editor, "offer", "recent")
    flush_all()
    assert set(folder.iterdir()) == before


# Mishaps

KERNEL = """
import os, sys
import workbench as wb
from workbench.widgets.core.autosave import flush_all

table = wb.deal("pairs", 4, seed=3)
wb.Bench(table).children[0].state.is_visible = True
for step in range(int(sys.argv[1])):
    flush_all()
    table.play(table.moves()[0])
if "kill" in sys.argv:
    os.fsync = lambda file: (os.ftruncate(file, 50), os._exit(9))
"""


@pytest.mark.slow
def test_two_kernels_at_once_keep_their_last_move_at_exit_or_the_one_before_a_kill(played):
    commands = [[sys.executable, "-c", KERNEL, *arguments] for arguments in (["9"], ["6", "kill"])]
    kernels = [subprocess.Popen(command, stderr=subprocess.PIPE) for command in commands]
    assert [(kernel.communicate()[1], kernel.returncode) for kernel in kernels] == [
        (b"", 0),
        (b"", 9),
    ]
    after = played(DEAL)
    assert sorted(sizes(after)) == [5, 9]
    assert "cannot be read" not in after.text("side")


@pytest.mark.slow
def test_a_full_disk_is_reported_and_loses_no_draft(played):
    played(DEAL, 1)
    user = played(DEAL, 2)
    with full_disk():
        play(user, 1)
        said = user.text("message")
        user.press("Dismiss")
        user.press("Restore it")
    assert "Your unsaved work is not being kept" in said
    assert (user.table.node.step, user.view.state.autosaves) == (3, False)
    assert sizes(user) == [2, 1]
    play(user, 1)
    assert (sizes(user), user.view.state.autosaves) == ([4, 1], True)


@pytest.mark.slow
@pytest.mark.parametrize(
    "damage",
    [
        lambda record: json.dumps(record)[:200],
        lambda record: "\0" * 99,
        lambda record: "[" * 99_999,
        lambda record: "[1]",
        lambda record: json.dumps(record | {"format": 3}),
        lambda record: json.dumps(record | {"time": 1e99}),
        lambda record: json.dumps(record | {"notebook": 7}),
        lambda record: json.dumps(record | {"work": record["work"] | {"text": "7"}}),
    ],
)
def test_a_damaged_draft_is_counted_and_left_alone(played, folder, damage):
    played(DEAL, 1)
    (file,) = folder.glob("*.json")
    damaged = folder / f"draft-{'0' * 32}.json"
    damaged.write_text(damage(json.loads(file.read_bytes())), "utf-8")
    os.utime(damaged, (0, 0))
    after = played(DEAL)
    after.press("Restore it")
    assert sizes(after) == [1]
    assert f"1 file in {folder} cannot be read" in after.text("side")
    assert damaged.exists()


@pytest.mark.slow
def test_a_draft_that_does_not_open_changes_nothing_and_stays_on_offer(played, folder):
    played(DEAL, 1)
    (file,) = folder.glob("*.json")
    file.write_text(file.read_text("utf-8").replace("pairs", "poker"), "utf-8")
    after = played(DEAL, 2)
    after.press("Restore it")
    assert "poker" in after.text("message")
    assert after.table.node.step == 2
    after.press("Dismiss")
    assert after.buttons("message") == ["Restore it", "Discard"]


@pytest.mark.slow
def test_only_old_drafts_that_were_answered_or_repeated_are_pruned(played, folder, monkeypatch):
    played(DEAL, 1).widget.close()
    played(DEAL).press("Discard")
    played(DEAL, 2), played(DEAL, 3), played(DEAL, 3)
    others = {folder / "notes.json", folder / "notes.svg"}
    for file in (*others, folder / f".{'0' * 32}.tmp"):
        file.touch()
    now = time.time()
    for days, kept, files in ((29, [3, 2, 1], 10), (31, [3, 2], 4), (3000, [3, 2], 4)):
        monkeypatch.setattr(time, "time", lambda days=days: now + days * DAY)
        assert sizes(played(DEAL)) == kept
        assert len(set(folder.iterdir()) - others) == files
    assert all(file.exists() for file in others)


# The card editor


@pytest.mark.slow
@pytest.mark.parametrize("use", ["save", "try"])
def test_cards_added_after_a_save_or_a_try_are_offered_when_the_cell_runs_again(use):
    wb.save_deck("hoarders", "mine.xlsx")
    source = "mine.xlsx" if use == "save" else wb.deal("hoarders", 2)
    first = with_banker(source)
    send(first, use, file="mine.xlsx", place="Bo.hoarders")
    assert not wb.CardEditor(source)._view.parts["offer"]
    send(first, "add")
    second = wb.CardEditor(source)
    assert "Banker" in second.deck
    assert not press(second, "Restore it")["offer"]
    assert second.deck == first.deck
    assert "New card" in second.deck


def test_editors_that_begin_alike_each_keep_their_cards():
    one, other = with_banker(), wb.CardEditor()
    send(other, "remove")
    for deck in (one.deck, other.deck):
        press(other, "Restore it")
        assert other.deck == deck
    send(one, "type", **BANKER | {"count": "5"})
    send(one, "add")
    offers = buttons(wb.CardEditor(), "offer")
    assert {"Restore 2 changed cards", "Discard"} < set(offers)


def test_cards_from_another_deck_are_among_the_recent_work_with_their_sources():
    first = with_banker()
    other = wb.CardEditor([BANKER])
    assert not other._view.parts["offer"]
    assert "<img" in press(other, "Recent work")["recent"]
    press(other, "Hoarders1 changed card, today")
    assert other.deck == first.deck
    assert other.deck["Goal A"].source == "described"


# Drafts of the first release


@pytest.fixture
def old_drafts(folder, monkeypatch):
    """Their names hold the folder that they were written in."""
    if os.name != "posix":
        pytest.skip("They were written in the root of a POSIX system.")
    shutil.copytree(OLD_DRAFTS, folder, dirs_exist_ok=True)
    monkeypatch.chdir("/")
    yield
    for sample in OLD_DRAFTS.iterdir():
        assert (folder / sample.name).read_bytes() == sample.read_bytes()


@pytest.mark.slow
def test_format_1_tables_are_offered_and_open_whole(played, old_drafts):
    user = played(wb.deal("pairs", 4, seed=3))
    assert user.buttons("message") == ["Restore 2 steps", "Restore 5 steps", "Discard"]
    user.press("Restore 5 steps")
    table = user.table
    assert (table.title, table.node.step, table.node.name) == ("Café study", 4, "other way")
    assert table.node.next.note == "Is *this* too strong?"
    user.press("Restore it")
    assert (table.node.step, table.node.note) == (2, "Two steps in.")
    user.press("Discard")
    assert played(wb.deal("pairs", 4, seed=3)).buttons("message") == ["Restore it", "Discard"]


def test_format_1_tables_are_among_the_recent_work_of_any_bench(played, old_drafts):
    user = played(HOARDERS)
    assert sizes(user) == [2, 5]
    click(user, recent(user)[1])
    assert user.table.title == "Café study"


def test_format_1_cards_are_offered_and_open_whole(old_drafts):
    editor = wb.CardEditor()
    press(editor, "Restore it")
    half = {"name": "Half typed", "kind": "action", "count": "", "text": "Gain 2 re"}
    assert editor._view.form.items() > half.items()
    send(editor, "remove")
    assert editor.deck == with_banker().deck
