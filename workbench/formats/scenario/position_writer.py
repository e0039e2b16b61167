"""Writing a position so that it reads back exactly, whatever has changed in the product since."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from workbench.engine.model.counters import CardCounter
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import NONE
from workbench.engine.model.zones import Place
from workbench.engine.play.position import Position
from workbench.engine.query.facts import UNSEEN
from workbench.formats.files.yaml_writer import Block, Inline
from workbench.formats.scenario import pending
from workbench.formats.scenario.spec import FROM_PAPER, CardSpec, PositionSpec, spec_of


def describe(position: Position) -> dict[str, Any]:
    """The keys of a scenario that give `position`, apart from `game`."""
    spec, setup = spec_of(position), position.setup
    game, names = setup.game, setup.names
    document: dict[str, Any] = {
        **({FROM_PAPER: True} if spec.on_paper else {}),
        "seed": spec.seed,
        "rules": _switches(setup),
        "turn": names[spec.turn],
        "phase": position.phase.name,
        "round": spec.round,
    }
    if spec.to_move is not None and (position.phase.shared or spec.to_move != spec.turn):
        document["to_move"] = names[spec.to_move]
    if spec.resume != NONE:
        document["resume"] = game.phases[spec.resume].name
    if spec.resume_seat != NONE:
        document["resume_seat"] = names[spec.resume_seat]
    if position.ending:
        document["ending"] = position.ending.name
    if position.winners:
        document["winner"] = written_winners(setup, position.winners)
    players = ({"name": name, **_holdings(spec, seat)} for seat, name in enumerate(names))
    document |= {"players": Block(players), **_holdings(spec, None)}
    if spec.pending is not None:
        document[pending.PENDING] = pending.written(setup, spec.pending)
    document["pinned"] = Inline(_pins(spec))
    document["counts"] = Inline(spec.tallies, decided=spec.decided)
    if setup.deck is not None:
        document["deck"] = Block(map(Inline, setup.deck.rows()))
    return document


def written_winners(setup: Setup, seats: Sequence[int]) -> str | list[str] | None:
    """One name, a list for a shared win, or None."""
    names = [setup.names[seat] for seat in seats]
    return names if len(names) > 1 else next(iter(names), None)


def written_counters(setup: Setup, values: Iterable[tuple[CardCounter, int]]) -> dict[str, Any]:
    """The counters on one card, without those that are 0."""
    return {counter.name: counter.written(n, setup.names) for counter, n in values if n}


def _switches(setup: Setup) -> dict[str, object]:
    """Every switch but those of unused rules, which an earlier release may not know."""
    unused = {switch.name for switch in setup.game.switches if switch.rule in setup.unused_rules}
    left_out = unused - setup.chosen.keys()
    return {name: _inline(value) for name, value in setup.switches.items() if name not in left_out}


def _inline(value: object) -> object:
    return Inline(value) if isinstance(value, dict) else value


def _holdings(spec: PositionSpec, seat: int | None) -> dict[str, Any]:
    holdings: dict[str, Any] = {}
    for place, slots in spec.zones.items():
        if place.seat == seat and (slots or not place.zone.optional):
            holdings[place.zone.name] = _zone(spec.setup, place, slots)
    for key in (key for key in spec.setup.counters if key[1] == seat and not key[0].derived):
        counter, value = key[0], spec.counters.get(key)
        always = counter.role == "tokens" or counter.seen_by != "everyone"
        if always or value != counter.default:
            group = holdings.setdefault(counter.within, Inline()) if counter.within else holdings
            group[counter.name] = counter.written(value) if key in spec.counters else UNSEEN
    if seat is not None and (sealed := spec.sealed.get(seat)):
        unchecked = Inline(move=sealed.text, checked=False)
        holdings["sealed"] = (sealed.text or UNSEEN) if sealed.checked else unchecked
    return holdings


def _zone(setup: Setup, place: Place, slots: list[CardSpec]) -> Any:
    cards, size = [_card(setup, slot) for slot in slots], place.zone.group
    if size > 1:
        return [cards[start : start + size] for start in range(0, len(cards), size)]
    return cards[0] if place.zone.single and len(cards) == 1 else cards


def _card(setup: Setup, slot: CardSpec) -> Any:
    card = None if slot.face is None else setup.cards[slot.face]
    details = {
        "seen_by": [setup.names[seat] for seat in slot.seen_by],
        "marks": [mark for bit, mark in enumerate(setup.game.marks) if slot.marks >> bit & 1],
        "arrived": slot.arrived,
        "lost": {setup.names[seat]: shuffle for seat, shuffle in slot.lost.items()},
        "counters": written_counters(setup, slot.counters.items()),
        pending.LABEL: slot.label,
    }
    given = {key: value for key, value in details.items() if value}
    name = (card.short or card.name) if card else UNSEEN
    return Inline(card=name, **given) if given else name


def _pins(spec: PositionSpec) -> Iterator[tuple[str, int | list[int]]]:
    for place, slots in spec.zones.items():
        if place.zone.seen_by == "nobody":
            depths = [depth for depth, slot in enumerate(slots, start=1) if slot.pinned]
            from_the_top = depths == list(range(1, len(depths) + 1))
            yield place.name, len(depths) if from_the_top else depths
