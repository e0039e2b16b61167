"""Carrying out a manual card by hand, as at a real table: in steps that everybody is told of.

Each step is an edit whose sentence is public, so a saved game needs nothing more to go on.
"""

import random
from collections.abc import Callable, Iterator
from typing import NamedTuple

from workbench.engine.model.cards import MANUAL, Card
from workbench.engine.model.counters import Counter, read_counter
from workbench.engine.model.moves import Move
from workbench.engine.model.records import from_bytes
from workbench.engine.model.zones import Place
from workbench.engine.play.position import Position
from workbench.engine.query.facts import counter_name
from workbench.errors import WorkbenchError
from workbench.history.cursor import Cursor
from workbench.history.editing import PositionEditor, edited
from workbench.history.tree import Node, Step

BY_HAND = "By hand: "
_FINISHED = " has finished."


class ManualPlay(NamedTuple):
    """A manual card that `seat` has played or used in full view."""

    seat: int
    card: Card


class MovableCard(NamedTuple):
    """A card that a seat can point at. Without an `index_` it is picked at random."""

    place: Place
    index_: int | None
    label: str


def is_by_hand(node: Node) -> bool:
    return node.change.kind == "edit" and node.change.text.startswith(BY_HAND)


def waiting_play(present: Node, first_step: int) -> ManualPlay | None:
    """The manual card that has yet to be carried out, once all responses to it are over.

    One that was played face down is passed over, since a pause would tell what it is.
    """
    if present.position.phase.in_chain:
        return None
    for node in present.ancestry():
        if node.parent is None or node.step <= first_step:
            break
        if is_by_hand(node):
            if node.change.text.endswith(_FINISHED):
                break
            for play in usable_cards(node.parent.position):
                if node.change.text == use(node.parent.position, play)[0].text:
                    return play
        elif node.change.kind == "move" and any(event.kind == MANUAL for event in node.events):
            before = node.parent.position
            face = from_bytes(Move, before.read(node.change.text).code).card
            return ManualPlay(before.state.to_move, before.setup.cards[face])
        elif not node.parent.position.phase.in_chain:
            break
    return None


def usable_cards(position: Position) -> list[ManualPlay]:
    """The manual cards that lie face up before the player to move, whose text may still apply."""
    seat = position.to_move
    if seat is None or position.phase.in_chain or not position.setup.manual_faces:
        return []
    places = (p for p in position.setup.places if p.seat == seat and p.zone.seen_by == "everyone")
    cards = dict.fromkeys(held.card for place in places for held in position.cards(place))
    return [ManualPlay(seat, card) for card in cards if card and not card.simulated]


def movable_cards(position: Position, seat: int) -> Iterator[MovableCard]:
    for place in position.setup.places:
        cards = position.cards(place, seat)
        if cards and place.zone.stack:
            yield MovableCard(place, 0, f"the top card of {place.label}")
        elif any(held.card is None for held in cards):
            yield MovableCard(place, None, f"a random card from {place.label}")
        seen = {held.card.name: index for index, held in enumerate(cards) if held.card}
        for name, index in seen.items():
            yield MovableCard(place, index, f"{name} from {place.label}")


def public_numbers(position: Position) -> dict[str, tuple[Counter, int | None]]:
    """The counters that everybody sees and that can be counted up and down, by their facts."""
    return {
        counter_name(position.setup, counter, holder): (counter, holder)
        for counter, holder in position.setup.counters
        if counter.role != "internal" and counter.seen_by == "everyone"
        if not (counter.derived or counter.words or counter.default is None)
    }


def move_card(position: Position, seat: int, card: MovableCard, to: Place) -> Step:
    cards, source = position.cards(card.place), card.place
    if card.index_ is None:
        chance = random.Random(f"{position.state.seed} {position.state.decisions} {len(cards)}")
        held = chance.choice(cards)
    else:
        seen = position.cards(source, seat)[card.index_]
        held = seen if seen.card else cards[0]
    # A refusal must not depend on a card that the seat has not seen.
    is_known = card.index_ is not None and seat in held.seen_by
    kinds = {held.card.kind} if is_known and held.card else set(source.zone.holds)
    if to == source or not kinds <= set(to.zone.holds):
        raise WorkbenchError(f"That card cannot go to {to.label}.")
    is_shown = "everyone" in (source.zone.seen_by, to.zone.seen_by)
    name = held.card.name if held.card and is_shown else "a card"
    deed = f" moves {name} from {source.label} to {to.label}."
    return _step(position, seat, deed, lambda editor: editor.move(held.id or 0, to.name))


def add_to_number(position: Position, seat: int, name: str, amount: int) -> Step:
    counter, holder = public_numbers(position)[name]
    before = read_counter(position.state, counter, holder)
    after = counter.parse(name, before + amount)
    deed = f" changes {name} from {before} to {after}."
    return _step(position, seat, deed, lambda editor: editor.set(name, after))


def use(position: Position, play: ManualPlay) -> Step:
    return _step(position, play.seat, f" uses {play.card.name}.", lambda editor: None)


def finish(position: Position, seat: int) -> Step:
    return _step(position, seat, _FINISHED, lambda editor: None)


def _step(
    position: Position, seat: int, deed: str, edit: Callable[[PositionEditor], object]
) -> Step:
    """The edit is tried on a copy, since the editor's own sentences may name any card."""
    trial = Cursor(Node(position))
    try:
        edit(PositionEditor(trial))
        is_possible = not trial.position.problems()
    except WorkbenchError:
        is_possible = False
    if not is_possible:
        raise WorkbenchError("That would lead to a position that the rules do not allow.")
    return edited(trial.node.given, f"{BY_HAND}{position.setup.names[seat]}{deed}")
