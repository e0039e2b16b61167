"""Writing a position so that it reads back exactly, whatever has changed in the product since."""

from collections.abc import Iterator
from typing import Any

from workbench.engine.model.setup import Setup
from workbench.engine.model.state import NONE
from workbench.engine.model.zones import Place
from workbench.engine.play.position import Position
from workbench.formats.files.yaml_writer import Block, Inline
from workbench.formats.scenario.layout import Layout, Slot, layout_of


def describe(position: Position) -> dict[str, Any]:
    """The keys of a scenario that give `position`, apart from `game`."""
    layout, setup = layout_of(position), position.setup
    game, names = setup.game, setup.names
    document: dict[str, Any] = {
        "seed": layout.seed,
        "rules": {name: _inline(value) for name, value in setup.switches.items()},
        "turn": names[layout.turn],
        "phase": position.phase.name,
        "round": layout.round,
    }
    if layout.to_move is not None and (position.phase.shared or layout.to_move != layout.turn):
        document["to_move"] = names[layout.to_move]
    if layout.resume != NONE:
        document["resume"] = game.phases[layout.resume].name
    if position.ending:
        document["ending"] = position.ending.name
    if position.winner is not None:
        document["winner"] = names[position.winner]
    players = ({"name": name, **_holdings(layout, seat)} for seat, name in enumerate(names))
    document |= {"players": Block(players), **_holdings(layout, None)}
    document["pinned"] = Inline(_pins(layout))
    document["counts"] = Inline(layout.tallies, decided=layout.decided)
    if setup.deck is not None:
        document["deck"] = Block(map(Inline, setup.deck.rows()))
    return document


def _inline(value: object) -> object:
    return Inline(value) if isinstance(value, dict) else value


def _holdings(layout: Layout, seat: int | None) -> dict[str, Any]:
    holdings: dict[str, Any] = {}
    for place, slots in layout.zones.items():
        if place.seat == seat:
            holdings[place.zone.name] = _zone(layout.setup, place, slots)
    for (counter, holder), value in layout.counters.items():
        if holder == seat and (value != counter.default or counter.role == "tokens"):
            group = holdings.setdefault(counter.within, Inline()) if counter.within else holdings
            group[counter.name] = counter.written(value)
    return holdings


def _zone(setup: Setup, place: Place, slots: list[Slot]) -> Any:
    cards, size = [_card(setup, slot) for slot in slots], place.zone.group
    if size > 1:
        return [cards[start : start + size] for start in range(0, len(cards), size)]
    return cards[0] if place.zone.single and len(cards) == 1 else cards


def _card(setup: Setup, slot: Slot) -> Any:
    card = setup.cards[slot.face or 0]
    details = {
        "seen_by": [setup.names[seat] for seat in slot.seen_by],
        "marks": [mark for bit, mark in enumerate(setup.game.marks) if slot.marks >> bit & 1],
        "arrived": slot.arrived,
        "lost": {setup.names[seat]: shuffle for seat, shuffle in slot.lost.items()},
    }
    given = {key: value for key, value in details.items() if value}
    name = card.short or card.name
    return Inline(card=name, **given) if given else name


def _pins(layout: Layout) -> Iterator[tuple[str, int | list[int]]]:
    for place, slots in layout.zones.items():
        if place.zone.seen_by == "nobody":
            depths = [depth for depth, slot in enumerate(slots, start=1) if slot.pinned]
            from_the_top = depths == list(range(1, len(depths) + 1))
            yield place.name, len(depths) if from_the_top else depths
