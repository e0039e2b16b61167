"""The log: each step with its events, their rules and the designer's notes."""

from functools import lru_cache
from itertools import islice

from workbench.history.tree import Node
from workbench.markup import Content, Html, h, join
from workbench.ui.controls import button, call, submit
from workbench.ui.phrases import rule_text
from workbench.widgets.bench.fragments import note, rule_dialog
from workbench.widgets.bench.sections.base import Section, action, typed
from workbench.widgets.bench.state import BenchState

_BEHIND, _AHEAD = 16, 6  # steps shown, so that a long history costs no more than a short one
_MORE = 100


class LogTab(Section):
    name = "log"
    safe_for_seats = True

    def __init__(self, state: BenchState) -> None:
        super().__init__(state)
        self._asked = 0, _BEHIND  # a revision, and how many steps were asked for in it
        self._cached_events = lru_cache(maxsize=2 * (_BEHIND + _AHEAD))(self._events)

    def _steps(self) -> list[Node]:
        node, state = self.table.node, self.state
        count = self._asked[1] if self._asked[0] == state.revision else _BEHIND
        behind = list(islice(node.ancestry(), count))
        # What a seat will see later, it has not seen yet.
        ahead = islice(node.onward(), 1, 1 + _AHEAD) if state.seat is None else ()
        return [*reversed(behind), *ahead]

    def draw(self) -> Content:
        steps = self._steps()
        earlier = button("Show earlier steps", self.earlier, look="link") if steps[0].step else None
        log = h("div.scroll", earlier, h("ol.list.log", map(self._step, steps)), data_key="log")
        return [log, self._note_form() if self.state.seat is None else None]

    def _step(self, node: Node) -> Html:
        table, seat, change = self.table, self.state.seat, node.change
        present = node is table.node
        who = "" if change.player is None else f"{node.position.setup.names[change.player]}: "
        heading = h(
            "div.row",
            button(
                [f"{node.step}. ", h("b", who, change.told_to(seat))],
                self.go,
                node.step,
                None,
                look="plain",
            ),
            h("span.badge", "edit") if change.kind in ("edit", "trigger") else None,
            aria_current="step" if present and table.cursor.event_index is None else None,
        )
        count = 0 if change.kind == "edit" else len(node.events)
        if present and seat is not None and table.mid_move:
            count = (table.cursor.event_index or 0) + 1
        current = table.cursor.event_index if present else None
        events = self._cached_events(node, seat, count, current)
        texts = ["" if node.parent else table.notes, node.note, *(r.note for r in node.remarks)]
        notes = map(note, texts) if seat is None else None
        return h(
            "li.ahead" if node.step > table.node.step else "li",
            heading,
            events,
            notes,
            data_key=node.step,
        )

    def _events(self, node: Node, seat: int | None, count: int, current: int | None) -> Html:
        """The first `count` events of a step. It is cached, so it may read only its arguments."""
        return join(self._event(node, seat, index, index == current) for index in range(count))

    def _event(self, node: Node, seat: int | None, index: int, present: bool) -> Html:
        event = node.shown_to(seat, node.events[index])
        title, rule = rule_text(node.position.setup, event.rule), None
        if event.source and seat is None:
            more = f"{title}\nClick for its source."
            rule = button(event.rule, self.source, node.step, index, look="badge", title=more)
        elif event.rule:
            rule = h("abbr.badge", event.rule, title=title)
        sentence = button(event.told_to(seat), self.go, node.step, index, look="plain", title=title)
        indent = f"--wb-depth:{event.depth}" if event.depth else None
        return h(
            "div.event", sentence, rule, style=indent, aria_current="step" if present else None
        )

    def _note_form(self) -> Html:
        node = self.table.node
        step = {"data_key": node.step, "data_do": call(self.write_note)}  # kept on leaving, too
        text = h("textarea", "\n", node.note, name="text", rows=3, aria_label="Note", **step)
        form = h("form", text, submit("Keep note", self.write_note))
        return h("details", h("summary", f"Note on step {node.step} (Markdown)"), form)

    @action
    def earlier(self) -> None:
        self._asked = self.state.revision, len(self._steps()) + _MORE

    @action
    def go(self, step: int, event: int | None) -> None:
        node = self.table.cursor.locate(step)
        self.table.cursor.arrive(node, event if node.parent else None)

    @action
    def source(self, step: int, event: int) -> None:
        if self.state.seat is None:
            self.state.dialog = rule_dialog(self.table.cursor.locate(step), event)

    @typed
    def write_note(self, text: str) -> None:
        self.table.note(text)
