"""Making a plan from the arguments that the page and the host share."""

from collections.abc import Mapping, Sequence
from typing import Any

from workbench.bots import Bots, BotSpec, Lineup, listed_bots
from workbench.engine.model.setup import Setup
from workbench.engine.play.position import Position
from workbench.errors import WorkbenchError
from workbench.formats.stamp import version_stamp
from workbench.lab.origins import Players, Rules, Subject, origin_of
from workbench.names import number_between, whole_number
from workbench.remote.plan import PlaytestPlan
from workbench.render.cards.art import Art, warn_of_art
from workbench.render.cards.face import art_folder, card_face
from workbench.text import quote

Humans = int | str | Sequence[str]


def make_plan(
    game: Subject,
    *,
    players: Players,
    rules: Rules,
    deck: Any,
    bots: Bots,
    humans: Humans,
    seed: int | None,
) -> PlaytestPlan:
    """A scenario or a table gives only its position, so that its notes and moves tell nothing."""
    origin = origin_of(game, players, rules, deck)
    if origin.position and seed is not None:
        raise WorkbenchError("A seed chooses a deal, but this game starts from a position.")
    setup = origin.setup
    start = origin.position or Position.dealt(setup, seed or 0)
    start.require_known("A playtest")
    seats = _human_seats(setup, humans)
    deals_anew = origin.position is None and seed is None
    return PlaytestPlan(start, deals_anew, seats, _bots(setup, bots, seats), version_stamp(setup))


def card_art(setup: Setup) -> dict[str, Art | None]:
    """The picture for each `art` cell. A saved game has the deck's cards, but not its folder."""
    faces = [card_face(card, setup.game, art_folder(setup)) for card in setup.cards if card.art]
    warn_of_art({face.card.name: face.art_fault for face in faces if face.art_fault})
    return {face.card.art: face.art for face in faces}


def _human_seats(setup: Setup, humans: Humans) -> tuple[int, ...]:
    """`humans` counts seats from the first, or names them."""
    if whole_number(humans) is not None or not isinstance(humans, Sequence):
        return tuple(range(number_between("The number of humans", humans, 1, len(setup.names))))
    names = humans.split(",") if isinstance(humans, str) else humans
    seats = {setup.seat_of[name] for name in names}
    if not seats or len(seats) < len(names):
        raise WorkbenchError(f"Name one or more humans, each once, not {quote(humans)}.")
    return tuple(sorted(seats))


def _bots(setup: Setup, bots: Bots, humans: Sequence[int]) -> tuple[BotSpec, ...]:
    """As everywhere else, but a list may also leave out the humans' seats."""
    others = [name for seat, name in enumerate(setup.names) if seat not in humans]
    if not isinstance(bots, Mapping) and 1 < len(listed := listed_bots(bots)) == len(others):
        bots = dict(zip(others, listed, strict=True))
    return Lineup(setup, bots).specs
