"""The words that the picture and the text of a position share, as one viewer may read them.

A viewer is a seat, `SPECTATOR`, or None for the designer.
"""

import math
from collections.abc import Iterable
from dataclasses import replace

from workbench.engine.model.cards import MANUAL
from workbench.engine.model.counters import ELIMINATED, Counter, read_counter
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import NONE, UNLIMITED
from workbench.engine.model.zones import Place
from workbench.engine.ops.results import team_score
from workbench.engine.play.position import CardView, Position
from workbench.engine.query.facts import UNSEEN
from workbench.text import listing

SPECTATOR = -1  # in place of a seat: someone who sees only what is public


def spaced(name: str) -> str:
    return name.replace("_", " ")


def names_of(setup: Setup, seats: Iterable[int]) -> str:
    """`Ann and Cy`."""
    return listing(setup.names[seat] for seat in seats)


def has_partners(setup: Setup) -> bool:
    return len(setup.teams) < len(setup.names)


def team_of(setup: Setup, seat: int) -> tuple[int, ...]:
    """`seat` and its partners."""
    return next(team for team in setup.teams if seat in team)


def headline(position: Position) -> str:
    """Who must do what, or how the game ended."""
    if not position.ending:
        mover = position.state.turn if position.to_move is None else position.to_move
        return f"{position.setup.names[mover]} {position.phase.prompt}"
    ending = f"Ending: {spaced(position.ending.name)}"
    winners = names_of(position.setup, position.winners)
    if not winners:
        return f"Nobody wins. {ending}"
    if position.ending.stalled:  # the rules may score it, but no figure counts that as a win
        return f"Nobody wins. {ending}, with {winners} ahead"
    return f"{winners} {'win' if len(position.winners) > 1 else 'wins'}. {ending}"


def scores(position: Position) -> str:
    """Each team's score, the highest first. It is empty unless it adds to the seats' own."""
    setup = position.setup
    if not (setup.game.scored and (position.ending or has_partners(setup))):
        return ""
    totals = {team: team_score(position.state, team[0]) for team in setup.teams}
    ranked = sorted(totals, key=lambda team: -totals[team])
    listed = ", ".join(f"{names_of(setup, team)} {totals[team]}" for team in ranked)
    return f"{'Final scores' if position.ending else 'Scores'}: {listed}"


def partnership(setup: Setup, seat: int) -> str:
    """`with Cy`, or nothing for a seat that has no partner."""
    partners = [other for other in team_of(setup, seat) if other != seat]
    return f"with {names_of(setup, partners)}" if partners else ""


def sealed_moves(position: Position, viewer: int | None) -> dict[int, str]:
    """For each seat that has sealed a move, `sealed`, with the move if `viewer` may know it."""
    moves = position.sealed(viewer).items()
    return {seat: "sealed" if move is None else f"sealed: {move}" for seat, move in moves}


def round_and_turn(position: Position) -> str:
    return f"Round {position.state.round}, {position.setup.names[position.state.turn]}'s turn"


def viewpoint(position: Position, viewer: int) -> str:
    return f"as {'everyone' if viewer == SPECTATOR else position.setup.names[viewer]} sees it"


def cards_seen(position: Position, place: Place, viewer: int | None) -> list[CardView]:
    """`Position.cards`, for a spectator too."""
    if viewer != SPECTATOR:
        return position.cards(place, viewer)
    everyone, public = len(position.setup.names), place.zone.seen_by == "everyone"
    return [
        replace(held, pinned=False)
        if public and len(held.seen_by) == everyone
        else CardView(None, None, None)
        for held in position.cards(place)
    ]


def is_absent(counter: Counter, value: int) -> bool:
    """In a counter that always has a value, NONE is just a negative number."""
    return value == NONE and (counter.default is None or bool(counter.words))


def counter_values(
    position: Position, holder: int | None, role: str, viewer: int | None
) -> dict[str, str]:
    """The counters of `holder`, or the shared ones, that are shown in this `role`."""
    shown = {}
    for counter, owner in position.setup.counters:
        if owner != holder or counter.role != role or counter is ELIMINATED:
            continue
        value = read_counter(position.state, counter, holder)
        if not position.shows(counter, holder, viewer):  # even that it is absent is a secret
            shown[counter.name] = UNSEEN
        elif not is_absent(counter, value):
            shown[counter.name] = "∞" if value > UNLIMITED // 2 else str(counter.written(value))
    return shown


def details(position: Position, holder: int | None, viewer: int | None) -> list[str]:
    """`coins 12` and the like, for `holder` or for the whole table."""
    values = counter_values(position, holder, "detail", viewer)
    return [f"{name} {value}" for name, value in values.items()]


def supply_name(position: Position) -> str:
    """What the game calls the shared tokens."""
    shared = (c for c in position.setup.game.counters if c.role == "tokens" and not c.per_player)
    return next((counter.within for counter in shared if counter.within), "tokens")


def size_of(place: Place, cards: int) -> int:
    """How many cards, or sets of cards, lie in `place`."""
    return math.ceil(cards / place.zone.group)


def other_viewers(place: Place, held: CardView, viewer: int | None) -> tuple[int, ...]:
    """Who has seen a hidden card, besides its owner. A seat is told this only of its own cards."""
    if place.zone.seen_by == "everyone" or (viewer is not None and viewer != place.seat):
        return ()
    owner = place.seat if place.zone.seen_by == "owner" else None
    return tuple(other for other in held.seen_by if other != owner)


def tags(setup: Setup, held: CardView) -> list[str]:
    """A card's marks and counters, and whether it is manual."""
    counters = (counter.describe(value, setup.names) for counter, value in held.counters)
    manual = [MANUAL] if held.card and not held.card.simulated else []
    return [*map(spaced, held.marks), *counters, *manual]


def remarks(position: Position, place: Place, held: CardView, viewer: int | None) -> list[str]:
    """A card's tags and pin, and who has seen it."""
    said = [*tags(position.setup, held), *(["pinned"] if held.pinned else [])]
    if others := other_viewers(place, held, viewer):
        said.append(f"seen by {names_of(position.setup, others)}")
    return said


def face_up(place: Place, held: CardView, viewer: int | None) -> bool:
    """In a face-down pile, the designer is shown only what is pinned or known to a player."""
    if viewer is None and place.zone.seen_by == "nobody" and place.zone.stack:
        return held.pinned or bool(held.seen_by)
    return held.card is not None
