"""The bench through a player's eyes infers, and shows what that player should believe."""

import re
import threading
from pathlib import Path

import pytest

import workbench as wb
from tests.widgets.driver import text_of
from workbench.inference import weights
from workbench.tasks.cancelling import is_cancelled
from workbench.widgets.analysis.panels import WinnerPanel
from workbench.widgets.bench.sections import odds

pytestmark = pytest.mark.slow

MIDGAME = Path(__file__).parents[2] / "scenarios" / "hoarders-midgame.yaml"


@pytest.fixture(autouse=True)
def few_playouts(monkeypatch):
    monkeypatch.setattr(odds, "PLAYOUTS", 200)


def beliefs(user):
    cells = [text_of(cell) for cell in user.odds().iterfind(".//div[@class='wb-beliefs']/span")]
    return dict(zip(cells[::2], cells[1::2], strict=True))


def test_a_player_infers_until_that_is_switched_off(bench):
    user = bench(MIDGAME, knowing="Ann")
    user.look()
    assert list(beliefs(user)) == ["Bo's goal", "Cy's goal", "Di's goal"]
    assert re.match(r"Goal B >?9\d%", beliefs(user)["Bo's goal"])
    for infer in (True, False):
        user.set("infer", infer)
        win = user.table.odds(knowing="Ann", infer=infer, playouts=200).win[0]
        assert f"Ann{win:.1%}" in text_of(user.odds())
    assert re.fullmatch(r"(Goal . 3\d%){3}", beliefs(user)["Bo's goal"])
    assert "no inference is drawn" in user.text("odds")


def test_beliefs_leave_the_page_with_the_eyes_that_held_them(bench):
    user = bench(MIDGAME, knowing="Ann")
    user.look()
    user.odds()
    with user.table.lock:  # so that no new figures arrive
        user.set("Eyes", "Bo")
        assert "Goal" not in user.html("odds")
    user.set("Eyes", "designer")
    assert "infer" not in text_of(user.odds())


def test_an_unusual_position_is_flagged(bench):
    user = bench(MIDGAME, knowing="Ann")
    user.table.edit.set("round", 1)
    user.look()
    assert "unlike the bots' games" in text_of(user.odds())


def test_a_move_is_answered_while_it_learns_and_does_not_start_that_again(bench, monkeypatch):
    real, began, go_on, cancelled = weights.model_of, threading.Event(), threading.Event(), []

    def slowly(*arguments):
        began.set()
        go_on.wait(60)
        cancelled.append(is_cancelled())
        return real(*arguments)

    monkeypatch.setattr(weights, "model_of", slowly)
    user = bench(MIDGAME, knowing="Ann")
    user.look()
    assert began.wait(60)
    user.press("done")
    assert user.table.facts["phase"] == "play"
    go_on.set()
    assert "Goal B" in beliefs(user)["Bo's goal"]
    assert not any(cancelled)


def test_a_panel_infers_when_asked():
    panel = WinnerPanel(wb.load(MIDGAME))
    panel.knowing.value, panel.playouts.value = "Ann", 100
    for infer in (False, True):
        panel.infer.value = infer
        panel.task.run_button.click()
        panel.task.work.result()
        assert panel.result.attrs["infer"] == infer
    panel.close()
