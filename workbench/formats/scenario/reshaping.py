"""Carrying a `PositionSpec` over to other players, switches or cards."""

import dataclasses
from collections import Counter

from workbench.engine.model.setup import Setup
from workbench.engine.model.state import NONE
from workbench.engine.model.zones import Place
from workbench.formats.scenario.spec import CardSpec, PositionSpec


def reshaped(spec: PositionSpec, setup: Setup) -> PositionSpec:
    """`spec` under `setup`. Cards that no longer exist vanish, and new ones go to their homes.

    So do the cards of a seat that has gone, and the rest of a group that loses a card. A new seat
    starts with nothing, and with another number of players everyone seals their move anew.
    """
    seats = len(setup.names)
    result = dataclasses.replace(spec, setup=setup, zones={place: [] for place in setup.places})
    result.counters = {key: value for key, value in spec.counters.items() if (key[1] or 0) < seats}
    result.decided = [*spec.decided, *[0] * seats][:seats]
    if seats != len(spec.setup.names):  # a move may name a seat that has gone
        result.sealed = {}
    elif setup.cards != spec.setup.cards:  # a move's code holds the numbers of faces
        result.sealed = {s: dataclasses.replace(m, code=None) for s, m in spec.sealed.items()}
    if spec.turn >= seats:  # the next player begins a turn
        result.turn, result.to_move, result.phase, result.resume = 0, None, 0, NONE
    elif (spec.to_move or 0) >= seats:  # the decision goes with the player who had it
        result.to_move, result.resume = None, NONE
        result.phase = spec.phase if spec.resume == NONE else spec.resume
    if spec.resume_seat >= seats or result.resume == NONE:
        result.resume_seat = NONE
    faces, used = _face_map(spec.setup, setup), Counter[int]()
    # Players keep their cards first, where there are fewer copies than before.
    for place, slots in sorted(spec.zones.items(), key=lambda item: item[0].seat is None):
        remains = (place.seat or 0) < seats and (
            place.seat is not None or place.name in setup.place_of
        )
        for start in range(0, _length(place, slots) if remains else 0, place.zone.group):
            group = slots[start : start + place.zone.group]
            if group[0].face is None:
                result.zones[setup.place(place.zone.name, place.seat)] += (
                    _kept(slot, None, setup) for slot in group
                )
                continue
            needed = Counter(faces.get(slot.face, NONE) for slot in group)
            if all(f != NONE and used[f] + n <= setup.cards[f].count for f, n in needed.items()):
                used.update(needed)
                kept = (_kept(slot, faces[slot.face], setup) for slot in group)
                result.zones[setup.place(place.zone.name, place.seat)] += kept
    return result


def _length(place: Place, slots: list[CardSpec]) -> int:
    """Without the unknown cards at the bottom of a shared pile, which are whatever is left."""
    named = (depth for depth, slot in enumerate(slots, start=1) if slot.face is not None)
    return max(named, default=0) if place.seat is None and place.zone.stack else len(slots)


def _face_map(old: Setup, new: Setup) -> dict[int | None, int]:
    """Faces go by name. A face whose name alone has changed keeps its number."""
    faces: dict[int | None, int] = {}
    for face, card in enumerate(old.cards):
        if card.name in new.face_of:
            faces[face] = new.face_of[card.name]
        elif len(old.cards) == len(new.cards) and new.cards[face].name not in old.face_of:
            faces[face] = face
    return faces


def _kept(slot: CardSpec, face: int | None, setup: Setup) -> CardSpec:
    seats = len(setup.names)
    seen_by = tuple(seat for seat in slot.seen_by if seat < seats)
    lost = {seat: shuffle for seat, shuffle in slot.lost.items() if seat < seats}
    counters = {
        counter: value
        for counter, value in slot.counters.items()
        if counter in setup.card_counters and (counter.role != "player" or value <= seats)
    }
    return dataclasses.replace(slot, face=face, seen_by=seen_by, lost=lost, counters=counters)
