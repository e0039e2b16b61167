"""Making a step again, to see the table after each of its events."""

import itertools
from functools import lru_cache

from workbench.engine.model.setup import Setup
from workbench.engine.model.state import BaseState
from workbench.engine.ops.piles import insert_at
from workbench.engine.play.position import Position, Transition
from workbench.engine.play.recorder import MoveRecorder
from workbench.history.tree import Change, Node
from workbench.history.triggers import fire


def perform(position: Position, change: Change, recorder: MoveRecorder) -> Transition:
    """Make a recorded move or trigger again."""
    if change.kind == "trigger":
        return fire(position, change.text, change.player or 0, change.pay, recorder)[1]
    return position.recorded(position.read(change.text), recorder)


def reproduces(node: Node, *, from_seed: bool = False) -> bool:
    """Whether the rules still make this step as it was made. A designer's may have changed.

    With `from_seed`, the generator decides the step's chance, which a recording may have overruled.
    """
    setup = node.position.setup
    may_differ = setup.has_designers_code or (from_seed and node.chance)
    if node.parent is None or node.change.kind == "edit" or not may_differ:
        return True
    recorder = MoveRecorder(setup, () if from_seed else node.chance)
    try:
        return node.matches(perform(node.parent.position, node.change, recorder))
    except Exception:  # a designer's rule may now raise anything
        return False


@lru_cache(maxsize=4)
def frames(node: Node) -> tuple[Position, ...]:
    """The table after each event of `node`. They are found by making the move again."""
    is_by_hand = node.change.kind == "edit" or node.position.unknown
    if node.parent is None or is_by_hand or not reproduces(node):
        return (node.position,) * len(node.events)
    setup = node.position.setup
    recorder = MoveRecorder(setup, node.chance, filming=True)
    perform(node.parent.position, node.change, recorder)
    for before, state in itertools.pairwise([node.parent.position.state, *recorder.frames]):
        state.triggered, state.is_snapshot = False, True
        _leave_lifted_cards(setup, before, state)
    return tuple(Position.of(setup, state) for state in recorder.frames)


def _leave_lifted_cards(setup: Setup, before: BaseState, state: BaseState) -> None:
    """A card that is between two zones is shown where it lay, so that none goes missing."""
    piles = [(place.pile(before), place.pile(state)) for place in setup.places]
    lying = {card for _, pile in piles for card in pile.cards[: pile.size]}
    for old, pile in piles:
        for index, card in enumerate(old.cards[: old.size]):
            if card not in lying:
                insert_at(pile, index, card)
