"""Reading the cards of one zone."""

from workbench.engine.model.setup import Setup
from workbench.engine.model.state import MAX_CARDS
from workbench.engine.model.zones import Place
from workbench.engine.ops.chance import LAST_SHUFFLE
from workbench.engine.query.facts import UNSEEN
from workbench.formats.scenario.pending import LABEL
from workbench.formats.scenario.reader import Value
from workbench.formats.scenario.spec import CardSpec
from workbench.names import numbered, whole_number
from workbench.text import fold


def read_zone(setup: Setup, place: Place, value: Value) -> list[CardSpec]:
    size = place.zone.group
    slots: list[CardSpec] = []
    for entry in entries_of(setup, value):
        if size > 1 and entry.is_list:
            group = [slot for card in entry.items() for slot in _read_cards(setup, card, 1)]
            if len(group) != size and not (entry.raw is value.raw[-1] and len(group) < size):
                entry.report(f"Each entry of {place.zone.name} must list {size} cards.")
                group = [CardSpec() for _ in range(size)]
            slots += group
        else:
            slots += _read_cards(setup, entry, size)
        if len(slots) > MAX_CARDS:
            value.report(f"There are too many cards in {place.label}.")
            return []
    for slot in slots:
        slot.pinned = place.zone.seen_by == "nobody" and slot.face is not None
    return slots


def entries_of(setup: Setup, value: Value) -> list[Value]:
    """A zone's entries. Brackets may be left out."""
    if value.says_none(setup.face_of):
        return []
    if value.is_list or (value.is_null and value.raw not in setup.face_of):
        return value.items()
    if isinstance(value.raw, str) and value.raw not in setup.face_of:
        return [Value(value.reader, part, value.path) for part in value.raw.split(",")]
    return [value]


def _read_cards(setup: Setup, entry: Value, size: int) -> list[CardSpec]:
    """A card, a card with details, "?" or a number. The last two count in sets of `size`."""
    if entry.is_mapping:
        return [_read_details(setup, entry)]
    if fold(str(entry.raw)) == UNSEEN:
        return [CardSpec() for _ in range(size)]
    if whole_number(entry.raw) is not None and entry.raw not in setup.face_of:
        return [CardSpec() for _ in range(size * entry.number(0, MAX_CARDS))]
    return [CardSpec(entry.among(setup.face_of))]


def _read_details(setup: Setup, entry: Value) -> CardSpec:
    fields = entry.fields(("card", "seen_by", "marks", "arrived", "lost", "counters", LABEL))
    slot = CardSpec()
    if "card" not in fields:
        entry.report('The key "card" is missing.')
    elif fields["card"].raw != UNSEEN:
        slot.face = fields["card"].among(setup.face_of)
    if "seen_by" in fields:
        seats = (name.among(setup.seat_of) for name in fields["seen_by"].items())
        slot.seen_by = tuple(seat for seat in seats if seat is not None)
    for mark in fields["marks"].items() if "marks" in fields else ():
        slot.marks |= 1 << (mark.among(numbered("mark", setup.game.marks)) or 0)
    if "arrived" in fields:
        slot.arrived = fields["arrived"].number(0, LAST_SHUFFLE)
    if "lost" in fields:
        for name, shuffle in fields["lost"].fields(setup.names, "player").items():
            slot.lost[setup.seat_of[name]] = shuffle.number(0, LAST_SHUFFLE)
    if "counters" in fields:
        counters = {counter.name: counter for counter in setup.card_counters}
        for name, value in fields["counters"].fields(counters, "counter").items():
            with value.checking():
                raw = None if value.is_null and value.raw not in setup.names else value.raw
                slot.counters[counters[name]] = counters[name].parse(raw, setup.names)
    if LABEL in fields:
        slot.label = fields[LABEL].number(1, MAX_CARDS)
    return slot


def read_pins(slots: list[CardSpec], value: Value) -> None:
    """Pin exactly these cards: a number from the top, or a list of depths from 1."""
    if value.is_list:
        depths = {depth.number(1, len(slots)) for depth in value.items()}
    else:
        depths = set(range(1, value.number(0, len(slots)) + 1))
    for depth, slot in enumerate(slots, start=1):
        slot.pinned = depth in depths
