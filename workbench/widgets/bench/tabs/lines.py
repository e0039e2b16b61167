"""The tree of lines: naming them, switching between them and comparing them."""

from collections.abc import Iterator

from workbench.history.tree import Node
from workbench.markup import Content, Html, h
from workbench.ui.controls import button, field, hint, submit
from workbench.widgets.bench.fragments import side_by_side
from workbench.widgets.bench.sections.base import Section, action

_DEEPEST_INDENT = 8


def _title(node: Node) -> str:
    return node.name or f"step {node.step}"


class LinesTab(Section):
    name = "lines"

    def _segments(self) -> Iterator[tuple[int, Node, Node]]:
        """The depth, first step and last step of each run that ends in a fork, a name or here."""
        waiting = [(0, self.table.root)]
        while waiting:
            depth, first = waiting.pop()
            last = first
            while len(last.children) == 1 and not last.name and last is not self.table.node:
                last = last.children[0]
            yield depth, first, last
            deeper = depth + (len(last.children) > 1)
            waiting += [(deeper, child) for child in reversed(last.children)]

    def draw(self) -> Content:
        node = self.table.node
        rows = [self._row(number, *segment) for number, segment in enumerate(self._segments())]
        name = field("Line name", node.name, name="text", placeholder="Name the line up to here")
        return [
            h("form.row", name, submit("Name", self.name_line), data_key=node.step),
            h("div.scroll", h("ol.list", rows), data_key="lines"),
            hint("Undo, then play another move, to start a branch."),
        ]

    def _row(self, number: int, depth: int, first: Node, last: Node) -> Html:
        here = last is self.table.node
        span = f"{first.step}" if first is last else f"{first.step}–{last.step}"
        ending = "" if first is last else f" … {last.change.text}"
        forked = "↳ " if first.parent and len(first.parent.children) > 1 else ""
        name = [h("b", last.name), " "] if last.name else None
        text = [forked, name, h("span.hint", span), f" {first.change.text}{ending}"]
        beside = (
            h("span.badge", "here")
            if here
            else button("compare", self.compare, number, look="link")
        )
        row = h("div.row", button(text, self.go, number, look="plain"), beside, aria_current=here)
        return h("li", row, style=f"margin-left:{10 * min(depth, _DEEPEST_INDENT)}px")

    def _node(self, number: int) -> Node:
        return list(self._segments())[number][2]

    @action
    def go(self, number: int) -> None:
        self.table.goto(self._node(number))

    @action
    def compare(self, number: int) -> None:
        here, other = self.table.node, self._node(number)
        headings = f"Here: {_title(here)}", f"There: {_title(other)}"
        self.state.dialog = "Two positions", side_by_side(here.position, other.position, headings)

    @action
    def name_line(self, text: str) -> None:
        self.table.name_line(text)
