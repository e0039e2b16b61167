"""Carrying a layout over to other players, switches or cards."""

import dataclasses
from collections import Counter

from workbench.engine.model.setup import Setup
from workbench.engine.model.state import NONE
from workbench.formats.scenario.layout import Layout, Slot


def reshaped(layout: Layout, setup: Setup) -> Layout:
    """`layout` under `setup`. Cards that no longer exist vanish, and new ones go to their homes.

    So do the cards of a seat that has gone. A new seat starts with nothing.
    """
    seats = len(setup.names)
    result = dataclasses.replace(layout, setup=setup, zones={place: [] for place in setup.places})
    result.counters = {
        key: value for key, value in layout.counters.items() if (key[1] or 0) < seats
    }
    result.decided = [*layout.decided, *[0] * seats][:seats]
    if layout.turn >= seats:  # the next player begins a turn
        result.turn, result.to_move, result.phase, result.resume = 0, None, 0, NONE
    elif (layout.to_move or 0) >= seats:  # the decision goes with the player who had it
        result.to_move, result.resume = None, NONE
        result.phase = layout.phase if layout.resume == NONE else layout.resume
    faces, used = _face_map(layout.setup, setup), Counter[int]()
    # Players keep their cards first, where there are fewer copies than before.
    for place, slots in sorted(layout.zones.items(), key=lambda item: item[0].seat is None):
        for slot in slots if (place.seat or 0) < seats else ():
            face = faces.get(slot.face)
            if face is not None and used[face] < setup.cards[face].count:
                used[face] += 1
                result.zones[setup.place(place.zone.name, place.seat)].append(
                    _kept(slot, face, seats)
                )
    return result


def _face_map(old: Setup, new: Setup) -> dict[int | None, int]:
    """Faces go by name. A face whose name alone has changed keeps its number."""
    faces: dict[int | None, int] = {}
    for face, card in enumerate(old.cards):
        if card.name in new.face_of:
            faces[face] = new.face_of[card.name]
        elif len(old.cards) == len(new.cards) and new.cards[face].name not in old.face_of:
            faces[face] = face
    return faces


def _kept(slot: Slot, face: int, seats: int) -> Slot:
    seen_by = tuple(seat for seat in slot.seen_by if seat < seats)
    lost = {seat: shuffle for seat, shuffle in slot.lost.items() if seat < seats}
    return dataclasses.replace(slot, face=face, seen_by=seen_by, lost=lost)
