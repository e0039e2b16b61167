"""The moments of a game at which one player had a choice."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from workbench.engine.model.move_text import LegalMove
from workbench.history.tree import Node


class Decision(NamedTuple):
    """At `node` the player made the move `played`, and not one of the `others`."""

    node: Node
    played: LegalMove
    others: tuple[LegalMove, ...]


def decisions_of(line: Sequence[Node], seat: int) -> Iterator[Decision]:
    """Manual cards are left out, since no playout has their effect."""
    for node, child in itertools.pairwise(line):
        if child.change.kind == "move" and child.change.player == seat:
            moves = [node.position.spell(code) for code in node.position.bot_codes()]
            played = next((move for move in moves if move == child.change.text), None)
            if played and len(moves) > 1:
                yield Decision(node, played, tuple(move for move in moves if move != played))
