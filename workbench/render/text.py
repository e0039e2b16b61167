"""A position as plain text."""

from collections.abc import Iterator
from itertools import groupby

from workbench.engine.model.zones import Place
from workbench.engine.ops.turns import is_eliminated
from workbench.engine.play.position import Position
from workbench.render import wording

_SHOWN_OF_A_PILE = 8


def position_text(position: Position, seat: int | None = None) -> str:
    """The position as `seat` sees it, or as the designer does. What it cannot see is `?`."""
    setup = position.setup
    view = "" if seat is None else f", {wording.viewpoint(position, seat)}"
    moment = f"{wording.round_and_turn(position)}, {position.phase.name} phase"
    sentences = [f"{setup.game.title}. {moment}{view}", wording.headline(position)]
    lines = [f"{text}." for text in (*sentences, wording.scores(position)) if text]
    lines += position.notes()
    for holder in range(len(setup.names)):
        lines.append(_seat_heading(position, holder, seat))
        lines += (f"  {line}" for line in _holdings(position, holder, seat))
    lines.append(", ".join(wording.details(position, None, seat)))
    lines += _holdings(position, None, seat)
    lines.append(setup.game.deck_notice(setup.deck))
    return "\n".join(filter(None, lines))


def _seat_heading(position: Position, holder: int, viewer: int | None) -> str:
    remarks = [
        wording.partnership(position.setup, holder),
        *wording.details(position, holder, viewer),
        "eliminated" if is_eliminated(position.state, holder) else "",
        wording.sealed_moves(position, viewer).get(holder, ""),
    ]
    name, listed = position.setup.names[holder], ", ".join(filter(None, remarks))
    return f"{name} ({listed})" if listed else name


def _holdings(position: Position, holder: int | None, viewer: int | None) -> Iterator[str]:
    """A line for the tokens of `holder`, or the shared ones, and a line for each zone."""
    if tokens := wording.counter_values(position, holder, "tokens", viewer):
        title = wording.supply_name(position) if holder is None else "tokens"
        yield f"{title}: {', '.join(f'{count} {colour}' for colour, count in tokens.items())}"
    for place in position.setup.places:
        if place.seat == holder and (line := _zone_text(position, place, viewer)):
            yield line


def _zone_text(position: Position, place: Place, viewer: int | None) -> str:
    zone, names = place.zone, []
    for held in wording.cards_seen(position, place, viewer):
        if held.card and wording.face_up(place, held, viewer):
            remarks = "; ".join(wording.remarks(position, place, held, viewer))
            names.append(f"{held.card.name} [{remarks}]" if remarks else held.card.name)
        else:
            names.append("?")
    if not zone.stack:
        sets = (" + ".join(names[i : i + zone.group]) for i in range(0, len(names), zone.group))
        return f"{zone.name}: {', '.join(sets)}" if names else ""
    if set(names) <= {"?"}:
        return f"{zone.name} ({len(names)})"
    runs: list[str] = []
    for name, run in groupby(names):
        count = len(list(run))
        runs += [f"{count} face down"] if name == "?" else [name] * count
    more = ", …" if len(runs) > _SHOWN_OF_A_PILE else ""
    return f"{zone.name} ({len(names)}, top first): {', '.join(runs[:_SHOWN_OF_A_PILE])}{more}"
