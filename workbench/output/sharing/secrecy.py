"""What a page from one seat's view may tell. It all follows from what that seat has seen."""

import re
import zlib
from collections.abc import Callable, Iterable
from typing import Any

from workbench.engine.model.cards import Card
from workbench.engine.model.zones import Place
from workbench.engine.play.position import CardView, Position
from workbench.formats.files import yaml_writer
from workbench.formats.files.yaml_writer import Block, Inline
from workbench.formats.scenario.position_writer import describe
from workbench.formats.scenario.versions import FORMAT
from workbench.history.tree import Node
from workbench.render.wording import other_viewers

HIDDEN = "(hidden card)"


def line_since_last_edit(present: Node) -> list[Node]:
    """The steps up to `present` since the last edit or trigger.

    A designer sets up in full view of the cards, so those steps would show where each one went.
    """
    line = present.line()
    return line[max(i for i, node in enumerate(line) if node.change.kind != "move") :]


def is_foreseeable(before: Node, node: Node, seat: int) -> bool:
    """Whether `seat` could work out this step of a branch alone, without turning up a card."""
    after = node.position
    if node.change.kind != "move" or node.change.player != seat or node.chance:
        return False
    named = {card for event in node.events for card in event.cards}
    return after.to_move in (seat, None) and named | _seen(after, seat) <= _seen(
        before.position, seat
    )


def _seen(position: Position, seat: int) -> set[int]:
    state = position.state
    return {card for card in range(state.card_count) if state.cards[card].seen >> seat & 1}


def censor(line: Iterable[Node], seat: int) -> Callable[[str], str]:
    """A function that blanks, in a designer's prose, each card that `seat` never saw in `line`."""
    known, cards = set[Card](), set[Card]()
    for position in (node.position for node in line):
        faces = {position.state.cards[card].face for card in _seen(position, seat)}
        known.update(position.setup.cards[face] for face in faces)
        cards = cards or set(position.setup.cards)
    allowed = {spelling for card in known for spelling in _spellings(card)}
    # Known names are matched too, so that an unseen "1 of Hearts" spares "11 of Hearts".
    spellings = sorted({s for card in cards for s in _spellings(card)}, key=lambda s: (-len(s), s))
    choices = "|".join(f"({spelling})" for spelling in spellings)
    pattern = re.compile(rf"(?<![^\W_])(?:{choices})(?![^\W_])")

    def blank(match: re.Match[str]) -> str:
        return match[0] if spellings[(match.lastindex or 1) - 1] in allowed else HIDDEN

    return lambda text: pattern.sub(blank, text)


def _spellings(card: Card) -> set[str]:
    """Patterns for a card's names. A code of letters alone may also be a word, such as "ad"."""
    names = {card.name, card.name.partition(" (")[0], card.short, *card.aliases}
    written = {name: r"\s+".join(map(re.escape, name.split())) for name in names if name.strip()}
    return {
        pattern if len(name) <= 2 and name.isalpha() else f"(?i:{pattern}s?)"
        for name, pattern in written.items()
    }


def puzzle(position: Position, seat: int, header: dict[str, str]) -> str:
    """A scenario for `position`, with "?" for each card that `seat` has not seen."""
    setup, document = position.setup, describe(position)
    for place in setup.places:
        _holder(document, place.seat)[place.zone.name] = _zone(position, place, seat)
    for counter, owner in setup.counters:
        if not counter.is_seen(owner, seat):
            holder = _holder(document, owner)
            holder.get(counter.within, holder).pop(counter.name, None)
    del document["pinned"]
    if setup.deck == setup.game.deck:
        document.pop("deck", None)
    document |= {"seed": 0, "counts": Inline(turns=position.state.turns)}
    # Any fixed seed might be the designer's own, and then it would deal the true cards again.
    document["seed"] = zlib.crc32(yaml_writer.dump(document).encode(errors="replace"))
    given = {key: text for key, text in header.items() if text}
    return yaml_writer.dump({"format": FORMAT, "game": setup.game.name, **given, **document})


def _holder(document: dict[str, Any], seat: int | None) -> Any:
    players: Block = document["players"]
    return document if seat is None else players[seat]


def _zone(position: Position, place: Place, seat: int) -> list[Any]:
    cards = [_card(position, place, held, seat) for held in position.cards(place, seat)]
    size = place.zone.group
    return cards if size == 1 else [cards[at : at + size] for at in range(0, len(cards), size)]


def _card(position: Position, place: Place, held: CardView, seat: int) -> Any:
    if held.card is None:
        return "?"
    peeked = not place.pile(position.state).audience >> seat & 1
    seers = [seat] if peeked else other_viewers(place, held, seat)
    details = {"seen_by": [position.setup.names[s] for s in seers], "marks": list(held.marks)}
    given = {key: value for key, value in details.items() if value}
    name = held.card.short or held.card.name
    return Inline(card=name, **given) if given else name
