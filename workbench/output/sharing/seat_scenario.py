"""A position as a scenario that holds only what one seat knows."""

import zlib
from typing import Any

from workbench.engine.model.zones import Place
from workbench.engine.ops.piles import has_seen
from workbench.engine.play.position import CardView, Position
from workbench.engine.query.facts import UNSEEN
from workbench.formats.files import yaml_writer
from workbench.formats.files.yaml_writer import Block, Inline
from workbench.formats.scenario.pending import LABEL, pending_of
from workbench.formats.scenario.position_writer import describe, written_counters
from workbench.formats.scenario.versions import format_of
from workbench.render.wording import other_viewers


def seat_scenario(position: Position, seat: int, header: dict[str, str]) -> str:
    """`seat_document` as YAML."""
    return yaml_writer.dump(seat_document(position, seat, header))


def seat_document(position: Position, seat: int, header: dict[str, str]) -> dict[str, Any]:
    """`position` without what `seat` has not seen, which loading then draws at random."""
    setup, document = position.setup, describe(position)
    for place in setup.places:
        if place.zone.name in (holder := _holder(document, place.seat)):
            holder[place.zone.name] = _zone(position, place, seat)
    for counter, owner in setup.counters:
        if not counter.is_seen(owner, seat):
            holder = _holder(document, owner)
            holder.get(counter.within, holder).pop(counter.name, None)
    for other in position.sealed(seat).keys() - {seat}:
        unknown = UNSEEN if position.phase.sealed else Inline(move=UNSEEN, checked=False)
        _holder(document, other)["sealed"] = unknown
    del document["pinned"]
    if setup.deck == setup.game.deck:
        document.pop("deck", None)
    document |= {"seed": 0, "counts": Inline(turns=position.state.turns)}
    # Any fixed seed might be the designer's own, and then it would deal the true cards again.
    document["seed"] = zlib.crc32(yaml_writer.dump(document).encode(errors="replace"))
    given = {key: text for key, text in header.items() if text}
    return {"format": format_of(document), "game": setup.game.name, **given, **document}


def _holder(document: dict[str, Any], seat: int | None) -> Any:
    players: Block = document["players"]
    return document if seat is None else players[seat]


def _zone(position: Position, place: Place, seat: int) -> list[Any]:
    _, labels = pending_of(position.setup, position.state)
    cards = [_card(position, place, held, seat, labels) for held in position.cards(place, seat)]
    # A pending effect may name a card that the seat has not seen.
    pile, unseen = place.pile(position.state), [n for n, card in enumerate(cards) if card == UNSEEN]
    hidden = (card for card in pile.cards[: pile.size] if not has_seen(position.state, seat, card))
    for index, label in zip(unseen, sorted(labels[c] for c in hidden if c in labels), strict=False):
        cards[index] = Inline({"card": UNSEEN, LABEL: label})
    size = place.zone.group
    return cards if size == 1 else [cards[at : at + size] for at in range(0, len(cards), size)]


def _card(
    position: Position, place: Place, held: CardView, seat: int, labels: dict[int, int]
) -> Any:
    if held.card is None or held.id is None:
        return UNSEEN
    peeked = not place.pile(position.state).audience >> seat & 1
    seers = [seat] if peeked else other_viewers(place, held, seat)
    details = {
        "seen_by": [position.setup.names[s] for s in seers],
        "marks": list(held.marks),
        "counters": written_counters(position.setup, held.counters),
        LABEL: labels.get(held.id),
    }
    given = {key: value for key, value in details.items() if value}
    name = held.card.short or held.card.name
    return Inline(card=name, **given) if given else name
