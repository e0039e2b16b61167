"""What has happened, as one seat was told it."""

from itertools import islice

from workbench.history.tree import Node
from workbench.markup import Content, Html, h
from workbench.render import wording
from workbench.seat.manual_cards import is_by_hand
from workbench.seat.state import SeatState
from workbench.ui.actions import anytime
from workbench.ui.controls import button, hint

_STEPS = 40  # shown at first, so that a long game costs no more than a short one
_MOST_STEPS = 2_000
_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.45, 3.0  # seconds
_WORDS_A_SECOND = 7


class SeatLog:
    name = "log"

    def __init__(self, state: SeatState) -> None:
        self.state = state
        self._count = _STEPS

    def _steps(self, count: int) -> list[Node]:
        """The latest first. A designer sets up in full view of the cards, so that is left out."""
        steps = []
        for node in islice(self.state.game.node.ancestry(), 0 if self.state.is_covered else count):
            if node.change.kind != "move" and node.step <= self.state.game.record.first_step:
                break
            steps.append(node)
        return steps

    def _told(self, node: Node) -> list[tuple[int, str]]:
        """The sentences of a step, each with its depth in a chain."""
        seat, change = self.state.seat, node.change
        told = [(event.depth, event.told_to(seat)) for event in node.events]
        for reminder in (event.reminder for event in node.events if event.reminder):
            told = [(depth, text.replace(reminder, "It is a manual card.")) for depth, text in told]
        if is_by_hand(node):
            told[0] = 0, change.text
        who = "" if change.player is None else f"{node.position.setup.names[change.player]}: "
        return told or [(0, f"{who}{change.told_to(seat)}.")]

    def draw(self) -> Content:
        steps = self._steps(self._count + 1)
        has_more = len(steps) > self._count and self._count < _MOST_STEPS
        earlier = button("Show earlier moves", self.earlier, look="link") if has_more else None
        entries = [self._entry(node) for node in reversed(steps[: self._count])]
        empty = "The log is hidden." if self.state.is_covered else "Nothing has happened yet."
        return h("div", earlier, h("ol", entries) if entries else hint(empty))

    def _entry(self, node: Node) -> Html:
        before = (node.parent or node).position
        earlier = node.parent and node.parent.parent
        opens_turn = earlier is None or earlier.position.state.turns != before.state.turns
        lines = (
            h("p", text, style=f"--wb-depth:{depth}" if depth else None)
            for depth, text in self._told(node)
        )
        return h(
            "li.own" if node.change.player == self.state.seat else "li",
            h("h4", wording.round_and_turn(before)) if opens_turn else None,
            lines,
            data_key=node.step - self.state.game.record.first_step,
        )

    def latest(self) -> str:
        """What the last step did."""
        return " ".join(text for node in self._steps(1) for _, text in self._told(node))

    def pause(self) -> float:
        """The seconds that it takes to read the last step. One's own move needs less reading."""
        is_own = self.state.game.node.change.player == self.state.seat
        reading = len(self.latest().split()) / _WORDS_A_SECOND / (2 if is_own else 1)
        return round(min(_SHORTEST_PAUSE + reading, _LONGEST_PAUSE), 2)

    @anytime
    def earlier(self) -> None:
        self._count = min(4 * self._count, _MOST_STEPS)
