"""Misplays that only a later card reveals, as when a player could have followed suit after all."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from workbench.engine.model.records import from_bytes
from workbench.engine.model.zones import Place
from workbench.engine.play.position import Position, Reason
from workbench.errors import MoveError
from workbench.paper.entries import recorded_action
from workbench.paper.legality import MoveChecker
from workbench.paper.world import Impossible, Placement, World


class RecordedStep(NamedTuple):
    """Where a step led. One that was taken for a legal move has its `player` and `move`."""

    position: Position
    is_edit: bool
    player: int | None
    move: str


def revealed_misplays(line: Sequence[RecordedStep]) -> Iterator[tuple[int, tuple[Reason, ...]]]:
    """The number of each such step, with the reasons against its move, the latest first.

    A card counts only if it was certainly held then, because no unknown card has come since.
    """
    settled = [number for number, step in enumerate(line) if not step.position.question]
    held: list[Placement] = []
    for start, end in zip(settled[-2::-1], settled[::-1], strict=False):
        before, step = line[start].position, line[start + 1]
        named = _named(before, line[end].position, step.is_edit)
        held = [(place, face) for place, face in held if place in named]
        own = tuple((place, face) for place, face in held if place.seat == step.player)
        if step.move and own and (reasons := _reasons(before, step.player, step.move, own)):
            yield start + 1, reasons
        held += [(place, face) for place, faces in named.items() for face in faces]


@lru_cache(maxsize=1024)
def _named(before: Position, after: Position, is_edit: bool) -> dict[Place, list[int]]:
    """For each player's zone that got no unknown card, the faces of those that were named."""
    if before.setup.places != after.setup.places or before.setup.cards != after.setup.cards:
        return {}
    if before.state.rolls != after.state.rolls and not is_edit:
        return {}  # a shuffle may give a zone its own stand-ins back, for other cards
    found = {}
    for place in before.setup.places:
        if place.seat is None or place.zone.seen_by == "everyone":
            continue
        (was, was_unknown), (now, now_unknown) = _cards(before, place), _cards(after, place)
        if is_edit:  # which numbers the cards anew
            if was <= now and (now - was).total() == len(was_unknown) - len(now_unknown):
                found[place] = list((now - was).elements())
        elif now_unknown <= was_unknown:
            found[place] = [after.state.cards[c].face for c in was_unknown if after.is_known(c)]
    return found


def _cards(position: Position, place: Place) -> tuple[Counter[int], set[int]]:
    """The faces of the named cards, and the ids of the others."""
    pile = place.pile(position.state)
    unknown = {card for card in pile.cards[: pile.size] if not position.is_known(card)}
    named = (card for card in pile.cards[: pile.size] if card not in unknown)
    return Counter(position.state.cards[card].face for card in named), unknown


@lru_cache(maxsize=1024)
def _reasons(
    position: Position, player: int | None, move: str, held: tuple[Placement, ...]
) -> tuple[Reason, ...]:
    """What stands against the move if the player `held` those cards, whatever the others were."""
    action = recorded_action(position, player, move)
    if action is None or action.unnamed:
        return ()
    world = World(action.position)
    try:
        world.place(held)
        state = from_bytes(world.setup.game.layout, world.finish())
        known = Position.of(world.setup, state, action.position.unknown)
        return MoveChecker(World(known), action.candidates[0].move).readings()[0].reasons
    except (Impossible, MoveError):  # the record contradicts itself, which says nothing of the move
        return ()
