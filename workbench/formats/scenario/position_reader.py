"""Reading the position of a scenario."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from workbench.engine.model.counters import Counter
from workbench.engine.model.game import Game
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import NONE
from workbench.engine.ops.chance import LAST_SHUFFLE, MAX_SEED
from workbench.engine.play.position import Position
from workbench.errors import Problem
from workbench.formats.scenario.layout import TALLIES, Layout
from workbench.formats.scenario.placing import build
from workbench.formats.scenario.reader import Value
from workbench.formats.scenario.setup_reader import HOW_TO_NAME, read_setup
from workbench.formats.scenario.zone_reader import read_pins, read_zone
from workbench.names import Names, numbered

MOST_ROUNDS = 1_000_000
_MOST_TALLY = 10**9
_KEYS = ("seed", "rules", "turn", "to_move", "phase", "round", "players", "rest", "out", "pinned")
_STATE_KEYS = ("ending", "winner", "resume", "counts")


def position_keys(game: Game[Any]) -> list[str]:
    deck = ["deck"] if game.deck is not None else []
    return [*_KEYS, *_own_keys(game, per_player=False), *deck, *_STATE_KEYS]


def _own_keys(game: Game[Any], per_player: bool) -> list[str]:
    zones = [zone.name for zone in game.zones if zone.per_player == per_player]
    return [*zones, *dict.fromkeys(c.within or c.name for c in _counters(game, per_player))]


def _counters(game: Game[Any], per_player: bool) -> list[Counter]:
    return [c for c in game.all_counters if c.per_player == per_player and not c.derived]


def read_position(
    root: Value, game: Game[Any], fields: Mapping[str, Value], folder: Path | None = None
) -> Position:
    """The position in `fields`, not yet settled, and not checked for whether it can occur."""
    setup = read_setup(root, game, fields, folder)
    layout = Layout(setup)
    _read_moment(layout, fields)
    _read_holdings(layout, None, fields)
    players = fields["players"].items() if fields["players"].is_list else []
    for seat, player in enumerate(players):
        if player.is_mapping and player.raw:
            holdings = player.fields(["name", *_own_keys(game, per_player=True)])
            if not holdings:
                player.complain(HOW_TO_NAME)
            _read_holdings(layout, seat, holdings)
    _read_piles(layout, fields)
    if "counts" in fields:
        _read_counts(layout, fields["counts"])
    problems: list[Problem] = []
    position = build(layout, problems)
    if layout.to_move not in (None, position.to_move):
        fields["to_move"].complain(f"{fields['to_move'].raw} cannot be the one to move here.")
    for problem in problems:
        root.reader.add(Problem(problem.message, path=(*root.path, *problem.path)))
    return position


def _read_moment(layout: Layout, fields: Mapping[str, Value]) -> None:
    setup = layout.setup
    endings = numbered("ending", (ending.name for ending in setup.game.endings))
    vocabularies = {
        "turn": setup.seat_of,
        "to_move": setup.seat_of,
        "winner": setup.seat_of,
        "phase": setup.phase_of,
        "resume": setup.phase_of,
        "ending": endings,
    }
    for key, names in vocabularies.items():
        value = fields.get(key)
        if value and (not value.is_null or (value.raw and value.raw in names)):
            found = value.among(names)
            setattr(layout, key, getattr(layout, key) if found is None else found)
    if "seed" in fields:
        layout.seed = fields["seed"].number(0, MAX_SEED)
    if "round" in fields:
        layout.round = fields["round"].number(1, MOST_ROUNDS)
    if layout.winner != NONE and layout.ending == NONE:
        fields["winner"].complain("A game with a winner needs an ending.")


def _read_holdings(layout: Layout, seat: int | None, fields: Mapping[str, Value]) -> None:
    setup = layout.setup
    for place in setup.places:
        if place.seat == seat and place.zone.name in fields:
            layout.zones[place] = read_zone(setup, place, fields[place.zone.name])
    counters = _counters(setup.game, per_player=seat is not None)
    groups = {"": fields}
    for within in dict.fromkeys(c.within for c in counters if c.within in fields):
        groups[within] = fields[within].fields(c.name for c in counters if c.within == within)
    for counter in counters:
        value = groups.get(counter.within, {}).get(counter.name)
        if value is not None:
            with value.checking():
                number = counter.read(value.key, None if value.is_null else value.raw)
                layout.counters[counter, seat] = number


def _read_piles(layout: Layout, fields: Mapping[str, Value]) -> None:
    setup = layout.setup
    if "rest" in fields:
        rest = fields["rest"].among(_piles_for_rest(setup))
        layout.rest = None if rest == setup.places[0] else rest  # the default is as if left out
    if "pinned" in fields:
        hidden = [place.name for place in setup.places if place.zone.seen_by == "nobody"]
        for name, value in fields["pinned"].fields(hidden, "pile").items():
            read_pins(layout.zones.get(setup.place_of[name], []), value)


def _piles_for_rest(setup: Setup) -> Names[Any]:
    main = setup.places[0]
    piles = [
        p for p in setup.places if p.seat is None and set(main.zone.holds) <= set(p.zone.holds)
    ]
    return Names("pile for the rest", {place.name: place for place in piles})


def _read_counts(layout: Layout, counts: Value) -> None:
    for name, value in counts.fields((*TALLIES, "decided")).items():
        if name == "decided":
            layout.decided = [each.number(0, _MOST_TALLY) for each in value.items()]
            if len(layout.decided) != len(layout.setup.names):
                value.complain("decided lists one number for each player.")
                layout.decided = []
        else:
            most = LAST_SHUFFLE if name == "shuffles" else _MOST_TALLY
            layout.tallies[name] = value.number(0, most)
