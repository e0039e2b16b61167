"""The present step of a history: playing from it, and moving it back and forth."""

import contextlib
import functools
import threading
from collections.abc import Callable, Iterable, Iterator
from typing import Concatenate, Literal, ParamSpec, Protocol, TypeVar, get_args

from workbench.engine.model.move_text import LegalMove
from workbench.engine.ops.events import Event
from workbench.engine.play.position import Position, Transition
from workbench.errors import WorkbenchError
from workbench.history.differences import moved_cards
from workbench.history.frames import frames
from workbench.history.tree import Change, Events, Node
from workbench.names import Names, number_between

Stride = Literal["event", "move", "turn", "round"]
STRIDES = Names[Stride]("step size", {name: name for name in get_args(Stride)})


class HasLock(Protocol):
    lock: threading.RLock


Owner = TypeVar("Owner", bound=HasLock)
Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")


def locked(
    method: Callable[Concatenate[Owner, Arguments], Returned],
) -> Callable[Concatenate[Owner, Arguments], Returned]:
    """Make a method hold `self.lock` while it runs."""

    @functools.wraps(method)
    def holding(self: Owner, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Returned:
        with self.lock:
            return method(self, *args, **kwargs)

    return holding


def period(position: Position, stride: str) -> int:
    """A number that changes when a new turn or round begins."""
    return position.state.turns if stride == "turn" else position.state.round


class Cursor:
    """The present step of a history, and the ways to leave it.

    Cells and clicks may run on different threads. So every change holds `lock`, from its first look
    at the table until the listeners have been told.
    """

    def __init__(self, root: Node) -> None:
        self.lock = threading.RLock()
        self.root = self.node = root
        self.event_index: int | None = None  # among the events of `node`, while stepping by event
        self._listeners: list[Callable[[], None]] = []
        self._open_blocks = 0

    # What is on the table

    @property
    def position(self) -> Position:
        """The position after the whole of the present step."""
        return self.node.position

    @property
    @locked
    def mid_move(self) -> bool:
        """Whether stepping by event has stopped before the end of a move."""
        return self.event_index is not None and self.event_index < len(self.node.events) - 1

    @property
    @locked
    def events_back(self) -> int:
        """How many events of the present step are yet to be shown."""
        return len(self.node.events) - 1 - (self.event_index or 0) if self.mid_move else 0

    @property
    @locked
    def shown(self) -> Position:
        """What lies on the table: `position`, or a moment within the move that led to it."""
        return frames(self.node)[self.event_index or 0] if self.mid_move else self.position

    @property
    @locked
    def event(self) -> Event | None:
        """The event that has just happened."""
        events = self.node.events
        return events[-1 if self.event_index is None else self.event_index] if events else None

    @property
    @locked
    def moved(self) -> frozenset[int]:
        """The ids of the cards moved by the last move, or by the event being looked at."""
        if self.node.parent is None:
            return frozenset()
        index = self.event_index
        before = frames(self.node)[index - 1] if index else self.node.parent.position
        named = self.event.cards if self.event and index is not None else ()
        return moved_cards(before, self.shown) | set(named)

    def past_events(self) -> list[tuple[Node, Event]]:
        """Every event from the start up to `event`, with its step."""
        events = [(node, event) for node in self.node.line() for event in node.events]
        if self.mid_move:
            del events[(self.event_index or 0) + 1 - len(self.node.events) :]
        return events

    # Playing

    @locked
    def play(self, move: str) -> Events:
        """Play a move, and return what happened. From an earlier step this starts a branch."""
        self.need_whole_move()
        if self.position.unknown:
            from workbench.history import recording

            text = move if isinstance(move, LegalMove) else str(move)
            return self.commit(*recording.played(self.position, text))
        return self.make(self.position.read(str(move)))

    @locked
    def answer(self, answers: Iterable[object]) -> Events:
        """Tell a game on paper what it asks. Each answer is a step. If one fails, none is made."""
        from workbench.history import recording

        self.need_whole_move()
        if not self.position.unknown:
            raise WorkbenchError(
                "There is no question to answer. Only a table from wb.record asks any."
            )
        steps = recording.answered(self.position, answers)
        with self.as_one_change():
            events = [event for step in steps for event in self.commit(*step)]
        return self._happened(events)

    @locked
    def make(self, legal: LegalMove) -> Events:
        """Play a legal move without reading its text again."""
        if self.position.unknown:
            return self.play(legal)
        change = Change("move", str(legal), legal.redacted, self.position.to_move)
        earlier = (child for child in self.node.children if child.change == change)
        made = next((child for child in earlier if self._still_holds(child, legal)), None)
        if made:
            self.arrive(made)
            return Events(made.events)
        return self.commit(change, self.position.after(legal))

    def _still_holds(self, made: Node, legal: LegalMove) -> bool:
        """A rule in Python may have been changed since the move was first made."""
        return not self.position.setup.has_designers_code or made.matches(
            self.position.after(legal, made.chance)
        )

    def need_whole_move(self) -> None:
        if self.mid_move:
            raise WorkbenchError(
                "The table shows the middle of a move. Use redo to finish the move, or undo it."
            )

    @locked
    def commit(self, change: Change, outcome: Transition) -> Events:
        """Add a step after the present one, and go to it."""
        self.arrive(self.node.add_child(change, outcome))
        return self._happened(outcome.events)

    def _happened(self, events: Iterable[Event]) -> Events:
        happened = Events(events)
        happened.question = self.position.question
        return happened

    # Moving through the history

    @locked
    def undo(self, by: Stride = "move") -> bool:
        """Go back, chance included. Returns False at the start."""
        stride, node = STRIDES[by], self.node
        if node.parent is None:
            return False
        index = len(node.events) - 1 if self.event_index is None else self.event_index
        if stride == "event" and index > 0:
            self.arrive(node, index - 1)
            return True
        node = node.parent
        while (
            stride in ("turn", "round") and node.parent and _same_period(node, node.parent, stride)
        ):
            node = node.parent
        self.arrive(
            node,
            len(node.events) - 1 if stride == "event" and node.parent and node.events else None,
        )
        return True

    @locked
    def redo(self, by: Stride = "move") -> bool:
        """Go forward along the line last visited. Returns False at its end."""
        stride, node = STRIDES[by], self.node
        if self.mid_move:
            self.arrive(node, (self.event_index or 0) + 1 if stride == "event" else None)
            return True
        if node.next is None:
            return False
        node = node.next
        while stride in ("turn", "round") and node.next and _same_period(node, self.node, stride):
            node = node.next
        self.arrive(node, 0 if stride == "event" and node.events else None)
        return True

    @locked
    def locate(self, where: int | str | Node) -> Node:
        """The node for a step number on the present line (-1 is its end), or for a line's name."""
        if isinstance(where, Node):
            return where
        if isinstance(where, str):
            return Names("line", {node.name: node for node in self.root.walk() if node.name})[where]
        line = list(self.root.onward())
        return line[number_between("The step", where, -len(line), len(line) - 1)]

    @locked
    def goto(self, where: int | str | Node) -> None:
        """Go to a step number on the present line (-1 is its end), or to a named line."""
        node = self.locate(where)
        if self.root not in node.ancestry():
            raise WorkbenchError("That step belongs to another table.")
        self.arrive(node)

    @locked
    def arrive(self, node: Node, index: int | None = None) -> None:
        """Go to `node`, or to its event `index`. Redo then follows the line that leads there."""
        neighbour = node is self.node or self.node in (node.parent, node.next)
        for later in [node] if neighbour else node.ancestry():
            if later.parent:
                later.parent.next = later
        self.node, self.event_index = node, index
        self.changed()

    # Notes

    @locked
    def note(self, text: str) -> None:
        """Set the present step's note, in Markdown. Empty text removes it."""
        self.node.note = "" if text is None else str(text)
        self.changed()

    @locked
    def name_line(self, name: str) -> None:
        """Name the line that ends at the present step, for `goto`. An empty name removes it."""
        name = "" if name is None else " ".join(str(name).split())
        taken = {
            node.name: node for node in self.root.walk() if node.name and node is not self.node
        }
        if name in Names("line", taken):
            raise WorkbenchError(f'Another line is already called "{name}".')
        self.node.name = name
        self.changed()

    # Telling widgets

    @locked
    def subscribe(self, listener: Callable[[], None]) -> Callable[[], None]:
        """Call `listener` after every change. Returns a function that ends this."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    @locked
    def changed(self) -> None:
        """Call the listeners, unless that is left to the end of `as_one_change`."""
        for listener in () if self._open_blocks else list(self._listeners):
            listener()

    @contextlib.contextmanager
    def as_one_change(self) -> Iterator[None]:
        """Keep other threads out, and tell listeners once, when the block ends."""
        with self.lock:
            self._open_blocks += 1
            try:
                yield
            finally:
                self._open_blocks -= 1
                self.changed()


def _same_period(one: Node, other: Node, stride: str) -> bool:
    return period(one.position, stride) == period(other.position, stride)
