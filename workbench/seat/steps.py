"""The steps of a game as one device is shown them.

That another player is being asked could tell what they hold. So the screen stays as it was until
they have answered, and a pass of theirs leaves no trace: it is as if they had been skipped.
"""

from collections.abc import Iterator
from typing import NamedTuple

from workbench.engine.ops.events import Event
from workbench.history.tree import Node
from workbench.seat.playtest import Playtest
from workbench.seat.private_decisions import would_skip_to


class ShownMove(NamedTuple):
    """A move or an edit, with the events of any hidden passes that followed it."""

    node: Node
    events: list[Event]


class ShownStep(NamedTuple):
    """All that happened from one screen, at `start`, to the next, at `end`."""

    start: Node
    end: Node
    moves: list[ShownMove]


class SeatSteps:
    def __init__(self, game: Playtest, seats: tuple[int, ...]) -> None:
        self._game, self._seats = game, seats
        self._steps: dict[Node, ShownStep] = {}
        self._numbers: dict[Node, int] = {}

    @property
    def present(self) -> Node:
        """What is on the screen."""
        return next(self._shown_up_to(self._game.node))

    @property
    def number(self) -> int:
        """How many steps have been shown since the playtest began."""
        uncounted, number = [], 0
        for node in self._shown_up_to(self._game.node):
            if node in self._numbers or node.step <= self._game.record.first_step:
                number = self._numbers.get(node, 0)
                break
            uncounted.append(node)
        self._numbers |= {node: n for n, node in enumerate(reversed(uncounted), number + 1)}
        return number + len(uncounted)

    def latest_first(self) -> Iterator[ShownStep]:
        """A designer sets up in full view of the cards, so they end at the last such edit."""
        end = self.present
        while end.parent and (end.change.kind == "move" or end.step > self._game.record.first_step):
            if end not in self._steps:
                self._steps[end] = self._step(next(self._shown_up_to(end.parent)), end)
            yield self._steps[end]
            end = self._steps[end].start

    def _shown_up_to(self, last: Node) -> Iterator[Node]:
        return (node for node in last.ancestry() if not self._is_hidden(node))

    def _is_hidden(self, node: Node) -> bool:
        private = self._game.private_decision(node)
        return private is not None and node.position.to_move not in self._seats

    def _step(self, start: Node, end: Node) -> ShownStep:
        """It is put together from its end, since what follows an announcement decides on it."""
        moves, later, passers = list[ShownMove](), list[Event](), set[int]()
        node = end
        while node is not start and (parent := node.parent):
            events = list(node.events)
            if (decision := self._game.private_decision(node)) and node is not end and passers:
                count, following = decision.events_before, next(iter(later), None)
                is_announced = any(event.source for event in events[count:])
                if is_announced and would_skip_to(node, count, passers, following):
                    events[count:] = (event for event in events[count:] if not event.source)
            answered = self._game.private_decision(parent) if parent is not start else None
            if answered and node.change.text == answered.passing:
                later = events[answered.pass_events :] + later
                passers.add(parent.position.state.to_move)
            else:
                # The note that a card is manual has no source, and ends its move.
                moves.append(ShownMove(node, sorted(events + later, key=_is_note)))
                later, passers = [], set()
            node = parent
        return ShownStep(start, end, moves[::-1])


def _is_note(event: Event) -> bool:
    return bool(event.reminder) and not event.source
