"""A position as plain text."""

from itertools import groupby

from workbench.engine.model.zones import Place
from workbench.engine.play.position import Position
from workbench.render import wording

_SHOWN_OF_A_PILE = 8


def position_text(position: Position, seat: int | None = None) -> str:
    """The position as `seat` sees it, or as the designer does. An unseen card is `?`."""
    setup = position.setup
    eyes = "" if seat is None else f", {wording.viewpoint(position, seat)}"
    lines = [
        f"{setup.game.title}. {wording.moment(position)}, {position.phase.name} phase{eyes}.",
        f"{wording.headline(position)}.",
    ]
    for owner, name in [*enumerate(setup.names), (None, "")]:
        indent = "  " if name else ""
        details = ", ".join(
            f"{k} {v}" for k, v in wording.counts(position, owner, "detail").items()
        )
        if name:
            lines.append(f"{name} ({details})" if details else name)
        elif details:
            lines.append(details)
        if tokens := wording.counts(position, owner, "tokens"):
            title = "tokens" if name else wording.supply_name(position)
            lines.append(f"{indent}{title}: {', '.join(f'{n} {c}' for c, n in tokens.items())}")
        for place in setup.places:
            if place.seat == owner and (line := _zone_text(position, place, seat)):
                lines.append(indent + line)
    if notice := setup.game.deck_notice(setup.deck):
        lines.append(notice)
    return "\n".join(lines)


def _zone_text(position: Position, place: Place, seat: int | None) -> str:
    zone, names = place.zone, []
    for held in wording.cards_seen(position, place, seat):
        if held.card and wording.face_up(place, held, seat):
            remarks = "; ".join(wording.remarks(position, place, held, seat))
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
