"""A place in a history: playing from it, and moving it back and forth."""

import contextlib
import copy
import threading
from collections.abc import Callable, Iterator
from typing import Any, Literal, get_args

from workbench.engine.model.move_text import LegalMove
from workbench.engine.ops.events import Event
from workbench.engine.play.position import Position, Transition
from workbench.engine.query.facts import Facts
from workbench.errors import Problem, WorkbenchError
from workbench.history.frames import frames, moved_cards
from workbench.history.locking import locked
from workbench.history.tree import Change, Events, Node
from workbench.names import Names, number_between

Stride = Literal["event", "move", "turn", "round"]
STRIDES = Names[Stride]("step size", {name: name for name in get_args(Stride)})


def period(position: Position, stride: str) -> int:
    """A number that changes when a new turn or round begins."""
    return position.state.turns if stride == "turn" else position.state.round


class Playing:
    """The present step of a history, and the ways to leave it.

    Every change holds `lock`, from its first look at the table until the listeners have been told.
    """

    def __init__(self, root: Node) -> None:
        self.lock = threading.RLock()
        self.root = self.node = root
        self._focus: int | None = None  # the event of `node` that is being looked at
        self._listeners: list[Callable[[], None]] = []
        self._holds = 0

    # What is on the table

    @property
    def position(self) -> Position:
        """The position after the whole of the present step."""
        return self.node.position

    @property
    @locked
    def mid_move(self) -> bool:
        """Whether stepping by event has stopped before the end of a move."""
        return self._focus is not None and self._focus < len(self.node.events) - 1

    @property
    @locked
    def shown(self) -> Position:
        """What lies on the table: `position`, or a moment within the move that led to it."""
        return frames(self.node)[self._focus or 0] if self.mid_move else self.position

    @property
    @locked
    def event(self) -> Event | None:
        """The event that has just happened."""
        events = self.node.events
        return events[-1 if self._focus is None else self._focus] if events else None

    @property
    def event_index(self) -> int | None:
        """The place of `event` among the step's events, while stepping by event."""
        return self._focus

    @property
    @locked
    def moved(self) -> frozenset[int]:
        """The ids of the cards moved by the last move, or by the event being looked at."""
        if self.node.parent is None:
            return frozenset()
        before = frames(self.node)[self._focus - 1] if self._focus else self.node.parent.position
        named = self.event.cards if self.event and self._focus is not None else ()
        return moved_cards(before, self.shown) | set(named)

    @property
    @locked
    def facts(self) -> Facts:
        return Facts(self.shown, mid_move=self.mid_move)

    @property
    def game(self) -> str:
        return self.position.setup.game.name

    @property
    def players(self) -> tuple[str, ...]:
        return self.position.setup.names

    @property
    def rules(self) -> dict[str, Any]:
        """The value of every switch, as a copy."""
        return copy.deepcopy(dict(self.position.setup.switches))

    @property
    def problems(self) -> tuple[Problem, ...]:
        """Why an edited position cannot occur. While there is any, no move is legal."""
        return self.position.problems()

    def seat(self, player: str | int | None) -> int | None:
        """The seat of a player's name or number. "designer" and None give None."""
        if player is None or (isinstance(player, str) and player.casefold() == "designer"):
            return None
        if isinstance(player, str):
            return self.position.setup.seat_of[player]
        return number_between("A seat", player, 0, len(self.players) - 1)

    # Playing

    @locked
    def moves(self) -> list[LegalMove]:
        """The legal moves. Each is its own move text."""
        return [] if self.mid_move else self.position.moves()

    @locked
    def play(self, move: str) -> Events:
        """Play a move, and return what happened. From an earlier step this starts a branch."""
        self.need_whole_move()
        return self.make(self.position.read(str(move)))

    @locked
    def make(self, legal: LegalMove) -> Events:
        """Play one of `moves()` without reading its text again."""
        change = Change("move", str(legal), legal.redacted, self.position.to_move)
        earlier = (child for child in self.node.children if child.change == change)
        made = next((child for child in earlier if self._still_holds(child, legal)), None)
        if made:
            self.arrive(made)
            return Events(made.events)
        return self.commit(change, self.position.after(legal))

    def _still_holds(self, made: Node, legal: LegalMove) -> bool:
        """A rule in Python may have been changed since the move was first made."""
        return not self.position.setup.has_designers_code or made.shows(
            self.position.after(legal, made.chance)
        )

    def need_whole_move(self) -> None:
        if self.mid_move:
            raise WorkbenchError("The table shows the middle of a move. Redo or undo it first.")

    @locked
    def commit(self, change: Change, outcome: Transition) -> Events:
        self.arrive(self.node.grow(change, outcome))
        return Events(outcome.events)

    # Moving through the history

    @locked
    def undo(self, by: Stride = "move") -> bool:
        """Go back, chance included. Returns False at the start."""
        stride, node = STRIDES[by], self.node
        if node.parent is None:
            return False
        focus = len(node.events) - 1 if self._focus is None else self._focus
        if stride == "event" and focus > 0:
            self.arrive(node, focus - 1)
            return True
        node = node.parent
        while stride in ("turn", "round") and node.parent and _same(node, node.parent, stride):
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
            self.arrive(node, (self._focus or 0) + 1 if stride == "event" else None)
            return True
        if node.next is None:
            return False
        node = node.next
        while stride in ("turn", "round") and node.next and _same(node, self.node, stride):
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
    def arrive(self, node: Node, focus: int | None = None) -> None:
        neighbour = node is self.node or self.node in (node.parent, node.next)
        for later in [node] if neighbour else node.ancestry():
            if later.parent:
                later.parent.next = later
        self.node, self._focus = node, focus
        self.changed()

    # Notes

    @locked
    def note(self, text: str) -> None:
        """Set the present step's note, in Markdown. Empty text removes it."""
        self.node.note = str(text)
        self.changed()

    @locked
    def name_line(self, name: str) -> None:
        """Name the line that ends at the present step, for `goto`. An empty name removes it."""
        name = " ".join(str(name).split())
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
        for listener in () if self._holds else list(self._listeners):
            listener()

    @contextlib.contextmanager
    def as_one_change(self) -> Iterator[None]:
        """Keep other threads out, and tell listeners once, when the block ends."""
        with self.lock:
            self._holds += 1
            try:
                yield
            finally:
                self._holds -= 1
                self.changed()


def _same(one: Node, other: Node, stride: str) -> bool:
    return period(one.position, stride) == period(other.position, stride)
