"""What the picture and the text of a position both say."""

import math
from dataclasses import replace

from workbench.engine.model.counters import Counter, read_counter
from workbench.engine.model.state import NONE, UNLIMITED
from workbench.engine.model.zones import Place
from workbench.engine.play.position import CardView, Position
from workbench.text import listing

SPECTATOR = -1  # in place of a seat: someone who sees only the cards that lie face up for all


def spaced(name: str) -> str:
    return name.replace("_", " ")


def headline(position: Position) -> str:
    """Who must do what, or how the game ended."""
    names = position.setup.names
    if position.ending:
        ending = f"Ending: {spaced(position.ending.name)}"
        if position.winner is None:
            return f"Nobody wins. {ending}"
        if position.ending.stalled:  # the rules may score it, but no figure counts that as a win
            return f"Nobody wins. {ending}, with {names[position.winner]} ahead"
        return f"{names[position.winner]} wins. {ending}"
    mover = position.state.turn if position.to_move is None else position.to_move
    return f"{names[mover]} {position.phase.prompt}"


def moment(position: Position) -> str:
    """The round and the turn."""
    return f"Round {position.state.round}, {position.setup.names[position.state.turn]}'s turn"


def viewpoint(position: Position, seat: int) -> str:
    return f"as {'everyone' if seat == SPECTATOR else position.setup.names[seat]} sees it"


def cards_seen(position: Position, place: Place, seat: int | None) -> list[CardView]:
    """`Position.cards`, for an onlooker too."""
    if seat != SPECTATOR:
        return position.cards(place, seat)
    everyone, public = len(position.setup.names), place.zone.seen_by == "everyone"
    return [
        replace(held, pinned=False)
        if public and len(held.seen_by) == everyone
        else CardView(None, None, None)
        for held in position.cards(place)
    ]


def is_absent(counter: Counter, value: int) -> bool:
    """In a counter that always has a value, NONE is just a negative number."""
    return counter.default is None and value == NONE


def counts(position: Position, seat: int | None, role: str) -> dict[str, str]:
    """The counters of a seat, or the shared ones, that are shown in this `role`."""
    values = {
        counter: read_counter(position.state, counter, seat)
        for counter, owner in position.setup.counters
        if owner == seat and counter.role == role
    }
    return {
        counter.name: "∞" if value > UNLIMITED // 2 else str(counter.written(value))
        for counter, value in values.items()
        if not is_absent(counter, value)
    }


def supply_name(position: Position) -> str:
    """What the game calls the shared tokens."""
    shared = (c for c in position.setup.game.counters if c.role == "tokens" and not c.per_player)
    return next((counter.within for counter in shared if counter.within), "tokens")


def size_of(place: Place, cards: int) -> int:
    """How many cards, or sets of cards, lie in `place`."""
    return math.ceil(cards / place.zone.group)


def other_viewers(place: Place, held: CardView, seat: int | None) -> tuple[int, ...]:
    """Who has seen a hidden card, besides its owner. A seat is told this only of its own cards."""
    if place.zone.seen_by == "everyone" or (seat is not None and seat != place.seat):
        return ()
    owner = place.seat if place.zone.seen_by == "owner" else None
    return tuple(other for other in held.seen_by if other != owner)


def remarks(position: Position, place: Place, held: CardView, seat: int | None) -> list[str]:
    """All that is to be said of a card besides its face."""
    said = [*map(spaced, held.marks), *(["pinned"] if held.pinned else [])]
    if others := other_viewers(place, held, seat):
        said.append(f"seen by {listing(position.setup.names[other] for other in others)}")
    return said


def face_up(place: Place, held: CardView, seat: int | None) -> bool:
    """In a face-down pile, the designer is shown only what is pinned or known to a player."""
    if seat is None and place.zone.seen_by == "nobody" and place.zone.stack:
        return held.pinned or bool(held.seen_by)
    return held.card is not None
