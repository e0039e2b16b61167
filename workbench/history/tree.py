"""The tree of positions that a table has been through."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from workbench.engine.ops.events import Event
from workbench.engine.ops.observer import Chance
from workbench.engine.play.position import Position, Reason, Transition
from workbench.engine.play.secret_plays import secret_cards, without_cards
from workbench.engine.play.unknowns import OpenQuestion
from workbench.formats.scenario.expectations import Expectation

MAX_MOVES = 100_000  # in a history that can be saved


@dataclass(frozen=True)
class Change:
    """What led to a position. `redacted` is `text` as seats other than `player` may read it.

    `given` is a typed or edited position from which the rules ran on to the next decision.
    On paper a step may be the `answer` to a question, or a move that `broke` rules.
    """

    kind: Literal["start", "move", "trigger", "edit", "answer"]
    text: str
    redacted: str = field(compare=False)
    player: int | None = None
    pay: bool = True
    given: Position | None = field(default=None, compare=False)
    broke: tuple[Reason, ...] = ()

    def told_to(self, seat: int | None) -> str:
        return self.text if seat in (None, self.player) else self.redacted


START = Change("start", "start", "start")

Step = tuple[Change, Transition]  # one that is yet to be added to a history


@dataclass(frozen=True)
class Remark:
    """An entry of a scenario that changes nothing: a refusal, a further note, or expectations."""

    refuse: str = ""
    because: tuple[str, ...] = ()
    note: str = ""
    expect: tuple[Expectation, ...] = ()


@dataclass(eq=False, repr=False, slots=True)
class Node:
    """One step of a history. `next` is the child that redo goes to, and `name` names a line."""

    position: Position
    change: Change = START
    events: tuple[Event, ...] = ()
    chance: tuple[Chance, ...] = ()
    parent: "Node | None" = None
    step: int = 0
    children: list["Node"] = field(default_factory=list)
    next: "Node | None" = None
    name: str = ""
    note: str = ""
    expect: tuple[Expectation, ...] = ()
    remarks: tuple[Remark, ...] = ()
    reached: dict[str, Any] | None = None  # kept by `saving`, since autosave asks after every move

    @property
    def given(self) -> Position:
        """The position as it was typed or edited, before the rules ran on."""
        return self.change.given or self.position

    def add_child(self, change: Change, outcome: Transition, *, always: bool = False) -> "Node":
        """The child that `change` leads to. An equal one is used again, unless `always` is set."""
        if change.kind != "edit" and not always:
            for child in self.children:
                if (
                    child.change == change
                    and child.chance == outcome.chance
                    and child.matches(outcome)
                ):
                    return child
        if change.player is not None and self.position.setup.has_designers_code:
            secret = secret_cards(self.position, outcome, change.player)
            redacted = without_cards(change.redacted, outcome.position, secret)
            change = replace(change, redacted=redacted)
        child = Node(outcome.position, change, outcome.events, outcome.chance, self, self.step + 1)
        self.children.append(child)
        self.next = self.next or child
        return child

    def matches(self, outcome: Transition) -> bool:
        """Whether this step has the position and the events of `outcome`."""
        same_events = [event.text for event in self.events] == [
            event.text for event in outcome.events
        ]
        return same_events and self.position.packed == outcome.position.packed

    def shown_to(self, seat: int | None, event: Event) -> Event:
        """One of its events, without a kind and a rule that would tell `seat` a secret.

        They would if the seat reads a sentence for `others` that several kinds of event share.
        """
        if seat in (None, event.player):
            return event
        kinds = [kind for kind in self.position.setup.game.events if kind.others]
        sentence = next((kind.others for kind in kinds if kind.name == event.kind), None)
        is_disguised = sum(kind.others == sentence for kind in kinds) > 1
        return replace(event, kind="", rule="") if is_disguised else event

    def ancestry(self) -> Iterator["Node"]:
        """This node and those before it, latest first."""
        node: Node | None = self
        while node:
            yield node
            node = node.parent

    def line(self) -> list["Node"]:
        """The nodes from the start up to this one."""
        return list(self.ancestry())[::-1]

    def onward(self) -> Iterator["Node"]:
        """This node and those that redo would pass."""
        node: Node | None = self
        while node:
            yield node
            node = node.next

    def walk(self) -> Iterator["Node"]:
        """This node and all after it, on every branch, parents first."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += reversed(node.children)

    def copies(self) -> dict["Node", "Node"]:
        """A copy of this node and of each after it, linked as they are."""
        copies = {node: replace(node) for node in self.walk()}
        for copy in copies.values():
            copy.parent = copy.parent and copies.get(copy.parent)
            copy.next = copy.next and copies[copy.next]
            copy.children = [copies[child] for child in copy.children]
        return copies

    def copy_line(self) -> "Node":
        """A copy of this node, in a new tree that holds only the line up to it."""
        first, *rest = self.line()
        tip = Node(first.position, first.change, first.events, note=first.note)
        for node in rest:
            child = Node(node.position, node.change, node.events, node.chance, tip, node.step)
            tip.children.append(child)
            child.note, tip.next, tip = node.note, child, child
        return tip

    def __repr__(self) -> str:
        return f"<step {self.step}: {self.change.text}>"


@dataclass(frozen=True)
class Misplay:
    """A move that was made at a real table although `rules` forbid it."""

    step: int
    player: str
    move: str
    rules: tuple[str, ...]
    reason: str


class Events(tuple[Event, ...]):
    """What just happened. It prints as one sentence to a line, and then any open `question`."""

    question: OpenQuestion | None = None

    @classmethod
    def of(cls, nodes: Iterable[Node]) -> "Events":
        return cls(event for node in nodes for event in node.events)

    def __repr__(self) -> str:
        lines = [event.indented for event in self]
        if len(lines) > 40:
            lines[10:-20] = [f"… {len(lines) - 30} more …"]
        return "\n".join([*lines, *map(repr, filter(None, [self.question]))])
