"""What has happened, as one seat was told it."""

from itertools import islice, zip_longest

from workbench.markup import Content, Html, h
from workbench.render import wording
from workbench.seat.manual_cards import is_by_hand
from workbench.seat.state import SeatState
from workbench.seat.steps import ShownMove, ShownStep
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

    def _steps(self, count: int) -> list[ShownStep]:
        """The latest first."""
        return list(islice(self.state.steps.latest_first(), 0 if self.state.is_covered else count))

    def _told(self, move: ShownMove) -> list[tuple[int, str]]:
        """The sentences of a move, each with its depth in a chain."""
        seat, node, change = self.state.seat, move.node, move.node.change
        told = [(event.depth, event.told_to(seat)) for event in move.events]
        for reminder in (event.reminder for event in move.events if event.reminder):
            told = [(depth, text.replace(reminder, "It is a manual card.")) for depth, text in told]
        if is_by_hand(node):
            told[0] = 0, change.text
        who = "" if change.player is None else f"{node.position.setup.names[change.player]}: "
        return told or [(0, f"{who}{change.told_to(seat)}.")]

    def _is_own(self, step: ShownStep) -> bool:
        return step.moves[0].node.change.player == self.state.seat

    def draw(self) -> Content:
        steps, last = self._steps(self._count + 1), self.state.steps.number
        has_more = len(steps) > self._count and self._count < _MOST_STEPS
        earlier = button("Show earlier moves", self.earlier, look="link") if has_more else None
        pairs = islice(zip_longest(steps, steps[1:]), self._count)
        entries = [self._entry(step, before, last - n) for n, (step, before) in enumerate(pairs)]
        empty = "The log is hidden." if self.state.is_covered else "Nothing has happened yet."
        return h("div", earlier, h("ol", entries[::-1]) if entries else hint(empty))

    def _entry(self, step: ShownStep, before: ShownStep | None, number: int) -> Html:
        start = step.start.position
        opens_turn = before is None or before.start.position.state.turns != start.state.turns
        lines = (
            h("p", text, style=f"--wb-depth:{depth}" if depth else None)
            for move in step.moves
            for depth, text in self._told(move)
        )
        return h(
            "li.own" if self._is_own(step) else "li",
            h("h4", wording.round_and_turn(start)) if opens_turn else None,
            lines,
            data_key=number,
        )

    def latest(self) -> str:
        """What the last step did."""
        moves = (move for step in self._steps(1) for move in step.moves)
        return " ".join(text for move in moves for _, text in self._told(move))

    def pause(self) -> float:
        """The seconds that it takes to read the last step. One's own move needs less reading."""
        is_own = any(map(self._is_own, self._steps(1)))
        reading = len(self.latest().split()) / _WORDS_A_SECOND / (2 if is_own else 1)
        return round(min(_SHORTEST_PAUSE + reading, _LONGEST_PAUSE), 2)

    @anytime
    def earlier(self) -> None:
        self._count = min(4 * self._count, _MOST_STEPS)
