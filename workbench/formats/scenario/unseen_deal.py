"""The start of a game on paper whose deal is told by the answers among its moves."""

from collections.abc import Iterator, Mapping
from typing import Any

from workbench.engine.model.setup import Setup
from workbench.engine.model.zones import Place
from workbench.engine.play.position import Position
from workbench.engine.query.facts import UNSEEN
from workbench.formats.files.yaml_writer import Block
from workbench.formats.scenario.position_writer import describe
from workbench.formats.scenario.spec import FROM_PAPER, CardSpec, PositionSpec

_KEYS = (FROM_PAPER, "rules", "players", "deck")  # all that such a start gives of a position


def describe_unseen_deal(position: Position) -> dict[str, Any]:
    """The keys of a scenario for a deal that stands at its first question."""
    setup, whole = position.setup, describe(position)
    personal = ["name", *(c.name for c in setup.game.counters if c.personal)]
    players = [{key: p[key] for key in personal if key in p} for p in whole["players"]]
    for place, count in _hidden_holdings(setup):
        players[place.seat or 0][place.zone.name] = [UNSEEN] * count
    return {key: whole[key] for key in _KEYS if key in whole} | {"players": Block(players)}


def is_unseen_deal(spec: PositionSpec, keys: Mapping[str, Any]) -> bool:
    """Whether a position on paper, given by these `keys`, says no more than who plays what."""
    dealt = {place: [CardSpec()] * count for place, count in _hidden_holdings(spec.setup)}
    return (
        spec.on_paper
        and keys.keys() <= set(_KEYS)
        and all(dealt.get(place) == slots for place, slots in spec.zones.items())
        and all(counter.personal for counter, _ in spec.counters)
        and not spec.sealed
    )


def _hidden_holdings(setup: Setup) -> Iterator[tuple[Place, int]]:
    for place in setup.places:
        is_hidden = place.seat is not None and place.zone.seen_by != "everyone"
        if (
            is_hidden
            and (count := setup.game.dealt(setup, place.zone, setup.game.phases[0].name)) > 0
        ):
            yield place, count
