"""The steps of a history that a page shows, and its text for each."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Self

from workbench.engine.model.setup import Setup
from workbench.formats.scenario.expectations import Expectation
from workbench.history.differences import moved_cards
from workbench.history.tree import Node, Remark
from workbench.output.sharing import secrecy
from workbench.render import wording
from workbench.render.markdown import markdown_html
from workbench.ui.phrases import rule_text


@dataclass(frozen=True)
class PageHistory:
    """`nodes` lists the main line, and then each branch in one piece.

    `seat` is the reader's, or None for the designer. `redact` is for all that a designer wrote.
    """

    nodes: list[Node]
    main_length: int
    seat: int | None
    redact: Callable[[str], str]

    @classmethod
    def of(cls, tip: Node, seat: int | None) -> Self:
        line = tip.line() if seat is None else secrecy.line_since_last_edit(tip)
        redact = str if seat is None else secrecy.card_name_filter(line, seat)
        return cls([*line, *_branches(line, seat)], len(line), seat, redact)

    def steps(self) -> Iterator[dict[str, Any]]:
        """What the page says at each node. `parent` is an index into `nodes`."""
        numbers: dict[Node | None, int] = {node: index for index, node in enumerate(self.nodes)}
        for node in self.nodes:
            parent = numbers.get(node.parent)
            entry = self._opening(node) if parent is None else self._change(node)
            entry |= {
                "depths": depths if any(depths := [e.depth for e in node.events]) else [],
                "next": wording.headline(node.position),
                "pending": " ".join(node.position.notes()),
                "name": self.redact(node.name),
                "note": "".join(markdown_html(self.redact(note)) for note in self._notes(node)),
                "checks": list(_checks(node)) if self.seat is None else [],
            }
            yield {"parent": parent} | {key: value for key, value in entry.items() if value}

    def _opening(self, node: Node) -> dict[str, Any]:
        return {"move": "Start", "events": [] if node.parent else self._events(node)}

    def _change(self, node: Node) -> dict[str, Any]:
        change, names = node.change, node.position.setup.names
        player = "" if change.player is None else names[change.player]
        by = player if change.kind == "move" else f"{change.kind.title()} {player}".strip()
        return {"by": by, "move": change.told_to(self.seat), "events": self._events(node)}

    def _events(self, node: Node) -> list[tuple[str, str]]:
        events = (node.shown_to(self.seat, event) for event in node.events)
        return [(event.told_to(self.seat), event.rule) for event in events]

    def _notes(self, node: Node) -> list[str]:
        # A note on a refusal or an expectation is about what only the designer can see.
        remarks = (r for r in node.remarks if self.seat is None or not (r.refuse or r.expect))
        return [note for note in (node.note, *(remark.note for remark in remarks)) if note]

    def cited_rules(self, steps: list[dict[str, Any]]) -> dict[str, str]:
        """The text of each rule that `steps` cite, by its id and in the order of the rule book.

        If an edit changes a switch, a rule may have been cited in more than one form.
        """
        setups = defaultdict[str, dict[Setup, None]](dict)
        for node, step in zip(self.nodes, steps, strict=True):
            for _, *rules in (*step.get("events", ()), *step.get("checks", ())):
                for rule in rules:
                    setups[rule][node.position.setup] = None
        ids = (rule.id for rule in self.nodes[0].position.setup.game.rules if rule.id in setups)
        forms = {rule: dict.fromkeys(rule_text(s, rule) for s in setups[rule]) for rule in ids}
        return {rule: " After an edit: ".join(texts) for rule, texts in forms.items()}

    def highlighted(self, node: Node) -> frozenset[int]:
        """The cards that moved. In a hidden zone, which copy is new could reveal an unseen one."""
        if node.parent is None or node is self.nodes[0]:
            return frozenset()
        position = node.position
        moved = moved_cards(node.parent.position, position)
        if self.seat is None:
            return moved
        piles = (place.pile(position.state) for place in position.setup.places)
        in_view = (pile for pile in piles if pile.audience >> self.seat & 1)
        return moved & {card for pile in in_view for card in pile.cards[: pile.size]}


def _branches(line: list[Node], seat: int | None) -> Iterator[Node]:
    main = set(line)

    def onward(node: Node) -> list[Node]:
        """The children to show. The one that redo follows is last, so that it is popped first."""
        children = sorted(node.children, key=lambda child: child is not node.next)
        return [
            child
            for child in reversed(children)
            if child not in main
            and (seat is None or secrecy.is_foreseeable(node.position, child, seat))
        ]

    waiting = [child for node in line for child in onward(node)]
    while waiting:
        yield (node := waiting.pop())
        waiting += onward(node)


def _checks(node: Node) -> Iterator[tuple[str, ...]]:
    """What the scenario says must hold here: each a sentence, and the rules that it cites."""
    for remark in (Remark(expect=node.expect), *node.remarks):
        if remark.refuse:
            yield (f"Must be refused: {remark.refuse}.", *remark.because)
        if remark.expect:
            yield (f"Expected: {'; '.join(map(_expected, remark.expect))}.",)


def _expected(expectation: Expectation) -> str:
    value = expectation.value
    if isinstance(value, list | tuple):
        value = ", ".join(" + ".join(v) if isinstance(v, list | tuple) else str(v) for v in value)
    return f"{expectation.fact} is {'none' if value in (None, '') else value}"
