"""A new tab is one file, and its name in `TABS`."""

import sys

import pytest

import workbench as wb
from workbench.widgets import Panel
from workbench.widgets.bench import tabs

PEEK = """
from workbench.markup import h
from workbench.widgets.bench.sections.base import Section, action
from workbench.widgets.bench.tabs.log import LogTab
from workbench.ui.controls import button


class PeekTab({base}):
    name = "peek"
    {promise}

    def draw(self):
        return [h("p", "Top: ", self.table.facts["draw"][0]), button("Take it", self.take)]

    @action
    def take(self):
        self.table.play("draw")
"""


@pytest.fixture
def add_tab(tmp_path, monkeypatch):
    def add(base="Section", promise=""):
        (tmp_path / "peek.py").write_text(PEEK.format(base=base, promise=promise), "utf-8")
        monkeypatch.setattr(tabs, "__path__", [*tabs.__path__, str(tmp_path)])
        monkeypatch.setattr(tabs, "TABS", (*tabs.TABS, "peek"))

    yield add
    sys.modules.pop(f"{tabs.__name__}.peek", None)


def test_it_is_drawn_takes_clicks_and_stands_alone(bench, add_tab):
    add_tab()
    user = bench({"game": "pairs", "players": 2, "draw": ["QH", "JH"]})
    panel = Panel(user.table, "peek")
    user.press("Peek")
    assert "Top: Queen of Hearts" in user.text("side")
    user.press("Take it")
    assert "Top: Jack of Hearts" in user.text("side")
    assert "Top: Jack of Hearts" in panel.children[0].side_html
    panel.close()


@pytest.mark.parametrize("base", ["Section", "LogTab"])
def test_it_is_hidden_from_a_seat_even_if_its_base_class_is_safe(bench, add_tab, base):
    add_tab(base)
    user = bench(wb.deal("pairs", 2))
    user.press("Peek")
    user.set("Eyes", "Ann")
    assert user.buttons("tabs") == ["Log", "Debug"]
    user.send("tabs.pick", "peek")
    user.send("peek.take")
    assert "Top:" not in user.html()
    assert user.table.node.step == 0
    with pytest.raises(wb.WorkbenchError, match="designer's eyes"):
        Panel(user.table, "peek", knowing="Ann")


def test_it_is_shown_to_a_seat_once_it_says_that_it_is_safe(bench, add_tab):
    add_tab(promise="safe_for_seats = True")
    assert bench(wb.deal("pairs", 2), knowing="Ann").buttons("tabs") == ["Log", "Debug", "Peek"]
