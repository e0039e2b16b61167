"""Playing against bots on the bench, and the review afterwards."""

import json
import threading
import warnings

import pytest

import workbench as wb
from tests.seat.player import Player
from tests.seat.twins import ASKED, SKIPPED, STEAL, passing, theft
from tests.widgets.positions import PAIRS
from workbench.bots.learning import on_demand
from workbench.history.loading import read_file
from workbench.reviewing import report
from workbench.widgets.core.autosave import flush_all

START = {**PAIRS, "rules": {"must_match": False}}
SECRET = "7 of Diamonds"  # in Bo's hand


class Seated(Player):
    """The player at a bench, who sees only what the widget sends to its browser."""

    def __init__(self, user):
        self.user, self.sent = user, []
        user.view.send = lambda message: self.sent.append(json.dumps(message))
        user.look()
        self.look()

    def look(self):
        screens = (json.loads(sent).get("screen") for sent in reversed(self.sent))
        self.screen = next(filter(None, screens))

    def send(self, *action, version=None, **fields):
        message = {"action": list(action), "fields": fields}
        self.user.view.receive({"seat": message | {"version": version or self.screen["version"]}})
        self.look()


@pytest.fixture(autouse=True)
def own_drafts(tmp_path, monkeypatch):
    monkeypatch.setenv("WORKBENCH_DRAFTS", str(tmp_path / "drafts"))


def stopped_game(bench):
    ann = Seated(bench(START, play_as="Ann", infer=False))
    ann.type("discard 4K")
    ann.send("ending.stop")
    ann.press("2")
    ann.send("ending.remark", 0, "Too short.")
    return ann


def test_the_menu_starts_a_game_and_takes_every_secret_off_the_bench(bench):
    user = bench({**START, "title": SECRET})
    user.press("Edit")
    user.set("Play as", "Ann")
    ann = Seated(user)
    user.send("toolbar.set_viewer", "designer")  # a click that was already on its way
    ann.type("discard 4K")
    assert "Playing as Ann against greedy bots" in user.text()
    assert SECRET not in str(user.view.get_state()) + "".join(ann.sent)
    assert "9 of Hearts" not in str(user.view.get_state())  # which a notebook may store
    assert user.table.facts["to_move"] == "Bo"
    version = ann.screen["version"]
    ann.send("game.advance")
    ann.send("game.advance", version=version)
    assert user.table.node.step == 2


def test_a_mistake_in_the_cell_is_named(bench):
    with pytest.raises(wb.WorkbenchError, match='Did you mean "Ann"'):
        bench(START, play_as="Anne")
    with pytest.raises(wb.WorkbenchError, match='Did you mean "greedy"'):
        bench(START, bots="gredy")


@pytest.mark.parametrize("again", [{"play_as": "Ann"}, {}])
def test_a_bench_cell_that_is_run_again_goes_on_with_the_game(bench, again):
    first = Seated(bench(START, play_as="Ann", bots="random"))
    first.type("discard 4K")
    table, record = first.user.table, first.user.table.playtest_record
    first.user.view.receive({"size": None})
    second = Seated(bench(table, **again))
    assert second.screen == first.screen
    second.send("game.advance")
    assert (table.playtest_record.id, table.playtest_record.players) == (record.id, record.players)


@pytest.mark.parametrize("again", [{"play_as": "Bo"}, {}])
def test_a_fresh_table_offers_the_game_back_and_its_bots_wait(bench, again):
    first = Seated(bench(START, play_as="Bo"))
    first.wait()
    flush_all()
    user = bench(START, **again)
    if again:
        assert Seated(user).screen["pause"] is None
    user.press("Restore it")
    assert Seated(user).screen == first.screen
    assert user.text("message") == user.html("board") == ""


def test_a_cell_may_change_the_table_during_the_game(bench):
    ann = Seated(bench(START, play_as="Ann"))
    ann.type("discard 4K")
    ann.user.table.undo()
    ann.look()
    assert "Your move" in ann.text("status")
    ann.user.table.edit.move("Darkness", "Bo.hand")
    ann.look()
    assert "cannot go on" in ann.text("choices")
    with warnings.catch_warnings(action="ignore"):
        ann.user.table.open({"game": "hoarders", "players": 3})
    ann.look()
    assert "Hoarders" in ann.text("board")


def test_the_playtest_is_saved_and_outlives_another_try(bench, tmp_path):
    user = stopped_game(bench).user
    user.press("Save the playtest")
    user.press("Back to the bench")
    assert SECRET not in user.html()
    user.press("Undo")
    user.table.play("discard 9H")
    user.table.save()
    (path,) = (tmp_path / "playtests").iterdir()
    scenario = read_file(path)
    assert (scenario.tip.change.text, scenario.played.change.text) == (
        "discard 9 of Hearts",
        "discard 4 of Knives",
    )
    assert scenario.playtest.players[0].rating == 2


def test_a_new_game_keeps_what_was_said_of_the_last(bench):
    ann = stopped_game(bench)
    table, last = ann.user.table, ann.user.table.playtest_record
    for _ in range(2):
        ann.user.send("play.deal_again")
    ann.look()
    ann.wait()
    ann.type("draw")
    assert table.playtest_record.id != last.id
    assert table.playtest_record.first_step == 2
    assert table.cursor.locate(1).note == "Ann (rating: 2) Too short."
    assert "discards" not in ann.text("log")


@pytest.mark.slow
def test_the_review_opens_each_decision_through_her_eyes(bench, monkeypatch):
    monkeypatch.setattr(report, "USUAL_PLAYOUTS", 60)
    user = stopped_game(bench).user
    user.press("Review my decisions")
    user.view.sections["review"].debouncer.wait()
    (entry,) = (text for text in user.buttons("side") if text.startswith("Round"))
    assert "discard 4 of Knives" in entry
    user.press(entry)
    assert user.table.node.step == 0
    assert SECRET not in user.html()
    user.set("Eyes", "Bo")
    assert "Review" not in user.buttons("tabs")


def test_the_bench_does_not_count_the_passes_of_a_player_who_was_asked(bench):
    def sent(bos_card):
        user = bench(theft(bos_card), play_as="Ann", bots=passing)
        ann = Seated(user)
        ann.type(STEAL)
        state = user.view.get_state()
        return ann.sent, {key: state[key] for key in state if key == "revision" or "html" in key}

    assert sent(ASKED) == sent(SKIPPED)


@pytest.mark.slow
def test_a_game_whose_bots_have_yet_to_learn_waits_for_them(bench, monkeypatch):
    monkeypatch.setattr(on_demand, "DEFAULT_DECISIONS", 778)
    monkeypatch.setattr(on_demand, "_training_lock", busy := threading.Lock())
    user = bench(wb.deal("pairs", 2), play_as="Bo", bots="learned")
    with busy:
        user.table.edit.rules(must_match=False)
        user.look()
        assert not user.view.playing
        assert "learning" in user.text("message").lower()
    user.view.state.trainer.debouncer.wait()
    user.set("Play as", "Bo")
    assert user.view.playing
